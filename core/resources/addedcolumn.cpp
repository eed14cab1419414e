#include "core/resources/addedcolumn.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype longestExpression = 320; // A label's key has up to 317 characters.
constexpr qsizetype longestAddedCell = 400;

// Empty if the path does not start with the name of one field.
QString firstFieldOf(const QString &path)
{
    static const QRegularExpression first(uR"(\A\{?\$?\.?(\w+)(?=[.\[}]|\z))"_s);
    return first.match(path).captured(1);
}

// Programs that apply a Secret keep a copy of it in an annotation. Those of kubectl and kapp are the best known.
QJsonObject metadataOfSecret(const QJsonObject &secret)
{
    QJsonObject metadata = secret[u"metadata"].toObject();
    QJsonObject annotations = metadata.value(u"annotations").toObject();
    for (const QString &key : annotations.keys()) {
        const QString value = annotations.value(key).toString();
        if (key.contains("last-applied"_L1) || key.endsWith("token-secret.value"_L1) || value.contains("\"data\""_L1)
            || value.contains("\"stringData\""_L1))
            annotations.remove(key);
    }
    metadata.insert(u"annotations", annotations);
    return {{u"metadata"_s, metadata}};
}

QString cellTextOf(const QJsonValue &value)
{
    if (value.isString() || value.isNull())
        return value.toString();
    return QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1));
}

// An object that lacks what the path names has an empty cell.
QString cellAtPath(const JsonPath &path, const QJsonObject &object)
{
    const Result<JsonPath::Values> values = path.select(object);
    QStringList texts;
    for (const QJsonValue &value : values ? values->mid(0, 100) : JsonPath::Values())
        texts.append(cellTextOf(value));
    return texts.join(", "_L1);
}

QString valueOfLabel(const QString &key, const QString &labels)
{
    const qsizetype at = labels.indexOf(QString(u'\n' + key + u'='));
    return at < 0 ? QString() : labels.sliced(at + key.size() + 2).section(u'\n', 0, 0);
}

} // namespace

QString AddedColumn::id() const
{
    return (source == Source::Label ? "label:"_L1 : "path:"_L1) + expression;
}

Result<Done> AddedColumn::check(const ResourceKind &kind) const
{
    if (expression.isEmpty() || expression.size() > longestExpression)
        return Error(Error::Kind::Invalid, Tr::tr("A label or a path has 1 to %1 characters.").arg(longestExpression));
    if (source == Source::Label) {
        static const QRegularExpression key(uR"(\A([a-z0-9.-]{1,253}/)?[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?\z)"_s);
        if (expression.contains(key))
            return Done();
        return Error(Error::Kind::Invalid, Tr::tr("\"%1\" is not the key of a label.").arg(printable(expression)),
                     Tr::tr("Type the key alone, such as app.kubernetes.io/name."));
    }
    if (const Result<JsonPath> path = JsonPath::parseField(expression); !path)
        return path.error();
    if (kind.is(u"secrets") && (firstFieldOf(expression) != "metadata"_L1 || expression.contains("last-applied"_L1)))
        return Error(Error::Kind::Invalid, Tr::tr("A column never shows the values of a Secret."),
                     Tr::tr("The path must start with .metadata, and cannot read the last-applied annotation."));
    return Done();
}

AddedCells::AddedCells(const ResourceKind &kind, const QList<AddedColumn> &columns)
    : m_columns(columns)
    , m_isOfSecrets(kind.is(u"secrets"))
{
    for (const AddedColumn &column : columns) {
        std::optional<JsonPath> &path = m_paths.emplaceBack();
        if (column.source == AddedColumn::Source::Path && column.check(kind)) {
            path = *JsonPath::parseField(column.expression);
            m_fields.append(firstFieldOf(column.expression));
        }
    }
}

bool AddedCells::needsWholeObjects() const
{
    return m_fields.count("metadata"_L1) < m_fields.size();
}

bool AddedCells::reads(const QString &field) const
{
    return m_fields.contains(field) || m_fields.contains(QString());
}

QStringList AddedCells::of(QJsonObject object, const QString &labels) const
{
    if (m_isOfSecrets)
        object = metadataOfSecret(object);
    QStringList cells;
    for (qsizetype index = 0; index < m_columns.size(); ++index) {
        QString text;
        if (const std::optional<JsonPath> &path = m_paths[index])
            text = cellAtPath(*path, object);
        else if (m_columns[index].source == AddedColumn::Source::Label)
            text = valueOfLabel(m_columns[index].expression, labels);
        cells.append(printable(bounded(text, longestAddedCell)));
    }
    return cells;
}

} // namespace Podhatch
