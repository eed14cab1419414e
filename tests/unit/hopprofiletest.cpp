#include "core/lending/lentrequest.h"
#include "core/route/tunnelcommand.h"
#include "core/transport/directfetch.h"
#include "tests/support/sandbox.h"

#include <QBuffer>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The rules of bastions, tunnel commands, chains and lent requests that need no server.
class HopProfileTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_workspace.reset();
        m_sandbox.emplace();
        m_sandbox->set(
            u"KUBECONFIG"_s,
            m_sandbox->write(u"config"_s,
                             "current-context: c\nclusters: [{name: c, cluster: {server: 'https://api.test'}}]\n"
                             "contexts: [{name: c, context: {cluster: c}}]\n"));
        m_workspace = m_sandbox->workspace();
    }

    void aCommandBecomesWords_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("host");
        QTest::addColumn<QString>("words");
        const auto add = [](const char *command, const char *host, const char *words) {
            QTest::addRow("%s, %s", command, host)
                << QString::fromUtf8(command) << QString::fromUtf8(host) << QString::fromUtf8(words);
        };
        add("nc  %h %p", "api.test", "nc|api.test|443");
        add("\"/opt/my tools/t\" 'a \"b' c\\ d '' 100%%h --to=[%h]:%p", "::1",
            "/opt/my tools/t|a \"b|c d||100%h|--to=[::1]:443");
        add("nc %h %p", "-eevil", "could take it for an option");
        add("nc %h %p", "a;b", "could take it for an option");
        add("nc %h %p", "fe80::1%p", "could take it for an option");
        add("%h 443", "api.test", "must start with a program");
        add("A=b nc %h %p", "api.test", "must start with a program");
        add("nc %h %p | tee log", "api.test", "runs without a shell");
        add("nc '%h %p", "api.test", "not closed");
        add("nc %r %p", "api.test", "takes no others");
    }

    void aCommandBecomesWords()
    {
        QFETCH(QString, command);
        QFETCH(QString, host);
        QFETCH(QString, words);
        const Result<QStringList> made = TunnelCommand::wordsFor(command, {host, 443});
        if (made)
            QCOMPARE(made->join(u'|'), words);
        else
            QVERIFY_CONTAINS(made.error().message, words);
    }

    void aBastionsNamesCannotBecomeOptions()
    {
        for (const QString &url :
             {u"ssh://-Fevil"_s, u"ssh://-oa=b@host"_s, u"ssh://a`b`@host"_s, u"ssh://alice:secret@host"_s})
            QVERIFY2(!ProxyProfile::fromUrl(u"Gate"_s, url)->validate(), qPrintable(url));
        QVERIFY_OK(ProxyProfile::fromUrl(u"Gate"_s, u"ssh://CORP%5Calice@Gate.example:2200"_s)->validate());
        QVERIFY(!ProxyServer::fromUrl(u"ssh://host"_s));
        QVERIFY(!ProxyProfile::fromEnvironment(environmentOf({u"HTTPS_PROXY=command"_s})));
    }

    void aLoopIsRefusedWhenItIsSaved()
    {
        const QString office = save(u"Office"_s, u"proxy.test:3128"_s);
        const QString gate = save(u"Gate"_s, u"ssh://gate.test"_s, office);
        ProxyProfile looped = *m_workspace->profiles().byId(office);
        looped.via = gate;
        QCOMPARE(m_workspace->profiles().save(looped).error().message,
                 u"These profiles would go through each other in a loop: Office, Gate, Office."_s);
        QVERIFY(m_workspace->settings().flush());
        QVERIFY_CONTAINS(m_sandbox->cli(u"proxy add Office proxy.test:1 --via Office"_s.split(u' ')).err,
                         "in a loop"_L1);
        QVERIFY_CONTAINS(m_sandbox->cli(u"proxy remove Office"_s.split(u' ')).err, "\"Gate\" goes through"_L1);

        m_workspace->chooseProfile(idOf(*m_workspace), gate);
        QCOMPARE(route(), u"via Office (proxy.test:3128), then Gate (gate.test)"_s);
        m_workspace->profiles().remove(office);
        QVERIFY_CONTAINS(route(), "goes through one that is missing"_L1);
    }

    // Earlier releases read a profile's "url" as ProxyServer::fromUrl() reads a variable, and report what they cannot
    // read.
    void anEarlierReleaseCannotReadTheNewKinds()
    {
        const QString office = save(u"Office"_s, u"proxy.test:3128"_s);
        for (const QString &id : {save(u"Gate"_s, u"ssh://gate.test"_s), save(u"Tunnel"_s, u"command"_s),
                                  save(u"Inner"_s, u"inner.test:80"_s, office)}) {
            const QString stored = m_workspace->settings().value(u"proxyProfiles")[id][u"url"].toString();
            QVERIFY2(stored.contains("://"_L1) && !ProxyServer::fromUrl(stored), qPrintable(stored));
        }
    }

    void anImportedCommandWaitsForApproval()
    {
        save(u"Inner"_s, u"inner.test:80"_s, save(u"Tunnel"_s, u"command"_s));
        QByteArray file = ProxyProfiles::exported(m_workspace->profiles().all());
        file.replace("\"command\":", "\"awaitsApproval\": false, \"command\":");
        Result<QList<ProxyProfile>> read = ProxyProfiles::imported(m_sandbox->write(u"shared.json"_s, file));
        QVERIFY_OK(read);
        ProxyProfile tunnel = read->last();
        QVERIFY_OK(m_workspace->profiles().save(tunnel));
        m_workspace->chooseProfile(idOf(*m_workspace), *m_workspace->profiles().save(read->first()));
        QVERIFY_CONTAINS(route(), "which you have not allowed yet"_L1);
        tunnel.awaitsApproval = false;
        QVERIFY_OK(m_workspace->profiles().save(tunnel));
        QCOMPARE(route(), u"via Tunnel (nc), then Inner 2 (inner.test:80)"_s);
    }

    void aChainThatIsWrittenByHandKeepsItsHops()
    {
        const auto read = ProxyProfiles::imported(
            m_sandbox->write(u"written.json"_s, "{\"proxyProfiles\": [{\"name\": \"A\", \"url\": \"a.test:1\"}, "
                                                "{\"name\": \"B\", \"url\": \"ssh://b.test\", \"via\": \"A\"}]}"));
        QVERIFY_OK(read);
        QCOMPARE(read->last().via, read->first().id);
    }

    // The first that has no stored password gets the one in the environment.
    void theFirstChoicesProfilesComeFirst()
    {
        RoutePolicy policy;
        const QString inner = save(u"Inner"_s, u"inner.test:80"_s, save(u"Outer"_s, u"outer.test:80"_s));
        policy.profile = m_workspace->profiles().byId(save(u"Gate"_s, u"ssh://gate.test"_s, inner));
        policy.fallback = m_workspace->profiles().byId(save(u"Home"_s, u"home.test:80"_s));
        policy.earlierProfiles = *policy.profile->profilesBefore(m_workspace->profiles().all());
        QStringList names;
        for (const ProxyProfile *profile : policy.profiles())
            names.append(profile->name);
        QCOMPARE(names.join(u' '), u"Gate Inner Outer Home"_s);
    }

    void aPluginGetsOnlyAProxyThatItCanReach()
    {
        const QString office = save(u"Office"_s, u"proxy.test:3128"_s);
        const QString gate = save(u"Gate"_s, u"ssh://gate.test"_s);
        const auto proxyFor = [this](const QString &id) {
            RoutePolicy policy;
            policy.profile = m_workspace->profiles().byId(id);
            policy.earlierProfiles = m_workspace->profiles().all();
            return policy.pluginEnvironment(QUrl(u"https://api.test"_s), fetchDirectly).value(u"HTTPS_PROXY"_s);
        };
        QCOMPARE(proxyFor(save(u"Far gate"_s, u"ssh://gate.test"_s, office)), u"http://proxy.test:3128"_s);
        QCOMPARE(proxyFor(gate), QString());
        QCOMPARE(proxyFor(save(u"Inner"_s, u"inner.test:80"_s, gate)), QString());
    }

    void aLentRequestIsAChangeUnlessKnownNotToBe()
    {
        using enum LentRequest::Effect;
        const QList<std::pair<QByteArray, LentRequest::Effect>> requests{
            {"GET /api/v1/pods?watch=true", None},
            {"POST /api/v1/namespaces/a/pods/b/portforward", None},
            {"POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews", None},
            {"POST /api/v1/namespaces/a/pods/b/exec?command=portforward", Stream},
            {"GET /api/v1/namespaces/a/pods/b/attach", Stream},
            {"POST /api/v1/namespaces/a/pods/b/eviction", Change},
            {"POST /api/v1/namespaces/a/pods/b/proxy/portforward", Change},
            {"DELETE /api/v1/namespaces/a/pods/portforward?dryRun=All", Change},
            {"PURGE /", Change}};
        for (const auto &[line, effect] : requests)
            QVERIFY2(LentRequest::from({line + " HTTP/1.1", {}}, {})->effect() == effect, line.constData());
        QCOMPARE(LentRequest::from({"GET /api/v1/nodes/n/proxy/exec/a/b/c HTTP/1.1", {{"Upgrade", "websocket"}}}, {})
                     ->effect(),
                 Stream);
    }

    void aLentBodyEndsWhereTheServerWouldEndIt()
    {
        QVERIFY(
            !LentRequest::from({"POST / HTTP/1.1", {{"Content-Length", "1"}, {"Transfer-Encoding", "chunked"}}}, {}));
        for (const char *target : {"/c/../d", "/c/%2e%2e/d?a", "/c/..;/d", "/cd/", "https://other/c/"})
            QVERIFY2(!LentRequest::from({"GET " + QByteArray(target) + " HTTP/1.1", {}}, "/c"), target);
        QVERIFY(!LentRequest::from({"GET / HTTP/1.1", {{"Accept", "a\rDELETE"}}}, {}));
        const QByteArray body = "3;x=y\r\nabc\r\nA\r\n0\r\n\r\nfghij\r\n0\r\nSum: 1\r\n\r\n";
        LentRequest request = *LentRequest::from({"POST / HTTP/1.1", {{"Transfer-Encoding", "chunked"}}}, {});
        QBuffer wire;
        wire.open(QIODevice::ReadOnly);
        QByteArray taken;
        for (const char byte : QByteArray(body + "GET /")) {
            wire.buffer().append(byte);
            taken += *request.takeBody(wire);
        }
        QCOMPARE(taken, body);
        QVERIFY(request.isWhole());
    }

private:
    QString save(const QString &name, const QString &url, const QString &via = {})
    {
        ProxyProfile profile = *ProxyProfile::fromUrl(name, url);
        profile.via = via;
        if (profile.server.isCommand())
            profile.setCommand(u"/bin/nc %h %p"_s);
        return *m_workspace->profiles().save(profile);
    }

    QString route() const
    {
        const Result<Route> found = await(clusterOf(*m_workspace)->route(nullptr));
        return found ? found->summary() : found.error().message;
    }

    std::optional<Sandbox> m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
};

const Suite<HopProfileTest> hopProfileSuite;

} // namespace Podhatch

#include "hopprofiletest.moc"
