#pragma once

#include <QStringList>

namespace Podhatch {

using QueryItems = QList<std::pair<QByteArray, QByteArray>>;

// Joins percent-encoded path segments and query items. Items with an empty value are left out.
QByteArray apiTarget(const QStringList &segments, const QueryItems &query = {});

} // namespace Podhatch
