#include "core/config/yamlnode.h"

#include "core/base/json.h"
#include "core/base/tr.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <bit>
#include <sstream>

using namespace Qt::StringLiterals;

namespace Podhatch {

struct YamlNode::Data
{
    Type type = Type::Null;
    bool plain = false; // Its text decides its type: it has no quotes, or the tag of a number or a truth value.
    bool isMergeKey = false;
    bool isAliased = false;
    int line = 0;
    qint64 offset = 0;
    QString text;
    QList<YamlNode> keys;
    QList<YamlNode> values;
    QList<YamlNode> writtenKeys; // Before merging.
};

// yaml-cpp turns the escapes \N and \_ into one byte each, where UTF-8 has two.
static QString scalarText(const QByteArray &bytes)
{
    if (bytes.isValidUtf8())
        return exactText(bytes);
    QByteArray mended;
    int owed = 0; // Bytes that the current character still lacks.
    for (const char byte : bytes) {
        if (owed == 0 && (byte == '\x85' || byte == '\xa0'))
            mended += '\xc2';
        const int ones = std::countl_one(uchar(byte));
        owed = std::max((ones == 1 ? owed : ones) - 1, 0);
        mended += byte;
    }
    return exactText(mended);
}

// Builds nodes from yaml-cpp's events, and stops at the first limit that is passed.
class YamlBuilder : public YAML::EventHandler
{
public:
    struct LimitPassed
    {
        int line;
        QString reason;
    };

    explicit YamlBuilder(QByteArrayView source)
        : m_source(source)
    {
    }

    YamlNode root;

    void OnDocumentStart(const YAML::Mark &mark) override
    {
        // yaml-cpp does not get past a stray comma, and reports one empty document after another.
        if (std::exchange(m_documentStart, mark.pos) == mark.pos)
            throw LimitPassed{mark.line + 1, Tr::tr("it is not valid YAML or JSON")};
        m_anchors.clear();
    }
    void OnDocumentEnd() override {}
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

    void OnNull(const YAML::Mark &mark, YAML::anchor_t anchor) override
    {
        add(make(YamlNode::Type::Null, mark, anchor));
    }

    void OnAlias(const YAML::Mark &mark, YAML::anchor_t anchor) override
    {
        if (!m_anchors.contains(anchor))
            throw LimitPassed{mark.line + 1, Tr::tr("an alias refers to the value that contains it")};
        Built target = m_anchors.value(anchor);
        count(mark, target.nodes, target.text, target.height);
        target.node.m_data->isAliased = true;
        target.isAlias = true;
        target.anchor = YAML::NullAnchor;
        if (target.node.m_data->isMergeKey) { // An alias of "<<" is an ordinary key.
            target.node.m_data = std::make_shared<YamlNode::Data>(*target.node.m_data);
            target.node.m_data->isMergeKey = false;
        }
        add(target);
    }

    void OnScalar(const YAML::Mark &mark, const std::string &tag, YAML::anchor_t anchor,
                  const std::string &value) override
    {
        Built scalar = make(YamlNode::Type::Scalar, mark, anchor, qint64(value.size()));
        const QByteArray bytes = QByteArray::fromRawData(value.data(), qsizetype(value.size()));
        constexpr std::string_view standard = "tag:yaml.org,2002:"; // What "!!" stands for.
        const std::string type = tag.starts_with(standard) ? tag.substr(standard.size()) : std::string();
        YamlNode::Data &data = *scalar.node.m_data;
        data.text = scalarText(type == "binary" ? QByteArray::fromBase64(bytes) : bytes);
        data.plain = tag == "?" || type == "bool" || type == "int" || type == "float";
        data.isMergeKey = value == "<<" && (tag == "?" || type == "merge" || (tag == "!" && hasTagAt(mark)));
        if (!fitsTag(type, data.text))
            throw LimitPassed{mark.line + 1,
                              Tr::tr("a value does not fit its tag !!%1").arg(QString::fromStdString(type))};
        if (type == "null") {
            data.type = YamlNode::Type::Null;
            data.text.clear();
        }
        add(scalar);
    }

    void OnSequenceStart(const YAML::Mark &mark, const std::string &, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override
    {
        m_open.append(make(YamlNode::Type::List, mark, anchor));
    }

    void OnMapStart(const YAML::Mark &mark, const std::string &, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override
    {
        m_open.append(make(YamlNode::Type::Map, mark, anchor));
    }

private:
    struct Built
    {
        YamlNode node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        qint64 nodes = 1;
        qint64 text = 0;
        qint64 height = 1;
        bool isAlias = false;
    };

    static bool fitsTag(const std::string &type, const QString &text)
    {
        if (type == "null")
            return text.isEmpty() || YAML::IsNullString(text.toStdString());
        if (type == "bool")
            return YamlNode::plainValue(text).isBool();
        return (type != "int" && type != "float") || YamlNode::plainValue(text).isDouble();
    }

    // yaml-cpp reports the tag "!" both where it is written and for every quoted value.
    bool hasTagAt(const YAML::Mark &mark) const
    {
        const QByteArrayView rest = m_source.sliced(std::min<qsizetype>(mark.pos, m_source.size()));
        const QByteArrayView starts("!\"'|>");
        const auto first = std::ranges::find_first_of(rest, starts);
        return first != rest.end() && *first == '!';
    }

    // As in kubectl, a list of maps must be written in place.
    static void checkMerged(const Built &value, int line)
    {
        const auto isMap = [](const YamlNode &node) { return node.type() == YamlNode::Type::Map; };
        const bool isList = value.node.type() == YamlNode::Type::List && !value.isAlias;
        if (isList ? !std::ranges::all_of(value.node.items(), isMap) : !isMap(value.node))
            throw LimitPassed{line, Tr::tr("<< needs a map, or a list of maps")};
    }

    void count(const YAML::Mark &mark, qint64 nodes, qint64 text, qint64 height)
    {
        m_nodes += nodes;
        m_text += text;
        if (m_open.size() + height > YamlNode::maximumDepth)
            throw LimitPassed{mark.line + 1,
                              Tr::tr("it is nested deeper than the limit of %1 levels").arg(YamlNode::maximumDepth)};
        if (m_nodes > YamlNode::maximumNodes || m_text > YamlNode::maximumText) {
            throw LimitPassed{mark.line + 1,
                              Tr::tr("with its aliases expanded it passes the limit of %1 values or %2 MB")
                                  .arg(YamlNode::maximumNodes)
                                  .arg(YamlNode::maximumText / 1'000'000)};
        }
    }

    Built make(YamlNode::Type type, const YAML::Mark &mark, YAML::anchor_t anchor, qint64 text = 0)
    {
        count(mark, 1, text, 1);
        Built built;
        built.anchor = anchor;
        built.text = text;
        built.node.m_data = std::make_shared<YamlNode::Data>();
        built.node.m_data->type = type;
        built.node.m_data->line = mark.line + 1;
        built.node.m_data->offset = mark.pos;
        return built;
    }

    void add(const Built &built)
    {
        if (built.anchor != YAML::NullAnchor)
            m_anchors.insert(built.anchor, built);
        if (m_open.isEmpty()) {
            root = built.node;
            return;
        }
        Built &parent = m_open.last();
        parent.nodes += built.nodes;
        parent.text += built.text;
        parent.height = std::max(parent.height, built.height + 1);
        YamlNode::Data &data = *parent.node.m_data;
        const bool isKey = data.type == YamlNode::Type::Map && data.keys.size() == data.values.size();
        if (!isKey && data.type == YamlNode::Type::Map && data.keys.last().m_data->isMergeKey)
            checkMerged(built, data.keys.last().line());
        (isKey ? data.keys : data.values).append(built.node);
    }

    void close()
    {
        const Built built = m_open.takeLast();
        if (built.node.type() == YamlNode::Type::Map)
            expandMerges(*built.node.m_data);
        add(built);
    }

    // Puts merged pairs where their `<<` stood. The last of two equal keys counts, as in kubectl.
    static void expandMerges(YamlNode::Data &map)
    {
        const QList<YamlNode> keys = std::exchange(map.keys, {});
        const QList<YamlNode> values = std::exchange(map.values, {});
        for (qsizetype i = 0; i < values.size(); ++i) {
            if (!keys[i].m_data->isMergeKey) {
                map.keys.append(keys[i]);
                map.values.append(values[i]);
                continue;
            }
            const QList<YamlNode> sources =
                values[i].type() == YamlNode::Type::List ? values[i].items() : QList{values[i]};
            for (auto source = sources.rbegin(); source != sources.rend(); ++source) {
                map.keys += source->m_data->keys;
                map.values += source->m_data->values;
            }
        }
        map.writtenKeys = keys;
    }

    QByteArrayView m_source;
    QList<Built> m_open;
    QHash<YAML::anchor_t, Built> m_anchors;
    int m_documentStart = -1;
    qint64 m_nodes = 0;
    qint64 m_text = 0;
};

namespace {

Error errorAt(qsizetype line, const QString &reason)
{
    return {Error::Kind::Invalid, Tr::tr("line %1: %2").arg(QString::number(line), reason)};
}

// yaml-cpp queues the tokens of a whole bracketed value before it reports any, so floods are caught here.
std::optional<Error> checkBeforeParsing(const QByteArray &utf8)
{
    qsizetype line = 1;
    qsizetype open = 0;
    qsizetype separators = 0;
    for (const char byte : utf8) {
        line += byte == '\n';
        separators += byte == ',';
        if (byte == '[' || byte == '{')
            ++open;
        else if ((byte == ']' || byte == '}') && open > 0)
            --open;
        if (open > 10'000)
            return errorAt(line, Tr::tr("it is nested deeper than the limit of %1 levels").arg(YamlNode::maximumDepth));
        if (separators > YamlNode::maximumNodes)
            return errorAt(line, Tr::tr("it passes the limit of %1 values").arg(YamlNode::maximumNodes));
        if (byte == '\0' || byte == '\x04')
            return errorAt(line, Tr::tr("it holds binary data, or UTF-16 without a byte order mark"));
    }
    return {};
}

// JSON may write a character as two surrogate escapes, which YAML forbids.
QByteArray withoutSurrogateEscapes(const QByteArray &utf8)
{
    if (!utf8.contains("\\ud") && !utf8.contains("\\uD"))
        return utf8;
    const QJsonDocument json = parseJson(utf8);
    return json.isNull() ? utf8 : json.toJson();
}

// What copying from a web page, a chat or an editor leaves behind, on or just before the line that failed.
QString likelyCause(const QByteArray &utf8, int line)
{
    const QString text = QString::fromUtf8(utf8).section(u'\n', std::max(line - 2, 0), line);
    const auto has = [&text](const QString &pattern) {
        return text.contains(QRegularExpression(pattern, QRegularExpression::MultilineOption));
    };
    if (has(u"^```"_s))
        return Tr::tr("remove the ``` lines around it");
    if (text.contains(QChar::Nbsp))
        return Tr::tr("replace its non-breaking spaces with plain ones");
    if (has(u"^\\s*//"_s))
        return Tr::tr("a comment starts with #, not //");
    if (has(u"^ *\\t"_s) && !utf8.trimmed().startsWith('{'))
        return Tr::tr("indent with spaces, not tabs");
    return {};
}

} // namespace

Result<YamlNode> YamlNode::parse(const QByteArray &utf8)
{
    const Result<QList<YamlNode>> documents = read(utf8, true);
    return documents ? Result(documents->value(0)) : documents.error();
}

Result<QList<YamlNode>> YamlNode::parseAll(const QByteArray &utf8)
{
    return read(utf8, false);
}

Result<QList<YamlNode>> YamlNode::read(const QByteArray &utf8, bool isOnlyTheFirst)
{
    if (const auto error = checkBeforeParsing(utf8))
        return *error;
    const QByteArray source = withoutSurrogateEscapes(utf8);
    std::istringstream stream(source.toStdString());
    YamlBuilder builder(source);
    QList<YamlNode> documents;
    try {
        YAML::Parser parser(stream);
        while ((documents.isEmpty() || !isOnlyTheFirst) && parser.HandleNextDocument(builder))
            documents.append(std::exchange(builder.root, {}));
    } catch (const YamlBuilder::LimitPassed &limit) {
        return errorAt(limit.line, limit.reason);
    } catch (const YAML::Exception &exception) {
        // What follows a colon in these messages comes from the file, and may be part of a secret.
        const QString reason = QString::fromStdString(exception.msg).section(u':', 0, 0);
        const QString cause = likelyCause(utf8, exception.mark.line);
        return errorAt(exception.mark.line + 1,
                       Tr::tr("it is not valid YAML or JSON (%1)").arg(cause.isEmpty() ? reason : cause));
    }
    return documents;
}

YamlNode::Type YamlNode::type() const
{
    return m_data ? m_data->type : Type::Null;
}

QString YamlNode::text() const
{
    return m_data ? m_data->text : QString();
}

std::optional<bool> YamlNode::toBool() const
{
    const QJsonValue value = plainValue(text());
    return value.isBool() ? std::optional(value.toBool()) : std::nullopt;
}

QJsonValue YamlNode::plainValue(const QString &text)
{
    static const QStringList yes{u"true"_s, u"yes"_s, u"y"_s, u"on"_s};
    static const QStringList no{u"false"_s, u"no"_s, u"n"_s, u"off"_s};
    if (yes.contains(text, Qt::CaseInsensitive) || no.contains(text, Qt::CaseInsensitive))
        return yes.contains(text, Qt::CaseInsensitive);
    if (text.isEmpty() || !QStringView(u"0123456789+-.").contains(text.front()))
        return text;
    // 0644 is octal, which is how file modes are written in manifests.
    const QString digits = QString(text).remove(u'_').replace("0o"_L1, "0"_L1);
    bool isNumber = false;
    if (const qint64 whole = digits.toLongLong(&isNumber, 0); isNumber)
        return whole;
    const double real = digits.toDouble(&isNumber);
    return isNumber && qIsFinite(real) ? QJsonValue(real) : text;
}

QJsonValue YamlNode::toJson() const
{
    if (type() == Type::List) {
        QJsonArray array;
        for (const YamlNode &item : std::as_const(m_data->values))
            array.append(item.toJson());
        return array;
    }
    if (type() == Type::Map) {
        QVariantMap sorted; // Filling a QJsonObject out of order takes quadratic time.
        for (qsizetype i = 0; i < m_data->keys.size(); ++i)
            sorted.insert(m_data->keys.at(i).text(), m_data->values.at(i).toJson());
        return QJsonObject::fromVariantMap(sorted);
    }
    if (isNull())
        return QJsonValue::Null;
    return m_data->plain ? plainValue(text()) : text();
}

QList<std::pair<QString, YamlNode>> YamlNode::entries() const
{
    QList<std::pair<QString, YamlNode>> pairs;
    for (qsizetype i = 0; m_data && i < m_data->keys.size(); ++i)
        pairs.emplaceBack(m_data->keys.at(i).text(), m_data->values.at(i));
    return pairs;
}

QList<YamlNode> YamlNode::items() const
{
    return type() == Type::List ? m_data->values : QList<YamlNode>();
}

QList<YamlNode> YamlNode::keys() const
{
    return m_data ? m_data->keys : QList<YamlNode>();
}

qsizetype YamlNode::indexOf(QStringView name) const
{
    qsizetype index = m_data ? m_data->keys.size() - 1 : -1;
    while (index >= 0 && m_data->keys.at(index).text() != name)
        --index;
    return index;
}

YamlNode YamlNode::key(QStringView name) const
{
    return m_data ? m_data->keys.value(indexOf(name)) : YamlNode();
}

YamlNode YamlNode::operator[](QStringView name) const
{
    return m_data ? m_data->values.value(indexOf(name)) : YamlNode();
}

QList<YamlNode> YamlNode::overriddenKeys() const
{
    QHash<QString, const Data *> last;
    for (const YamlNode &key : keys())
        last.insert(key.text(), key.m_data.get());
    QList<YamlNode> overridden = m_data ? m_data->writtenKeys : QList<YamlNode>();
    overridden.removeIf(
        [&last](const YamlNode &key) { return key.m_data->isMergeKey || last.value(key.text()) == key.m_data.get(); });
    return overridden;
}

bool YamlNode::isAliased() const
{
    return m_data && (m_data->isAliased || std::ranges::any_of(std::as_const(m_data->values), &YamlNode::isAliased));
}

int YamlNode::line() const
{
    return m_data ? m_data->line : 0;
}

qint64 YamlNode::offset() const
{
    return m_data ? m_data->offset : 0;
}

} // namespace Podhatch
