#include "core/auth/pluginhost.h"
#include "core/doctor/doctor.h"
#include "core/files/localfilesystem.h"
#include "tests/support/lab.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Routes of several hops. Only Squid knows the server's name, so the last hop cannot have been skipped.
class ChainTest : public QObject
{
    Q_OBJECT

private slots:
    void carriesEverything_data()
    {
        QTest::addColumn<QStringList>("urls");
        QTest::newRow("SOCKS5, Squid") << QStringList{socks, squid};
        QTest::newRow("SOCKS5, Squid over TLS") << QStringList{socks, secureSquid};
        QTest::newRow("TLS inside TLS") << QStringList{secureSquid, secureSquid};
        QTest::newRow("tinyproxy, SOCKS5, NTLM")
            << QStringList{u"http://demo:demo@127.0.0.1:8888"_s, socks, u"http://demo:demo@127.0.0.1:3141"_s};
    }

    void carriesEverything()
    {
        QFETCH(QStringList, urls);
        const ClusterPtr cluster = through(urls);
        const Result<Table> pods = Lab::listPods(cluster);
        QVERIFY_OK(pods);
        const Result<Outcome> flood = Lab::exec(cluster, u"busybox"_s, {"head", "-c", "8000000", "/dev/zero"});
        QVERIFY_OK(flood);
        QCOMPARE(flood->out.size(), 8'000'000);

        const Sandbox sandbox;
        const QByteArray content = randomBytes(3'000'000);
        const QString folder = Lab::freshFolderIn(u"busybox"_s);
        QVERIFY_WHOLE(Lab::copy({std::make_shared<LocalFileSystem>(),
                                 {sandbox.write(u"up"_s, content).toUtf8()},
                                 Lab::filesOf(cluster, u"busybox"_s),
                                 folder.toUtf8()}));
        QCOMPARE(Lab::inPod(u"busybox"_s, u"md5sum <%1/up; rm -r %1"_s.arg(folder)), md5sumOf(content));
    }

    void namesTheHopThatFailed_data()
    {
        QTest::addColumn<QStringList>("urls");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("step");
        QTest::newRow("the first is down") << QStringList{u"socks5://127.0.0.1:9"_s, squid}
                                           << "Cannot reach the proxy 127.0.0.1:9, on the way to api.lab.test"
                                           << "TCP";
        QTest::newRow("the first rejects its password") << QStringList{u"socks5://demo:no@127.0.0.1:1080"_s, squid}
                                                        << "The proxy 127.0.0.1:1080 rejected the password"
                                                        << "Proxy login 1";
        QTest::newRow("the second is down") << QStringList{socks, u"http://127.0.0.1:9"_s}
                                            << "Cannot reach the proxy 127.0.0.1:9, on the way to api.lab.test"
                                            << "Tunnel 1";
        QTest::newRow("the second rejects its password") << QStringList{socks, u"http://demo:no@127.0.0.1:3128"_s}
                                                         << "The proxy 127.0.0.1:3128 rejected the password"
                                                         << "Proxy login 2";
        QTest::newRow("the second forbids the port")
            << QStringList{socks, u"http://demo:demo@127.0.0.1:3131"_s} << "The proxy 127.0.0.1:3131 forbids a tunnel"
            << "Tunnel 2";
        QTest::newRow("the second has another's certificate")
            << QStringList{socks, u"https://127.0.0.1:8443"_s}
            << "The certificate of the proxy 127.0.0.1:8443 is not trusted"
            << "Proxy TLS 2";
    }

    void namesTheHopThatFailed()
    {
        QFETCH(QStringList, urls);
        QFETCH(QString, message);
        const ClusterPtr cluster = through(urls);
        const Result<Table> pods = Lab::listPods(cluster);
        QVERIFY(!pods);
        QVERIFY_CONTAINS(pods.error().message, message);

        const Doctor doctor(cluster, {u"default"_s});
        QTRY_VERIFY_WITH_TIMEOUT(doctor.report().finished, patience);
        const Finding *failure = doctor.report().firstFailure();
        QVERIFY(failure);
        QVERIFY_CONTAINS(failure->detail, message);
        QTEST(doctor.report().title(*failure), "step");
    }

    void theDoctorShowsTheChain()
    {
        const Doctor doctor(through({socks, secureSquid}), {u"default"_s});
        QTRY_VERIFY_WITH_TIMEOUT(doctor.report().finished, patience);
        const Report &report = doctor.report();
        QCOMPARE(report.route, u"via 127.0.0.1:1080 as demo, then Office (127.0.0.1:3129) as demo"_s);
        QStringList titles;
        for (const Finding &finding : report.findings) {
            QVERIFY2(finding.verdict == Finding::Verdict::Passed, qPrintable(report.toText()));
            titles.append(report.title(finding));
        }
        QVERIFY_CONTAINS(titles.join(u", "),
                         "TCP, Proxy login 1, Tunnel 1, Proxy TLS 2, Proxy login 2, Tunnel 2, Server TLS"_L1);
        QVERIFY_CONTAINS(report.findings[0].detail, "Through socks5://127.0.0.1:1080, then https://127.0.0.1:3129."_L1);
        QVERIFY_CONTAINS(report.findings[4].detail, "Open to 127.0.0.1:3129"_L1);
        QVERIFY_CONTAINS(report.findings[6].detail, "It offers Basic."_L1);
        const QJsonValue steps = report.toJson().value(u"hops");
        QCOMPARE(steps[7][u"hop"].toString(), u"tunnel"_s);
        QCOMPARE(steps[7][u"position"].toInt(), 2);
    }

private:
    static ClusterPtr through(const QStringList &urls)
    {
        const QString authority = Lab::path(u"proxy-ca.crt"_s);
        RoutePolicy policy;
        for (const QString &url : urls) {
            ProxyProfile profile = *ProxyProfile::fromUrl({}, url);
            profile.id = QString::number(policy.earlierProfiles.size());
            profile.via = policy.earlierProfiles.isEmpty() ? QString() : policy.earlierProfiles.last().id;
            profile.proxyCaFile = authority;
            policy.earlierProfiles.append(profile);
        }
        policy.profile = policy.earlierProfiles.takeLast();
        policy.profile->name = u"Office"_s;
        policy.profile->server.auth = ProxyServer::Auth::Auto;

        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const Context context = *workspace->kubeConfigs().config().find(idOf(*workspace, u"hidden"_s));
        ClusterPtr cluster = Cluster::create(context.id, PluginHost::create(PluginHost::Console::Provided));
        cluster->configure(ClusterSetup{context, policy});
        return cluster;
    }

    const QString socks = u"socks5://demo:demo@127.0.0.1:1080"_s;
    const QString squid = u"http://demo:demo@127.0.0.1:3128"_s;
    const QString secureSquid = u"https://demo:demo@127.0.0.1:3129"_s;
};

const Suite<ChainTest> chainSuite;

} // namespace Podhatch

#include "chaintest.moc"
