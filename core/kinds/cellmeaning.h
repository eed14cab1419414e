#pragma once

#include <QString>

#include <optional>

class QJsonValue;

namespace Podhatch {

// What the text in a table's cells means.

// "90s", "5m3s", "3d4h", as kubectl writes an age.
QString formatAge(qint64 seconds);
QString ageOf(const QJsonValue &timestamp); // Empty if it is not a time.
std::optional<qint64> parseAge(QStringView text);

// The number that a cell sorts by: a count ("12 (5m ago)"), a share ("1/2"), an age, a size or an IPv4 address.
std::optional<double> sortValue(QStringView cell);

// A cell that ends in an age, or in "(AGE ago)", as it reads `seconds` later.
QString agedBy(const QString &cell, qint64 seconds);

} // namespace Podhatch
