#pragma once

#include <QString>

#include <optional>

namespace Podhatch {

// A quantity of Kubernetes, such as "250m", "1.5Gi" or "1e3", in cores, bytes or pieces.
std::optional<double> parseQuantity(QStringView text);
QString formatCores(double cores); // "250m", "1.5"
QString formatBytes(double bytes); // "512Mi", "1.5Gi"

} // namespace Podhatch
