#include "tests/gui/user.h"
#include "ui/features/tabs/tabnames.h"
#include "ui/features/tabs/tabstrip.h"
#include "ui/screen/terminalview.h"
#include "ui/window/tooltabs.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The strip of tabs, what returns at the next start, and the question before closing.
class TabsTest : public QObject
{
    Q_OBJECT

private slots:
    void aNameKeepsWhatTellsItApart_data()
    {
        QTest::addColumn<QString>("names"); // The first is shortened.
        QTest::addColumn<int>("room");
        QTest::addColumn<QString>("shown");
        const auto row = [](const QString &names, int room, const QString &shown) {
            QTest::addRow("%s in %d", qPrintable(names), room) << names << room << shown;
        };
        row(u"web db"_s, 3, u"web"_s);
        row(u"worker-599bc6df4d-zxfwf"_s, 13, u"worker-…zxfwf"_s);
        row(u"worker-…zxfwf cart"_s, 7, u"worker…"_s);
        row(u"worker-…zxfwf worker-…4kq2x"_s, 9, u"wor…zxfwf"_s);
        row(u"worker-…zxfwf worker-…4kq2x"_s, 5, u"zxfwf"_s);
        row(u"database-0 database-1 kafka-0"_s, 5, u"dat…0"_s);
        row(u"payments-api-gateway payments-db-0"_s, 8, u"pay…api…"_s);
        row(u"storefront storeback"_s, 7, u"storef…"_s);
        row(u"checkout cart"_s, 5, u"chec…"_s);
        row(u"a😀😀😀😀"_s, 5, u"a😀…"_s);
        row(u"checkout-…m2v9p cart"_s, 13, u"checkout…"_s);
        row(u"web"_s, 0, u"…"_s);
    }

    void aNameKeepsWhatTellsItApart()
    {
        QFETCH(QString, names);
        QFETCH(int, room);
        QFETCH(QString, shown);
        const QStringList all = names.split(u' ');
        QCOMPARE(shortenedName(all.first(), all, [room](const QString &text) { return text.size() <= room; }), shown);
    }

    void aNameGrowsOnlyWhereAnotherTabHasIt()
    {
        const QString shell = u"terminal"_s;
        QCOMPARE(tellingNames({{shell, u"worker-599bc6df4d-zxfwf"_s, u"worker-599bc6df4d-zxfwf/main"_s},
                               {shell, u"web"_s, u"web/app"_s},
                               {shell, u"web"_s, u"web/sidecar"_s},
                               {u"logs"_s, u"web"_s, u"pod/web"_s},
                               {shell, u"db"_s, u"db"_s, u"shop"_s, u"prod"_s},
                               {shell, u"db"_s, u"db"_s, u"shop"_s, u"staging"_s},
                               {shell, u"mq"_s, u"mq"_s, u"shop"_s, u"prod"_s},
                               {shell, u"mq"_s, u"mq"_s, u"mail"_s, u"prod"_s}})
                     .join(u'|'),
                 u"worker-…zxfwf|web/app|web/sidecar|web|db · prod|db · staging|mq · shop|mq · mail"_s);
    }

    void twelveTabsFitAndCanBeListedMovedAndClosed()
    {
        const Sandbox sandbox;
        storeTabs(sandbox, [](Workspace &workspace) {
            QJsonArray stored;
            for (const QString &pod :
                 u"cart-6d9f7c5b8-4kq2x cart-6d9f7c5b8-x8wzn checkout-58c4b9d7f-m2v9p database-0 database-1 "
                 u"report-29451230-7hd4s search-7b8d6f4c9-q5tl8 storefront-678fd7ffc7-9j7k4 "
                 u"storefront-678fd7ffc7-xwstf worker-599bc6df4d-zxfwf worker-599bc6df4d-b2ncr web"_s.split(u' '))
                stored.append(shellIn(idOf(workspace), pod).toJson());
            return stored;
        });
        User user(sandbox);
        user.see("resourceTable");
        auto *tabs = user.see<ToolTabs>("toolTabs");
        user.window.resize(user.window.size() + QSize(800 - tabs->width(), 0));
        QTRY_COMPARE_WITH_TIMEOUT(tabs->width(), 800, patience);
        const auto *strip = user.see<TabStrip>("tabStrip");
        QCOMPARE(strip->count(), 12);
        QSet<QString> names;
        for (int index = 0; index < strip->count(); ++index) {
            QVERIFY(strip->rect().contains(strip->tabRect(index)));
            names.insert(strip->shownName(index));
        }
        QCOMPARE(names.size(), 12);
        QVERIFY_CONTAINS(strip->shownName(9), "zxfw"_L1);

        user.click("allTabsButton");
        user.chooseFromMenu("allTabsMenu", u"database-1"_s);
        QCOMPARE(tabs->currentIndex(), 4);
        const auto centre = [strip](int index) { return strip->mapToGlobal(strip->tabRect(index).center()); };
        User::drag(centre(3) - QPoint(15, 0), centre(1) - QPoint(15, 0));
        QVERIFY_CONTAINS(tabs->tabText(1), "database-0"_L1);
        user.click("closeTabButton");
        QTRY_COMPARE_WITH_TIMEOUT(tabs->count(), 11, patience);

        User::drag(centre(5), centre(5) - QPoint(0, 200));
        const QWidget *detached = user.see("detachedTabs");
        QVERIFY_CONTAINS(detached->windowTitle(), "search"_L1);
        tabs->setFixedWidth(500); // Too narrow for all, so the strip scrolls to the tab that comes back.
        user.click("detachTabButton", user.see("detachedTabs"));
        QTRY_COMPARE_WITH_TIMEOUT(tabs->count(), 11, patience);
        user.see("closeTabButton", tabs);
        QTRY_VERIFY_WITH_TIMEOUT(strip->tabRect(0).left() < 0 && strip->rect().contains(strip->tabRect(10)), patience);
    }

    void tabsReturnAndAShellWaitsForAKey()
    {
        const Sandbox sandbox;
        {
            User user(sandbox, {{}, {}, false, u"gnu"_s});
            QTRY_SHOWS(user, "terminal", "#"_L1);
            User::type(u"printf '\\033]0;%s\\007' hunter$((1 + 1)); echo printed-$((6 * 7))\n"_s);
            QTRY_SHOWS(user, "terminal", "printed-42"_L1);
            User::press(u"ctrl+shift+e"_s);
            user.enter(u"/etc"_s);
            User::click(user.rowIn("resourceTable", u"gnu"_s));
            User::press(u"ctrl+l"_s);
            user.fill("logFilter", u"hunter2"_s);
            user.window.close();
            QTRY_VERIFY_WITH_TIMEOUT(!user.window.isVisible(), patience); // The shell is idle.
        }
        const QByteArray stored = contentOf(sandbox.path(u".config/podhatch/settings.json"_s));
        QVERIFY(stored.contains("/etc") && !stored.contains("hunter") && !stored.contains("printed"));
        {
            User user(sandbox);
            const auto *tabs = user.see<QTabWidget>("toolTabs");
            QCOMPARE(tabs->count(), 3);
            QTRY_SHOWS(user, "logStatus", "live"_L1);
            QVERIFY(!tabs->isAncestorOf(user.window.focusWidget()));
            User::press(u"ctrl+Prior"_s);
            QTRY_COMPARE_WITH_TIMEOUT(user.see<FilePane>("podPane")->folder(), "/etc"_ba, patience);
            User::press(u"ctrl+Prior"_s);
            QTRY_SHOWS(user, "waitingPage", "Press a key"_L1);
            QVERIFY(!user.window.findChild<QWidget *>("terminal"));
            User::press(u"x"_s);
            QTRY_SHOWS(user, "terminal", "#"_L1);
            User::type(u"echo back-$((6 * 7))\n"_s);
            QTRY_SHOWS(user, "terminal", "\nback-42"_L1);
            QCOMPARE(tabs->count(), 3);
        }
        // A flag's tab comes to the front, in place of its like.
        const User user(sandbox, {{}, {}, false, u"gnu"_s});
        QTRY_SHOWS(user, "terminal", "#"_L1);
        QCOMPARE(user.see<QTabWidget>("toolTabs")->count(), 3);
    }

    void noLoginStartsForAContextThatIsNotOnShow()
    {
        Sandbox sandbox;
        sandbox.script(u"plugin"_s, "touch \"$0.ran\"; exit 1");
        const QString other = Lab::useKubeConfig(
            sandbox, u"API"_s, u"exec: {command: ./plugin, apiVersion: client.authentication.k8s.io/v1beta1}"_s);
        sandbox.set(u"KUBECONFIG"_s, qEnvironmentVariable("KUBECONFIG") + u':' + other);
        storeTabs(sandbox, [](Workspace &workspace) {
            return QJsonArray{logOf(idOf(workspace, u"test"_s), u"gnu"_s).toJson()};
        });
        const User user(sandbox);
        user.rowIn("resourceTable", u"gnu"_s);
        QTRY_SHOWS(user, "waitingPage", "waits for test"_L1);
        QTest::qWait(300);
        QVERIFY(!QFile::exists(sandbox.path(u"plugin.ran"_s)));
        const auto *strip = user.see<QTabBar>("tabStrip");
        User::click(strip->mapToGlobal(strip->tabRect(0).center()));
        QTRY_SHOWS(user, "logPage", "The login failed"_L1);
        QVERIFY(QFile::exists(sandbox.path(u"plugin.ran"_s)));
    }

    void theLastContextsWaitInTheRail()
    {
        const Sandbox sandbox;
        {
            User user(sandbox);
            User::click(user.rowIn("contextChooser", u"proxied"_s));
            QTRY_VERIFY_WITH_TIMEOUT(user.window.windowTitle().startsWith("proxied"_L1), patience);
            QVERIFY(user.window.close());
        }
        const User user(sandbox);
        user.rowIn("resourceTable", u"gnu"_s);
        const auto stateOf = [&user](const QString &name) {
            const int row = int(user.rowsOf("contextChooser").indexOf(name));
            const QAbstractItemModel *model = user.see<QAbstractItemView>("contextChooser")->model();
            return model->index(row, 0).data(Qt::AccessibleDescriptionRole).toString();
        };
        QCOMPARE(stateOf(u"direct"_s), u"waiting until you go to it"_s);
        QCOMPARE(stateOf(u"viewer"_s), u"not connected"_s);
        QCOMPARE(user.window.findChildren<ContextView *>().size(), 1);
        User::click(user.rowIn("contextChooser", u"direct"_s));
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(u"direct"_s), u"live"_s, patience);
    }

    void whatHasGoneOrMakesNoSenseSaysSo()
    {
        const Sandbox sandbox;
        storeTabs(sandbox, [](Workspace &workspace) {
            const ContextId here = idOf(workspace);
            const QJsonObject panes{{u"right"_s, toStored({u"default"_s, u"gone"_s, u"main"_s})}};
            return QJsonArray{logOf({here.file, u"retired"_s, here.server}, u"gnu"_s).toJson(),
                              logOf(here, u"../secrets"_s).toJson(),
                              logOf(here, u"gone"_s).toJson(),
                              SavedTab{u"files"_s, u"gone"_s, {}, {here}, panes}.toJson(),
                              shellIn(here, u"gone"_s).toJson(),
                              SavedTab{u"unknown"_s, u"gnu"_s, {}, {here}, {}}.toJson(),
                              SavedTab{u"logs"_s, QString(100'000, u'x'), {}, {here}, {}}.toJson(),
                              QJsonObject{{u"kind"_s, u"logs"_s}, {u"contexts"_s, 7}},
                              u"text"_s};
        });
        const User user(sandbox);
        const auto *strip = user.see<QTabBar>("tabStrip");
        QCOMPARE(strip->count(), 5);
        for (const auto &[name, text] : {std::pair("waitingPage", "\"retired\" is no longer in"),
                                         {"waitingPage", "cannot be restored"},
                                         {"logPage", "\"gone\""},
                                         {"paneProblem", "\"gone\""},
                                         {"shellNotice", "\"gone\""}}) {
            if (strip->currentIndex() == 4)
                User::press(u"Return"_s);
            QTRY_SHOWS(user, name, QLatin1String(text));
            QTRY_VERIFY_WITH_TIMEOUT(strip->accessibleTabName(strip->currentIndex()).endsWith("(Not connected)"_L1),
                                     patience);
            User::press(u"ctrl+Next"_s);
        }
    }

    void closingAsksOnlyWhileAProgramRuns_data()
    {
        QTest::addColumn<QString>("pod");
        QTest::newRow("bash") << u"gnu"_s;
        QTest::newRow("ash") << u"busybox"_s;
    }

    void closingAsksOnlyWhileAProgramRuns()
    {
        QFETCH(QString, pod);
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, pod});
        QTRY_SHOWS(user, "terminal", "#"_L1);
        User::type(u"cat /etc/passwd -\n"_s); // Its output shows that it runs.
        QTRY_SHOWS(user, "terminal", "root:"_L1);
        User::press(u"ctrl+shift+w"_s);
        QTRY_SHOWS(user, "closeQuestion", u"Closing ends \"cat\" in %1/main."_s.arg(pod));
        User::press(u"Escape"_s);
        QVERIFY(!user.sees("closeQuestion"));

        // A stopped job would be lost too.
        User::press(u"ctrl+z"_s);
        QTRY_SHOWS(user, "terminal", "Stopped"_L1);
        User::press(u"ctrl+shift+w"_s);
        QTRY_SHOWS(user, "closeQuestion", "\"cat\""_L1);
        User::press(u"Return"_s);
        User::type(u"kill -9 %1; sleep 0.1; echo idle-$((6 * 7))\n"_s);
        QTRY_SHOWS(user, "terminal", "idle-42"_L1);
        User::press(u"ctrl+shift+w"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("toolTabs"), patience);
    }

    void aPaneAndEachWindowAskToo()
    {
        const Sandbox sandbox;
        User user(sandbox, {{}, {}, false, u"gnu"_s});
        const auto runCat = [&user] {
            const auto *view = qobject_cast<TerminalView *>(user.window.focusWidget());
            QVERIFY(view);
            QTRY_VERIFY_WITH_TIMEOUT(view->terminal().allText().contains(u'#'), patience);
            User::type(u"cat /etc/passwd -\n"_s); // Its output shows that it runs.
            QTRY_VERIFY_WITH_TIMEOUT(view->terminal().allText().contains("root:"_L1), patience);
        };
        user.see("terminal");
        runCat();
        User::press(u"ctrl+shift+r"_s);
        runCat();
        User::press(u"ctrl+shift+x"_s);
        QTRY_SHOWS(user, "closeQuestion", "\"cat\""_L1);
        User::press(u"shift+Tab Return"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.window.findChildren<TerminalView *>().size(), 1, patience);

        User::press(u"ctrl+shift+l"_s);
        QWidget *detached = user.see("detachedTabs");
        QVERIFY(!detached->close());
        QTRY_SHOWS(user, "closeQuestion", "\"cat\""_L1);
        user.click("dismissButton", detached);

        QVERIFY(!user.window.close());
        QTRY_SHOWS(user, "closeQuestion", "\"cat\""_L1);
        QCOMPARE(user.see("closeQuestion")->window(), &user.window);
        user.window.raise();
        user.click("closeAnywayButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.window.isVisible(), patience);
        QCOMPARE(user.workspace->settings().value(u"tabs").toArray().size(), 1);
        QVERIFY(detached->close()); // Or the program could not quit.
    }

    void unsavedTextAsksByKeyboard()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        User::click(user.rowIn("resourceTable", u"gnu"_s));
        User::press(u"ctrl+e"_s);
        QTRY_SHOWS(user, "editor", "kind: Pod"_L1);
        User::type(u"#"_s);
        User::press(u"ctrl+shift+w"_s);
        user.see("discardButton");
        User::press(u"Escape"_s);
        User::type(u"kept"_s);
        QTRY_SHOWS(user, "editor", "#kept"_L1);
        User::press(u"ctrl+shift+w"_s);
        user.see("discardButton");
        User::press(u"shift+Tab Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("toolTabs"), patience);
    }

private:
    static void storeTabs(const Sandbox &sandbox, const std::function<QJsonArray(Workspace &)> &tabs)
    {
        const std::unique_ptr<Workspace> workspace = sandbox.workspace();
        workspace->settings().set(u"tabs"_s, tabs(*workspace));
    }

    static SavedTab shellIn(const ContextId &context, const QString &pod)
    {
        return {
            u"shell"_s, pod, u"default"_s, {context}, {{u"panes"_s, QJsonArray{toStored({u"default"_s, pod, {}})}}}};
    }

    static SavedTab logOf(const ContextId &context, const QString &pod)
    {
        const QJsonObject object{{u"version"_s, u"v1"_s},
                                 {u"resource"_s, u"pods"_s},
                                 {u"kind"_s, u"Pod"_s},
                                 {u"namespace"_s, u"default"_s},
                                 {u"name"_s, pod}};
        return {u"logs"_s, pod, u"default"_s, {context}, {{u"objects"_s, QJsonArray{object}}}};
    }
};

const Suite<TabsTest> tabsSuite;

} // namespace Podhatch

#include "tabstest.moc"
