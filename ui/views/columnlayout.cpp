#include "ui/views/columnlayout.h"

#include "core/config/settings.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype mostStoredColumns = 200;

QList<AddedColumn> addedColumnsIn(const QJsonArray &stored, const ResourceKind &kind)
{
    QList<AddedColumn> columns;
    for (const QJsonValue entry : stored) {
        const bool isLabel = entry[u"label"].isString();
        const QString expression = entry[isLabel ? u"label"_s : u"path"_s].toString();
        const AddedColumn column{isLabel ? AddedColumn::Source::Label : AddedColumn::Source::Path, expression,
                                 entry[u"title"].toString(expression).left(ColumnLayout::longestTitle)};
        if (columns.size() < ColumnLayout::mostAdded && column.check(kind)
            && std::ranges::count(columns, column.id(), &AddedColumn::id) == 0)
            columns.append(column);
    }
    return columns;
}

template<typename Value>
QJsonObject byColumn(const QMap<QString, Value> &values)
{
    QJsonObject json;
    for (auto entry = values.begin(); entry != values.end(); ++entry)
        json.insert(entry.key(), entry.value());
    return json;
}

} // namespace

ColumnLayout ColumnLayout::of(const Settings &settings, const ResourceKind &kind)
{
    const QJsonValue stored = settings.value(settingsKey)[kind.id()];
    ColumnLayout layout;
    layout.order = stored[u"order"].toVariant().toStringList().mid(0, mostStoredColumns);
    const QJsonObject shown = stored[u"shown"].toObject();
    for (const QString &id : shown.keys().mid(0, mostStoredColumns)) {
        if (shown[id].isBool())
            layout.shown.insert(id, shown[id].toBool());
    }
    const QJsonObject widths = stored[u"widths"].toObject();
    for (const QString &id : widths.keys().mid(0, mostStoredColumns)) {
        if (widths[id].toInt() > 0)
            layout.widths.insert(id, std::clamp(widths[id].toInt(), narrowest, widest));
    }
    layout.added = addedColumnsIn(stored[u"added"].toArray(), kind);
    layout.sortedBy = stored[u"sortedBy"].toString();
    layout.isDescending = stored[u"descending"].toBool();
    return layout;
}

void ColumnLayout::store(Settings &settings, const ResourceKind &kind) const
{
    if (!settings.isSound())
        return;
    QJsonArray columns;
    for (const AddedColumn &column : added) {
        const QString source = column.source == AddedColumn::Source::Label ? u"label"_s : u"path"_s;
        columns.append(QJsonObject{{source, column.expression}, {u"title"_s, column.title}});
    }
    const QJsonObject json{{u"order"_s, QJsonArray::fromStringList(order)},
                           {u"shown"_s, byColumn(shown)},
                           {u"widths"_s, byColumn(widths)},
                           {u"added"_s, columns},
                           {u"sortedBy"_s, sortedBy},
                           {u"descending"_s, isDescending}};
    settings.setEntry(settingsKey.toString(), kind.id(),
                      *this == ColumnLayout() ? QJsonValue(QJsonValue::Undefined) : QJsonValue(json));
}

void ColumnLayout::remove(const QString &id)
{
    added.removeIf([&id](const AddedColumn &column) { return column.id() == id; });
    order.removeAll(id);
    shown.remove(id);
    widths.remove(id);
    if (sortedBy == id) {
        sortedBy.clear();
        isDescending = false;
    }
}

} // namespace Podhatch
