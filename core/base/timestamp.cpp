#include "core/base/timestamp.h"

#include <QDateTime>

#include <chrono>

namespace Podhatch {

std::optional<qint64> parseTimestamp(QByteArrayView text)
{
    const auto isDigit = [text](qsizetype at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    bool isValid = text.size() >= 20 && text[10] == 'T';
    const auto number = [&](qsizetype at, qsizetype size) {
        int value = 0;
        for (; size > 0 && (isValid = isValid && isDigit(at)); --size)
            value = value * 10 + (text[at++] - '0');
        return value;
    };
    const std::chrono::year_month_day date = std::chrono::year(number(0, 4)) / number(5, 2) / number(8, 2);
    qint64 seconds = (number(11, 2) * qint64(60) + number(14, 2)) * 60 + number(17, 2);
    if (!isValid || !date.ok() || int(date.year()) < 1970 || int(date.year()) > 2261)
        return {};
    seconds += qint64(std::chrono::sys_days(date).time_since_epoch().count()) * 86400;

    qsizetype at = 19;
    qint64 fraction = 0;
    if (text[at] == '.') {
        for (qint64 scale = nanosecondsPerSecond / 10; isDigit(++at); scale /= 10)
            fraction += (text[at] - '0') * scale;
    }
    if (text.size() == at + 6 && (text[at] == '+' || text[at] == '-'))
        seconds -= qint64(text[at] == '+' ? 60 : -60) * (number(at + 1, 2) * 60 + number(at + 4, 2));
    else if (text.size() != at + 1 || text[at] != 'Z')
        return {};
    return isValid ? std::optional(seconds * nanosecondsPerSecond + fraction) : std::nullopt;
}

qint64 secondsAt(const QJsonValue &timestamp)
{
    return parseTimestamp(timestamp.toString().toLatin1()).value_or(0) / nanosecondsPerSecond;
}

QByteArray formatTimestamp(qint64 nanoseconds)
{
    thread_local std::pair<qint64, QByteArray> last{-1, {}};
    const qint64 seconds = nanoseconds / nanosecondsPerSecond;
    if (std::exchange(last.first, seconds) != seconds)
        last.second = QDateTime::fromSecsSinceEpoch(seconds).toUTC().toString(Qt::ISODate).toLatin1().left(19);
    return last.second + '.' + QByteArray::number(nanoseconds % nanosecondsPerSecond).rightJustified(9, '0') + 'Z';
}

} // namespace Podhatch
