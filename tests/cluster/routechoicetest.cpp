#include "tests/support/bastion.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Routes that are chosen by what answers: a PAC script's choices, and a context's second profile.
class RouteChoiceTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_sandbox.emplace(); }

    void aScriptsChoicesAreTriedInOrder_data()
    {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("password");
        QTest::addColumn<QString>("outcome");
        const QString good = u"demo"_s;
        QTest::newRow("the first") << u"PROXY 127.0.0.1:3128; DIRECT"_s << good << u"127.0.0.1:3128 works"_s;
        QTest::newRow("the third") << u"PROXY 127.0.0.1:9; PROXY 127.0.0.1:7; SOCKS5 127.0.0.1:1080; DIRECT"_s << good
                                   << u"127.0.0.1:1080 works"_s;
        QTest::newRow("DIRECT, where it is listed")
            << u"PROXY 127.0.0.1:9; DIRECT; PROXY 127.0.0.1:3128"_s << good << u" works"_s;
        QTest::newRow("no DIRECT otherwise")
            << u"PROXY 127.0.0.1:9; PROXY 127.0.0.1:7"_s << good << u"127.0.0.1:7 fails"_s;
        QTest::newRow("a rejected password")
            << u"PROXY 127.0.0.1:3128; DIRECT"_s << u"wrong for a script"_s << u"127.0.0.1:3128 fails"_s;
    }

    void aScriptsChoicesAreTriedInOrder()
    {
        QFETCH(QString, answer);
        QFETCH(QString, password);
        useScript(m_sandbox->write(u"proxy.pac"_s, "function FindProxyForURL() { return '" + answer.toUtf8() + "'; }"));
        const auto workspace = m_sandbox->workspace();
        Lab::assignProxy(*workspace, u"direct"_s, u"system"_s, [&password](ProxyProfile &profile) {
            profile.server.user = u"demo"_s;
            profile.server.password = password;
        });
        const ClusterPtr cluster = clusterOf(*workspace);
        const QString verdict = Lab::listPods(cluster) ? u" works"_s : u" fails"_s;
        QTEST(QString(routeOf(cluster).lastHop().server.address.text() + verdict), "outcome");
    }

    void aLaptopMovesBetweenOfficeAndHome()
    {
        const Lab::Bastion bastion(*m_sandbox);
        Lab::useKubeConfig(*m_sandbox, u"API"_s, u"token: admin-token"_s);
        std::optional<Lab::BadLink> office(QStringList{});
        const int port = office->port();
        const auto workspace = m_sandbox->workspace();
        const QString home = bastion.assign(*workspace);
        const QString proxy = Lab::assignProxy(*workspace, u"test"_s, office->proxyUrl());
        workspace->chooseProfile(idOf(*workspace), proxy, home);
        const ClusterPtr cluster = clusterOf(*workspace);
        ResourceModel model;
        model.watch(cluster, ResourceQuery::pods(u"default"_s));
        QTRY_COMPARE_WITH_TIMEOUT(model.state().phase, WatchState::Phase::Live, patience);
        QCOMPARE(routeOf(cluster).choice, u"Office answers"_s);
        QCOMPARE(bastion.logins(), 0);

        office.reset();
        const Lab::PendingPod added;
        QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, added.name), patience);
        QCOMPARE(routeOf(cluster).choice, u"no answer from Office"_s);
        QCOMPARE(routeOf(cluster).profileId, home);

        office.emplace(QStringList(), port);
        cluster->retry();
        QTRY_COMPARE_WITH_TIMEOUT(routeOf(cluster).profileId, proxy, patience);
    }

    void theSecondProfileIsOnlyForTheContextThatNamesIt()
    {
        const auto cli = [this](const QString &line) { return m_sandbox->cli(line.split(u' ')); };
        cli(u"proxy add Office http://127.0.0.1:9"_s);
        cli(u"proxy add Other http://127.0.0.1:7"_s);
        QVERIFY_CONTAINS(cli(u"proxy use direct --otherwise Office"_s).err, "needs a first profile"_L1);
        QCOMPARE(cli(u"proxy use Office --otherwise direct"_s).status, 0);
        QVERIFY_CONTAINS(cli(u"doctor"_s).out, "no answer from Office"_L1);
        QCOMPARE(cli(u"get pods"_s).status, 0);
        QCOMPARE(cli(u"get pods --proxy-profile Office"_s).status, 1);
        cli(u"proxy use Office --context viewer"_s);
        QCOMPARE(cli(u"get pods --context viewer"_s).status, 1);
        cli(u"proxy use Other"_s);
        cli(u"proxy use Office"_s);
        QCOMPARE(cli(u"get pods"_s).status, 1);
    }

    void aScriptIsAskedAboutABastionsRealName()
    {
        const Lab::Bastion bastion(*m_sandbox);
        useScript(m_sandbox->write(u"proxy.pac"_s,
                                   "function FindProxyForURL(url, host) {"
                                   "return isPlainHostName(host) ? 'DIRECT' : 'PROXY 127.0.0.1:3128'; }"));
        const auto workspace = m_sandbox->workspace();
        bastion.assign(*workspace, Lab::assignProxy(*workspace, u"test"_s, u"system"_s));
        QCOMPARE(routeOf(clusterOf(*workspace)).hops.first().server.address.text(), u"127.0.0.1:3128"_s);
    }

    void aScriptThatCannotBeFetchedSpoilsOnlyItsOwnChoice()
    {
        useScript(u"http://127.0.0.1:9/proxy.pac"_s);
        m_sandbox->set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        const auto cli = [this](const QString &line) { return m_sandbox->cli(line.split(u' ')); };
        cli(u"proxy add Script system"_s);
        cli(u"proxy add Office http://127.0.0.1:3128 --user demo"_s);
        for (const QString &choices : {u"Script --otherwise Office"_s, u"Office --otherwise Script"_s}) {
            QCOMPARE(cli("proxy use "_L1 + choices).status, 0);
            QCOMPARE(cli(u"get pods"_s).err, QString());
        }
        cli(u"proxy use Script"_s);
        QVERIFY_CONTAINS(cli(u"get pods"_s).err, "cannot be used"_L1);
    }

private:
    void useScript(const QString &address)
    {
        m_sandbox->write(u".config/kioslaverc"_s,
                         "[Proxy Settings]\nProxyType=2\nProxy Config Script=" + address.toUtf8() + '\n');
        m_sandbox->set(u"XDG_CURRENT_DESKTOP"_s, u"KDE"_s);
    }

    static Route routeOf(const ClusterPtr &cluster) { return *await(cluster->route(nullptr)); }

    std::optional<Sandbox> m_sandbox;
};

const Suite<RouteChoiceTest> routeChoiceSuite;

} // namespace Podhatch

#include "routechoicetest.moc"
