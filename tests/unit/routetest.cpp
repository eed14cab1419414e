#include "core/route/bypasslist.h"
#include "core/transport/directfetch.h"
#include "tests/support/sandbox.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

class RouteTest : public QObject
{
    Q_OBJECT

private slots:
    void readsProxyUrls_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("user");
        QTest::addColumn<QString>("password");
        QTest::newRow("no scheme") << "Proxy.test:3128"
                                   << "http://proxy.test:3128"
                                   << ""
                                   << "";
        QTest::newRow("decoded once") << "http://alice:pw%21%2541@proxy.test:3128/"
                                      << "http://proxy.test:3128"
                                      << "alice"
                                      << "pw!%41";
        QTest::newRow("raw characters") << "https://CORP\\a:p@ss:w/rd#ü %@p"
                                        << "https://p:443"
                                        << "CORP\\a"
                                        << "p@ss:w/rd#ü %";
        QTest::newRow("socks on IPv6") << "socks5h://[::1]"
                                       << "socks5://[::1]:1080"
                                       << ""
                                       << "";
        QTest::newRow("empty user") << "http://:pw@p:1"
                                    << "http://p:1"
                                    << ""
                                    << "";
    }

    void readsProxyUrls()
    {
        QFETCH(QString, text);
        const Result<ProxyServer> proxy = ProxyServer::fromUrl(text);
        QVERIFY_OK(proxy);
        QTEST(proxy->url(), "url");
        QTEST(proxy->user, "user");
        QTEST(proxy->password.value_or(QString()), "password");
        QVERIFY(*ProxyServer::fromUrl(proxy->urlWithLogin()) == *proxy);
    }

    void refusesBadProxyUrlsWithoutQuotingThem()
    {
        for (const char *text :
             {"ftp://a:SECRET@p", "alice:SECRET", "http://a:SECRET@", "http://a:SECRET@p:70000", "http://a b", ""}) {
            const Result<ProxyServer> proxy = ProxyServer::fromUrl(QString::fromUtf8(text));
            QVERIFY2(!proxy, text);
            QVERIFY(!proxy.error().text().contains("SECRET"_L1));
        }
    }

    void bypassesAsKubectlDoes_data()
    {
        QTest::addColumn<QString>("list");
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("entry");
        const auto row = [](const char *list, const char *target, const char *entry) {
            QTest::addRow("%s in %s", target, list) << list << target << entry;
        };
        const char *mixed = "*.a.test, Corp.test,10.0.0.0/8,build-box,::1";
        row(mixed, "x.a.test", "*.a.test");
        row(mixed, "a.test", "");
        row(mixed, "10.1.2.3", "10.0.0.0/8");
        row(mixed, "corp.test", "corp.test");
        row(mixed, "X.corp.test", "corp.test");
        row(mixed, "notcorp.test", "");
        row(mixed, "[::1]", "::1");
        row("a,*", "anything", "*");
        row(".a.test", "a.test", "");
        row("a.test:6443", "a.test:6443", "a.test:6443");
        row("a.test:6443", "a.test", "");
        row("[2001:db8::1]:443", "[2001:db8::1]", "[2001:db8::1]:443");
        row("2001:db8::/32", "[2001:db8::7]", "2001:db8::/32");
        row("10.*,:80,10.1,2.3,10/8", "10.1.2.3", "");
    }

    void bypassesAsKubectlDoes()
    {
        QFETCH(QString, list);
        QFETCH(QString, target);
        QTEST(BypassList(list).match(Endpoint::of(QUrl("https://"_L1 + target))), "entry");
    }

    void warnsOfBypassEntriesThatMatchNothing()
    {
        QCOMPARE(BypassList(u"10.*, :80, a b, ok.test, 10.0.0.0/99"_s).warnings().size(), 4);
    }

    void readsTheEnvironmentAsKubectlDoes_data()
    {
        QTest::addColumn<QString>("variables");
        QTest::addColumn<QString>("server");
        QTest::addColumn<QString>("summary");
        QTest::newRow("upper case first") << "HTTPS_PROXY=a:1 https_proxy=b:1"
                                          << "https://api"
                                          << "via a:1";
        QTest::newRow("empty is unset") << "HTTPS_PROXY= https_proxy=b:1"
                                        << "https://api"
                                        << "via b:1";
        QTest::newRow("no cross-scheme use") << "http_proxy=a:1 ALL_PROXY=b:1"
                                             << "https://api"
                                             << "direct";
        QTest::newRow("http server") << "http_proxy=u:p@a:1 HTTPS_PROXY=b:1"
                                     << "http://api"
                                     << "via a:1 as u";
        QTest::newRow("excluded") << "HTTPS_PROXY=a:1 no_proxy=api"
                                  << "https://api"
                                  << "direct";
        QTest::newRow("loopback") << "HTTPS_PROXY=a:1"
                                  << "https://127.0.0.2"
                                  << "direct";
    }

    void readsTheEnvironmentAsKubectlDoes()
    {
        QFETCH(QString, variables);
        QFETCH(QString, server);
        RoutePolicy policy;
        policy.environment = environmentOf(variables.split(u' '));
        QTEST(policy.routesTo(QUrl(server), fetchDirectly)->first().summary(), "summary");
    }

    void takesTheFirstRuleThatApplies()
    {
        Sandbox sandbox;
        sandbox.set(
            u"KUBECONFIG"_s,
            sandbox.write(
                u"config"_s,
                "clusters:\n- {name: p, cluster: {server: 'https://localhost', proxy-url: 'http://url:1'}}\n- {name: "
                "n, cluster: {server: 'https://api'}}\n"
                "contexts:\n- {name: with-url, context: {cluster: p}}\n- {name: plain, context: {cluster: n}}\n"));
        sandbox.set(u"HTTPS_PROXY"_s, u"env:1"_s);
        auto workspace = sandbox.workspace();
        const auto host = [&workspace](const char *context) {
            const Result<Route> route = await(clusterOf(*workspace, QString::fromUtf8(context))->route(nullptr));
            if (!route)
                return route.error().message;
            return route->isDirect() ? u"none"_s : route->lastHop().server.address.host;
        };
        const auto add = [&workspace](const QString &name) {
            return *workspace->profiles().save(*ProxyProfile::fromUrl(name, name + ":1"_L1));
        };

        QCOMPARE(host("plain"), u"env"_s);
        workspace->profiles().setDefault(add(u"default"_s));
        QCOMPARE(host("plain"), u"default"_s);
        QCOMPARE(host("with-url"), u"url"_s);
        workspace->chooseProfile(idOf(*workspace, u"with-url"_s), add(u"assigned"_s));
        QCOMPARE(host("with-url"), u"assigned"_s);

        add(u"flag"_s);
        workspace.reset();
        workspace = sandbox.workspace({{}, {}, u"flag"_s});
        QCOMPARE(host("with-url"), u"flag"_s);
        workspace->chooseProfile(idOf(*workspace, u"with-url"_s), ProxyProfile::directId.toString());
        QCOMPARE(host("with-url"), u"none"_s);
        QCOMPARE(host("plain"), u"flag"_s);
    }

    void importsFromTheEnvironment_data()
    {
        QTest::addColumn<QString>("variables");
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("bypass");
        QTest::newRow("https first") << "https_proxy=a:b@s:1 HTTP_PROXY=p:1 NO_PROXY=x"
                                     << "http://a:b@s:1"
                                     << "x";
        QTest::newRow("http alone") << "http_proxy=p:1 no_proxy=y"
                                    << "http://p:1"
                                    << "y";
        QTest::newRow("Ansible") << "K8S_AUTH_PROXY=p:1 K8S_AUTH_PROXY_HEADERS_PROXY_BASIC_AUTH=a:b:%41 "
                                    "K8S_AUTH_PROXY_HEADERS_BASIC_AUTH=c:d"
                                 << "http://a:b%3A%2541@p:1"
                                 << "";
        QTest::newRow("Ansible's other login") << "K8S_AUTH_PROXY=p:1 K8S_AUTH_PROXY_HEADERS_BASIC_AUTH=c:d"
                                               << "http://c:d@p:1"
                                               << "";
        QTest::newRow("login for another proxy")
            << "HTTPS_PROXY=s:1 K8S_AUTH_PROXY=p:1 K8S_AUTH_PROXY_HEADERS_BASIC_AUTH=c:d"
            << "http://s:1"
            << "";
    }

    void importsFromTheEnvironment()
    {
        QFETCH(QString, variables);
        const Result<ProxyProfile> profile = ProxyProfile::fromEnvironment(environmentOf(variables.split(u' ')));
        QVERIFY_OK(profile);
        QTEST(profile->server.urlWithLogin(), "url");
        QTEST(profile->bypass, "bypass");
    }

    void exportsEverythingButThePassword()
    {
        ProxyProfile profile = *ProxyProfile::fromUrl(u"Büro"_s, u"socks5://alice:SECRET@p:1"_s);
        profile.bypass = u".corp"_s;
        const QByteArray exported = ProxyProfiles::exported({profile});
        QVERIFY(!exported.contains("SECRET"));

        const Sandbox sandbox;
        profile.server.password.reset();
        const QList<ProxyProfile> imported = *ProxyProfiles::imported(sandbox.write(u"a"_s, "\xef\xbb\xbf" + exported));
        profile.id = imported.value(0).id; // Each gets a new one, by which the others of a chain name it.
        QVERIFY(imported == QList{profile});
        QVERIFY_CONTAINS(ProxyProfiles::imported(sandbox.write(u"b"_s, "[]")).error().message,
                         "not a file of exported"_L1);
    }
};

const Suite<RouteTest> routeSuite;

} // namespace Podhatch

#include "routetest.moc"
