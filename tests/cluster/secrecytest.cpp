#include "tests/support/lab.h"
#include "tests/support/suite.h"

#include <QDirIterator>

using namespace Qt::StringLiterals;

namespace Podhatch {

class SecrecyTest : public QObject
{
    Q_OBJECT

private slots:
    void plantedSecretsTurnUpNowhere_data()
    {
        QTest::addColumn<QString>("cluster");
        QTest::addColumn<QString>("user");
        QTest::addColumn<QString>("proxy");
        const QString plugin =
            u"exec: {command: ./plugin, apiVersion: client.authentication.k8s.io/v1beta1, env: [{name: A, value: PLANTED}], args: [%1]}"_s;
        QTest::newRow("all works") << "API"
                                   << "token: admin-token"
                                   << "odd@127.0.0.1:3128";
        QTest::newRow("wrong token") << "API"
                                     << "token: PLANTED"
                                     << "";
        QTest::newRow("wrong password") << "API"
                                        << "username: a, password: PLANTED"
                                        << "";
        QTest::newRow("damaged key") << "API"
                                     << "client-certificate: LAB/admin.crt, client-key-data: "
                                            + QString::fromLatin1("PLANTED"_ba.toBase64())
                                     << "";
        QTest::newRow("damaged YAML") << "API"
                                      << "token: \"PLANTED\\q"
                                      << "";
        QTest::newRow("proxy-url") << "API, proxy-url: 'http://demo:PLANTED@127.0.0.1:3128'"
                                   << "token: admin-token"
                                   << "";
        QTest::newRow("bad proxy-url") << "API, proxy-url: 'ftp://demo:PLANTED@[x'"
                                       << "token: admin-token"
                                       << "";
        QTest::newRow("login in the server's URL") << "server: 'https://a:PLANTED@10.88.0.1:1'"
                                                   << "token: admin-token"
                                                   << "";
        QTest::newRow("NTLM") << "API"
                              << "token: admin-token"
                              << "odd@127.0.0.1:3141";
        QTest::newRow("plugin") << "API" << plugin.arg(u"token") << "odd@127.0.0.1:3128";
        QTest::newRow("plugin's bad answer") << "API" << plugin.arg(u"'\"'") << "";
        QTest::newRow("OIDC")
            << "API"
            << "auth-provider: {name: oidc, config: {idp-issuer-url: 'https://10.88.0.1:5556', "
               "idp-certificate-authority: LAB/ca.crt, client-id: a, client-secret: PLANTED, refresh-token: PLANTED}}"
            << "";
    }

    void plantedSecretsTurnUpNowhere()
    {
        QFETCH(QString, cluster);
        QFETCH(QString, user);
        QFETCH(QString, proxy);
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, cluster, user);
        sandbox.script(u"plugin"_s, "cat /proc/$PPID/cmdline /proc/$$/cmdline >>~/arguments\n"
                                    "echo \"{\\\"apiVersion\\\": \\\"client.authentication.k8s.io/v1beta1\\\", "
                                    "\\\"status\\\": {\\\"$1\\\": \\\"$A\\\"}}\"");
        sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, QString::fromUtf8(Lab::oddPassword));
        sandbox.set(u"QT_LOGGING_RULES"_s, u"*=true"_s);
        QStringList commands{u"contexts -o json"_s,     u"proxy list -o json"_s,
                             u"doctor gnu"_s,           u"doctor -o json"_s,
                             u"get secrets"_s,          u"logs web --tail 1"_s,
                             u"port-forward none :1"_s, u"cp gnu:/etc/passwd "_s + sandbox.path()};
        if (!proxy.isEmpty())
            commands = QStringList{u"proxy add office --password-stdin --auth auto "_s + proxy, u"proxy use office"_s}
                     + commands;
        QByteArray seen;
        for (const QString &command : std::as_const(commands)) {
            const Outcome outcome = sandbox.cli(command.split(u' '), Lab::oddPassword);
            seen += outcome.out + outcome.err.toUtf8();
        }
        // What a shell in the pod sees of the processes there and here.
        seen += sandbox.cli({u"exec"_s, u"gnu"_s, u"--"_s, u"sh"_s, u"-c"_s, u"cat /proc/[0-9]*/cmdline"_s}).out;
        for (QDirIterator files(sandbox.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();)
            seen += files.next() == sandbox.path(u"kubeconfig"_s) ? QByteArray() : contentOf(files.filePath());

        QVERIFY(seen.contains("podhatch-cli: ") || seen.contains("The upgrade works"));
        const QByteArray password = Lab::oddPassword;
        for (const QByteArray &secret :
             {"PLANTED"_ba, "admin-token"_ba, "p@ss"_ba, password.toPercentEncoding(),
              QByteArray("odd:" + password).toBase64(), "PLANTED"_ba.toBase64(), "a:PLANTED"_ba.toBase64(),
              "demo:PLANTED"_ba.toBase64(), "green"_ba.toBase64()})
            QVERIFY2(!seen.contains(secret), seen.mid(std::max<qsizetype>(seen.indexOf(secret) - 200, 0), 300));
    }
};

const Suite<SecrecyTest> secrecySuite;

} // namespace Podhatch

#include "secrecytest.moc"
