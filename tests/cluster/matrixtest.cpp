#include "core/files/localfilesystem.h"
#include "core/forward/portforward.h"
#include "core/logs/logfeed.h"
#include "core/operations/proposal.h"
#include "core/problems/survey.h"
#include "core/terminal/screen.h"
#include "core/terminal/shellsession.h"
#include "core/usage/fetchusage.h"
#include "tests/support/bastion.h"
#include "tests/support/permits.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Every route by every operation. A new operation is a new entry in operations().
class MatrixTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_folder = Lab::freshFolderIn(u"busybox"_s).toUtf8();
        qputenv("KRB5_CONFIG", Lab::path(u"kerberos/krb5.conf"_s).toUtf8());
        qputenv("KRB5CCNAME", m_home.write(u"ticket"_s, contentOf(Lab::path(u"kerberos/ticket"_s))).toUtf8());
    }

    void works_data()
    {
        QTest::addColumn<QString>("context");
        QTest::addColumn<QString>("proxy");
        QTest::addColumn<QString>("operation");
        const QString odd = "odd:"_L1 + QString::fromUtf8(Lab::oddPassword);
        const QList<std::tuple<const char *, QString, QString>> routes{
            {"direct", u"direct"_s, {}},
            {"proxy-url", u"proxied"_s, {}},
            {"Squid", u"hidden"_s, u"http://%1@127.0.0.1:3128"_s.arg(odd)},
            {"Squid over TLS", u"hidden"_s, u"https://%1@127.0.0.1:3129"_s.arg(odd)},
            {"Squid inspecting TLS", u"hidden"_s, u"http://demo:demo@127.0.0.1:3130"_s},
            {"Digest", u"hidden"_s, u"http://demo:demo@127.0.0.1:3140"_s},
            {"NTLM", u"hidden"_s, u"http://demo:demo@127.0.0.1:3141"_s},
            {"Kerberos", u"hidden"_s, u"http://localhost:3142"_s},
            {"SPDY through Squid over TLS", u"operator"_s, u"https://demo:demo@127.0.0.1:3129"_s},
            {"tinyproxy", u"direct"_s, u"http://demo:demo@127.0.0.1:8888"_s},
            {"SOCKS5", u"direct"_s, u"socks5://demo:demo@127.0.0.1:1080"_s},
            {"bypassed", u"direct"_s, u"http://127.0.0.1:9"_s},
            {"gateway", u"gateway"_s, {}},
            {"gateway through Squid", u"gateway"_s, u"http://demo:demo@127.0.0.1:3128"_s},
            {"gateway without v5 or SPDY", u"v4"_s, {}},
            {"tls-server-name", u"sni"_s, {}},
            {"tls-server-name through Squid over TLS", u"sni"_s, u"https://demo:demo@127.0.0.1:3129"_s},
            {"bastion", u"test"_s, u"ssh"_s},
            {"bastion behind Squid", u"test"_s, u"http://demo:demo@127.0.0.1:3141"_s},
            {"tunnel command", u"test"_s, u"command"_s},
        };
        for (const auto &[name, context, proxy] : routes) {
            for (const QString &operation : operations().keys()) {
                // Its role does not allow these.
                if (context != "operator"_L1 || (operation != "apply"_L1 && operation != "usage"_L1))
                    QTest::addRow("%s: %s", name, qPrintable(operation)) << context << proxy << operation;
            }
        }
    }

    void works()
    {
        QFETCH(QString, context);
        QFETCH(QString, proxy);
        QFETCH(QString, operation);
        Sandbox sandbox;
        const auto bastion = context == "test"_L1 ? std::make_unique<Lab::Bastion>(sandbox) : nullptr;
        const auto workspace = sandbox.workspace();
        QString office;
        if (proxy.contains("://"_L1)) {
            office = Lab::assignProxy(*workspace, context, proxy, [](ProxyProfile &profile) {
                const quint16 port = profile.server.address.port;
                profile.proxyCaFile = port == 3129 ? Lab::path(u"proxy-ca.crt"_s) : QString();
                profile.inspectionCaFile = port == 3130 ? Lab::path(u"inspector-ca.crt"_s) : QString();
                profile.server.auth = port >= 3140 && port < 3150 ? ProxyServer::Auth::Auto : ProxyServer::Auth::Basic;
                profile.bypass = port == 9 ? u"10.88.0.0/16"_s : QString();
            });
        }
        if (proxy == "command"_L1)
            Lab::assignCommand(*workspace, context, bastion->tunnelCommand());
        else if (bastion)
            bastion->assign(*workspace, office);
        (this->*operations().value(operation))(clusterOf(*workspace, context), sandbox);
        if (bastion && proxy != "command"_L1)
            QCOMPARE(bastion->logins(), 1);
    }

private:
    using Operation = void (MatrixTest::*)(const ClusterPtr &, const Sandbox &);

    static QMap<QString, Operation> operations()
    {
        return {{u"list"_s, &MatrixTest::list},
                {u"watch"_s, &MatrixTest::watch},
                {u"exec"_s, &MatrixTest::exec},
                {u"copy up"_s, &MatrixTest::copyUp},
                {u"copy down"_s, &MatrixTest::copyDown},
                {u"sync"_s, &MatrixTest::sync},
                {u"attach"_s, &MatrixTest::attach},
                {u"twenty logs"_s, &MatrixTest::twentyLogs},
                {u"port-forward"_s, &MatrixTest::portForward},
                {u"apply"_s, &MatrixTest::apply},
                {u"problems"_s, &MatrixTest::problems},
                {u"usage"_s, &MatrixTest::usage}};
    }

    void list(const ClusterPtr &cluster, const Sandbox &)
    {
        const Result<Table> table = Lab::listPods(cluster);
        QVERIFY_OK(table);
        QCOMPARE(table->rows.first().cells.mid(0, 3), (QStringList{u"busybox"_s, u"1/1"_s, u"Running"_s}));
    }

    void watch(const ClusterPtr &cluster, const Sandbox &)
    {
        ResourceModel model;
        model.watch(cluster, ResourceQuery::pods(u"default"_s));
        QTRY_COMPARE_WITH_TIMEOUT(model.state().phase, WatchState::Phase::Live, patience);
        auto added = std::make_optional<Lab::PendingPod>();
        const QString name = added->name;
        QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, name), patience);
        added.reset();
        QTRY_VERIFY_WITH_TIMEOUT(!Lab::hasRow(model, name), patience);
    }

    void problems(const ClusterPtr &cluster, const Sandbox &)
    {
        const Result<Survey> survey = await(surveyOnce(cluster, {u"default"_s}, nullptr));
        QVERIFY_OK(survey);
        QVERIFY(survey->pods && survey->pods->well > 0);
    }

    void usage(const ClusterPtr &cluster, const Sandbox &)
    {
        const Result<UsageFiguresPtr> figures = await(fetchUsage(cluster, UsageQuery::nodes(), nullptr));
        QVERIFY_OK(figures);
        QVERIFY((*figures)->node(u"lab"_s));
    }

    void exec(const ClusterPtr &cluster, const Sandbox &)
    {
        const Result<Outcome> outcome =
            Lab::exec(cluster, u"busybox"_s, {"sh", "-c", "echo \"$0|$1|\"; exit 7", "a+b &%41ü", ""});
        QVERIFY_OK(outcome);
        QCOMPARE(outcome->out, QByteArray("a+b &%41ü||\n"));
        QCOMPARE(outcome->status, 7);
    }

    void copyUp(const ClusterPtr &cluster, const Sandbox &sandbox)
    {
        const QByteArray content = randomBytes(3'000'000, ++m_seed);
        const CopyResult result = Lab::copy({std::make_shared<LocalFileSystem>(),
                                             {sandbox.write(u"up"_s, content).toUtf8()},
                                             Lab::filesOf(cluster, u"busybox"_s),
                                             m_folder});
        QVERIFY_WHOLE(result);
        QCOMPARE(Lab::inPod(u"busybox"_s, QString::fromUtf8("md5sum <" + m_folder + "/up")), md5sumOf(content));
    }

    void copyDown(const ClusterPtr &cluster, const Sandbox &sandbox)
    {
        const CopyResult result = Lab::copy({Lab::filesOf(cluster, u"busybox"_s),
                                             {"/bin/busybox"},
                                             std::make_shared<LocalFileSystem>(),
                                             sandbox.path().toUtf8()});
        QVERIFY_WHOLE(result);
        QVERIFY(contentOf(sandbox.path(u"busybox"_s)) == contentOf(Lab::path(u"images/busybox/bin/busybox"_s)));
    }

    void sync(const ClusterPtr &cluster, const Sandbox &sandbox)
    {
        const QByteArray content = QByteArray::number(++m_seed);
        sandbox.write(u"site/file"_s, content);
        CopyRequest request{std::make_shared<LocalFileSystem>(),
                            {sandbox.path(u"site"_s).toUtf8()},
                            Lab::filesOf(cluster, u"busybox"_s),
                            m_folder + "/site"};
        request.sync.emplace();
        QVERIFY_WHOLE(Lab::copy(request));
        QCOMPARE(Lab::inPod(u"busybox"_s, QString::fromUtf8("cat " + m_folder + "/site/file")), content);
    }

    void attach(const ClusterPtr &cluster, const Sandbox &)
    {
        Screen screen;
        const ShellSession session(cluster, {{u"default"_s, u"web"_s, {}}, {}, {}, true}, screen);
        QTRY_VERIFY_WITH_TIMEOUT(screen.allText().contains("UTC"_L1), patience); // It prints the date.
    }

    // More than the six connections that Qt allows over HTTP/1.1, and requests must still get through.
    void twentyLogs(const ClusterPtr &cluster, const Sandbox &sandbox)
    {
        QSet<int> heard;
        const LogFeed feed(cluster, QList<ObjectRef>(20, ObjectRef::pod(cluster, u"default"_s, u"web"_s)), {},
                           {.follows = true, .tail = 1}, [&heard](const LogFeed::Line &line) {
                               heard.insert(line.text.toByteArray().contains("UTC") ? line.source : -1);
                           });
        QTRY_COMPARE_WITH_TIMEOUT(heard.size(), 20, patience);
        QVERIFY(!heard.contains(-1));
        QCOMPARE(feed.state(), (WatchState{WatchState::Phase::Live, {}}));
        list(cluster, sandbox);
    }

    void portForward(const ClusterPtr &cluster, const Sandbox &)
    {
        const PortForward forward({ObjectRef::pod(cluster, u"default"_s, u"web"_s), u"8080"_s});
        QTRY_VERIFY_WITH_TIMEOUT(forward.status().state.phase != WatchState::Phase::Loading, patience);
        QVERIFY2(!forward.status().state.error,
                 qPrintable(forward.status().state.error.value_or(Worker::cancelledError()).text()));
        QVERIFY(Lab::talkTo(forward.status().localPort).endsWith("\r\n\r\nhello\n"));
    }

    void apply(const ClusterPtr &cluster, const Sandbox &)
    {
        const QString value = QString::number(++m_seed);
        const Proposal proposal{
            u"{apiVersion: v1, kind: ConfigMap, metadata: {name: matrix}, data: {seed: %1}}"_s.arg(value),
            u"default"_s};
        const Result<QList<Proposal::Outcome>> outcomes = await(proposal.apply(permitFor(cluster), nullptr));
        QVERIFY_OK(outcomes);
        QCOMPARE(outcomes->first().result[u"data"][u"seed"], value);
    }

    Sandbox m_home;
    QByteArray m_folder;
    quint32 m_seed = 0;
};

const Suite<MatrixTest> matrixSuite;

} // namespace Podhatch

#include "matrixtest.moc"
