#pragma once

#include <QJsonObject>
#include <QStringList>

namespace Podhatch {

// The JSON merge patch (RFC 7386) that turns one object into the other. A list is one value.
QJsonObject patchBetween(const QJsonObject &before, const QJsonObject &after);

// The fields that `patch` sets and that someone else has meanwhile set differently, as "spec.replicas".
QStringList collisions(const QJsonObject &patch, const QJsonObject &original, const QJsonObject &current);

// The fields that `sent` gives a value and that `stored` lacks. An empty value does not count, as a server leaves it
// out.
QStringList droppedFields(const QJsonObject &sent, const QJsonObject &stored);

} // namespace Podhatch
