#include "core/kinds/cronschedule.h"

#include "core/base/tr.h"

#include <QHash>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// A duration as Go writes it, such as "1h30m", in whole seconds and at least one.
std::optional<qint64> parseInterval(const QString &text)
{
    static const QRegularExpression part(uR"(\G(\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h))"_s);
    static const QHash<QString, double> units{{u"h"_s, 3600},  {u"m"_s, 60},    {u"s"_s, 1},    {u"ms"_s, 1e-3},
                                              {u"us"_s, 1e-6}, {u"µs"_s, 1e-6}, {u"ns"_s, 1e-9}};
    double seconds = 0;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : part.globalMatch(text)) {
        seconds += match.captured(1).toDouble() * units.value(match.captured(2));
        end = match.capturedEnd();
    }
    if (end == 0 || end != text.size() || seconds > 9e9)
        return {};
    return std::max<qint64>(qint64(seconds), 1);
}

std::optional<int> parseCronValue(const QString &text, int least, const QString &names)
{
    if (const qsizetype index = names.split(u' ', Qt::SkipEmptyParts).indexOf(text.toLower()); index >= 0)
        return least + int(index);
    bool isNumber = false;
    const int number = text.toInt(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

} // namespace

std::optional<CronSchedule::Field> CronSchedule::parseField(const QString &text, int least, int most,
                                                            const QString &names)
{
    Field field;
    for (const QString &term : text.split(u',', Qt::SkipEmptyParts)) {
        const QStringList rangeAndStep = term.split(u'/');
        const QStringList ends = rangeAndStep.first().split(u'-');
        const bool hasStep = rangeAndStep.size() == 2;
        const int step = hasStep ? rangeAndStep.last().toInt() : 1;
        const bool isAll = ends.first() == "*"_L1 || ends.first() == "?"_L1;
        const std::optional<int> first = isAll ? least : parseCronValue(ends.first(), least, names);
        // "5/15" runs from 5 to the end.
        const std::optional<int> last =
            isAll || (hasStep && ends.size() == 1) ? most : parseCronValue(ends.last(), least, names);
        if (rangeAndStep.size() > 2 || ends.size() > 2 || step < 1 || !first || !last || *first < least || *last > most
            || *first > *last)
            return {};
        field.isAny = field.isAny || (isAll && step == 1);
        for (qint64 value = *first; value <= *last; value += step)
            field.values |= quint64(1) << value;
    }
    return field;
}

Result<CronSchedule> CronSchedule::parse(const QString &text, const QString &timeZone)
{
    const Error unreadable(Error::Kind::Invalid, Tr::tr("The schedule cannot be read."));
    if (text.size() > 1000)
        return unreadable;
    CronSchedule schedule;
    QStringList words = text.simplified().split(u' ');
    QString zone = timeZone;
    if (words.first().startsWith("TZ="_L1) || words.first().startsWith("CRON_TZ="_L1))
        zone = words.takeFirst().section(u'=', 1);
    if (!zone.isEmpty()) {
        schedule.m_namesItsZone = true;
        if (!QTimeZone::isTimeZoneIdAvailable(zone.toUtf8()))
            return Error(Error::Kind::Invalid, Tr::tr("This computer does not know the time zone %1.").arg(zone));
        schedule.m_zone = QTimeZone(zone.toUtf8());
    }

    if (words.size() == 2 && words.first() == "@every"_L1) {
        schedule.m_interval = parseInterval(words.last()).value_or(0);
        return schedule.m_interval > 0 ? Result(schedule) : unreadable;
    }
    static const QHash<QString, QString> macros{
        {u"@yearly"_s, u"0 0 1 1 *"_s}, {u"@annually"_s, u"0 0 1 1 *"_s}, {u"@monthly"_s, u"0 0 1 * *"_s},
        {u"@weekly"_s, u"0 0 * * 0"_s}, {u"@daily"_s, u"0 0 * * *"_s},    {u"@midnight"_s, u"0 0 * * *"_s},
        {u"@hourly"_s, u"0 * * * *"_s},
    };
    if (words.size() == 1)
        words = macros.value(words.first()).split(u' ');
    if (words.size() != 5)
        return unreadable;
    const std::optional<Field> minutes = parseField(words[0], 0, 59);
    const std::optional<Field> hours = parseField(words[1], 0, 23);
    const std::optional<Field> days = parseField(words[2], 1, 31);
    const std::optional<Field> months =
        parseField(words[3], 1, 12, u"jan feb mar apr may jun jul aug sep oct nov dec"_s);
    const std::optional<Field> weekdays = parseField(words[4], 0, 6, u"sun mon tue wed thu fri sat"_s);
    if (!minutes || !hours || !days || !months || !weekdays)
        return unreadable;
    schedule.m_minutes = *minutes;
    schedule.m_hours = *hours;
    schedule.m_days = *days;
    schedule.m_months = *months;
    schedule.m_weekdays = *weekdays;
    return schedule;
}

// If both the day of the month and that of the week are restricted, either will do.
bool CronSchedule::runsOn(QDate day) const
{
    const bool isDay = m_days.has(day.day());
    const bool isWeekday = m_weekdays.has(day.dayOfWeek() % 7);
    return m_months.has(day.month()) && (m_days.isAny || m_weekdays.isAny ? isDay && isWeekday : isDay || isWeekday);
}

std::optional<QDateTime> CronSchedule::nextAfter(const QDateTime &time, const QDateTime &lastRun) const
{
    const qint64 start = time.toSecsSinceEpoch();
    if (m_interval > 0) {
        const qint64 last = lastRun.isValid() ? std::min(lastRun.toSecsSinceEpoch(), start) : start;
        return QDateTime::fromSecsSinceEpoch(last + ((start - last) / m_interval + 1) * m_interval, m_zone);
    }
    if (m_minutes.values == 0 || m_hours.values == 0)
        return {};
    // It steps through real time and reads the clock, so changes of the clock need no rule of their own.
    const qint64 end = time.addYears(5).toSecsSinceEpoch();
    for (qint64 at = (start / 60 + 1) * 60; at <= end;) {
        const QDateTime local = QDateTime::fromSecsSinceEpoch(at, m_zone);
        const QTime clock = local.time();
        qint64 minutes = 1;
        if (!runsOn(local.date()))
            minutes = std::max(22 - clock.hour(), 1) * 60 - clock.minute(); // The day may be a short one.
        else if (!m_hours.has(clock.hour()))
            minutes = 30 - clock.minute() % 30;
        else if (m_minutes.has(clock.minute()))
            return local;
        at += minutes * 60;
    }
    return {};
}

} // namespace Podhatch
