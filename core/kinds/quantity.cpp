#include "core/kinds/quantity.h"

#include <QStringList>

#include <cmath>

using namespace Qt::StringLiterals;

namespace Podhatch {

std::optional<double> parseQuantity(QStringView text)
{
    double factor = 1;
    if (text.size() > 2 && text.endsWith(u'i')) {
        const qsizetype power = QStringView(u"KMGTPE").indexOf(text[text.size() - 2]);
        if (power < 0)
            return {};
        factor = std::pow(1024.0, double(power + 1));
        text.chop(2);
    } else if (const qsizetype power = text.isEmpty() ? -1 : QStringView(u"num kMGTPE").indexOf(text.back());
               power >= 0) {
        factor = std::pow(1000.0, double(power - 3));
        text.chop(1);
    }
    bool isNumber = false;
    const double number = text.toDouble(&isNumber) * factor;
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

QString formatCores(double cores)
{
    if (cores > 0 && cores < 1)
        return QString::number(cores * 1000, 'f', 0) + u'm';
    return QString::number(std::round(cores * 100) / 100);
}

QString formatBytes(double bytes)
{
    const QStringList units{{}, u"Ki"_s, u"Mi"_s, u"Gi"_s, u"Ti"_s, u"Pi"_s};
    qsizetype unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return QString::number(std::round(bytes * 10) / 10) + units[unit];
}

} // namespace Podhatch
