#pragma once

#include <QByteArray>
#include <QJsonValue>

#include <optional>

namespace Podhatch {

constexpr qint64 nanosecondsPerSecond = 1'000'000'000;

// RFC 3339 to nanoseconds since the epoch, for the years 1970 to 2261. QDateTime keeps only
// milliseconds, and is too slow for a million lines.
std::optional<qint64> parseTimestamp(QByteArrayView text);
qint64 secondsAt(const QJsonValue &timestamp);  // Since the epoch, or 0.
QByteArray formatTimestamp(qint64 nanoseconds); // In UTC, with nine digits after the second.

} // namespace Podhatch
