#include "app/cli/output/objectorder.h"

#include "core/base/tr.h"

#include <QRegularExpression>

#include <cmath>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct SortKey
{
    enum class Type { Missing, Number, Text };

    bool operator<(const SortKey &other) const
    {
        return std::tie(type, number, text) < std::tie(other.type, other.number, other.text);
    }

    Type type = Type::Missing;
    double number = 0;
    QString text = {};
};

std::optional<double> quantityIn(const QString &text)
{
    static const QRegularExpression quantity(uR"(\A([-+]?[\d.]+(?:[eE][-+]?\d+)?)([numkMGTPE]|[KMGTPE]i)?\z)"_s);
    const QRegularExpressionMatch match = quantity.match(text);
    bool isNumber = false;
    const double number = match.captured(1).toDouble(&isNumber);
    if (!isNumber)
        return {};
    const QString suffix = match.captured(2).leftJustified(1).replace(u'K', u'k');
    return number * std::pow(suffix.endsWith(u'i') ? 1024 : 1000, u"num kMGTPE"_s.indexOf(suffix.front()) - 3);
}

SortKey sortKeyOf(const QJsonValue &value)
{
    if (value.isDouble() || value.isBool())
        return {SortKey::Type::Number, value.toDouble(value.toBool() ? 1 : 0)};
    if (const std::optional<double> quantity = quantityIn(value.toString()))
        return {SortKey::Type::Number, *quantity};
    return {SortKey::Type::Text, 0, value.toString()};
}

} // namespace

Result<QList<QJsonObject>> sortedBy(const JsonPath &field, const QList<QJsonObject> &objects)
{
    QList<std::pair<SortKey, QJsonObject>> keyed;
    for (const QJsonObject &object : objects) {
        const Result<JsonPath::Values> values = field.select(object);
        if (!values)
            return values.error();
        const QJsonValue value = values->value(0);
        if (value.isObject() || value.isArray())
            return Error(Error::Kind::Invalid, Tr::tr("The field of --sort-by must hold text or a number."));
        keyed.emplaceBack(value.isNull() ? SortKey() : sortKeyOf(value), object);
    }
    std::stable_sort(keyed.begin(), keyed.end(), [](const auto &a, const auto &b) { return a.first < b.first; });
    if (keyed.size() > 1 && keyed.last().first.type == SortKey::Type::Missing)
        return Error(Error::Kind::NotFound, Tr::tr("None of the objects has the field of --sort-by."));
    QList<QJsonObject> sorted;
    for (const auto &[key, object] : keyed)
        sorted.append(object);
    return sorted;
}

} // namespace Podhatch
