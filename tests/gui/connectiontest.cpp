#include "tests/gui/user.h"
#include "ui/features/doctor/doctordialog.h"
#include "ui/features/proxy/proxydialog.h"

#include <QClipboard>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ConnectionTest : public QObject
{
    Q_OBJECT

private slots:
    void eachFaultHasItsOwnMessageAndLeadsToTheDoctor_data()
    {
        QTest::addColumn<QString>("cluster");
        QTest::addColumn<QString>("credentials");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("hop");
        const QString token = u"token: admin-token"_s;
        QTest::newRow("wrong proxy password")
            << "API, proxy-url: 'http://demo:SECRET@127.0.0.1:3128'" << token << "rejected the password for \"demo\""
            << "Proxy login";
        QTest::newRow("unreachable proxy")
            << "API, proxy-url: 'http://127.0.0.1:9'" << token << "The proxy cannot be reached"
            << "TCP";
        QTest::newRow("untrusted certificate") << "server: 'https://10.88.0.1:6443'" << token << "is not trusted"
                                               << "Server TLS";
        QTest::newRow("401") << "API"
                             << "token: SECRET"
                             << "401 Unauthorized"
                             << "Identity";
        QTest::newRow("403") << "API" << token + ", as: nobody"
                             << "User \"nobody\" cannot list"
                             << "List pods";
        QTest::newRow("broken context") << "server: 7://" << token << "line 5: clusters[c].cluster.server"
                                        << "Route";
    }

    void eachFaultHasItsOwnMessageAndLeadsToTheDoctor()
    {
        QFETCH(QString, cluster);
        QFETCH(QString, credentials);
        QFETCH(QString, message);
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, cluster, credentials);
        const User user(sandbox);
        QTRY_VERIFY2_WITH_TIMEOUT(user.textOf("resourcePage").contains(message),
                                  qPrintable(user.textOf("resourcePage")), patience);
        for (const QLabel *label : user.see("resourcePage")->findChildren<QLabel *>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
        if (message.contains("password"_L1))
            user.see("loginPassword");

        user.click("diagnoseButton");
        const auto *doctor = user.see<DoctorDialog>("doctorDialog");
        QTRY_VERIFY_WITH_TIMEOUT(doctor->report().finished, patience);
        QTEST(doctor->report().title(*doctor->report().firstFailure()), "hop");
        user.click("copyReportButton");
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::clipboard()->text(), doctor->report().toText(), patience);
        QVERIFY(!doctor->report().toText().contains("SECRET"_L1));
    }

    void welcomesThenFollowsTheKubeConfig()
    {
        Sandbox sandbox;
        sandbox.set(u"KUBECONFIG"_s, sandbox.path(u"kubeconfig"_s));
        const User user(sandbox);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("welcomePage").contains("looked in:\n"_L1 + sandbox.path(u"kubeconfig"_s)),
                                 patience);
        user.see("openKubeConfigButton");
        sandbox.write(u"kubeconfig"_s, "a: 1\nclusters: }\n");
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("welcomePage").contains("line 2: it is not valid YAML"_L1), patience);
        Lab::useKubeConfig(sandbox, u"API"_s, u"token: admin-token"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("gnu"_L1), patience);
    }

    void aDroppedKubeConfigRunsNothingUntilItIsTrusted()
    {
        Sandbox sandbox;
        const QString file = withPlugin(sandbox, "touch ~/ran", u"Never"_s);
        sandbox.set(u"KUBECONFIG"_s, sandbox.path(u"none"_s));
        const User user(sandbox);
        User::dropFromDesktop(file, user.centreOf("welcomePage"));
        user.see("approveButton");
        QStringList shown;
        for (const QLabel *label : user.see("resourcePage")->findChildren<QLabel *>())
            shown.append(label->text());
        for (const QString &effect : {sandbox.path(u"plugin"_s), Lab::path(u"ca.crt"_s), u"https://10.88.0.1:6443"_s})
            QVERIFY2(shown.contains(effect), qPrintable(effect));
        QVERIFY(!QFile::exists(sandbox.path(u"ran"_s)));

        user.click("approveButton");
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("gnu"_L1), patience);
    }

    void asksInPlaceForTheProxyPassword_data()
    {
        QTest::addColumn<bool>("save");
        QTest::newRow("for now") << false;
        QTest::newRow("as a profile") << true;
    }

    void asksInPlaceForTheProxyPassword()
    {
        QFETCH(bool, save);
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"127.0.0.1:3128"_s);
        const User user(sandbox, {u"hidden"_s});
        user.fill("loginUser", u"demo\ndmeo\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("resourcePage").contains("rejected the password"_L1), patience);
        if (save)
            user.click("loginSave");
        user.fill("loginPassword", u"demo\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("gnu"_L1), patience);
        QCOMPARE(user.workspace->profiles().all().size(), save ? 1 : 0);
        QCOMPARE(user.workspace->chosenProfile(idOf(*user.workspace, u"hidden"_s)).isEmpty(), !save);
    }

    void editsTestsAndSwitchesProfiles()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"hidden"_s});
        user.see("retryButton");
        user.choose("proxyChooser", u"Proxy settings…"_s);
        user.click("newProfileButton");
        user.fill("profileName", u"Office"_s);
        QApplication::clipboard()->setText(u"http://odd:p%40ss%3Aw%2Frd%23ü %25@127.0.0.1:3128/"_s);
        user.click("profileHost");
        User::press(u"ctrl+v"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("profileHost"), u"127.0.0.1"_s, patience);
        QCOMPARE(user.textOf("profilePassword"), QString::fromUtf8(Lab::oddPassword));

        user.click("testProfileButton");
        const auto *doctor = user.see<DoctorDialog>("doctorDialog");
        QTRY_VERIFY_WITH_TIMEOUT(doctor->report().finished, patience);
        QVERIFY2(!doctor->report().firstFailure(), qPrintable(doctor->report().toText()));
        user.click("doctorCloseButton");

        auto *dialog = user.see<ProxyDialog>("proxyDialog");
        const QString exported = sandbox.path(u"profiles.json"_s);
        dialog->exportFile(exported);
        QTRY_VERIFY_WITH_TIMEOUT(contentOf(exported).contains("Office"), patience);
        user.click("duplicateProfileButton");
        dialog->importFile(exported);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("profileList"), (QStringList{u"Office"_s, u"Office 2"_s, u"Office 3"_s}),
                                  patience);
        user.click("deleteProfileButton");
        user.click("saveProfilesButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("stateLabel"), u"live"_s, patience);

        const int rowTop = user.rowIn("resourceTable", u"busybox"_s).y();
        user.choose("proxyChooser", u"Direct"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("resourceBanner").contains("This list is out of date"_L1), patience);
        QCOMPARE(user.rowIn("resourceTable", u"busybox"_s).y(), rowTop);
        user.choose("proxyChooser", u"Office 2"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.textOf("stateLabel"), u"live"_s, patience);
        QCOMPARE(user.workspace->profiles().all().size(), 2);
    }

    void aPluginsDeviceCodeShowsWhileItWaits()
    {
        Sandbox sandbox;
        withPlugin(sandbox, "echo 'Open https://login.test/d?a=1&b and enter <i>AB-CD' >&2; sleep 600", u"Never"_s);
        const User user(sandbox);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("loginOutput").contains("&amp;b</a> and enter &lt;i&gt;AB-CD"_L1),
                                 patience);
        user.click("loginCancelButton");
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("resourcePage").contains("was cancelled"_L1), patience);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("loginBanner"), patience);
    }

    void aPluginThatAsksGetsATerminal_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::newRow("Always") << "Always";
        QTest::newRow("IfAvailable") << "IfAvailable";
    }

    void aPluginThatAsksGetsATerminal()
    {
        QFETCH(QString, mode);
        Sandbox sandbox;
        withPlugin(sandbox, "[ -t 0 ] || exit 9; printf 'PIN: ' >/dev/tty; read pin; [ $pin = 1234 ] || exit 1", mode);
        const User user(sandbox);
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("terminal").startsWith("PIN:"_L1), patience);
        User::type(u"1234\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("gnu"_L1), patience);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("terminal"), patience);
    }

    void offersAFailedPluginTheProxyPassword()
    {
        Sandbox sandbox;
        withPlugin(sandbox, "case $HTTPS_PROXY in *demo:demo@*) ;; *) echo 407 >&2; exit 1 ;; esac", u"Never"_s);
        sandbox.cli({u"proxy"_s, u"add"_s, u"office"_s, u"demo@127.0.0.1:3128"_s});
        sandbox.cli({u"proxy"_s, u"use"_s, u"office"_s});
        sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        const User user(sandbox);
        user.click("sharePasswordButton");
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("gnu"_L1), patience);
    }

    // The real program, started as a launcher starts it: no terminal, and none of the shell's variables.
    void findsWhatOnlyTheLoginShellKnows()
    {
        Sandbox sandbox;
        sandbox.script(u"tools/corp-auth"_s, "echo \"$AWS_PROFILE\" >~/profile-seen");
        const QString file = Lab::useKubeConfig(
            sandbox, u"API"_s, u"exec: {command: corp-auth, apiVersion: client.authentication.k8s.io/v1beta1}"_s);
        sandbox.write(u".bash_profile"_s, "export PATH=~/tools:$PATH AWS_PROFILE=prod KUBECONFIG=" + file.toUtf8());
        sandbox.environment.remove(u"KUBECONFIG"_s);
        sandbox.environment.remove(u"AWS_PROFILE"_s);
        sandbox.set(u"SHELL"_s, u"/bin/bash"_s);
        const auto program = sandbox.start(QCoreApplication::applicationDirPath() + "/podhatch"_L1, {});
        QTRY_COMPARE_WITH_TIMEOUT(contentOf(sandbox.path(u"profile-seen"_s)), QByteArray("prod\n"), patience);
        program->terminate();
        finish(*program);
    }

private:
    static QString withPlugin(Sandbox &sandbox, const QByteArray &body, const QString &mode)
    {
        sandbox.script(u"plugin"_s, body
                                        + "\necho '{\"apiVersion\": \"client.authentication.k8s.io/v1\", \"status\": "
                                          "{\"token\": \"admin-token\"}}'");
        return Lab::useKubeConfig(
            sandbox, u"API"_s,
            u"exec: {command: ./plugin, apiVersion: client.authentication.k8s.io/v1, interactiveMode: %1}"_s.arg(mode));
    }
};

const Suite<ConnectionTest> connectionSuite;

} // namespace Podhatch

#include "connectiontest.moc"
