#include "core/config/fieldreader.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Whether the two differ in no more than case, hyphens and one slip of the keyboard.
bool isMisspelling(const QString &written, const QString &known)
{
    const auto bare = [](const QString &name) { return name.toLower().remove(u'-').remove(u'_'); };
    QString one = bare(written);
    QString other = bare(known);
    for (int end = 0; end < 2; ++end) {
        const qsizetype shared = std::ranges::mismatch(std::as_const(one), std::as_const(other)).in1 - one.cbegin();
        for (QString *name : {&one, &other})
            std::ranges::reverse(name->remove(0, shared));
    }
    return (one.size() <= 1 && other.size() <= 1) || (one.size() == 2 && other == QString(one[1]) + one[0]);
}

} // namespace

FieldReader::FieldReader(const YamlNode &map, QString file, QString path, std::optional<Error> &problem,
                         QStringList &warnings)
    : m_map(map)
    , m_file(std::move(file))
    , m_path(std::move(path))
    , m_line(map.line())
    , m_problem(&problem)
    , m_warnings(&warnings)
{
    if (!map.isNull() && map.type() != YamlNode::Type::Map)
        fail({}, Tr::tr("must be a map of fields"));
}

FieldReader FieldReader::map(QStringView field) const
{
    FieldReader child(m_map[field], m_file, pathTo(field), *m_problem, *m_warnings);
    if (!has(field))
        child.m_line = m_line;
    return child;
}

QList<FieldReader> FieldReader::maps(QStringView field) const
{
    QList<FieldReader> readers;
    for (const YamlNode &item : list(field))
        readers.append(
            {item, m_file, u"%1[%2]"_s.arg(pathTo(field), QString::number(readers.size())), *m_problem, *m_warnings});
    return readers;
}

QList<YamlNode> FieldReader::list(QStringView field) const
{
    if (has(field) && m_map[field].type() != YamlNode::Type::List)
        fail(field, Tr::tr("must be a list"));
    return m_map[field].items();
}

QString FieldReader::text(QStringView field) const
{
    if (has(field) && m_map[field].type() != YamlNode::Type::Scalar)
        fail(field, Tr::tr("must be text"));
    expectValid(field, m_map[field].text());
    return m_map[field].text();
}

QString FieldReader::requiredText(QStringView field) const
{
    QString value = text(field);
    if (value.isEmpty())
        fail(field, Tr::tr("is missing"));
    return value;
}

QStringList FieldReader::texts(QStringView field) const
{
    QStringList values;
    for (const YamlNode &item : list(field)) {
        if (!item.isNull() && item.type() != YamlNode::Type::Scalar)
            fail(field, Tr::tr("must be a list of text"));
        expectValid(field, item.text());
        values.append(item.text());
    }
    return values;
}

bool FieldReader::flag(QStringView field) const
{
    const std::optional<bool> value = m_map[field].toBool();
    if (has(field) && !value)
        fail(field, Tr::tr("must be true or false"));
    return value.value_or(false);
}

QString FieldReader::path(QStringView field) const
{
    const QString value = text(field);
    if (value.isEmpty())
        return {};
    const QFileInfo target(QDir::cleanPath(QFileInfo(m_file).dir().absoluteFilePath(value)));
    // A key that was pasted where its file's name belongs must not be shown.
    const QString shown = value.size() > 200 || value.contains(u'\n') ? Tr::tr("a file") : printable(target.filePath());
    if (!target.exists())
        warn(field, Tr::tr("names %1, which does not exist").arg(shown));
    else if (target.isDir() || (!target.isReadable() && !target.isExecutable()))
        warn(field, Tr::tr("names %1, which is not a file that you can read").arg(shown));
    return target.filePath();
}

Material FieldReader::material(QStringView field) const
{
    const QString dataField = field.toString() + "-data"_L1;
    Material material{bytes(dataField), path(field), {}};
    if (!material.data.isEmpty() && !material.file.isEmpty())
        fail(field, Tr::tr("cannot be set together with %1").arg(dataField));
    material.origin = origin(material.file.isEmpty() ? QStringView(dataField) : field);
    return material;
}

// Takes base64 in either alphabet, wrapped or unpadded; PEM pasted as it is; and Go's list of byte values.
QByteArray FieldReader::bytes(QStringView field) const
{
    QByteArray data;
    if (m_map[field].type() == YamlNode::Type::List) {
        for (const QString &number : texts(field))
            data.append(char(number.toInt()));
        return data;
    }
    data = text(field).toUtf8();
    if (data.contains("-----BEGIN "))
        return data;
    data.removeIf([](char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n' || byte == '='; });
    const auto decoded = QByteArray::fromBase64Encoding(data.replace('-', '+').replace('_', '/'),
                                                        QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        fail(field, Tr::tr("is not valid base64"));
    return decoded.decoded;
}

QString FieldReader::pathTo(QStringView field) const
{
    return m_path.isEmpty() || field.isEmpty() ? m_path + field.toString() : m_path + u'.' + field.toString();
}

QString FieldReader::origin(QStringView field) const
{
    const int keyLine = m_map.key(field).line();
    const int line = keyLine > 0 ? keyLine : m_line;
    const QString name = pathTo(field);
    return Tr::tr("%1, line %2: %3")
        .arg(m_file, QString::number(std::max(line, 1)), name.isEmpty() ? Tr::tr("a kubeconfig") : printable(name));
}

void FieldReader::warn(QStringView field, const QString &reason) const
{
    if (m_warnings->size() < maximumWarnings)
        m_warnings->append(origin(field) + u' ' + sentence(reason));
}

void FieldReader::warnOfKey(const YamlNode &key, const QString &reason) const
{
    // Without a space after its colon, a key runs on into its value, which may be a secret.
    static const QRegularExpression word(uR"(\A(?:<<|[A-Za-z][A-Za-z_\- ]{0,39}\d?)\z)"_s);
    const QString parent = m_path.isEmpty() ? Tr::tr("the kubeconfig") : m_path;
    const QString name = word.match(key.text()).hasMatch() ? pathTo(key.text()) : Tr::tr("a field of %1").arg(parent);
    if (m_warnings->size() < maximumWarnings)
        m_warnings->append(
            Tr::tr("%1, line %2: %3").arg(m_file, QString::number(key.line()), printable(name) + u' ' + reason));
}

void FieldReader::expectOnly(const QStringList &known) const
{
    const QList<YamlNode> keys = m_map.keys();
    const auto entries = m_map.entries();
    for (qsizetype i = 0; i < keys.size() && m_warnings->size() < maximumWarnings; ++i) {
        const QString &name = entries[i].first;
        // At the top, a field of any name may hold what is merged elsewhere.
        if (known.contains(name) || (m_path.isEmpty() && entries[i].second.isAliased()))
            continue;
        const auto meant =
            std::ranges::find_if(known, [&name](const QString &field) { return isMisspelling(name, field); });
        warnOfKey(keys[i], meant == known.end() ? Tr::tr("is not known here, and is ignored.")
                                                : Tr::tr("is not known, and is ignored. Did you mean %1?").arg(*meant));
    }
    for (const YamlNode &key : m_map.overriddenKeys().mid(0, maximumWarnings))
        warnOfKey(key, Tr::tr("is ignored, because the same field or a << that has it comes later."));
}

void FieldReader::expectValid(QStringView field, const QString &value) const
{
    if (value.contains(QChar::ReplacementCharacter))
        fail(field, Tr::tr("has a character that is not valid UTF-8. Save the file as UTF-8"));
}

void FieldReader::fail(QStringView field, const QString &reason) const
{
    if (!*m_problem)
        m_problem->emplace(Error::Kind::Invalid, origin(field) + u' ' + sentence(reason));
}

} // namespace Podhatch
