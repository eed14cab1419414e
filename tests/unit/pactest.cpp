#include "core/route/pacscript.h"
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
        for (
            const char *truth :
            {"url == 'https://api.corp.test:6443/' && host == 'api.corp.test'",
             "shExpMatch(host, '*.c?rp.test') && !shExpMatch('apixcorp', 'api.corp')",
             "dnsDomainIs(host, '.CORP.test') && dnsDomainLevels(host) == 2 && !isPlainHostName(host)",
             "shExpMatch(host, '*.(corp|lab).test') && shExpMatch('n7', 'n[0-9]') && !shExpMatch(host, '*.(a|b).test')",
             "localHostOrDomainIs('api', host)",
             "isInNetEx('2001:db8::1', '2001:db8::/32') && !isInNetEx('2001:db9::1', '2001:db8::/32')",
             "isInNetEx('::1;10.1.2.3', '10.0.0.0/9') && !isInNetEx('10.128.0.1', '10.0.0.0/9')",
             "isInNetEx('::ffff:10.0.0.1', '10.0.0.0/8') && !isInNetEx('::1', '0.0.0.0/0')",
             "!isInNetEx('10.0.0.1', '10.0.0.0/33') && !isInNetEx('10.0.0.1', '10.0.0.0')",
             "!isInNet('10.0.0.1', 'a', 'b')",
             "dnsResolveEx('localhost').split(';').includes('127.0.0.1')",
             "isResolvableEx('::1') && !isResolvableEx('')",
             "sortIpAddressList('10.0.0.2; ::1;9.0.0.1') == '::1;9.0.0.1;10.0.0.2' && !sortIpAddressList('a')",
             "typeof myIpAddressEx() == 'string' && getClientVersion() == '1.0'",
             "(() => { let {a, ...rest} = {a: 1, b: host}; return `${rest?.b ?? ''}`.split('.').at(-1); })() == 'test'",
             "new (class { #n = 2n ** 64n; get n() { return this.#n; } })().n > 0",
             "/(?<=api[.])(?<d>corp)/.test(host)",
             "[typeof require, typeof load, typeof readFile, typeof fetch].every(type => type == 'undefined')",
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
        QTest::newRow("Out of memory") << "for (var text = 'x';;) text += text"_ba;
        QTest::newRow("limit of 128 MiB") << "for (const all = [];;) all.push(new Array(1e6).fill(1))"_ba;
        QTest::newRow("call stack") << "return [FindProxyForURL(url, host)]"_ba;
        QTest::newRow("It failed: no") << "throw 'no'"_ba;
        QTest::newRow("http://ex:1") << "return 'DIRECT' } function FindProxyForURLEx() { return 'PROXY ex:1'"_ba;
        QTest::newRow("http://own:1") << "return isInNet() } const isInNet = () => { return 'PROXY own:1'"_ba;
        QTest::newRow("did not finish within 2 s") << "for (;;);"_ba;
    }

    void readsTheAnswerOrSaysWhyNot()
    {
        QFETCH(QByteArray, body);
        QVERIFY_CONTAINS(answerTo(body, body == "for (;;);" ? 2 : 30), QLatin1String(QTest::currentDataTag()));
    }

    void noAnswerMeansNoProxy()
    {
        QCOMPARE(answerTo("return null"), u"direct"_s);
        QCOMPARE(answerTo("return ''"), u"direct"_s);
    }

private:
    static QString answerTo(const QByteArray &body, int seconds = 30)
    {
        const auto proxy =
            PacScript::choicesFor("function FindProxyForURL(url, host) { " + body + " }",
                                  QUrl(u"https://u:p@api.corp.test:6443/secret"_s), std::chrono::seconds(seconds));
        if (!proxy)
            return proxy.error().message;
        return proxy->first() ? proxy->first()->url() : u"direct"_s;
    }
};

const Suite<PacTest> pacSuite;

} // namespace Podhatch

#include "pactest.moc"
