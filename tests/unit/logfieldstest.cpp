#include "core/base/timestamp.h"
#include "core/logs/logdocument.h"
#include "core/logs/loghistogram.h"
#include "core/logs/logmarker.h"
#include "core/logs/logmeaning.h"
#include "core/logs/logorder.h"
#include "core/threads/threads.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Lines with fields, stack traces, and the filter that knows both.
class LogFieldsTest : public QObject
{
    Q_OBJECT

private slots:
    void knowsTheCommonLoggers_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QByteArray>("level");
        const auto add = [](const char *name, const char *level, QByteArray line) {
            QTest::newRow(name) << line.replace('\'', '"') << QByteArray(level);
        };
        add("zap", "ERROR", "{'level':'error','ts':1700000000.25,'caller':'a.go:1','msg':'paid 7'}");
        add("logrus", "WARN", "time='2023-11-14T22:13:20.25Z' level=warning msg='paid 7' a=1");
        add("slog", "INFO", "{'time':'2023-11-14T23:13:20.25+01:00','level':'INFO+2','msg':'paid 7'}");
        add("pino", "FATAL", "{'level':60,'time':1700000000250,'pid':1,'msg':'paid 7'}");
        add("bunyan", "DEBUG", "{'name':'a','level':20,'msg':'paid 7','time':'2023-11-14T22:13:20.250Z','v':0}");
        add("Serilog, compact", "INFO", "{'@t':'2023-11-14T22:13:20.25Z','@mt':'paid {Sum:0}','Sum':7}");
        add("Serilog", "WARN",
            "{'Timestamp':'2023-11-14T22:13:20.25Z','Level':'Warning','MessageTemplate':'paid "
            "{Sum}','Properties':{'Sum':7}}");
        add("ECS", "ERROR", "{'@timestamp':'2023-11-14T22:13:20.25Z','log':{'level':'error'},'message':'paid 7'}");
        add("GCP", "FATAL", "{'severity':'CRITICAL','message':'paid 7','timestamp':'2023-11-14T22:13:20.25Z'}");
        add("Python", "WARN",
            "{'level': 30, 'levelname': 'WARNING', 'message': 'paid 7', 'time': '2023-11-14 22:13:20.25+0000', 'x': "
            "NaN}");
        add("a nested level", "INFO", "{'job':{'level':'error'},'level':'info','msg':'paid 7','ts':1700000000250000}");
    }

    void knowsTheCommonLoggers()
    {
        QFETCH(QByteArray, line);
        QFETCH(QByteArray, level);
        LogFields fields;
        QCOMPARE(fields.read(line), LogShape::Fields);
        const LogRoles roles = LogRoles::of(fields);
        QCOMPARE(QByteArray(nameOf(levelOf(fields))), level);
        QCOMPARE(messageOf(fields, roles.message), "paid 7"_ba);
        QCOMPARE(timeOfField(fields.value(roles.time)).value_or(0) / 1'000'000, 1'700'000'000'250);
    }

    void flattensAndKeepsValuesAsWritten()
    {
        QCOMPARE(pairsOf(json(
                     "{'id':123456789012345678901234,'a':{'b':[1.50,{'c':null}],'d':{}},'e':'\\u00e9\\n','f':[] }")),
                 "id=123456789012345678901234|a.b[0]=1.50|a.b[1].c=null|a.d={}|e=é\n|f=[]|"_ba);
        QCOMPARE(pairsOf(json("a= b='x \\'y\\'\\n\\u00e9\\x41\\q'  c=d=e")), "a=|b=x \"y\"\néA\\q|c=d=e|"_ba);
    }

    void proseAndBrokenLinesStayPlain()
    {
        LogFields fields;
        for (const char *line : {"",
                                 "set x=1 and y=2",
                                 "PATH=/bin",
                                 "--a=1 --b=2",
                                 "a=1 b='open",
                                 "a='x'y b=1",
                                 "x = y",
                                 "{}",
                                 "{",
                                 "[1,2]",
                                 "{'a':1",
                                 "{'a':1} tail",
                                 "{'a':1}{'b':2}",
                                 "{'a':}",
                                 "{'a':oops}",
                                 "{'a':{'b':1}",
                                 "{a=1, b=2}",
                                 "{'a':'\xff'}",
                                 "{'a':[1,]}",
                                 "{'a':1 2}"}) {
            QVERIFY2(fields.read(json(line)) == LogShape::Plain && fields.count() == 0, line);
        }
    }

    void damagedLinesNeverHarm()
    {
        const QByteArray seeds[]{json("{'level':'warn','a':{'b':[1,{'c':'x\\n\\u00e9'},[]],'d':true},'@mt':'{a.d} {'}"),
                                 json("level=info msg='a \\'b\\' \\u00e9' c=1")};
        QRandomGenerator random(5);
        LogMarker marker;
        LogFields fields;
        for (int round = 0; round < 20'000; ++round) {
            QByteArray line = seeds[round % 2];
            for (int cuts = random.bounded(1, 4); cuts > 0; --cuts)
                line.replace(random.bounded(line.size()), random.bounded(3), line.mid(random.bounded(line.size()), 2));
            const LogShape shape = fields.read(line);
            QCOMPARE(shape == LogShape::Fields, fields.count() > 0);
            QVERIFY(messageOf(fields, LogRoles::of(fields).message).size() < 1000);
            marker.mark(line, 0);
        }
    }

    void refusesJsonPastItsLimits()
    {
        const auto nested = [](int depth) { return "{\"a\":"_ba.repeated(depth) + '1' + QByteArray(depth, '}'); };
        LogFields fields;
        QCOMPARE(fields.read(nested(LogFields::deepest)), LogShape::Fields);
        for (const QByteArray &line : QByteArrayList{nested(LogFields::deepest + 1), nested(1'000'000),
                                                     nested(5000).left(9000), QByteArray(4'000'000, '[')})
            QCOMPARE(fields.read(line), LogShape::TooDeep);
        QCOMPARE(fields.read(json("{'a':'" + QByteArray(500, '{') + "'}")), LogShape::Fields);
        QCOMPARE(fields.read(json("{'a':'" + QByteArray(2'000'000, 'x') + "'}")), LogShape::TooLarge);
        QCOMPARE(fields.read(json("{'a':[" + "1,"_ba.repeated(20'000) + "1]}")), LogShape::TooLarge);
        QCOMPARE(fields.read(json("{'" + QByteArray(400'000, 'k') + "':[" + "1,"_ba.repeated(5000) + "1]}")),
                 LogShape::TooLarge);
    }

    void readsTheLevelOfPlainLines()
    {
        for (const auto &[line, level] : {std::pair("E0102 15:04:05.000000       1 main.go:7] lost", "ERROR"),
                                          {"W0102 15:04:05.000000       1 main.go:7] error ahead", "WARN"},
                                          {"ERROR cannot pay", "ERROR"},
                                          {"WARNING:root:slow", "WARN"},
                                          {"2024-01-01 10:00:00,123 - shop - INFO - no ERROR so far", "INFO"},
                                          {"2024/01/01 10:00:00 [error] 7#7: open() failed", "ERROR"},
                                          {"2024-01-01T10:00:00Z\twarn\tslow", "WARN"},
                                          {"[10:00:00 ERR] failed", "ERROR"},
                                          {"fail: Shop.Cart[0]", "ERROR"},
                                          {"\x1b[31mERROR\x1b[0m red", "ERROR"},
                                          {"{\"level\":\"error\",\"msg\":\"cut o", "ERROR"},
                                          {"finished without an error", ""},
                                          {"Found no ERROR here", ""},
                                          {"10.0.0.1 GET /ERROR 200", ""}})
            QVERIFY2(QByteArray(nameOf(levelOfPlainLine(line))) == level, line);
    }

    void findsStackTraces_data()
    {
        QTest::addColumn<QByteArray>("trace");
        QTest::newRow("Java") << "ERROR cannot pay\njava.lang.IllegalStateException: closed\n\tat a.B.c(B.java:1)\n"
                                 "Caused by: java.io.IOException: reset\n\tat d.E.f(E.java:2)\n\t... 9 more"_ba;
        QTest::newRow("Java, uncaught") << "Exception in thread \"main\" a.B: c\n\tat a.B.c(B.java:1)"_ba;
        QTest::newRow("Python")
            << "ERROR:root:cannot pay\nTraceback (most recent call last):\n  File \"a.py\", line 1, in f\n    a=1 b=2\n"
               "KeyError: 'x'\n\nDuring handling of the above exception, another exception occurred:\n\n"
               "Traceback (most recent call last):\n  File \"a.py\", line 3, in f\nshop.Declined: no"_ba;
        QTest::newRow("Python, uncaught")
            << "Traceback (most recent call last):\n  File \"a.py\"\nKeyboardInterrupt"_ba;
        QTest::newRow("Go")
            << "panic: nil map\n[signal SIGSEGV]\n\ngoroutine 1 [running]:\nmain.(*S).run(0x1, {0x2, 0x3})\n"
               "\t/app/main.go:7 +0x1d\ncreated by main.main\n\t/app/main.go:3\nexit status 2"_ba;
        QTest::newRow("zap") << "2024-01-01T10:00:00Z\tERROR\tlost\nmain.pay\n\t/a/m.go:7\nruntime.main\n\t/p.go:2"_ba;
        QTest::newRow("Node") << "TypeError: x is null\n    at f (/a.js:1:2)\n    at g (/a.js:3:4) {\n  code: 7\n}"_ba;
        QTest::newRow(".NET") << "Unhandled exception. System.Exception: a\n ---> System.IO.IOException: b\n"
                                 "   at A.B() in /a.cs:line 1\n   --- End of inner exception stack trace ---\n"
                                 "--- End of stack trace from previous location ---\n   at C.D()"_ba;
    }

    void findsStackTraces()
    {
        QFETCH(QByteArray, trace);
        const QByteArrayList lines = trace.split('\n');
        LogMarker marker;
        for (const char *next : {"listening on port 80", "{\"level\":\"info\",\"msg\":\"up\"}", "INFO: up"}) {
            QVERIFY2(!marker.mark(next, 1).isTrace, next);
            for (qsizetype index = 0; index < lines.size(); ++index) {
                const LogMark mark = marker.mark(lines[index] + '\n', 1);
                QVERIFY2(mark.isTrace == (index > 0) && mark.level >= LogLevel::Error, lines[index].constData());
            }
        }
    }

    void aPaddedLevelEndsATrace_data()
    {
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<int>("seconds");
        QTest::addColumn<bool>("isTrace");
        const QByteArray error = "Error: cannot bind";
        const QByteArray python = "Traceback (most recent call last):";
        QTest::newRow("padded") << error << " INFO  app > started"_ba << 0 << false;
        QTest::newRow("padded far") << error << "   INFO started"_ba << 0 << false;
        QTest::newRow("after its time") << error << " 2024-01-01T10:00:00Z WARN  app > slow"_ba << 0 << false;
        QTest::newRow("later") << python << "    INFO started"_ba << 5 << false;
        QTest::newRow("a late frame") << error << "    at ERROR (a.js:1:2)"_ba << 5 << true;
        QTest::newRow("a property") << error << "  severity: 'ERROR',"_ba << 0 << true;
        QTest::newRow("quoted code") << python << "    ERROR = lookup()"_ba << 0 << true;
    }

    void aPaddedLevelEndsATrace()
    {
        QFETCH(QByteArray, start);
        QFETCH(QByteArray, line);
        QFETCH(int, seconds);
        QFETCH(bool, isTrace);
        LogMarker marker;
        marker.mark(start, 1);
        const LogMark mark = marker.mark(line, 1 + seconds * nanosecondsPerSecond);
        QCOMPARE(mark.isTrace, isTrace);
        QCOMPARE(mark.level == LogLevel::Error, isTrace);
    }

    void aCancelledFilterReadsNoFurther()
    {
        Log log;
        log.add(0, "up");
        Worker worker;
        const auto sift = [&] { return LogSieve().sift(log.document.buffer(), 0, LogFilter(u"up"_s), {}, {}, worker); };
        QCOMPARE(sift().end, 1);
        worker.cancel();
        QCOMPARE(sift().end, 0);
    }

    void aRemarkWithoutATimeKeepsItsPlace()
    {
        Log log;
        log.add(0, "b", 20);
        log.add(1, "evicted", 0);
        log.add(2, "a", 10);
        const std::optional<LogOrder> order = LogOrder::of(log.document.buffer());
        QVERIFY(order);
        QCOMPARE(order->places, (QList<quint32>{1, 2, 0}));
    }

    void filters_data()
    {
        QTest::addColumn<QString>("filter");
        QTest::addColumn<QString>("kept");
        QTest::addColumn<QString>("problem");
        const auto add = [](const char *filter, const char *kept, const char *problem = "") {
            QTest::newRow(filter) << QString::fromUtf8(json(filter)) << QString::fromUtf8(kept)
                                  << QString::fromUtf8(problem);
        };
        add("level>=warn status=500", "1 4");
        add("level>=warn", "1 2 4");
        add("level=WARNING", "2");
        add("level<warn", "0");
        add("!level=info", "1 2 3 4 5 6");
        add("status!=200", "1 2");
        add("status>=404 status<500", "2");
        add("status=50", "4");
        add("took>1s", "1");
        add("took<=250ms", "0 2");
        add("took=0.25s", "2");
        add("user.name='Jo Doe'", "0");
        add("user.name='jo doe'", "0");
        add("user.name='JO DOE'", "");
        add("user.name=éva", "1");
        add("path=/api/*/7", "0");
        add("tags=b", "0");
        add("tags[0]=b", "");
        add("tags!=b", "1");
        add("id=9007199254740993", "1");
        add("id=9007199254740992", "");
        add("price=1.5", "0");
        add("message='not found'", "2");
        add("served !status=200", "1");
        add("<b>", "1");
        add("a=b", "3");
        add("/sta.us.:5/", "1");
        add("cluster=west", "1 3 5");
        add("cluster=es-1", "2");
        add("!cluster=ES-1", "0 1 3 4 5 6");
        add("cluster!=down", "0 1 2 3 4 5 6");
        add("cluster!=w* level>=error", "4");
        add("'status':500", "1");
        add("x>y", "3", "> needs a number");
        add("level>=loud", "", "The levels are");
        add("msg='not", "2", "closing quote");
        add("status>=", "", "A value must follow");
        add("status >= 500", "", "no spaces");
        add("/(/", "3", "no regular expression");
    }

    void filters()
    {
        QFETCH(QString, filter);
        QFETCH(QString, kept);
        QFETCH(QString, problem);
        Log log;
        const QStringList clusters{u"east"_s, u"west"_s};
        log.document.setPrefix(
            {.labels = {}, .clusters = clusters, .clusterWidth = 4, .contexts = clusters + QStringList{u"down"_s}});
        int source = 1;
        for (const char *line :
             {"{'level':'info','msg':'served','status':200,'took':'12ms','user':{'name':'Jo "
              "Doe'},'path':'/api/a/7','tags':['a','b'],'price':1.50}",
              "{'level':50,'msg':'served "
              "\\u003cb\\u003e','status':500,'took':'1m2s','user':{'name':'Éva'},'tags':['a'],'id':9007199254740993}",
              "level=warn msg='not found' status=404 took=250ms cluster=ES-1", "we set a=b since x>y /(/",
              "ERROR gave status=500 to it", "{'cut':'off", "end"})
            log.add(source ^= 1, json(line));
        QCOMPARE(log.kept(filter), kept);
        QCOMPARE(log.document.filter().problem().isEmpty(), problem.isEmpty());
        QVERIFY_CONTAINS(log.document.filter().problem(), problem);
    }

    void aTermMadeFromAFieldKeepsItsLine()
    {
        for (const char *value : {"plain", "two words", "a\\\"b\\\\", "", "first\\nsecond", "/x/", "=y", "%1 é"}) {
            Log log;
            log.add(0, "{\"k.e-y\":\""_ba + value + "\"}");
            log.add(0, "{\"k.e-y\":\"other\"}");
            LogFields fields;
            fields.read(log.document.buffer().at(0).text);
            QVERIFY2(log.kept(LogFilter::termFor(u"k.e-y"_s, QString::fromUtf8(fields.value(0)))) == u"0", value);
        }
        QCOMPARE(LogFilter::termFor(u"two words"_s, u"x"_s), QString());
    }

    void aTraceStaysWithItsLineWheneverItComes()
    {
        Log log;
        log.add(0, json("{'level':'error','msg':'cannot pay','status':500}"));
        log.add(1, "INFO other");
        log.add(0, "java.io.IOException: closed");
        log.add(1, "INFO another");
        QCOMPARE(log.kept(u"status=500"_s), u"0 2"_s);
        QCOMPARE(log.kept(u"level>=error"_s), u"0 2"_s);
        QCOMPARE(log.kept(u"/Cart|another/"_s), u"3"_s);
        log.add(0, "\tat shop.Cart.pay(Cart.java:1)");
        QCOMPARE(log.kept(), u"0 2 3 4"_s);
        QCOMPARE(log.kept(u"!Ledger"_s), u"0 1 2 3 4"_s);
        log.add(0, "\tat shop.Ledger.add(Ledger.java:1)");
        log.add(0, "INFO next");
        QCOMPARE(log.kept(), u"1 3 6"_s);
        log.document.setFilterLifted(true);
        QCOMPARE(log.kept(), u"0 1 2 3 4 5 6"_s);
        QCOMPARE(await(log.document.findAll(LogPattern::phrase(u"shop."_s), nullptr))->size(), 2);
    }

    void aLongLineIsFilteredAndSavedWhole()
    {
        const QByteArray line = json("{'msg':'" + QByteArray(300'000, 'x') + "','status':500}");
        Log log;
        for (const QByteArray &each : QByteArrayList{"status=200 a=1", line, "status=200 a=2"})
            log.add(0, each);
        QVERIFY(log.kept(u"status>499"_s).startsWith("1 2 3 "_L1));
        const Sandbox sandbox;
        QVERIFY(await(log.document.save(sandbox.path(u"log"_s), nullptr)));
        QVERIFY(contentOf(sandbox.path(u"log"_s)) == line + '\n');
    }

    void lateHistoryIsSortedIn()
    {
        Log log;
        log.add(0, "ERROR b", 20);
        log.add(0, "\tat b.B(B.java:1)", 40);
        log.add(0, "d", 50);
        log.add(0, "e, stamped before d", 49);
        log.add(1, "a", 10);
        log.add(1, QByteArray(20'000, 'c'), 30);
        qint64 placeOfA = -1;
        connect(&log.document, &LogDocument::renumbered, this,
                [&placeOfA](const LogDocument::Renumbering &newNumberOf) { placeOfA = newNumberOf(4); });
        log.document.sortSoon();
        QTRY_COMPARE_WITH_TIMEOUT(placeOfA, 0, patience);
        QByteArray initials;
        for (qint64 number = 0; number < log.document.buffer().end(); ++number)
            initials += log.document.buffer().at(number).text.front();
        QCOMPARE(initials, "aE\tccde"_ba);
        QCOMPARE(log.kept(u"level=error"_s), u"1 2"_s);
    }

    void countsLinesOverTime()
    {
        Log log;
        const qint64 start = 1'700'000'000 * nanosecondsPerSecond;
        for (int second = 0; second < 100; ++second)
            log.add(0, "INFO up", start + second * nanosecondsPerSecond);
        for (const char *line : {"WARN slow", "ERROR lost", "\tat a.B(B.java:1)"})
            log.add(1, line, start + 40 * nanosecondsPerSecond);
        const LogHistogram histogram = LogHistogram::of(log.document.rows());
        QCOMPARE(histogram.buckets.size(), 100);
        QCOMPARE(histogram.total.lines, 102);
        const LogHistogram::Bucket bucket = histogram.buckets.at(40);
        QCOMPARE((QList{bucket.lines, bucket.warnings, bucket.errors, bucket.target}), (QList<qint64>{3, 1, 1, 101}));
        QCOMPARE(*await(log.document.findError(102, false, nullptr)), 101);
    }

private:
    struct Log
    {
        void add(int source, const QByteArray &line, qint64 time = 1)
        {
            document.append(source, time, line, false, markers[source].mark(line, time));
        }

        QString kept(const std::optional<QString> &filter = {})
        {
            filter ? document.setFilter(*filter) : document.appended();
            QStringList numbers;
            const bool isDone = QTest::qWaitFor([this] { return !document.isFiltering(); }, patience);
            for (qint64 row = 0; isDone && row < document.rowCount(); ++row)
                numbers.append(QString::number(document.numberAt(row)));
            return numbers.join(u' ');
        }

        LogDocument document;
        QHash<int, LogMarker> markers;
    };

    static QByteArray json(QByteArray text) { return text.replace('\'', '"'); }

    static QByteArray pairsOf(const QByteArray &line)
    {
        LogFields fields;
        fields.read(line);
        QByteArray pairs;
        for (qsizetype index = 0; index < fields.count(); ++index)
            pairs.append(fields.key(index)).append('=').append(fields.value(index)).append('|');
        return pairs;
    }
};

const Suite<LogFieldsTest> logFieldsSuite;

} // namespace Podhatch

#include "logfieldstest.moc"
