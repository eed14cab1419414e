#include "app/syntax/duration.h"

#include <QHash>
#include <QRegularExpression>

#include <cmath>

using namespace Qt::StringLiterals;

namespace Podhatch {

std::optional<std::chrono::milliseconds> parseDuration(const QString &text)
{
    constexpr double day = 86'400e9;
    constexpr double longest = 292 * 365 * day; // As in Go.
    static const QHash<QString, double> nanosecondsIn{
        {u"ns"_s, 1},  {u"us"_s, 1e3}, {u"\u00b5s"_s, 1e3}, {u"\u03bcs"_s, 1e3}, {u"ms"_s, 1e6},
        {u"s"_s, 1e9}, {u"m"_s, 60e9}, {u"h"_s, 3600e9},    {u"d"_s, day},       {u"y"_s, 365 * day}};
    static const QRegularExpression part(uR"(\G(\d+\.?\d*|\.\d+)([^\d.]+))"_s);

    const QString parts = text.mid(text.startsWith(u'+') ? 1 : 0);
    if (parts == "0"_L1)
        return std::chrono::milliseconds(0);
    double nanoseconds = 0;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : part.globalMatch(parts)) {
        if (!nanosecondsIn.contains(match.captured(2)))
            return {};
        nanoseconds += match.captured(1).toDouble() * nanosecondsIn.value(match.captured(2));
        end = match.capturedEnd();
    }
    if (end == 0 || end < parts.size() || nanoseconds > longest)
        return {};
    return std::chrono::milliseconds(qint64(std::ceil(std::round(nanoseconds) / 1e6)));
}

} // namespace Podhatch
