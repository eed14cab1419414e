#pragma once

#include "core/base/result.h"

#include <QDateTime>
#include <QTimeZone>

#include <optional>

namespace Podhatch {

// A CronJob's schedule, as Kubernetes reads it: five fields or a macro.
// https://kubernetes.io/docs/concepts/workloads/controllers/cron-jobs/#schedule-syntax
class CronSchedule
{
public:
    // Without a zone here or in the text, the controller uses its own, which is taken to be UTC.
    static Result<CronSchedule> parse(const QString &text, const QString &timeZone = {});

    // The first run after `time`, if there is one within five years. "@every" counts from `lastRun`.
    // A time that the clocks skip has no run, and one that they repeat has two.
    std::optional<QDateTime> nextAfter(const QDateTime &time, const QDateTime &lastRun = {}) const;
    const QTimeZone &zone() const { return m_zone; }
    bool namesItsZone() const { return m_namesItsZone; }

private:
    struct Field
    {
        bool has(int value) const { return ((values >> value) & 1U) != 0; }

        quint64 values = 0;
        bool isAny = false; // Written as * or ?, without a step.
    };

    static std::optional<Field> parseField(const QString &text, int least, int most, const QString &names = {});
    bool runsOn(QDate day) const;

    Field m_minutes;
    Field m_hours;
    Field m_days;
    Field m_months;
    Field m_weekdays;
    qint64 m_interval = 0; // In seconds, for "@every".
    QTimeZone m_zone = QTimeZone::utc();
    bool m_namesItsZone = false;
};

} // namespace Podhatch
