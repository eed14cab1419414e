#include "core/config/fieldreader.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QDir>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace Podhatch {

FieldReader::FieldReader(const YamlNode &map, QString file, QString path, std::optional<Error> &problem)
    : m_map(map)
    , m_file(std::move(file))
    , m_path(std::move(path))
    , m_line(map.line())
    , m_problem(&problem)
{
    if (!map.isNull() && map.type() != YamlNode::Type::Map)
        fail({}, Tr::tr("must be a map of fields"));
}

FieldReader FieldReader::map(QStringView field) const
{
    FieldReader child(m_map[field], m_file, pathTo(field), *m_problem);
    if (!has(field))
        child.m_line = m_line;
    return child;
}

QList<FieldReader> FieldReader::maps(QStringView field) const
{
    QList<FieldReader> readers;
    for (const YamlNode &item : list(field))
        readers.append({item, m_file, u"%1[%2]"_s.arg(pathTo(field), QString::number(readers.size())), *m_problem});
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
    return value.isEmpty() ? value : QDir::cleanPath(QFileInfo(m_file).dir().absoluteFilePath(value));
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

void FieldReader::fail(QStringView field, const QString &reason) const
{
    if (!*m_problem)
        m_problem->emplace(Error::Kind::Invalid, origin(field) + u' ' + sentence(reason));
}

} // namespace Podhatch
