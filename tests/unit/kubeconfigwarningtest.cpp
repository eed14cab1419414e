#include "tests/support/sandbox.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Whatever in a kubeconfig is not used, or cannot be resolved, gets a warning.
class KubeConfigWarningTest : public QObject
{
    Q_OBJECT

    static QByteArray usual()
    {
        return "apiVersion: v1\nkind: Config\npreferences: {}\ncurrent-context: dev\n"
               "clusters:\n- name: c\n  cluster:\n    server: https://127.0.0.1:1\n    extensions: [{name: tool}]\n"
               "users:\n- name: u\n  user:\n    token: SECRET\n"
               "contexts:\n- name: dev\n  context: {cluster: c, user: u}\n";
    }

private slots:
    void namesWhatIsIgnored_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<bool>("bearsOnTheContext");
        const auto row = [](const char *warning, const char *from, const QByteArray &to, bool bears = true) {
            QTest::newRow(warning) << usual().replace(from, to) << bears;
        };
        const auto user = [&row](const char *warning, const QByteArray &fields) {
            row(warning, "token: SECRET", QByteArray(fields).replace("\n", "\n    "));
        };
        const QByteArray plugin = "exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: ";
        row("line 15: contexts[dev].context.user names \"nobody\", and there is no such user", "user: u",
            "user: nobody");
        row("line 4: current-context names \"gone\"", "context: dev", "context: gone", false);
        row("cluster.certificate-authority names /no/ca.crt, which does not exist", "extensions: [{name: tool}]",
            "certificate-authority: /no/ca.crt");
        row("cluster.proxy_url is not known, and is ignored. Did you mean proxy-url?", "extensions: [{name: tool}]",
            "proxy_url: http://a:SECRET@p");
        row("context.namepsace is not known, and is ignored. Did you mean namespace?", "user: u",
            "user: u, namepsace: a");
        row("contexts[dev].namespace is not known here", "  context: {", "  namespace: a\n  context: {");
        row("line 3: colour is not known here", "preferences: {}", "colour: red");
        row("whose credentials are not sent", "https:", "http:");
        row("several YAML documents", "user: u}\n", "user: u}\n---\nusers: []\n");
        row("users[spare].user.token must be text", "users:\n", "users:\n- {name: spare, user: {token: []}}\n", false);
        user("user.tokenFile names /no/token, which does not exist", "tokenFile: /no/token");
        user("user.tokenFile names /, which is not a file", "tokenFile: /");
        user("user.client-key names /no/key", "client-certificate-data: YQ==\nclient-key: /no/key");
        user("user.client-key-data is ignored without a client certificate", "client-key-data: YQ==");
        user("user.password is ignored without a username", "password: SECRET");
        user("user.As is not known, and is ignored. Did you mean as?", "As: viewer");
        user("user.<< is not known here", "'<<': {as: viewer}");
        user("line 13: users[u].user.as is ignored, because", "as: viewer\n<<: {as: admin}");
        user("a field of users[u].user is not known", "{token:SECRET}");
        user("user.exec is not run", "token: SECRET\n" + plugin + "sh}");
        user("exec.arg is not known, and is ignored. Did you mean args?", plugin + "sh, arg: [SECRET]}");
        user("exec.command names /no/plugin", plugin + "/no/plugin}");
        row("\"no-such-plugin\", which is not on the PATH", "token: SECRET", plugin + "no-such-plugin}", false);
    }

    void namesWhatIsIgnored()
    {
        QFETCH(QByteArray, content);
        QFETCH(bool, bearsOnTheContext);
        const Sandbox sandbox;
        const KubeConfig config =
            KubeConfig::load(KubeConfigSources::find(sandbox.write(u"config"_s, content), sandbox.environment));
        QVERIFY2(config.warnings.size() == 1, qPrintable(config.warnings.join(u'\n')));
        QVERIFY_CONTAINS(config.warnings.first(), QLatin1String(QTest::currentDataTag()));
        QVERIFY(!config.warnings.first().contains("SECRET"_L1));
        QCOMPARE(config.warningsByContext.value(config.select(u"dev"_s)->id),
                 bearsOnTheContext ? config.warnings : QStringList());
    }

    void commandsWarnAndKeepTheirOutput()
    {
        Sandbox sandbox;
        const QByteArray anchored =
            "shared: [&limited {as: viewer}]\n" + usual().replace("token:", "<<: *limited\n    token:") + "---\n";
        sandbox.set(u"KUBECONFIG"_s, sandbox.write(u"config"_s, anchored));
        const Outcome clean = sandbox.cli({u"contexts"_s});
        QCOMPARE(clean.err, QString());

        sandbox.write(u"config"_s, usual().replace("token:", "tokne:"));
        const Outcome warned = sandbox.cli({u"contexts"_s});
        QCOMPARE(warned.status, 0);
        QCOMPARE(warned.out, clean.out);
        QVERIFY_CONTAINS(warned.err, "Did you mean token?"_L1);
        QVERIFY_CONTAINS(sandbox.cli({u"get"_s, u"pods"_s}).err, warned.err);
    }
};

const Suite<KubeConfigWarningTest> kubeConfigWarningSuite;

} // namespace Podhatch

#include "kubeconfigwarningtest.moc"
