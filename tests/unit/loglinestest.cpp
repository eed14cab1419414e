#include "core/base/timestamp.h"
#include "core/logs/logdocument.h"
#include "core/logs/logsplitter.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace Podhatch {

class LogLinesTest : public QObject
{
    Q_OBJECT

private slots:
    void readsTimestamps()
    {
        QCOMPARE(formatTimestamp(*parseTimestamp("2024-02-29T23:30:00.05-01:00")), "2024-03-01T00:30:00.050000000Z"_ba);
        for (const char *bad :
             {"", "2023-02-29T00:00:00Z", "2024-01-01T00:00:00", "2024-01-01T00:00:00.5", "9999-01-01T00:00:00Z"})
            QVERIFY2(!parseTimestamp(QByteArray(bad)), bad);
    }

    // With equal lines, equal times, and times slightly out of order.
    void cutsAnywhereLoseAndRepeatNothing()
    {
        QRandomGenerator random(3);
        for (int round = 0; round < 300; ++round) {
            QList<std::pair<qint64, QByteArray>> log;
            QByteArray whole;
            qint64 time = 1'700'000'000 * nanosecondsPerSecond;
            for (int line = 0; line < 60; ++line) {
                time += random.bounded(2) * qint64(random.bounded(-1'000'000, 400'000'000));
                whole += log.emplaceBack(time, QByteArray(random.bounded(2), 'x') + '\n').second;
            }
            LogSplitter splitter;
            LogLines lines;
            for (bool isCut = true; isCut;) {
                const qint64 since = parseTimestamp(splitter.resume()).value_or(0);
                QByteArray sent;
                for (const auto &[stamp, text] : log)
                    sent += stamp < since ? QByteArray() : formatTimestamp(stamp) + ' ' + text;
                isCut = random.bounded(8) > 0;
                sent.truncate(isCut ? random.bounded(sent.size()) : sent.size());
                for (qsizetype at = 0; at < sent.size(); at += 17)
                    splitter.feed(sent.mid(at, 17), lines);
            }
            QCOMPARE(lines.text, whole);
            QVERIFY(!splitter.takeGap());
        }
    }

    void noticesAGap()
    {
        LogSplitter splitter;
        LogLines lines;
        splitter.feed("2024-01-01T00:00:00Z a\n"_ba, lines);
        splitter.resume();
        splitter.feed("2024-01-01T00:00:09Z z\n"_ba, lines);
        QVERIFY(splitter.takeGap());
        QCOMPARE(lines.text, "a\nz\n"_ba);
    }

    void keepsColoursAndNothingElse()
    {
        const LogText line = LogText::parse("a\x1b[1;38;5;9mb\x1b[0m\x1b]0;title\a\x1b[2Jc\x07\td\x1b["_ba);
        QCOMPARE(line.text, u"abc\\x07\td"_s);
        QCOMPARE(line.runs.size(), 2);
        QVERIFY(line.runs[0].start == 1 && line.runs[0].style.bold
                && line.runs[0].style.foreground == (CellStyle::indexed | 9));
    }

    void dropsTheOldestAndStillFiltersFindsAndSaves()
    {
        LogDocument document(nullptr, 1 << 20);
        document.setFilter(u"/7$/ !70"_s);
        for (int line = 0; line < 200'000; ++line)
            document.append(0, 0, "\x1b[31mline\x1b[0m " + QByteArray::number(line) + '\n', false);
        const QByteArray wide = "ü"_ba.repeated(20'000) + '7';
        document.append(0, 0, wide, false);
        document.appended();
        QTRY_VERIFY_WITH_TIMEOUT(!document.isFiltering(), patience);
        QVERIFY(document.buffer().first() > 150'000);
        QCOMPARE(document.numberAt(document.rowCount() - 4), 199'997); // The wide line passes with all three pieces.
        QCOMPARE(*await(document.find(LogPattern::phrase(u"line 1999"_s), 0, false, nullptr)), 199'907);
        QCOMPARE(*await(document.find(LogPattern::phrase(u"Line"_s), 0, true, nullptr)), -1);

        const Sandbox sandbox;
        document.setFilter({});
        QVERIFY(await(document.save(sandbox.path(u"log"_s), nullptr)));
        QVERIFY(contentOf(sandbox.path(u"log"_s)).endsWith("\nline 199999\n" + wide + '\n'));
        QVERIFY_CONTAINS(await(document.save(sandbox.path(u"no/log"_s), nullptr)).error().message, "No such file"_L1);
    }
};

const Suite<LogLinesTest> logLinesSuite;

} // namespace Podhatch

#include "loglinestest.moc"
