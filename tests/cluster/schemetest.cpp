#include "tests/support/lab.h"
#include "tests/support/suite.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Proxies that refuse Basic, and the desktop's own proxy settings.
class SchemeTest : public QObject
{
    Q_OBJECT

private slots:
    void choosesTheStrongest_data()
    {
        QTest::addColumn<QString>("proxy");
        QTest::addColumn<QString>("password");
        QTest::addColumn<bool>("hasTicket");
        QTest::addColumn<QString>("sent"); // The schemes that reach the proxy, and its last word.
        QTest::addColumn<QString>("message");
        QTest::newRow("Digest") << "demo@127.0.0.1:3140"
                                << "demo" << false << "Digest 200"
                                << "Accepted as demo, by Digest";
        QTest::newRow("Digest, wrong") << "demo@127.0.0.1:3140"
                                       << "dmeo" << false << "Digest 407"
                                       << "rejected the password";
        QTest::newRow("NTLM") << "LAB\\demo@127.0.0.1:3141"
                              << "demo" << false << "NTLM 200"
                              << "by NTLM";
        QTest::newRow("NTLM, wrong") << "demo@127.0.0.1:3141"
                                     << "dmeo" << false << "NTLM 407"
                                     << "rejected the password";
        QTest::newRow("Kerberos") << "localhost:3142"
                                  << "" << true << "Negotiate 200"
                                  << "Accepted with your Kerberos ticket";
        QTest::newRow("no ticket") << "localhost:3142"
                                   << "" << false << ""
                                   << "There is no Kerberos ticket for HTTP/localhost: No Kerberos credentials";
        QTest::newRow("wrong ticket") << "127.0.0.1:3142"
                                      << "" << true << "Negotiate 407"
                                      << "did not accept your Kerberos ticket";
        QTest::newRow("all") << "demo@localhost:3143"
                             << "demo" << true << "Negotiate 200"
                             << "It offers Basic, Digest, NTLM, Negotiate";
        QTest::newRow("all, no ticket") << "demo@localhost:3143"
                                        << "demo" << false << "NTLM 200"
                                        << "by NTLM";
        QTest::newRow("all, wrong ticket") << "demo@127.0.0.1:3143"
                                           << "demo" << true << "NTLM Negotiate 200"
                                           << "by NTLM";
        QTest::newRow("all, wrong password") << "demo@localhost:3143"
                                             << "dmeo" << false << "NTLM 407"
                                             << "rejected the password";
        QTest::newRow("only Basic") << "demo@127.0.0.1:3128"
                                    << "demo" << true << "Basic 200"
                                    << "by Basic";
    }

    void choosesTheStrongest()
    {
        QFETCH(QString, proxy);
        QFETCH(QString, password);
        QFETCH(bool, hasTicket);
        QFETCH(QString, sent);
        QFETCH(QString, message);
        Sandbox sandbox;
        sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, password);
        sandbox.set(u"KRB5_CONFIG"_s, Lab::path(u"kerberos/krb5.conf"_s));
        sandbox.set(u"KRB5CCNAME"_s, hasTicket ? sandbox.write(u"ticket"_s, contentOf(Lab::path(u"kerberos/ticket"_s)))
                                               : sandbox.path(u"none"_s));
        QCOMPARE(sandbox.cli({u"proxy"_s, u"add"_s, u"office"_s, proxy, u"--auth=auto"_s}).status, 0);
        const qsizetype start = contentOf(Lab::path(u"squid/logins.log"_s)).size();
        const Outcome outcome =
            sandbox.cli({u"--context=hidden"_s, u"--proxy-profile=office"_s, u"doctor"_s, u"gnu"_s});
        QVERIFY_CONTAINS(QString::fromUtf8(outcome.out).simplified(), message);
        QCOMPARE(outcome.status, sent.endsWith("200"_L1) ? 0 : 1);

        QByteArrayList lines;
        const auto summary = [&] {
            QStringList schemes;
            lines = contentOf(Lab::path(u"squid/logins.log"_s)).sliced(start).trimmed().split('\n');
            lines.removeIf([](const QByteArray &line) { return line.split(' ').value(2, "-") == "-"; });
            for (const QByteArray &line : std::as_const(lines))
                schemes.append(QString::fromUtf8(line.split(' ').value(2)).section(u'%', 0, 0));
            schemes.sort();
            schemes.removeDuplicates();
            return (schemes << QString::fromUtf8(lines.value(lines.size() - 1).left(3))).join(u' ');
        };
        QTRY_COMPARE_WITH_TIMEOUT(summary(), sent, patience);
        if (password == "dmeo"_L1) // Once; NTLM takes two requests for that.
            QCOMPARE(lines.size(), sent.startsWith("NTLM"_L1) ? 2 : 1);
    }

    void basicSaysWhatTheProxyTakes()
    {
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"127.0.0.1:3141"_s);
        QVERIFY_CONTAINS(sandbox.cli({u"--context=hidden"_s, u"get"_s, u"pods"_s}).err,
                         "takes only NTLM logins. Use a proxy profile whose login is Automatic"_L1);
    }

    void followsTheDesktop_data()
    {
        QTest::addColumn<QString>("desktop");
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("context");
        QTest::addColumn<QString>("message");
        const QString script = u"mode='auto'\nautoconfig-url='http://10.88.0.1:8000/%1.pac'"_s;
        const QString manual =
            u"mode='manual'\nignore-hosts=['10.88.0.0/16', 'x.test']\n[system/proxy/https]\nhost='127.0.0.1'\nport=3128"_s;
        QTest::newRow("GNOME") << "GNOME" << manual << "hidden"
                               << "GNOME's settings chose the proxy";
        QTest::newRow("GNOME, bypassed") << "GNOME" << manual << "direct"
                                         << "name no proxy";
        QTest::newRow("GNOME, PAC") << "GNOME" << script.arg(u"proxy") << "hidden"
                                    << "proxy.pac chose the proxy";
        QTest::newRow("GNOME, PAC says DIRECT") << "GNOME" << script.arg(u"proxy") << "direct"
                                                << "name no proxy";
        QTest::newRow("GNOME, PAC is missing") << "GNOME" << script.arg(u"none") << "direct"
                                               << "none.pac cannot be used. Its server answered with HTTP 404";
        QTest::newRow("KDE") << "KDE"
                             << "ProxyType=1\nhttpsProxy=http://127.0.0.1 3128"
                             << "hidden"
                             << "KDE's settings chose the proxy";
        QTest::newRow("KDE, PAC") << "KDE"
                                  << "ProxyType=2\nProxy Config Script=http://10.88.0.1:8000/proxy.pac"
                                  << "hidden"
                                  << "proxy.pac chose the proxy";
    }

    void followsTheDesktop()
    {
        QFETCH(QString, desktop);
        QFETCH(QString, settings);
        QFETCH(QString, context);
        QFETCH(QString, message);
        Sandbox sandbox;
        sandbox.set(u"XDG_CURRENT_DESKTOP"_s, desktop);
        sandbox.set(u"GSETTINGS_BACKEND"_s, u"keyfile"_s);
        sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        if (desktop == "KDE"_L1)
            sandbox.write(u".config/kioslaverc"_s, "[Proxy Settings]\n" + settings.toUtf8() + '\n');
        else
            sandbox.write(u".config/glib-2.0/settings/keyfile"_s, "[system/proxy]\n" + settings.toUtf8() + '\n');
        sandbox.cli({u"proxy"_s, u"add"_s, u"desktop"_s, u"system"_s, u"--user=demo"_s});
        const Outcome outcome =
            sandbox.cli({u"--context"_s, context, u"--proxy-profile=desktop"_s, u"doctor"_s, u"gnu"_s});
        QVERIFY_CONTAINS(QString::fromUtf8(outcome.out).simplified(), message);
        QCOMPARE(outcome.status, message.contains("404"_L1) ? 1 : 0);
    }
};

const Suite<SchemeTest> schemeSuite;

} // namespace Podhatch

#include "schemetest.moc"
