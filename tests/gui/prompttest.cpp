#include "tests/gui/user.h"
#include "tests/support/ownnamespace.h"
#include "ui/features/doctor/doctordialog.h"

#include <QClipboard>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Prompts, reviews and the doctor's next steps, answered from the keyboard.
class PromptTest : public QObject
{
    Q_OBJECT

private slots:
    void enterForwardsAPortAndPressesARowsButtons()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        User::click(user.rowIn("resourceTable", u"busybox"_s));
        User::press(u"ctrl+t"_s);
        user.fill("remotePortField", u"80\n"_s);
        QWidget *copy = user.see("copyAddressButton");
        activate(user.window);
        for (const QString &key : {u"Return"_s, u"space"_s}) {
            QApplication::clipboard()->setText(u"nothing"_s);
            copy->setFocus();
            User::press(key);
            QTRY_VERIFY_WITH_TIMEOUT(QApplication::clipboard()->text().startsWith("127.0.0.1:"_L1), patience);
        }
        user.see("stopForwardButton")->setFocus();
        User::press(u"Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("stopForwardButton"), patience);
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"resourceTable"_s, patience);
    }

    void theProxyLoginTakesTheFocus()
    {
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"127.0.0.1:3128"_s);
        const User user(sandbox, {u"hidden"_s});
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"loginUser"_s, patience);
        User::type(u"demo\nwrong\n"_s);
        QTRY_SHOWS(user, "resourcePage", "rejected the password"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"loginPassword"_s, patience);
        User::type(u"demo\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"resourceTable"_s, patience);
    }

    void aTerminalAndALoginKeepTheirOwnKeys()
    {
        const Sandbox sandbox;
        const User user(sandbox, {u"direct"_s, {}, false, u"gnu"_s});
        QTRY_SHOWS(user, "terminal", "bash-"_L1);
        user.click("terminal");
        Lab::assignProxy(*user.workspace, u"direct"_s, u"http://demo:wrong@127.0.0.1:3128"_s);
        user.see("loginOpenButton");
        QVERIFY(!user.sees("loginPassword"));
        QCOMPARE(focusName(), u"terminal"_s);

        user.click("loginOpenButton");
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"loginPassword"_s, patience);
        User::press(u"Escape"_s);
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"terminal"_s, patience);

        // The prompt goes by itself, in the middle of the password.
        user.fill("loginPassword", u"first"_s);
        user.workspace->chooseProfile(idOf(*user.workspace, u"direct"_s), {});
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("loginPassword"), patience);
        User::type(u"SECRET"_s);
        user.click("terminal");
        User::type(u"echo $((6 * 7))\n"_s);
        QTRY_SHOWS(user, "terminal", "\n42\n"_L1);
        QVERIFY(!user.textOf("terminal").contains("SECRET"_L1));

        User::type(u"exit\n"_s);
        QTRY_SHOWS(user, "shellNotice", "exited"_L1);
        User::press(u"shift+Tab Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("shellNotice"), patience);
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"terminal"_s, patience);
    }

    void theDoctorAsksForThePasswordAndLooksAgain()
    {
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"http://demo:wrong@127.0.0.1:3128"_s);
        const User user(sandbox, {u"hidden"_s});
        user.see("loginPassword");
        user.click("diagnoseButton");
        auto *doctor = user.see<DoctorDialog>("doctorDialog");
        activate(*doctor);
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"remedyPasswordButton"_s, patience);
        User::press(u"Return"_s);
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"loginPassword"_s, patience);
        User::type(u"demo\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(doctor->report().finished && !doctor->report().firstFailure(), patience);
        user.rowIn("resourceTable", u"gnu"_s);
    }

    void theDoctorOpensTheProxySettingsAndLooksAgain()
    {
        const Sandbox sandbox;
        std::optional<Lab::BadLink> link(std::in_place, QStringList());
        const int port = link->port();
        sandbox.cli({u"proxy"_s, u"add"_s, u"office"_s, u"127.0.0.1:%1"_s.arg(port)});
        sandbox.cli({u"proxy"_s, u"use"_s, u"office"_s});
        link.reset();
        const User user(sandbox);
        user.click("diagnoseButton");
        const auto *doctor = user.see<DoctorDialog>("doctorDialog");
        user.click("remedyProxyButton");
        activate(*user.see("proxyDialog"));
        link.emplace(QStringList(), port);
        User::press(u"Escape"_s);
        user.see("remedyPasswordButton");
        QCOMPARE(doctor->report().firstFailure()->step, Finding::Step::ProxyLogin);
    }

    void theDoctorShowsAContextBeforeItIsTrusted()
    {
        Sandbox sandbox;
        const QString file = Lab::useKubeConfig(sandbox, u"API"_s, u"token: admin-token"_s);
        sandbox.set(u"KUBECONFIG"_s, sandbox.path(u"none"_s));
        const User user(sandbox);
        User::dropFromDesktop(file, user.centreOf("welcomePage"));
        user.see("approveButton");
        activate(user.window);
        User::press(u"ctrl+shift+d"_s);
        auto *doctor = user.see<DoctorDialog>("doctorDialog");
        user.click("remedyReviewButton");
        user.see("approveButton", doctor);
        User::press(u"Return"_s); // A second Enter trusts nothing.
        QVERIFY(doctor->report().firstFailure());
        user.click("approveButton", doctor);
        QTRY_VERIFY_WITH_TIMEOUT(doctor->report().finished && !doctor->report().firstFailure(), patience);
    }

    void pastedYamlIsReviewedByNameAndAppliedWithEnter()
    {
        const Lab::OwnNamespace space;
        for (const QString &name : {u"same"_s, u"other"_s})
            space.kubectl(u"create configmap %1 --from-literal a=b"_s.arg(name));
        const auto map = [](const char *name, const char *data) {
            return u"---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: %1}\n%2\n"_s.arg(QLatin1String(name),
                                                                                             QLatin1String(data));
        };
        const Sandbox sandbox;
        const User user(sandbox, {{}, space.name});
        QTRY_SHOWS(user, "resourcePage", "No pods"_L1);
        User::press(u"ctrl+n"_s);
        QVERIFY(!user.see("reviewButton")->isEnabled());
        const auto review = [](const QString &text) {
            QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"editor"_s, patience);
            QApplication::clipboard()->setText(text);
            User::press(u"ctrl+a ctrl+v ctrl+s"_s);
        };

        review(map("odd", "typo: 1"));
        QTRY_SHOWS(user, "manifestNotice", u"configmap/odd in %1: refused"_s.arg(space.name));
        User::press(u"ctrl+shift+w"_s);
        QTRY_SHOWS(user, "manifestNotice", "not applied"_L1);
        User::press(u"Return"_s); // Keep editing.

        review(map("one", "data: {a: b}"));
        QTRY_SHOWS(user, "manifestNotice", u"configmap/one in %1: will be created"_s.arg(space.name));
        User::press(u"Escape"_s);

        ContextMarks{{}, false, true}.store(user.workspace->settings(), idOf(*user.workspace));
        review(map("new", "data: {a: b}") + map("same", "data: {a: b}") + map("other", "data: {c: d}"));
        QTRY_SHOWS(user, "manifestNotice", "1 to create, 1 to change, 1 unchanged"_L1);
        QCOMPARE(user.rowsOf("reviewList").size(), 3);
        QTRY_COMPARE_WITH_TIMEOUT(focusName(), u"applyButton"_s, patience);
        User::press(u"Return"_s);
        user.see("objectList");
        QCOMPARE(user.rowsOf("objectList").join(u'\n'),
                 u"configmap/new in %1: will be created\nconfigmap/same in %1: unchanged\n"
                 u"configmap/other in %1: will be changed"_s.arg(space.name));
        user.fill("contextNameField", idOf(*user.workspace).name + u'\n');
        QTRY_SHOWS(user, "manifestNotice", "1 created, 1 changed, 1 unchanged"_L1);
        QCOMPARE(space.kubectl(u"get configmap new -o jsonpath={.data.a}"_s), u"b"_s);
    }

private:
    static QString focusName()
    {
        return QApplication::focusWidget() ? QApplication::focusWidget()->objectName() : u"(nothing)"_s;
    }

    // There is no window manager to give a window the keyboard.
    static void activate(const QWidget &widget)
    {
        widget.window()->activateWindow();
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::activeWindow(), widget.window(), patience);
    }
};

const Suite<PromptTest> promptSuite;

} // namespace Podhatch

#include "prompttest.moc"
