#include "tests/support/lab.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The same kubeconfig goes to kubectl and to us. Both must be refused, or both must be the same user.
class KubectlTest : public QObject
{
    Q_OBJECT

private slots:
    void meansTheSame_data()
    {
        QTest::addColumn<QString>("cluster");
        QTest::addColumn<QString>("user");
        QTest::addColumn<QString>("identity");
        const auto row = [](const char *name, const QString &cluster, const QString &user, const char *identity) {
            QTest::newRow(name) << cluster << user << identity;
        };
        const auto user = [&row](const char *name, const QString &fields, const char *identity) {
            row(name, u"API"_s, fields, identity);
        };
        const auto cluster = [&row](const char *name, const QString &fields, const char *identity = "admin") {
            row(name, fields, u"token: admin-token"_s, identity);
        };
        const auto base64 = [](const QByteArray &bytes) { return QString::fromLatin1(bytes.toBase64()); };
        const auto file = [](const char *name) { return contentOf(Lab::path(QLatin1String(name))); };
        const auto pair = [&](const QByteArray &certificate, const QByteArray &key) {
            return u"client-certificate-data: %1, client-key-data: %2"_s.arg(base64(certificate), base64(key));
        };
        const QString plugin =
            u"exec: {command: ./plugin, apiVersion: client.authentication.k8s.io/%1, args: [%1, %2], interactiveMode: Never}"_s;
        const QString certificate = u"client-certificate: LAB/admin.crt, client-key: LAB/admin.key"_s;
        const QString trust = u", certificate-authority: LAB/ca.crt"_s;
        const QString server = u"server: 'https://10.88.0.1:6443'"_s;

        user("token", u"token: admin-token"_s, "admin");
        user("relative tokenFile wins over token", u"token: wrong, tokenFile: secrets/token"_s, "admin");
        user("missing tokenFile falls back", u"token: admin-token, tokenFile: absent"_s, "admin");
        user("missing tokenFile", u"tokenFile: absent"_s, "");
        user("wrong token", u"token: wrong"_s, "");
        user("EC PKCS#8 files", certificate, "admin");
        user("EC SEC1 file", u"client-certificate: LAB/admin.crt, client-key: LAB/admin-sec1.key"_s, "admin");
        user("RSA PKCS#1 file", u"client-certificate: LAB/rsa.crt, client-key: LAB/rsa-pkcs1.key"_s, "rsa");
        user("RSA PKCS#8 inline", pair(file("rsa.crt"), file("rsa.key")), "rsa");
        user("EC SEC1 inline after parameters",
             pair(file("admin.crt"), "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n"
                                         + file("admin-sec1.key")),
             "admin");
        user("Ed25519", pair(file("edwards.crt"), file("edwards.key")), "edwards");
        const QByteArray bundle =
            QByteArray("Bag Attributes\n" + file("rsa.key") + "text\n" + file("rsa.crt")).replace("\n", "\r\n");
        user("one CRLF bundle for both", pair(bundle, bundle), "rsa");
        user("chain", u"client-certificate: LAB/chained.crt, client-key: LAB/chained.key"_s, "chained");
        user("certificate with a token",
             u"client-certificate: LAB/rsa.crt, client-key: LAB/rsa.key, token: viewer-token"_s, "rsa");
        user("token with a certificate the server refuses",
             u"client-certificate: LAB/expired.crt, client-key: LAB/expired.key, token: admin-token"_s, "admin");
        user("another certificate's key", u"client-certificate: LAB/admin.crt, client-key: LAB/chained.key"_s, "");
        user("expired certificate", u"client-certificate: LAB/expired.crt, client-key: LAB/expired.key"_s, "");
        user("file and data", certificate + ", client-key-data: "_L1 + base64(file("admin.key")), "");
        user("token and password", u"token: admin-token, username: a, password: b"_s, "");
        user("impersonation", u"token: admin-token, as: jo, as-uid: '7', as-groups: ['system:masters']"_s, "jo");
        user("impersonating several groups",
             certificate
                 + ", as: jö, as-groups: [dev, 'system:masters', 'a,b'], as-user-extra: {example.com/scope: [x, z]}",
             "jö");
        row("several groups through Squid",
            u"server: 'https://api.lab.test:6443', proxy-url: 'http://demo:demo@127.0.0.1:3128'"_s + trust,
            u"token: admin-token, as: jo, as-groups: ['system:masters', dev]"_s, "jo");
        user("plugin v1 token", plugin.arg("v1"_L1, "token"_L1), "admin");
        user("plugin v1beta1 token", plugin.arg("v1beta1"_L1, "token"_L1), "admin");
        user("plugin RSA certificate", plugin.arg("v1"_L1, "rsa"_L1), "rsa");
        user("plugin EC certificate", plugin.arg("v1"_L1, "admin"_L1), "admin");
        user("plugin v1alpha1", plugin.arg("v1alpha1"_L1, "token"_L1), "");
        user("a token suppresses the plugin", u"token: admin-token, "_s + plugin.arg("v1"_L1, "rsa"_L1), "admin");
        user(
            "OIDC",
            u"auth-provider: {name: oidc, config: {idp-issuer-url: 'https://10.88.0.1:5556', client-id: podhatch, idp-certificate-authority: LAB/ca.crt, refresh-token: valid-UNIQUE}}"_s,
            "oidc:tester");
        row("password, default port and path", u"server: 'https://10.88.0.1/k8s/clusters/c-1/'"_s + trust,
            u"username: odd, password: 'p@ss:w/rd#ü %'"_s, "admin");
        row("password with a certificate", u"server: 'https://10.88.0.1:443/k8s/clusters/c-1'"_s + trust,
            certificate + ", username: demo, password: demo"_L1, "admin");
        row("login in the URL", u"server: 'https://demo:demo@10.88.0.1/k8s/clusters/c-1'"_s + trust, certificate,
            "admin");

        cluster("trailing slash", u"server: 'https://10.88.0.1:6443/'"_s + trust);
        cluster("upper case", u"server: 'HTTPS://10.88.0.1:6443'"_s + trust);
        cluster("IPv6", u"server: 'https://[::1]:6443'"_s + trust);
        cluster("no scheme means http", u"server: '10.88.0.1:6443'"_s + trust, "");
        cluster("no CA", server, "");
        cluster("another CA", server + ", certificate-authority: LAB/proxy-ca.crt"_L1, "");
        cluster("insecure, spelled yes", server + ", insecure-skip-tls-verify: yes"_L1);
        cluster("insecure with a CA", server + trust + ", insecure-skip-tls-verify: true"_L1, "");
        cluster("name not in the certificate", u"server: 'https://127.0.0.2:6443'"_s + trust, "");
        cluster("tls-server-name", u"server: 'https://127.0.0.2:6443', tls-server-name: sni.lab.test"_s + trust);
        cluster("wrong tls-server-name", server + trust + ", tls-server-name: other.test"_L1, "");
        cluster("the common name as tls-server-name", server + trust + ", tls-server-name: lab"_L1, "");
        cluster("tls-server-name with a final dot", server + trust + ", tls-server-name: SNI.lab.test."_L1);
        cluster("an address as tls-server-name", server + trust + ", tls-server-name: 127.0.0.1"_L1);
        cluster("keys are case-sensitive", server + ", Certificate-Authority: LAB/ca.crt"_L1, "");
        cluster("unknown keys and no compression", server + trust + ", colour: [1], disable-compression: true"_L1);
        cluster("CA bundle inline",
                server + ", certificate-authority-data: "_L1 + base64(file("proxy-ca.crt") + file("ca.crt")));
        cluster("wrapped base64", server + ", certificate-authority-data: \""_L1
                                      + base64(file("ca.crt")).replace(QRegularExpression(u"(.{60})"_s), u"\\1\\r\\n"_s)
                                      + u'"');
        cluster("binary tag",
                server + ", certificate-authority-data: !!binary "_L1 + base64(file("ca.crt").toBase64()));
        cluster("intermediate as the CA",
                u"server: 'https://10.88.0.1:8443', certificate-authority: LAB/intermediate.crt"_s);
        cluster("an impostor of that intermediate",
                u"server: 'https://10.88.0.1:8443', certificate-authority: LAB/impostor.crt"_s, "");
        cluster("server's own certificate as the CA", server + ", certificate-authority: LAB/server.crt"_L1);
        cluster("an intermediate that did not sign", server + ", certificate-authority: LAB/intermediate.crt"_L1, "");
        cluster(
            "SOCKS5 proxy-url",
            u"server: 'https://localhost:6443', tls-server-name: sni.lab.test, proxy-url: 'socks5://demo:demo@127.0.0.1:1080'"_s
                + trust);
        cluster(
            "proxy-url with escapes",
            u"server: 'https://api.lab.test:6443', proxy-url: 'http://odd:p%40ss%3Aw%2Frd%23%C3%BC%20%25@127.0.0.1:3128'"_s
                + trust);
        cluster(
            "https proxy-url",
            u"server: 'https://api.lab.test:6443', proxy-url: 'https://demo:demo@127.0.0.1:3129', certificate-authority-data: "_s
                + base64(file("proxy-ca.crt") + file("ca.crt")));
    }

    void meansTheSame()
    {
        QFETCH(QString, cluster);
        QFETCH(QString, user);
        QFETCH(QString, identity);
        if (cluster.contains("[::1]"_L1) && !QFile::exists(u"/proc/net/if_inet6"_s))
            QSKIP("This machine has no IPv6.");
        Sandbox sandbox;
        sandbox.write(u"secrets/token"_s, "admin-token\r\n");
        sandbox.script(
            u"plugin"_s,
            "pem() { sed 's/$/\\\\n/' \"$PODHATCH_LAB/$1\" | tr -d '\\n'; }\n"
            "printf '{\"kind\":\"ExecCredential\",\"apiVersion\":\"client.authentication.k8s.io/%s\",\"status\":' $1\n"
            "if [ $2 = token ]; then echo '{\"token\":\"admin-token\"}}'; else\n"
            "printf '{\"clientCertificateData\":\"%s\",\"clientKeyData\":\"%s\"}}' \"$(pem $2.crt)\" \"$(pem "
            "$2.key)\"; fi");
        const auto write = [&] {
            Lab::useKubeConfig(sandbox, cluster,
                               QString(user).replace("UNIQUE"_L1, QUuid::createUuid().toString(QUuid::Id128)));
        };

        write();
        const Outcome theirs = sandbox.run(Lab::path(u"bin/kubectl"_s), {u"auth"_s, u"whoami"_s, u"-o"_s, u"json"_s});
        const QJsonValue expected = QJsonDocument::fromJson(theirs.out)[u"status"][u"userInfo"];
        QVERIFY2(expected[u"username"].toString() == identity, qPrintable(theirs.err + QString::fromUtf8(theirs.out)));

        write();
        const auto workspace = sandbox.workspace();
        const ClusterPtr ours = clusterOf(*workspace);
        const Result<QByteArray> review =
            await(ours->request({"POST",
                                 "/apis/authentication.k8s.io/v1/selfsubjectreviews",
                                 {{"Content-Type", "application/json"}},
                                 "{\"apiVersion\":\"authentication.k8s.io/v1\",\"kind\":\"SelfSubjectReview\"}"},
                                nullptr));
        const Result<Table> pods = Lab::listPods(ours);
        const Result<Outcome> ran = Lab::exec(ours, u"busybox"_s, {"echo", "ran"});
        if (identity.isEmpty()) {
            QVERIFY(!review && !pods && !ran);
            return;
        }
        QVERIFY_OK(review);
        QJsonObject actual = QJsonDocument::fromJson(*review)[u"status"][u"userInfo"].toObject();
        QJsonObject wanted = expected.toObject();
        if (identity.startsWith("oidc"_L1)) { // The token's own id differs.
            actual.remove(u"extra");
            wanted.remove(u"extra");
        }
        QCOMPARE(actual, wanted);
        QVERIFY_OK(pods);
        QVERIFY_OK(ran);
        QCOMPARE(ran->out, QByteArray("ran\n"));
    }

    void mergesTheSame()
    {
        Sandbox sandbox;
        const QStringList files{
            sandbox.write(u"empty"_s, {}), sandbox.path(u"absent"_s),
            sandbox.write(u"a/first"_s, "contexts:\n- {name: shared, context: {cluster: far, user: u, namespace: "
                                        "one}}\nusers:\n- {name: u, user: {}}\n"),
            sandbox.write(u"b/second"_s,
                          "current-context: own\nclusters:\n- {name: far, cluster: {server: 'https://far'}}\n"
                          "contexts:\n- {name: shared, context: {cluster: far, namespace: two}}\n- {name: own, "
                          "context: {cluster: far, user: nobody}}\n"),
            sandbox.write(
                u"third"_s,
                "current-context: shared\nclusters:\n- {name: far, cluster: {server: 'https://shadowed'}}\n")};
        sandbox.set(u"KUBECONFIG"_s, files.join("::"_L1));

        const QJsonDocument theirs = QJsonDocument::fromJson(
            sandbox.run(Lab::path(u"bin/kubectl"_s), {u"config"_s, u"view"_s, u"-o"_s, u"json"_s}).out);
        const QJsonDocument ours = QJsonDocument::fromJson(sandbox.cli({u"contexts"_s, u"-o"_s, u"json"_s}).out);
        QCOMPARE(ours.array().size(), 2);
        for (int i = 0; i < 2; ++i) {
            const QJsonValue context = theirs[u"contexts"][i];
            QCOMPARE(ours[i][u"name"], context[u"name"]);
            QCOMPARE(ours[i][u"user"], context[u"context"][u"user"]);
            QCOMPARE(ours[i][u"namespace"].toString(), context[u"context"][u"namespace"].toString(u"default"_s));
            QCOMPARE(ours[i][u"server"], theirs[u"clusters"][0][u"cluster"][u"server"]);
            QCOMPARE(ours[i][u"current"].toBool(), context[u"name"] == theirs[u"current-context"]);
        }
    }

    void printsPodsTheSame()
    {
        const Sandbox sandbox;
        static const QRegularExpression age(uR"(\b(\d+[smh])+\b *)"_s);
        for (const char *line : {"get pods -l app", "get po -A -l app=web", "get pod/gnu -o name", "get pods locked"}) {
            const QStringList arguments = QString::fromUtf8(line).split(u' ');
            QCOMPARE(QString::fromUtf8(sandbox.cli(arguments).out).remove(age),
                     QString::fromUtf8(Lab::kubectl(arguments).out).remove(age));
        }
        const QStringList asJson{u"get"_s, u"pods"_s, u"-lapp=gnu"_s, u"-ojson"_s};
        const QJsonDocument theirs = QJsonDocument::fromJson(Lab::kubectl(asJson).out);
        QCOMPARE(theirs[u"items"].toArray().size(), 1);
        QCOMPARE(QJsonDocument::fromJson(sandbox.cli(asJson).out), theirs);
    }
};

const Suite<KubectlTest> kubectlSuite;

} // namespace Podhatch

#include "kubectltest.moc"
