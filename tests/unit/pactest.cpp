#include "core/net/pacscript.h"
#include "tests/support/suite.h"

#include <QUrl>

using namespace Qt::StringLiterals;

namespace Podhatch {

class PacTest : public QObject
{
    Q_OBJECT

private slots:
    void hasTheUsualFunctions_data()
    {
        QTest::addColumn<QByteArray>("truth");
        for (const char *truth :
             {"url == 'https://api.corp.test:6443/' && host == 'api.corp.test'",
              "shExpMatch(host, '*.c?rp.test') && !shExpMatch('apixcorp', 'api.corp')",
              "dnsDomainIs(host, '.CORP.test') && dnsDomainLevels(host) == 2 && !isPlainHostName(host)",
              "localHostOrDomainIs('api', host)",
              "isInNet('200.1.2.3', '200.1.0.0', '255.255.0.0') && !isInNet('200.2.2.3', '200.1.0.0', '255.255.0.0')",
              "dnsResolve('localhost') == '127.0.0.1' && isResolvable('localhost') && /^[0-9.]+$/.test(myIpAddress())",
              "weekdayRange('MON', 'SUN', 'GMT') && timeRange(0, 23) && timeRange(0, 0, 23, 59)",
              "dateRange('JAN', 'DEC') && dateRange(1, 'JAN', 2020, 31, 'DEC', 2999)",
              "!dateRange(1999) && !dateRange(24, 'DEC', 1999)"})
            QTest::newRow(truth) << QByteArray(truth);
    }

    void hasTheUsualFunctions()
    {
        QFETCH(QByteArray, truth);
        QCOMPARE(answerTo("return " + truth + " ? 'PROXY yes:1' : 'DIRECT'"), u"http://yes:1"_s);
    }

    void readsTheAnswerOrSaysWhyNot_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("socks5://b:2") << "return 'SOCKS4 a:1; SOCKS5  b:2; DIRECT'"_ba;
        QTest::newRow("direct") << "return 'DIRECT; PROXY a:1'"_ba;
        QTest::newRow("\"undefined\", names no proxy") << ""_ba;
        QTest::newRow("SyntaxError") << "return )"_ba;
        QTest::newRow("limit of 4 MiB") << QByteArray(5 << 20, ' ');
        QTest::newRow("alloc failed") << "for (var text = 'x';;) text += text"_ba;
        QTest::newRow("did not finish within 2 s") << "for (var end = Date.now() + 3000; Date.now() < end;);"_ba;
    }

    void readsTheAnswerOrSaysWhyNot()
    {
        QFETCH(QByteArray, body);
        QVERIFY_CONTAINS(answerTo(body, body.contains("Date") ? 2 : 30), QLatin1String(QTest::currentDataTag()));
        QTest::qWait(body.contains("Date") ? 2000 : 0); // For its thread to end.
    }

private:
    static QString answerTo(const QByteArray &body, int seconds = 30)
    {
        const auto proxy =
            PacScript::proxyFor("function FindProxyForURL(url, host) { " + body + " }",
                                QUrl(u"https://u:p@api.corp.test:6443/secret"_s), std::chrono::seconds(seconds));
        return !proxy ? proxy.error().message : *proxy ? (*proxy)->url() : u"direct"_s;
    }
};

const Suite<PacTest> pacSuite;

} // namespace Podhatch

#include "pactest.moc"
