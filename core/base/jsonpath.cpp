#include "core/base/jsonpath.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Values = JsonPath::Values;

Error badPath(const QString &part)
{
    return {Error::Kind::Invalid, Tr::tr("The JSONPath cannot be read at \"%1\".").arg(printable(part))};
}

Values childrenOf(const QJsonValue &value)
{
    Values children;
    for (const QJsonValue child : value.toArray())
        children.append(child);
    for (const QJsonValue child : value.toObject())
        children.append(child);
    return children;
}

Values withDescendants(const QJsonValue &value)
{
    const Values children = childrenOf(value);
    Values all = children.isEmpty() ? Values() : Values{value};
    for (const QJsonValue &child : children)
        all += withDescendants(child);
    return all;
}

// `bounds` are what stands between the colons of [INDEX] or [START:END:STEP].
Result<Values> sliceOf(const QJsonValue &value, const QStringList &bounds)
{
    if (value.isNull())
        return Values();
    if (!value.isArray())
        return Error(Error::Kind::Invalid, Tr::tr("The JSONPath has an index for something that is not a list."));
    const Values items = childrenOf(value);
    const auto place = [&](qsizetype which, qsizetype otherwise) {
        const qsizetype given = bounds.value(which).isEmpty() ? otherwise : bounds[which].toInt();
        return given < 0 ? given + items.size() : given;
    };
    const qsizetype start = place(0, 0);
    const qsizetype end = bounds.size() == 1 ? start + 1 : place(1, items.size());
    if (start != end && (start < 0 || start > end || end > items.size())) {
        return Error(Error::Kind::NotFound, Tr::tr("The JSONPath's [%1] is out of bounds: the list's length is %2.")
                                                .arg(bounds.join(u':'))
                                                .arg(items.size()));
    }
    Values chosen;
    for (qsizetype index = start; index < end; index += std::max(bounds.value(2).toInt(), 1))
        chosen.append(items[index]);
    return chosen;
}

bool relates(const QJsonValue &left, const QString &relation, const QJsonValue &right)
{
    if (relation == "=="_L1 || relation == "!="_L1)
        return (left == right) == (relation == "=="_L1);
    if (left.type() != right.type() || !(left.isString() || left.isDouble()))
        return false;
    if (left == right)
        return relation.endsWith(u'=');
    const bool isLess = left.isString() ? left.toString() < right.toString() : left.toDouble() < right.toDouble();
    return isLess == relation.startsWith(u'<');
}

std::optional<QJsonValue> constantIn(const QString &text)
{
    bool isNumber = false;
    if (const double number = text.toDouble(&isNumber); isNumber)
        return number;
    if (text == "true"_L1 || text == "false"_L1)
        return text == "true"_L1;
    if (const std::optional<QString> quoted = JsonPath::unquoted(text))
        return *quoted;
    return {};
}

} // namespace

struct JsonPath::Step
{
    using Choice = std::function<Result<Values>(const QJsonValue &)>;

    explicit Step(Choice choice, std::optional<QString> key = {})
        : choices{std::move(choice)}
        , key(std::move(key))
    {
    }

    QList<Choice> choices;      // [A,B] has two, and gives every A before any B.
    std::optional<QString> key; // The one that it looks up.
};

class JsonPath::Parser
{
public:
    // Takes one step off the front of `rest`.
    static Result<Step> take(QString &rest)
    {
        if (rest.startsWith(".."_L1)) {
            rest.remove(0, rest.mid(2).startsWith(u'[') ? 2 : 1);
            return Step{withDescendants};
        }
        if (const qsizetype end = rest.startsWith(u'[') ? find(rest, u']', 1) : -1; end > 0) {
            const QString inside = rest.sliced(1, end - 1).trimmed();
            rest.remove(0, end + 1);
            return bracket(inside);
        }
        static const QRegularExpression field(uR"(\A\.((?:\\.|[^\s.,\[\]$@{}\\])*))"_s);
        const QRegularExpressionMatch match = field.match(rest);
        if (!match.hasMatch())
            return badPath(rest);
        rest.remove(0, match.capturedLength());
        if (match.captured(1) == "*"_L1)
            return Step{childrenOf};
        if (match.captured(1).isEmpty())
            return Step{[](const QJsonValue &value) { return Values{value}; }};
        const QString key = match.captured(1).remove(u'\\');
        return Step{[key](const QJsonValue &value) { return value[key].isUndefined() ? Values() : Values{value[key]}; },
                    key};
    }

private:
    static Result<Step> bracket(const QString &inside)
    {
        if (inside.startsWith("?("_L1) && inside.endsWith(u')'))
            return filter(inside.sliced(2).chopped(1));
        if (const qsizetype comma = find(inside, u','); comma >= 0) {
            Result<Step> first = bracket(inside.first(comma).trimmed());
            Result<Step> others = first ? bracket(inside.sliced(comma + 1).trimmed()) : first;
            if (!others)
                return others;
            first->choices += others->choices;
            return first;
        }
        if (inside.size() > 1 && inside.startsWith(u'\'') && inside.endsWith(u'\'')) {
            const Result<JsonPath> path = parse(u'.' + inside.sliced(1).chopped(1));
            if (!path)
                return path.error();
            return Step{[path](const QJsonValue &value) { return path->select(value); }, inside.sliced(1).chopped(1)};
        }
        static const QRegularExpression slice(uR"(\A(-?\d{1,9})?(:(-?\d{1,9})?(:([1-9]\d{0,8})?)?)?\z)"_s);
        const QString bounds = inside == "*"_L1 ? u":"_s : inside;
        if (!bounds.contains(slice))
            return badPath(inside);
        return Step{[bounds](const QJsonValue &value) { return sliceOf(value, bounds.split(u':')); }};
    }

    static Result<Step> filter(const QString &condition);
    static Result<Step> operand(const QString &text);
};

Result<JsonPath::Step> JsonPath::Parser::operand(const QString &text)
{
    if (const std::optional<QJsonValue> constant = constantIn(text))
        return Step{[constant](const QJsonValue &) { return Values{*constant}; }};
    const Result<JsonPath> path = parse(text);
    if (!path)
        return path.error();
    return Step{[path](const QJsonValue &value) { return path->select(value); }};
}

Result<JsonPath::Step> JsonPath::Parser::filter(const QString &condition)
{
    static const QRegularExpression comparison(uR"(\A([^!<>=]+)(?:(==|!=|<=?|>=?)(.+))?\z)"_s);
    const QRegularExpressionMatch match = comparison.match(condition);
    if (!match.hasMatch())
        return badPath(condition);
    const Result<Step> left = operand(match.captured(1).trimmed());
    Result<Step> right = left ? operand(match.captured(3).trimmed()) : left;
    if (!right)
        return right;
    return Step{[left, right, relation = match.captured(2)](const QJsonValue &list) -> Result<Values> {
        if (!list.isArray())
            return Error(Error::Kind::Invalid, Tr::tr("The JSONPath has a filter for something that is not a list."));
        Values kept;
        for (const QJsonValue &item : childrenOf(list)) {
            const Result<Values> a = left->choices.first()(item);
            const Result<Values> b = right->choices.first()(item);
            if (a && b && !a->isEmpty() && !b->isEmpty()
                && (relation.isEmpty() || relates(a->first(), relation, b->first())))
                kept.append(item);
        }
        return kept;
    }};
}

Result<JsonPath> JsonPath::parse(const QString &text)
{
    JsonPath path;
    // As in kubectl, both $ and @ stand for the value at hand.
    static const QRegularExpression ignored(uR"(\A[\s$@]+)"_s);
    for (QString rest = text; !rest.remove(ignored).isEmpty();) {
        const Result<Step> step = Parser::take(rest);
        if (!step)
            return step.error();
        path.m_steps.append(std::make_shared<Step>(*step));
    }
    return path;
}

Result<JsonPath> JsonPath::parseField(const QString &text)
{
    const QString bare = text.startsWith(u'{') && text.endsWith(u'}') ? text.sliced(1).chopped(1) : text;
    return parse(bare.startsWith(u'.') ? bare : QString(u'.' + bare));
}

qsizetype JsonPath::find(const QString &text, QChar wanted, qsizetype from)
{
    QChar quote;
    int depth = 0;
    for (qsizetype at = from; at < text.size(); ++at) {
        const QChar character = text[at];
        if (character == u'\\')
            ++at;
        else if (!quote.isNull())
            quote = character == quote ? QChar() : quote;
        else if (character == wanted && depth == 0)
            return at;
        else if (character == u'"' || character == u'\'')
            quote = character;
        else
            depth += int(character == u'[') - int(character == u']');
    }
    return -1;
}

std::optional<QString> JsonPath::unquoted(const QString &text)
{
    static const QRegularExpression quoted(uR"(\A(["'])(?:\\.|(?!\1)[^\\])*+\1\z)"_s);
    static const QRegularExpression piece(uR"(\\(?:x([[:xdigit:]]{2})|u([[:xdigit:]]{4})|([0-7]{3})|(.))|[^\\]+)"_s);
    if (!text.contains(quoted))
        return {};
    QString plain;
    for (const QRegularExpressionMatch &match : piece.globalMatch(text.sliced(1).chopped(1))) {
        const QString hex = match.captured(1) + match.captured(2);
        const QString letter = match.captured(4);
        if (!hex.isEmpty() || match.hasCaptured(3))
            plain += QChar(hex.isEmpty() ? match.captured(3).toUShort(nullptr, 8) : hex.toUShort(nullptr, 16));
        else if (letter.isEmpty())
            plain += match.captured();
        else if (const qsizetype known = u"abfnrtv"_s.indexOf(letter); known >= 0)
            plain += u"\a\b\f\n\r\t\v"_s.at(known);
        else
            plain += letter;
    }
    return plain;
}

Result<Values> JsonPath::select(const QJsonValue &root, Missing missing) const
{
    Values values{root};
    for (const auto &step : m_steps) {
        Values next;
        for (const auto &apply : step->choices) {
            for (const QJsonValue &value : std::as_const(values)) {
                Result<Values> found = apply(value);
                if (!found)
                    return found;
                next += *found;
            }
        }
        if (missing == Missing::Fail && step->key && next.isEmpty() && !values.isEmpty())
            return Error(Error::Kind::NotFound,
                         Tr::tr("The JSONPath's key \"%1\" is not there.").arg(printable(*step->key)));
        values = next;
    }
    return values;
}

} // namespace Podhatch
