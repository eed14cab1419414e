#include "core/transfer/speedlimit.h"

#include <QRegularExpression>

#include <cmath>
#include <utility>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Time without traffic can be made up for to this extent, so that round trips do not lower the speed further.
static constexpr double secondsOfCredit = 0.5;

std::optional<qint64> SpeedLimit::parse(QStringView text)
{
    static const QRegularExpression form(uR"(\A([0-9]{1,9}(?:\.[0-9]{1,9})?) ?(?:([KMG])(?:I?B)?(?:/S)?)?\z)"_s);
    const QRegularExpressionMatch match = form.match(text.trimmed().toString().toUpper());
    if (!match.hasMatch())
        return {};
    const qsizetype power = match.captured(2).isEmpty() ? 1 : u" KMG"_s.indexOf(match.captured(2));
    const double bytes = match.captured(1).toDouble() * std::pow(1024.0, double(power));
    if (bytes > 0 && bytes < double(lowest))
        return {};
    return qint64(bytes);
}

QString SpeedLimit::text(qint64 bytesPerSecond)
{
    if (bytesPerSecond == 0)
        return {};
    const bool isLarge = bytesPerSecond >= 1 << 20;
    const double amount = double(bytesPerSecond) / (isLarge ? 1 << 20 : 1 << 10);
    return QString::number(amount, 'g', amount < 1e4 ? 4 : 12) + (isLarge ? u'M' : u'K');
}

SpeedLimit::SpeedLimit(qint64 bytesPerSecond)
    : m_bytesPerSecond(bytesPerSecond)
{
    m_clock.start();
}

qint64 SpeedLimit::book(qint64 bytes)
{
    const QMutexLocker lock(&m_mutex);
    catchUp();
    return m_booked += bytes;
}

bool SpeedLimit::isDue(qint64 place)
{
    const QMutexLocker lock(&m_mutex);
    catchUp();
    return m_allowed >= double(place);
}

void SpeedLimit::catchUp()
{
    const qint64 now = m_clock.nsecsElapsed();
    const double seconds = double(now - std::exchange(m_lastLook, now)) / 1e9;
    const auto speed = double(m_bytesPerSecond.load());
    m_allowed = speed > 0 ? std::min(m_allowed + seconds * speed, double(m_booked) + secondsOfCredit * speed)
                          : double(m_booked);
}

} // namespace Podhatch
