#include "core/kinds/cronschedule.h"
#include "tests/support/suite.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

class CronTest : public QObject
{
    Q_OBJECT

private slots:
    void findsTheNextRun_data()
    {
        QTest::addColumn<QString>("schedule");
        QTest::addColumn<QString>("zone");
        QTest::addColumn<QString>("now");
        QTest::addColumn<QString>("next");
        const char *zone = "";
        const char *now = "2025-01-15T10:20:30"; // A Wednesday. All times here are UTC.
        const auto row = [&](const char *schedule, const char *next) {
            QTest::addRow("%s %s %s", schedule, zone, now) << schedule << zone << now << next;
        };
        row("* * * * *", "2025-01-15T10:21:00");
        row("*/15 * * * *", "2025-01-15T10:30:00");
        row("5/20 * * * *", "2025-01-15T10:25:00");
        row("0-10/5,50 * * * *", "2025-01-15T10:50:00");
        row("20 10 * * *", "2025-01-16T10:20:00");
        row("  0   0  ? * ? ", "2025-01-16T00:00:00");
        row("0 9 * * MON-tue", "2025-01-20T09:00:00");
        row("0 0 1 Mar,jun *", "2025-03-01T00:00:00");
        row("0 0 31 2-4 *", "2025-03-31T00:00:00");
        row("0 0 29 2 *", "2028-02-29T00:00:00");
        row("0 0 30 2 *", "");
        row("0 0 20 * fri", "2025-01-17T00:00:00");   // Either day will do,
        row("0 0 */10 * sun", "2025-01-19T00:00:00"); // and a step is a restriction,
        row("0 0 */1 * sun", "2025-01-19T00:00:00");  // unless it is 1.
        row("0 0 */2 * thu", "2025-01-16T00:00:00");
        row("@hourly", "2025-01-15T11:00:00");
        row("@daily", "2025-01-16T00:00:00");
        row("@midnight", "2025-01-16T00:00:00");
        row("@weekly", "2025-01-19T00:00:00");
        row("@monthly", "2025-02-01T00:00:00");
        row("@yearly", "2026-01-01T00:00:00");
        row("@annually", "2026-01-01T00:00:00");
        row("@every 1h30m", "2025-01-15T11:50:30");
        row("CRON_TZ=Asia/Tokyo 0 9 * * *", "2025-01-16T00:00:00");
        row("TZ=Asia/Tokyo @daily", "2025-01-15T15:00:00");
        zone = "Asia/Kathmandu";
        row("0 0 * * *", "2025-01-15T18:15:00");
        zone = "Pacific/Kiritimati"; // It is Thursday there.
        row("0 1 * * thu", "2025-01-15T11:00:00");

        zone = "America/New_York";
        now = "2025-03-08T12:00:00"; // The clocks skip from 2 to 3 that night.
        row("30 2 * * *", "2025-03-10T06:30:00");
        row("0 3 * * *", "2025-03-09T07:00:00");
        row("0 0 10 * *", "2025-03-10T04:00:00");
        now = "2025-11-02T05:30:00"; // The first of two 1:30s.
        row("30 1 * * *", "2025-11-02T06:30:00");
        zone = "";
        now = "2025-12-31T23:59:00";
        row("* * * * *", "2026-01-01T00:00:00");
    }

    void findsTheNextRun()
    {
        QFETCH(const QString, schedule);
        QFETCH(const QString, zone);
        QFETCH(const QString, now);
        QFETCH(const QString, next);
        const Result<CronSchedule> parsed = CronSchedule::parse(schedule, zone);
        QVERIFY_OK(parsed);
        QCOMPARE(parsed->nextAfter(at(now)).value_or(QDateTime()).toUTC().toString(Qt::ISODate).left(19), next);
    }

    void anIntervalCountsFromTheLastRun()
    {
        QCOMPARE(CronSchedule::parse(u"@every 45m"_s)
                     ->nextAfter(at(u"2025-01-15T10:20:00"_s), at(u"2025-01-15T09:00:00"_s))
                     .value_or(QDateTime()),
                 at(u"2025-01-15T10:30:00"_s));
    }

    void refusesWhatKubernetesRefuses()
    {
        for (const char *schedule :
             {"",           "* * * *",   "* * * * * *", "60 * * * *",  "* 24 * * *",    "* * 0 * *",
              "* * * 13 *", "* * * * 7", "5-1 * * * *", "*/0 * * * *", "1/2/3 * * * *", "1-2-3 * * * *",
              "-1 * * * *", "* * L * *", "* * * * 1#2", "jan * * * *", "@reboot",       "@every",
              "@every 5",   "@every 1d", "TZ=UTC"})
            QVERIFY2(!CronSchedule::parse(QLatin1String(schedule)), schedule);
        QVERIFY(!CronSchedule::parse(u"@daily"_s, u"Mars/Olympus"_s));
    }

private:
    static QDateTime at(const QString &time) { return QDateTime::fromString(time + u'Z', Qt::ISODate); }
};

const Suite<CronTest> cronSuite;

} // namespace Podhatch

#include "crontest.moc"
