#include "tests/gui/user.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"
#include "ui/kit/notice.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QPushButton>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTextBrowser>

using namespace Qt::StringLiterals;

namespace Podhatch {

class BrowsingTest : public QObject
{
    Q_OBJECT

private slots:
    void aCopiedKubectlCommandGetsTheSelectionInEachShell()
    {
        const Lab::Shop shop;
        Sandbox sandbox;
        const QByteArray config = contentOf(
            Lab::useKubeConfig(sandbox, u"API"_s, u"client-certificate: LAB/admin.crt, client-key: LAB/admin.key"_s));
        const QByteArray name = R"('it''s $(touch ran) \ `x`')";
        const QString file = sandbox.write(u"odd config"_s, QByteArray(config).replace(" test", ' ' + name));
        sandbox.set(u"KUBECONFIG"_s, sandbox.write(u"other"_s, {}));
        const std::unique_ptr<Workspace> workspace = sandbox.workspace({.kubeconfig = file});
        MainWindow window(*workspace);
        const ClusterPtr cluster = clusterOf(*workspace);
        window.findChild<Desk *>()->run("object.copyAsKubectl",
                                        Subject::of({ObjectRef::pod(cluster, u"default"_s, u"gnu"_s),
                                                     shop.object(cluster, u"deployment/storefront"_s)}));
        const QString command = QApplication::clipboard()->text();
        for (const QString &shell : {u"sh"_s, u"zsh"_s, u"fish"_s}) {
            const Outcome shown = sandbox.run(shell, {u"-c"_s, command});
            QCOMPARE(shown.err, QString());
            QVERIFY_CONTAINS(QString::fromUtf8(shown.out), QRegularExpression(u"(?s)\ngnu .*\nstorefront "_s));
        }
        QVERIFY(!QFile::exists(sandbox.path(u"ran"_s)));

        window.findChild<Desk *>()->run("object.copyAsKubectl",
                                        Subject::of({ObjectRef::pod(cluster, u"default"_s, u"a\nrm -r ."_s)}));
        QCOMPARE(QApplication::clipboard()->text(), command);
        QVERIFY_CONTAINS(window.findChild<Notice *>("windowWarning")->text(), "Nothing was copied"_L1);
    }

    void aKeyCopiesTheKubectlCommand()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        User::click(user.rowIn("resourceTable", u"busybox"_s));
        User::press(u"ctrl+alt+c"_s);
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::clipboard()->text(),
                                  "kubectl --context=direct --namespace=default get pods/busybox"_L1, patience);
    }

    void goesFromAWorkloadToItsCrashingPodAndBack()
    {
        const Lab::Shop shop;
        const Sandbox sandbox;
        const User user(sandbox);
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("gnu"_L1), patience);
        QTRY_VERIFY_WITH_TIMEOUT(user.window.findChild<ContextView *>()->knownNamespaces().contains(shop.name),
                                 patience);
        user.goTo("namespace "_L1 + shop.name);
        user.goTo(u"deploy"_s);
        User::click(user.rowIn("resourceTable", u"worker"_s), 2);
        QTRY_SHOWS(user, "placeTitle", "Pods of deployment/worker"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable").size(), 1, patience);
        const QString pod = user.rowsOf("resourceTable").first();
        User::click(user.rowIn("resourceTable", pod));
        for (const char *part :
             {"keeps stopping", "exit status 2", "lab.test/gnu:latest", "from configMap worker", "Scheduled"})
            QTRY_SHOWS(user, "detailsPane", QLatin1String(part));

        User::press(u"ctrl+o"_s);
        QTRY_SHOWS(user, "detailsPane", "ReplicaSet of deployment/worker"_L1);
        User::press(u"alt+Left"_s);
        QTRY_SHOWS(user, "detailsPane", pod);

        user.goTo(u"pods"_s);
        user.click("statusButton");
        user.chooseFromMenu("statusMenu", u"Failing"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{pod}, patience);
        user.fill("resourceFilter", u"tier=web"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable").size(), 2, patience);
        user.fill("resourceFilter", {});
        user.fill("namespaceChooser", shop.name + ", default\n"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("default"_L1)
                                     && user.rowsOf("resourceTable").contains(shop.name),
                                 patience);
    }

    void rowsHoldStillWhileOthersComeAndGo()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        user.goTo(u"clusterroles"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("view"_L1), patience);
        auto *table = user.see<ResourceTable>("resourceTable");
        table->verticalScrollBar()->setValue(20);
        const QString name = user.rowsOf("resourceTable").at(25);
        const QPoint where = user.rowIn("resourceTable", name);
        User::click(where);
        for (const QString &command :
             {u"create clusterrole aaa --verb get --resource pods"_s, u"delete clusterrole aaa"_s}) {
            Lab::kubectl(command.split(u' '));
            QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("aaa"_L1), command.startsWith(u'c'),
                                      patience);
            QCOMPARE(user.rowIn("resourceTable", name), where);
            QCOMPARE(table->rows().row(table->selectedRows().value(0)).name, name);
        }
    }

    void selectingAllNeverTakesInOtherRows()
    {
        ResourceTable table;
        QList<TableRow> rows;
        for (int number = 0; number < 2000; ++number)
            rows.append({QString::number(number),
                         QString::number(number),
                         {},
                         0,
                         {QString::number(number), number % 2 ? u"odd"_s : u"even"_s}});
        table.rows().apply({{u"Name"_s}, {u"Status"_s}}, rows);
        table.rows().setFilter(u"odd"_s);
        table.selectAll();
        table.rows().setFilter({});
        QCOMPARE(table.selectedRows().size(), 1000);
    }

    void aRestrictedUserTypesANamespaceOnceAndLearnsWhatIsMissing()
    {
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, u"API"_s, u"token: viewer-token"_s);
        {
            const User user(sandbox, {{}, u"kube-system"_s});
            QTRY_SHOWS(user, "resourcePage", "You are not allowed"_L1);
            user.fill("namespaceChooser", u"default\n"_s);
            User::click(user.rowIn("resourceTable", u"gnu"_s));
            User::press(u"Delete"_s);
            QTRY_SHOWS(user, "confirmNotice", "lacks the verb \"delete\" on pods"_L1);
            QVERIFY(!user.see("confirmButton")->isEnabled());
        }
        const User user(sandbox, {{}, u"kube-public"_s});
        QTRY_SHOWS(user, "resourcePage", "You are not allowed"_L1);
        user.choose("namespaceChooser", u"default"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("resourceTable").contains("gnu"_L1), patience);
    }

    void contextsStayConnectedAndTheLastPlaceComesBack()
    {
        const Sandbox sandbox;
        {
            User user(sandbox);
            User::click(user.rowIn("resourceTable", u"gnu"_s));
            const QWidget *first = user.see("resourceTable");
            user.goTo(u"context proxied"_s);
            user.goTo(u"secrets"_s);
            QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{u"settings"_s}, patience);
            const Lab::PendingPod added;
            QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(static_cast<const ResourceTable *>(first)->rows(), added.name),
                                     patience);
            user.goTo(u"show details"_s);
            user.window.resize(1000, 600);
            user.window.close();
        }
        const User user(sandbox);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("resourceTable"), QStringList{u"settings"_s}, patience);
        QCOMPARE(user.window.windowTitle(), u"proxied – Podhatch"_s);
        QCOMPARE(user.window.size(), QSize(1000, 600));
        QVERIFY(!user.sees("detailsPane"));
        user.goTo(u"services"_s);
        user.fill("namespaceChooser", u"kube-public\n"_s);
        QTRY_SHOWS(user, "resourcePage", "No services in \"kube-public\""_L1);
    }

    void productionWantsItsNameAndReadOnlyRefuses()
    {
        const Lab::PendingPod pod;
        const Sandbox sandbox;
        User user(sandbox);
        User::click(user.rowIn("resourceTable", pod.name));
        User::press(u"ctrl+r"_s);
        QTRY_SHOWS(user, "windowWarning", "no workload to restart"_L1);
        User::press(u"Delete"_s);
        QSignalSpy cancelled(user.see<QDialog>("confirmDialog"), &QDialog::rejected);
        User::press(u"Return"_s);
        QTRY_COMPARE_WITH_TIMEOUT(cancelled.size(), 1, patience);

        user.window.activateWindow();
        user.click("contextSettingsButton");
        user.click("productionBox");
        User::press(u"Escape"_s);
        user.window.activateWindow();
        User::click(user.rowIn("resourceTable", pod.name));
        User::press(u"Delete"_s);
        QTRY_SHOWS(user, "consequence", "nothing replaces it"_L1);
        user.fill("contextNameField", u"direc\n"_s);
        QVERIFY(!user.see("confirmButton")->isEnabled());
        User::type(u"t\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.rowsOf("resourceTable").contains(pod.name), patience);

        user.click("contextSettingsButton");
        user.click("readOnlyBox");
        User::press(u"Escape"_s);
        QTRY_SHOWS(user, "contextSettingsButton", u"Production · Read-only"_s);
        user.window.activateWindow();
        User::click(user.rowIn("resourceTable", u"gnu"_s), 2);
        QTRY_SHOWS(user, "shellNotice", "marked read-only"_L1);
    }
};

const Suite<BrowsingTest> browsingSuite;

} // namespace Podhatch

#include "browsingtest.moc"
