#include "core/config/kubeconfig.h"
#include "core/config/oidctokenfile.h"
#include "tests/support/sandbox.h"

#include <QSignalSpy>
#include <QStringEncoder>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QByteArray configWith(const QByteArray &cluster, const QByteArray &user, const QByteArray &name = "dev")
{
    return "current-context: " + name + "\nclusters:\n- name: c\n  cluster: {" + cluster
         + "}\nusers:\n- name: u\n  user: {" + user + "}\ncontexts:\n- name: " + name
         + "\n  context: {cluster: c, user: u}\n";
}

QByteArray plainConfig(const QByteArray &name = "dev")
{
    return configWith("server: 'https://api.test'", "token: grün", name);
}

QByteArray encoded(const QByteArray &utf8, QStringEncoder::Encoding encoding, bool withMark)
{
    return QStringEncoder(encoding, withMark ? QStringEncoder::Flag::WriteBom
                                             : QStringEncoder::Flag::Default)(QString::fromUtf8(utf8));
}

Result<Context> contextIn(const QByteArray &content)
{
    const Sandbox sandbox;
    const Result<Context> context = KubeConfig::load({{sandbox.write(u"config"_s, content)}, true, {}}).select({});
    return context && context->problem ? *context->problem : context;
}

} // namespace

class KubeConfigTest : public QObject
{
    Q_OBJECT

private slots:
    void readsFilesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("content");
        for (const auto &[ends, text] :
             {std::pair("LF", plainConfig()), std::pair("CRLF", plainConfig().replace("\n", "\r\n")),
              std::pair("CR", plainConfig().replace('\n', '\r'))}) {
            QTest::addRow("UTF-8 %s bare", ends) << text;
            for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE})
                QTest::addRow("%s %s BOM", QStringEncoder::nameForEncoding(encoding), ends)
                    << encoded(text, encoding, true);
        }
        QTest::newRow("Latin-1 in a comment") << "# f\xfcr mich\n" + plainConfig();
        QTest::newRow("NUL padding") << plainConfig() + QByteArray(100, '\0');
        QTest::newRow("second document") << "---\n" + plainConfig() + "---\nfoo: bar\n";
        QTest::newRow("nulls") << configWith("server: 'https://api.test', proxy-url: null, extensions: ~",
                                             "token: grün, exec: null, as-groups: ");
        QTest::newRow("anchors") << "base: &b {server: 'https://api.test'}\nt: &t grün\n"
                                        + configWith("<<: *b", "token: *t");
        QTest::newRow("JSON with tabs") << QByteArray(
            "{\n\t\"current-context\":\"dev\",\n\t\"x\":\"\\ud83d\\ude00\",\n\t\"clusters\":[{\"name\":\"c\","
            "\"cluster\":{\"server\":\"https:\\/\\/api.test\"}}],\n"
            "\t\"users\":[{\"name\":\"u\",\"user\":{\"token\":\"gr\\u00fcn\"}}],\n\t\"contexts\":[{\"name\":\"dev\","
            "\"context\":{\"cluster\":\"c\",\"user\":\"u\"}}]\n}");
    }

    void readsFilesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, content);
        const Result<Context> context = contextIn(content);
        QVERIFY_OK(context);
        QCOMPARE(context->id.server, u"https://api.test"_s);
        QCOMPARE(context->user.token.data, QByteArray("grün"));
        QCOMPARE(context->defaultNamespace, u"default"_s);
    }

    void keepsScalarsAsText()
    {
        const Result<Context> context =
            contextIn(configWith("server: 'https://a'",
                                 "exec: {command: x, apiVersion: client.authentication.k8s.io/v1beta1, args: [007, no, "
                                 "100000000001], env: [{name: A, value: 1.10}]}",
                                 "12e3"));
        QVERIFY_OK(context);
        QCOMPARE(context->id.name, u"12e3"_s);
        QCOMPARE(context->user.exec->arguments, (QStringList{u"007"_s, u"no"_s, u"100000000001"_s}));
        QCOMPARE(context->user.exec->environment.first().second, u"1.10"_s);
    }

    void namesFileLineAndField_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        const QByteArray server = "server: 'https://a'";
        QTest::newRow("no server") << configWith("", "") << "config, line 4: clusters[c].cluster.server is missing";
        QTest::newRow("path without scheme")
            << configWith("server: a/b", "") << "line 4: clusters[c].cluster.server has a path";
        QTest::newRow("bad base64") << configWith(server, "client-key-data: 'SECRET!'")
                                    << "line 7: users[u].user.client-key-data is not valid base64";
        QTest::newRow("file and data") << configWith(
            server + ", certificate-authority: a, certificate-authority-data: YQ==", "")
                                       << "cannot be set together";
        QTest::newRow("bad proxy") << configWith(server + ", proxy-url: 'ftp://me:SECRET@p'", "")
                                   << "line 4: clusters[c].cluster.proxy-url must start with";
        QTest::newRow("wrong type") << configWith(server, "token: [SECRET]") << "users[u].user.token must be text";
        QTest::newRow("half a pair") << configWith(server, "client-certificate: a") << "client-key is missing";
        QTest::newRow("groups alone") << configWith(server, "as-groups: [a]") << "user.as is missing";
        QTest::newRow("v1 without mode") << configWith(
            server, "exec: {command: a, apiVersion: client.authentication.k8s.io/v1}")
                                         << "exec.interactiveMode is missing";
        QTest::newRow("gcp provider") << configWith(server, "auth-provider: {name: gcp}")
                                      << "replaced the other providers";
        QTest::newRow("syntax") << configWith(server, "token: \"SECRET\\q\"") << "config, line 7: it is not valid YAML";
        QTest::newRow("code fence") << "```yaml\n" + plainConfig() + "```\n"
                                    << "remove the ``` lines";
        QTest::newRow("tabs") << plainConfig().replace("\n  ", "\n\t") << "indent with spaces";
        QTest::newRow("non-breaking space")
            << plainConfig().replace(": dev\nclusters", ":\u00a0dev\nclusters") << "non-breaking spaces";
        QTest::newRow("name twice") << plainConfig() + "- name: dev\n  context: {cluster: c}\n"
                                    << "line 11: contexts[dev].name is also the name of the context on line 9";
        QTest::newRow("not a map") << QByteArray("just some text") << "line 1: a kubeconfig must be a map";
        QTest::newRow("binary") << QByteArray("\x7f"
                                              "ELF\0\0\1\1 rest",
                                              13)
                                << "binary data";
        QTest::newRow("Latin-1 in a value") << encoded(plainConfig(), QStringEncoder::Latin1, false)
                                            << "line 7: users[u].user.token has a character that is not valid UTF-8";
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE})
            QTest::addRow("%s bare", QStringEncoder::nameForEncoding(encoding))
                << encoded(plainConfig(), encoding, false) << "UTF-16 without a byte order mark";
        QTest::newRow("too large") << QByteArray((16 << 20) + 1, '#') << "limit of 16 MiB";
        QTest::newRow("too deep") << "a: " + QByteArray(70, '[') + QByteArray(70, ']') << "limit of 64 levels";
        QTest::newRow("bracket flood") << QByteArray(8 << 20, '[') << "limit of 64 levels";
        QTest::newRow("alias cycle") << QByteArray("a: &a [*a]") << "refers to the value that contains it";
        QByteArray bomb = "a0: &a0 [x]\n";
        for (int i = 1; i < 40; ++i)
            bomb += u"a%1: &a%1 [*a%2, *a%2, *a%2]\n"_s.arg(i).arg(i - 1).toUtf8();
        QTest::newRow("alias bomb") << bomb << "with its aliases expanded";
    }

    void namesFileLineAndField()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        const Result<Context> context = contextIn(content);
        QVERIFY(!context);
        QVERIFY_CONTAINS(context.error().text(), message);
        QVERIFY(!context.error().text().contains("SECRET"_L1));
    }

    void badContextsAndFilesSpoilNoOthers()
    {
        const Sandbox sandbox;
        const QString broken = sandbox.write(u"broken"_s, "a: [");
        const QString mixed = sandbox.write(
            u"mixed"_s, plainConfig() + "- name: empty\n  context:\n- name: lost\n  context: {cluster: gone}\n");
        const KubeConfig config = KubeConfig::load({{broken, sandbox.path(u"absent"_s), mixed}, false, {}});

        QCOMPARE(config.problems.size(), 1);
        QVERIFY(!config.select(u"dev"_s)->problem);
        QVERIFY_CONTAINS(config.select(u"empty"_s)->problem->message,
                         "line 11: contexts[empty].context.cluster is missing"_L1);
        QVERIFY_CONTAINS(config.select(u"lost"_s)->problem->message, "no such cluster"_L1);
        // The broken file came first, and might have named another current context.
        QVERIFY_CONTAINS(config.select({}).error().message, broken);
    }

    void mergedFilesShadowAndAddedFilesDoNot()
    {
        const Sandbox sandbox;
        const QString first = sandbox.write(u"first"_s, configWith("server: 'https://one'", "token: one", "a"));
        const QString second = sandbox.write(u"second"_s, configWith("server: 'https://two'", "token: two", "b"));
        const KubeConfig merged = KubeConfig::load(
            KubeConfigSources::find({}, environmentOf({u"KUBECONFIG=:%1::%2:%1"_s.arg(first, second)})));
        QCOMPARE(merged.currentContext, u"a"_s);
        QCOMPARE(merged.select(u"b"_s)->user.token.data, QByteArray("one"));
        QCOMPARE(merged.warnings.size(), 2);

        const QString twin = sandbox.write(u"twin"_s, configWith("server: 'https://three'", "token: three", "a"));
        const KubeConfig separate = KubeConfig::load({{first}, false, {second, twin}});
        QCOMPARE(separate.select(u"b"_s)->user.token.data, QByteArray("two"));
        QCOMPARE(separate.select({})->id.server, u"https://one"_s);
        QVERIFY_CONTAINS(separate.select(u"a"_s).error().message, "ambiguous"_L1);
    }

    void followsFilesAsTheyAppearAndAreReplaced()
    {
        Sandbox sandbox;
        sandbox.environment.remove(u"KUBECONFIG"_s);
        const auto workspace = sandbox.workspace();
        const KubeConfig &config = workspace->kubeConfigs().config();
        QCOMPARE(config.searched, QStringList{sandbox.path(u".kube/config"_s)});

        sandbox.write(u".kube/config"_s, plainConfig("one"));
        QTRY_COMPARE_WITH_TIMEOUT(config.currentContext, u"one"_s, patience);
        for (const QByteArray name : {"two", "three"}) {
            QVERIFY(
                std::rename(qPrintable(sandbox.write(u"new"_s, plainConfig(name))), qPrintable(config.searched.first()))
                == 0);
            QTRY_COMPARE_WITH_TIMEOUT(config.currentContext, QLatin1String(name), patience);
        }
    }

    void addedFileNeedsApprovalAgainWhenItsEffectsChange()
    {
        Sandbox sandbox;
        sandbox.set(u"KUBECONFIG"_s, sandbox.path(u"none"_s));
        const auto withCommand = [&sandbox](const QByteArray &argument) {
            return sandbox.write(u"added"_s, configWith("server: 'https://127.0.0.1:1'",
                                                        "exec: {command: touch, args: [" + argument
                                                            + "], apiVersion: client.authentication.k8s.io/v1beta1}"));
        };
        const auto workspace = sandbox.workspace();
        KubeConfigStore &store = workspace->kubeConfigs();
        store.addFile(withCommand(sandbox.path(u"ran"_s).toUtf8()));
        QTRY_COMPARE_WITH_TIMEOUT(store.config().contexts.size(), 1, patience);

        const Result<QByteArray> refused =
            await(clusterOf(*workspace, u"dev"_s)->request({"GET", "/version", {}, {}}, nullptr));
        QCOMPARE(refused.error().kind, Error::Kind::Unapproved);
        QVERIFY(!QFile::exists(sandbox.path(u"ran"_s)));

        store.approve(store.config().contexts.first());
        QVERIFY(store.isApproved(store.config().contexts.first()));
        withCommand("other");
        QTRY_VERIFY_WITH_TIMEOUT(!store.isApproved(store.config().contexts.first()), patience);
    }

    void writesOidcTokensBackInPlace_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto block = [](const QByteArray &fields) {
            return "# grün\nusers:\n- name: u\n  user:\n    auth-provider:\n      config:\n        client-id: x\n      "
                   "  "
                 + fields + "\n      name: oidc # kept\n";
        };
        const QByteArray both = "id-token: \"ID\"\n        refresh-token: \"NEW\"";
        QTest::newRow("plain") << block("id-token: a.b.c\n        refresh-token: old") << block(both);
        QTest::newRow("folded") << block("id-token: >-\n          a.b.c\n        refresh-token: 'old'") << block(both);
        QTest::newRow("empty id") << block("id-token:\n        refresh-token: old") << block(both);
        QTest::newRow("no id") << block("refresh-token: old") << block(both);
        const auto windows = [](QByteArray text) {
            return encoded(text.replace("\n", "\r\n"), QStringEncoder::Utf16LE, true);
        };
        QTest::newRow("UTF-16 CRLF") << windows(block("refresh-token: old")) << windows(block(both));
        const auto json = [](const QByteArray &fields) {
            return R"({"users":[{"name":"u","user":{"auth-provider":{"config":{)" + fields + "}}}}]}";
        };
        QTest::newRow("JSON") << json(R"("refresh-token":"old")")
                              << json(R"("id-token": "ID", "refresh-token": "NEW")");
    }

    void writesOidcTokensBackInPlace()
    {
        QFETCH(QByteArray, before);
        const Sandbox sandbox;
        const QString path = sandbox.write(u"config"_s, before);
        {
            OidcTokenFile file({path, u"u"_s});
            const Result<Done> locked = file.lock();
            QVERIFY_OK(locked);
            QVERIFY(QFile::exists(path + ".lock"_L1));
            QVERIFY(file.write({u"ID"_s, u"NEW"_s}));
        }
        QTEST(contentOf(path), "after");
        QVERIFY(!QFile::exists(path + ".lock"_L1));
    }
};

const Suite<KubeConfigTest> kubeConfigSuite;

} // namespace Podhatch

#include "kubeconfigtest.moc"
