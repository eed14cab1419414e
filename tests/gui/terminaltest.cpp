#include "tests/gui/user.h"
#include "ui/features/shell/shellpane.h"
#include "ui/screen/terminalview.h"

#include <QDesktopServices>
#include <QScopeGuard>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace Podhatch {

class TerminalTest : public QObject
{
    Q_OBJECT

public slots:
    void noteOpened(const QUrl &url) { m_opened.append(url.toString()); }

private slots:
    void cleanup()
    {
        m_user.reset();
        m_sandbox.reset();
    }

    void selectsWithTheMouseAndPastes()
    {
        const TerminalView &view = openShell(u"gnu"_s, u"echo one two; echo 123 456"_s, u"123 456\n"_s);
        const auto selected = [] { return QApplication::clipboard()->text(QClipboard::Selection); };
        User::click(cell(view, 1, 1), 3);
        QCOMPARE(selected(), u"123 456"_s);
        User::xdo(u"keydown ctrl"_s);
        User::drag(cell(view, 0, 1) - QPoint(3, 0), cell(view, 1, 3) - QPoint(3, 0));
        User::xdo(u"keyup ctrl"_s);
        QCOMPARE(selected(), u"ne\n23"_s);
        User::click(cell(view, 0, 5), 2);
        User::type(u"echo got-"_s);
        User::xdo(u"click 2 key Return"_s);
        QTRY_SHOWS(*m_user, "terminal", "\ngot-two\n"_L1);
    }

    void warnsBeforeAPasteThatWouldRun()
    {
        openShell(u"gnu"_s, u"echo ready; sh"_s, u"ready\n#"_s);
        QApplication::clipboard()->setText(u"echo $((6 * 7))\necho $((7 * 8))\n"_s);
        User::press(u"ctrl+shift+v"_s);
        QTRY_SHOWS(*m_user, "shellPrompt", "Paste 2 lines?"_L1);
        QVERIFY(!m_user->textOf("terminal").contains("echo"_L1));
        User::press(u"Return"_s);
        QTRY_SHOWS(*m_user, "terminal", "56\n"_L1);

        // bash brackets it.
        User::type(u"exit\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(m_user->see<ShellPane>("shellPane")->screen().bracketsPaste(), patience);
        User::press(u"ctrl+shift+v"_s);
        QVERIFY(!m_user->sees("shellPrompt"));
    }

    void findsStaysPutAndSaves()
    {
        const TerminalView &view =
            openShell(u"gnu"_s, u"seq 3000; while sleep 0.02; do echo more; done"_s, u"3000\nmore"_s);
        User::press(u"ctrl+shift+f"_s);
        User::type(u"1234"_s);
        QTRY_COMPARE_WITH_TIMEOUT(view.selection().text(view.terminal()), u"1234"_s, patience);
        const QRect found = view.cellRect(view.selection().from());
        QVERIFY(view.viewport()->rect().contains(found));
        const qint64 end = view.terminal().endLine();
        QTRY_VERIFY_WITH_TIMEOUT(view.terminal().endLine() > end + 10, patience);
        QCOMPARE(view.cellRect(view.selection().from()), found);
        User::type(u"x"_s);
        QTRY_SHOWS(*m_user, "findVerdict", "Not found"_L1);

        User::press(u"Escape ctrl+shift+s"_s);
        m_user->fill("fileNameEdit", m_sandbox->path(u"saved\n"_s));
        QTRY_VERIFY_WITH_TIMEOUT(contentOf(m_sandbox->path(u"saved"_s)).startsWith("1\n2\n3\n"), patience);
    }

    void followsLinksAndShowsTitles()
    {
        QDesktopServices::setUrlHandler(u"https"_s, this, "noteOpened");
        const TerminalView &view =
            openShell(u"gnu"_s, uR"(printf '\033]0;<i>mine\007https://a.test/x.\n')"_s, u"x.\n"_s);
        User::click(cell(view, 0, 5));
        User::xdo(u"sleep 0.6 keydown ctrl click 1 keyup ctrl"_s);
        QCOMPARE(m_opened, QStringList{u"https://a.test/x"_s});
        QDesktopServices::unsetUrlHandler(u"https"_s);
        QCOMPARE(m_user->see<QTabWidget>("toolTabs")->tabText(0), u"gnu/main · direct — <i>mine"_s);
    }

    void zoomsAndFollowsItsSettings()
    {
        TerminalView &view = openShell(u"gnu"_s, uR"(printf '\033[38;2;255;0;0m────\n│\n│\n')"_s, u"│\n│\n"_s);
        const QSize usual = view.terminal().size();
        User::press(u"ctrl+plus ctrl+plus ctrl+plus"_s);
        QTRY_VERIFY_WITH_TIMEOUT(view.terminal().size().width() < usual.width(), patience);

        // The lines have no seams.
        const QImage picture = view.viewport()->grab().toImage();
        const auto countRed = [&picture](QRect area) {
            int count = 0;
            for (int i = 0; i < area.width() * area.height(); ++i)
                count +=
                    picture.pixelColor(area.topLeft() + QPoint(i % area.width(), i / area.width())) == Qt::red ? 1 : 0;
            return count;
        };
        const qint64 top = view.terminal().topLine();
        const QRect across = view.cellRect({top, 0}) | view.cellRect({top, 3});
        const QRect down = view.cellRect({top + 1, 0}) | view.cellRect({top + 2, 0});
        QCOMPARE(countRed(across), across.width());
        QCOMPARE(countRed(down), down.height());

        User::press(u"ctrl+0 Menu"_s);
        QCOMPARE(view.terminal().size(), usual);
        m_user->chooseFromMenu("terminalMenu", u"Terminal settings"_s);
        m_user->see("terminalLookDialog")->activateWindow();
        m_user->choose("paletteChooser", u"Dark"_s);
        m_user->fill("fontSizeField", u"20\t"_s);
        QTRY_VERIFY_WITH_TIMEOUT(view.terminal().size().width() < usual.width() * 2 / 3, patience);
        QVERIFY(view.viewport()->grab().toImage().pixelColor(1, 1).lightness() < 60);
    }

    void takesAltGrDeadKeysAndInputMethods()
    {
        TerminalView &view = openShell(u"tools"_s, u"echo ready; cat"_s, u"ready\n"_s);
        QCOMPARE(m_sandbox->run(u"setxkbmap"_s, {u"de"_s}).status, 0);
        const auto restore = qScopeGuard([this] { m_sandbox->run(u"setxkbmap"_s, {u"us"_s}); });
        QTest::qWait(300);                                          // For the new map to arrive.
        User::xdo(u"keydown 108 key 24 keyup 108 key 21 key 26"_s); // AltGr+Q, dead acute, E.
        QInputMethodEvent composing(u"zhong"_s, {});
        QInputMethodEvent committing;
        committing.setCommitString(u"中"_s);
        for (QInputMethodEvent *event : {&composing, &committing})
            QApplication::sendEvent(&view, event);
        QTRY_SHOWS(*m_user, "terminal", u"ready\n@é中\n"_s);
    }

    void leavesAShellItsKeys()
    {
        openShell(u"gnu"_s, u"stty raw -echo; echo ready; cat -v"_s, u"ready\n"_s);
        User::press(u"ctrl+f ctrl+r ctrl+w ctrl+t ctrl+s ctrl+q ctrl+underscore alt+b Tab Escape F5 alt+Left"_s);
        QTRY_SHOWS(*m_user, "terminal", "^F^R^W^T^S^Q^_^[b"_L1);
        QTRY_SHOWS(*m_user, "terminal", "^[^[[15~^[[1;3D"_L1);
    }

    void splitsAndDetaches()
    {
        openShell(u"gnu"_s, u"export KEPT=yes; echo set"_s, u"set\n"_s);
        User::press(u"ctrl+shift+r"_s);
        User::press(u"ctrl+shift+b"_s);
        QTRY_COMPARE_WITH_TIMEOUT(screensWith(u"bash-"_s), 3, patience);
        User::press(u"ctrl+shift+x"_s);
        User::press(u"ctrl+shift+x"_s);
        QTRY_COMPARE_WITH_TIMEOUT(screensWith(u"bash-"_s), 1, patience);

        User::press(u"ctrl+shift+l"_s);
        QWidget *detached = m_user->see("detachedTabs");
        QVERIFY(detached->isWindow() && !m_user->sees("toolTabs"));
        m_user->click("terminal", detached);
        User::type(u"echo $KEPT\n"_s);
        QTRY_SHOWS(*m_user, "terminal", "\nyes\n"_L1);
        User::press(u"ctrl+shift+l"_s);
        m_user->see("terminal", m_user->see("toolTabs"));
        QTRY_VERIFY_WITH_TIMEOUT(!m_user->sees("detachedTabs"), patience);
    }

    void typesIntoSeveralPods()
    {
        selectPods();
        User::press(u"ctrl+shift+t"_s);
        QTRY_COMPARE_WITH_TIMEOUT(screensWith(u"#"_s), 3, patience);
        User::press(u"ctrl+shift+i"_s);
        QTRY_SHOWS(*m_user, "broadcastBanner", "goes to all 3 terminals"_L1);
        User::type(u"echo $((6 * 7))\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(screensWith(u"42"_s), 3, patience);
        m_user->click("stopBroadcastButton");
        User::type(u"echo $((7 * 8))\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(screensWith(u"56"_s), 1, patience);
        QCOMPARE(screensWith(u"7 * 8"_s), 1);
    }

    void runsOneCommandInEachPod()
    {
        selectPods();
        User::press(u"ctrl+shift+g"_s);
        m_user->fill("commandField", u"uname -n; test -n \"$ROLE\"\n"_s);
        const auto results = [this] {
            QStringList all;
            for (ShellPane *pane : m_user->window.findChildren<ShellPane *>())
                all.append(pane->screen().allText().trimmed() + u' '
                           + pane->findChild<QLabel *>(u"paneStatus"_s)->text());
            all.sort();
            return all;
        };
        QTRY_COMPARE_WITH_TIMEOUT(
            results(), (QStringList{u"busybox exit status 1"_s, u"gnu exit status 1"_s, u"web exit status 0"_s}),
            patience);
    }

    void remembersACustomCommand()
    {
        m_sandbox = std::make_unique<Sandbox>();
        m_user = std::make_unique<User>(*m_sandbox);
        User::click(m_user->rowIn("resourceTable", u"gnu"_s));
        User::press(u"Menu"_s);
        m_user->chooseFromMenu("objectMenu", u"Shell with a command"_s);
        m_user->click("rememberBox");
        m_user->fill("customCommandField", u"echo custom $((6 * 7)); exec sh\n"_s);
        QTRY_SHOWS(*m_user, "terminal", "custom 42"_L1);
        m_user.reset();
        m_user = std::make_unique<User>(*m_sandbox, StartPlace{{}, {}, false, u"gnu"_s});
        QTRY_SHOWS(*m_user, "terminal", "custom 42"_L1);
    }

    void uploadsADropToTheShellsFolder()
    {
        const QString folder = Lab::freshFolderIn(u"busybox"_s);
        openShell(u"busybox"_s, u"cd %1; echo there"_s.arg(folder), u"there\n"_s);
        const QString file = m_sandbox->write(u"dropped"_s, "content");
        User::dropFromDesktop(file, m_user->centreOf("terminal"));
        QTRY_COMPARE_WITH_TIMEOUT(Lab::inPod(u"busybox"_s, u"cat %1/dropped"_s.arg(folder)), QByteArray("content"),
                                  patience);

        m_user->click("terminal");
        User::type(u"exit\n"_s);
        QTRY_SHOWS(*m_user, "shellNotice", "exited with status 0"_L1);
        User::dropFromDesktop(file, m_user->centreOf("terminal"));
        QTRY_SHOWS(*m_user, "panePrompt", "should receive dropped"_L1);
    }

    void aLostConnectionKeepsTheTextAndReconnects()
    {
        const Lab::BadLink link({u"--cut-after=150000"_s});
        openShell(u"gnu"_s, u"echo kept"_s, u"kept\n"_s, link.proxyUrl());
        User::type(u"seq -f %060g 4000\n"_s);
        QTRY_SHOWS(*m_user, "shellNotice", "The connection was lost"_L1);
        const auto *tabs = m_user->see<QTabWidget>("toolTabs");
        QTRY_VERIFY_WITH_TIMEOUT(tabs->tabToolTip(0).contains("Not connected"_L1), patience);
        m_user->click("retryButton");
        QTRY_VERIFY_WITH_TIMEOUT(!tabs->tabToolTip(0).contains("Not connected"_L1), patience);
        QTRY_VERIFY_WITH_TIMEOUT(m_user->textOf("terminal").trimmed().endsWith(u'#'), patience);
        QVERIFY(m_user->textOf("terminal").startsWith("kept\n"_L1));
    }

    void offersADebugContainer()
    {
        const Lab::OwnPod pod(u"distroless"_s);
        m_sandbox = std::make_unique<Sandbox>();
        m_user = std::make_unique<User>(*m_sandbox, StartPlace{{}, {}, false, pod.name});
        QTRY_SHOWS(*m_user, "shellNotice", "has no shell"_L1);
        m_user->fill("debugImageField", u"lab.test/gnu:latest"_s);
        m_user->click("addDebugButton");
        QTRY_SHOWS(*m_user, "terminal", "bash-"_L1);
        QTRY_SHOWS(*m_user, "shellNotice", "/proc/1/root"_L1);
    }

private:
    // The command runs on a cleared screen.
    TerminalView &openShell(const QString &pod, const QString &command, const QString &awaited,
                            const QString &proxy = {})
    {
        m_sandbox = std::make_unique<Sandbox>();
        m_sandbox->set(u"HTTPS_PROXY"_s, proxy);
        m_user = std::make_unique<User>(*m_sandbox, StartPlace{{}, {}, false, pod});
        auto *pane = m_user->see<ShellPane>("shellPane");
        const auto waitFor = [pane](const QString &text) {
            if (!QTest::qWaitFor(
                    [&] {
                        return pane->screen().allText().contains(text) && !pane->screen().allText().contains("[2J"_L1);
                    },
                    patience))
                qFatal("The terminal shows: %s", qPrintable(pane->screen().allText()));
        };
        waitFor(u"#"_s);
        QString escaped;
        for (const char byte : command.toUtf8())
            escaped += u"\\%1"_s.arg(uchar(byte), 3, 8, QChar(u'0'));
        pane->screen().type(uR"sh(printf '\033[H\033[2J\033[3J'; eval "$(printf '%1')")sh"_s.arg(escaped) + u'\r');
        waitFor(awaited);
        return pane->view();
    }

    void selectPods()
    {
        m_sandbox = std::make_unique<Sandbox>();
        m_user = std::make_unique<User>(*m_sandbox);
        User::xdo(u"keydown ctrl"_s);
        for (const QString &pod : {u"busybox"_s, u"gnu"_s, u"web"_s})
            User::click(m_user->rowIn("resourceTable", pod));
        User::xdo(u"keyup ctrl"_s);
    }

    qsizetype screensWith(const QString &text) const
    {
        return std::ranges::count_if(m_user->window.findChildren<ShellPane *>(),
                                     [&text](ShellPane *pane) { return pane->screen().allText().contains(text); });
    }

    static QPoint cell(const TerminalView &view, int row, int column)
    {
        return view.viewport()->mapToGlobal(view.cellRect({view.terminal().topLine() + row, column}).center());
    }

    std::unique_ptr<Sandbox> m_sandbox;
    std::unique_ptr<User> m_user;
    QStringList m_opened;
};

const Suite<TerminalTest> terminalSuite;

} // namespace Podhatch

#include "terminaltest.moc"
