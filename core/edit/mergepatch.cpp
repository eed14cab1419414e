#include "core/edit/mergepatch.h"

#include <QVariantMap>

namespace Podhatch {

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

} // namespace Podhatch
