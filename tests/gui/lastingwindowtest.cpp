#include "core/shell/shellstore.h"
#include "tests/gui/user.h"
#include "tests/support/agenttraces.h"
#include "ui/commands/commandids.h"
#include "ui/features/shell/shellpane.h"
#include "ui/screen/terminalview.h"

#include <QPushButton>
#include <QTreeWidget>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Lost links and lasting shells in the window, through Squid.
class LastingWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_pod.emplace(u"tools"_s); }
    void cleanupTestCase() { m_pod.reset(); }

    void init()
    {
        m_link.emplace(QStringList());
        m_port = m_link->port();
        m_sandbox.emplace();
        m_sandbox->set(u"HTTPS_PROXY"_s, m_link->proxyUrl());
    }

    void anUnsavedBufferOutlivesACutAndAKill()
    {
        allowAgent();
        const auto program = m_sandbox->start(QCoreApplication::applicationDirPath() + "/podhatch"_L1,
                                              {u"--context=hidden"_s, u"--shell"_s, m_pod->name});
        QTRY_VERIFY_WITH_TIMEOUT(Lab::tracesIn(m_pod->name).contains("(bash)"_L1), patience);
        // There is no window manager to give that window the keyboard.
        const auto xdotool = [this](const QStringList &arguments) {
            return m_sandbox->run(u"xdotool"_s, arguments).status;
        };
        QCOMPARE(xdotool({u"search"_s, u"--sync"_s, u"--onlyvisible"_s, u"--name"_s, u"Podhatch"_s, u"windowfocus"_s,
                          u"--sync"_s}),
                 0);
        const auto typeThere = [&](const QString &keys, const QString &mark) {
            // Keys that come before that window knows that it has the focus may be lost, so they can be repeated.
            return Lab::inPod(m_pod->name, "ls "_L1 + mark).startsWith('/') || xdotool({u"type"_s, keys}) != 0;
        };
        QTRY_VERIFY_WITH_TIMEOUT(typeThere(u"\rtouch /tmp/focused\r"_s, u"/tmp/focused"_s), patience);
        QCOMPARE(xdotool({u"type"_s, u"vim -n -u NONE /tmp/notes\r"_s}), 0);
        QTRY_VERIFY_WITH_TIMEOUT(Lab::tracesIn(m_pod->name).contains("(vim)"_L1), patience);
        QCOMPARE(xdotool({u"type"_s, u":a\rhalf a migration\r.\r:w /tmp/typed\r"_s}), 0);
        QTRY_COMPARE_WITH_TIMEOUT(Lab::inPod(m_pod->name, u"cat /tmp/typed; ls /tmp/notes"_s), "half a migration\n"_ba,
                                  patience);
        QTRY_VERIFY_WITH_TIMEOUT(!QDir(recordFolder(), u"*.json"_s).isEmpty(), patience);

        m_link.reset();
        program->kill();
        finish(*program);
        m_link.emplace(QStringList(), m_port);

        const User user(*m_sandbox, {u"hidden"_s});
        QTRY_SHOWS(user, "detachedNotice", m_pod->name);
        user.click("attachLeftButton");
        QTRY_SHOWS(user, "terminal", "half a migration"_L1);
        QVERIFY(user.see<ShellPane>("shellPane")->screen().isAlternate());
        enter(user, u":a\rand the rest\r.\r:w! /tmp/notes\r:q!\r"_s);
        QTRY_COMPARE_WITH_TIMEOUT(Lab::inPod(m_pod->name, u"cat /tmp/notes"_s), "half a migration\nand the rest\n"_ba,
                                  patience);
        closeTab(user);
    }

    void heldKeysAreSentOnlyIfTheUserAgrees()
    {
        allowAgent();
        const User user(*m_sandbox, shellStart());
        QTRY_SHOWS(user, "terminal", "#"_L1);
        enter(user, u"n=41; echo $n!\r"_s);
        QTRY_SHOWS(user, "terminal", "41!"_L1);
        const QSize size = user.see<ShellPane>("shellPane")->screen().size();
        for (const auto &[keys, answer] :
             {std::pair(u"n=0"_s, u"ctrl+shift+BackSpace"_s), {u"echo $((++n))!"_s, u"ctrl+shift+Return"_s}}) {
            m_link.reset();
            QTRY_SHOWS(user, "linkLine", "Reconnecting"_L1);
            User::type(keys + u'\n');
            QTRY_SHOWS(user, "linkLine", u"Held: %1⏎"_s.arg(keys));
            QCOMPARE(user.see<ShellPane>("shellPane")->screen().size(), size);
            m_link.emplace(QStringList(), m_port);
            user.see("sendHeldButton");
            User::press(answer);
            QTRY_VERIFY_WITH_TIMEOUT(!user.sees("linkLine"), patience);
        }
        QTRY_SHOWS(user, "terminal", "42!"_L1);
        closeTab(user);
    }

    void quittingAndDetachingKeepAShellUntilItIsEnded()
    {
        allowAgent();
        {
            User user(*m_sandbox, shellStart());
            QTRY_SHOWS(user, "terminal", "#"_L1);
            enter(user, u"cd /etc; echo $((6 * 7))! ; sleep 1000\r"_s);
            QTRY_SHOWS(user, "terminal", "42!"_L1);
            QVERIFY(user.window.close()); // Without a question, as nothing ends.
        }
        QTRY_COMPARE_WITH_TIMEOUT(ShellStore::detachedIn(recordFolder()).shells.size(), 1, patience);
        const User user(*m_sandbox);
        QTRY_SHOWS(user, "waitingPage", "A shell was left running"_L1);
        user.click("connectTabButton");
        QTRY_SHOWS(user, "terminal", "42!"_L1);
        QVERIFY(!user.sees("detachedNotice"));

        user.click("terminal");
        user.goTo(u"Files here"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.see<FilePane>("podPane")->folder(), "/etc"_ba, patience);
        User::press(u"ctrl+shift+w"_s);
        user.click("terminal");
        user.goTo(u"Detach shell"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("terminal"), patience);
        QTRY_COMPARE_WITH_TIMEOUT(ShellStore::detachedIn(recordFolder()).shells.size(), 1, patience);

        user.goTo(u"Detached shells"_s);
        const auto *list = user.see<QTreeWidget>("detachedList");
        QTRY_COMPARE_WITH_TIMEOUT(list->topLevelItem(0)->text(2), u"Runs sleep"_s, patience);
        QVERIFY(user.see<QPushButton>("attachShellButton")->isDefault());
        user.click("endShellButton");
        user.click("confirmEndButton");
        QTRY_COMPARE_WITH_TIMEOUT(list->topLevelItem(0)->text(2), u"Ended"_s, patience);
        QVERIFY(!user.sees("detachedNotice"));
        QTRY_LEAVES_NOTHING(m_pod->name);
    }

    void withoutTheAgentScreensStayAndAllReconnectInTheirFolders()
    {
        const Lab::OwnPod pod(u"tools"_s);
        const User user(*m_sandbox, {u"hidden"_s, {}, false, pod.name, CommandId::shell});
        QTRY_SHOWS(user, "terminal", "#"_L1);
        enter(user, u"cd /etc; echo $((6 * 7))!\r"_s);
        QTRY_SHOWS(user, "terminal", "42!"_L1);
        User::press(u"ctrl+shift+r"_s);
        const QList<ShellPane *> panes = user.window.findChildren<ShellPane *>();
        QCOMPARE(panes.size(), 2);
        const auto shows = [&panes](QLatin1String text) {
            return std::ranges::count_if(panes,
                                         [text](ShellPane *pane) { return pane->screen().allText().contains(text); });
        };
        QTRY_COMPARE_WITH_TIMEOUT(shows("#"_L1), 2, patience);
        User::type(u"cd /usr; vim -n -u NONE /etc/passwd\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(shows("root:x:0"_L1), 1, patience);

        m_link.reset();
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::all_of(panes, &ShellPane::isCutOff), patience);
        QCOMPARE(shows("root:x:0"_L1), 1);
        m_link.emplace(QStringList(), m_port);
        user.click("offerAgentButton");
        QTRY_SHOWS(user, "agentExplanation", ".podhatch-UID"_L1);
        user.click("allowAgentButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("agentOffer"), patience);
        user.goTo(u"Reconnect all shells"_s);
        for (ShellPane *pane : panes) {
            QTRY_VERIFY_WITH_TIMEOUT(pane->lastingShell(), patience);
            QTRY_VERIFY_WITH_TIMEOUT(!pane->isCutOff(), patience);
            pane->screen().type(u"echo in $PWD\r"_s);
        }
        QTRY_COMPARE_WITH_TIMEOUT(shows("in /etc"_L1), 1, patience);
        QTRY_COMPARE_WITH_TIMEOUT(shows("in /usr"_L1), 1, patience);
        QCOMPARE(shows("root:x:0"_L1), 1);
    }

    void aContainerWithoutRoomSaysSoOnce()
    {
        const User user(*m_sandbox, {u"hidden"_s});
        user.goTo(u"Context settings"_s);
        user.click("agentBox");
        User::press(u"Escape"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("contextDialog"), patience);
        for (const bool isFirst : {true, false}) {
            User::click(user.rowIn("resourceTable", u"catonly"_s), 2);
            QTRY_SHOWS(user, "terminal", "#"_L1);
            QCOMPARE(user.textOf("shellNotice").contains("the agent cannot run"_L1), isFirst);
            User::press(u"ctrl+shift+w"_s);
            QTRY_VERIFY_WITH_TIMEOUT(!user.sees("terminal"), patience);
        }
    }

private:
    StartPlace shellStart() const { return {u"hidden"_s, {}, false, m_pod->name, CommandId::shell}; }
    QString recordFolder() const { return m_sandbox->path(u".config/podhatch/shells"_s); }
    void allowAgent() { QCOMPARE(m_sandbox->cli({u"--context=hidden"_s, u"agent"_s, u"allow"_s}).status, 0); }

    static void enter(const User &user, const QString &keys)
    {
        user.click("terminal");
        User::type(QString(keys).replace(u'\r', u'\n'));
    }

    // The question comes if the container is slow to say that nothing runs, and goes by itself.
    void closeTab(const User &user)
    {
        QTRY_VERIFY_WITH_TIMEOUT(!Lab::tracesIn(m_pod->name).contains("(vim)"_L1), patience);
        User::press(u"ctrl+shift+w"_s);
        const auto isClosed = [&user] {
            if (auto *agree = User::peek<QAbstractButton>("closeAnywayButton"))
                agree->click();
            return !user.sees("terminal");
        };
        QTRY_VERIFY_WITH_TIMEOUT(isClosed(), patience);
        QTRY_LEAVES_NOTHING(m_pod->name);
    }

    std::optional<Lab::OwnPod> m_pod;
    std::optional<Lab::BadLink> m_link;
    int m_port = 0;
    std::optional<Sandbox> m_sandbox;
};

const Suite<LastingWindowTest> lastingWindowSuite;

} // namespace Podhatch

#include "lastingwindowtest.moc"
