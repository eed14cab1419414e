#include "core/operations/mergepatch.h"

#include <QJsonArray>

#include <QVariantMap>

namespace Podhatch {

namespace {

void findDropped(const QJsonValue &sent, const QJsonValue &stored, const QString &path, QStringList &dropped)
{
    const QJsonObject fields = sent.toObject();
    for (auto field = fields.begin(); field != fields.end(); ++field)
        findDropped(field.value(), stored[field.key()], path + u'.' + field.key(), dropped);
    // Where the server has added or removed an item, nothing tells which belong together.
    const QJsonArray items = sent.toArray();
    for (qsizetype i = 0; i < items.size() && (stored.isUndefined() || stored.toArray().size() == items.size()); ++i)
        findDropped(items[i], stored[i], path + u'[' + QString::number(i) + u']', dropped);
    if (stored.isUndefined() && (sent.toBool() || sent.toDouble() != 0 || !sent.toString().isEmpty()))
        dropped.append(path.mid(1));
}

} // namespace

QJsonObject patchBetween(const QJsonObject &before, const QJsonObject &after)
{
    QVariantMap patch;
    for (auto old = before.begin(); old != before.end(); ++old) {
        if (!after.contains(old.key()) && !old.value().isNull())
            patch.insert(old.key(), QJsonValue(QJsonValue::Null));
    }
    for (auto entry = after.begin(); entry != after.end(); ++entry) {
        const QJsonValue old = before[entry.key()];
        if (const QJsonValue now = entry.value(); old != now)
            patch.insert(entry.key(),
                         old.isObject() && now.isObject() ? patchBetween(old.toObject(), now.toObject()) : now);
    }
    return QJsonObject::fromVariantMap(patch);
}

QStringList collisions(const QJsonObject &patch, const QJsonObject &original, const QJsonObject &current)
{
    QStringList fields;
    for (auto entry = patch.begin(); entry != patch.end(); ++entry) {
        const QJsonValue mine = entry.value();
        const QJsonValue theirs = current[entry.key()];
        if (theirs == original[entry.key()] || theirs == mine || (mine.isNull() && theirs.isUndefined()))
            continue;
        if (!mine.isObject() || !theirs.isObject()) {
            fields.append(entry.key());
            continue;
        }
        for (const QString &inner : collisions(mine.toObject(), original[entry.key()].toObject(), theirs.toObject()))
            fields.append(entry.key() + u'.' + inner);
    }
    return fields;
}

QStringList droppedFields(const QJsonObject &sent, const QJsonObject &stored)
{
    QStringList dropped;
    findDropped(sent, stored, {}, dropped);
    return dropped;
}

} // namespace Podhatch
