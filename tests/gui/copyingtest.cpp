#include "tests/gui/input.h"
#include "tests/gui/user.h"

#include <QFileDialog>
#include <QProgressBar>
#include <QScopeGuard>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Every way to start a copy in the window, and the list that shows it.
class CopyingTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_folder = Lab::freshFolderIn(u"gnu"_s); }
    void cleanup() { Lab::inPod(u"gnu"_s, "rm -r "_L1 + m_folder); }

    void dragsOntoAFolderAndAsksAboutConflicts()
    {
        const Sandbox sandbox;
        sandbox.shell("mkdir site; echo new | tee site/a site/b site/c >site/d");
        remote(u"mkdir -p www/site; echo old | tee www/site/a www/site/b >www/site/c"_s);
        const User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        User::drag(user.rowIn("fileList", u"site"_s, user.see("localPane")), user.rowIn("fileList", u"www"_s, pane));
        QTRY_SHOWS(user, "transferStatus", "is already there"_L1);
        const QString first = user.textOf("transferStatus");
        user.click("skipButton");
        QTRY_VERIFY_WITH_TIMEOUT(user.textOf("transferStatus") != first && user.sees("forAllBox"), patience);
        user.click("forAllBox");
        user.click("overwriteButton");
        QTRY_SHOWS(user, "transferStatus", "Done: 3 files, 12 B, verified by cksum, 1 skipped"_L1);
        QCOMPARE(remote(u"cat www/site/* | sort"_s), QByteArray("new\nnew\nnew\nold\n"));
        user.click("detailsButton");
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("pathResults").size(), 4, patience);
    }

    void pausesSurvivesARestartAndCancels()
    {
        const Lab::BadLink link({u"--mbit=40"_s});
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, link.proxyUrl());
        remote(u"head -c 200000000 /dev/urandom >huge"_s);
        const auto partial = [&sandbox] {
            return sandbox.shell("cat .podhatch-*/huge | wc -c").trimmed().toLongLong();
        };
        auto user = std::make_unique<User>(sandbox, files());
        User::click(user->rowIn("fileList", u"huge"_s, user->enter(m_folder)));
        User::press(u"F5"_s);
        QTRY_SHOWS(*user, "transferStatus", " left"_L1);
        QVERIFY(!user->window.close());
        user->click("dismissButton");
        user->click("pauseButton");
        QTRY_SHOWS(*user, "transferStatus", "Paused at"_L1);
        const qint64 paused = partial();
        QVERIFY(paused > 0 && user->see<QProgressBar>("transferProgress")->value() > 0);

        user.reset();
        QTRY_COMPARE_WITH_TIMEOUT(sandbox.shell("ls .config/podhatch/transfers | wc -l"), QByteArray("1\n"), patience);
        user = std::make_unique<User>(sandbox);
        QTRY_SHOWS(*user, "transferStatus", "Paused"_L1);
        QCOMPARE(partial(), paused);
        user->click("resumeButton");
        QTRY_VERIFY_WITH_TIMEOUT(partial() > paused, patience);
        user->click("cancelButton");
        QTRY_SHOWS(*user, "transferStatus", "Cancelled. No partial file is left."_L1);
        QCOMPARE(sandbox.shell("ls -d huge .podhatch-*; ls .config/podhatch/transfers"), QByteArray());
    }

    void takesADropOnAPodsRow()
    {
        const Sandbox sandbox;
        const User user(sandbox);
        User::dropFromDesktop(sandbox.write(u"dropped"_s, "content"), user.rowIn("resourceTable", u"gnu"_s));
        QTRY_SHOWS(user, "panePrompt", "should receive dropped"_L1);
        user.enter(m_folder);
        user.click("copyHereButton");
        QTRY_COMPARE_WITH_TIMEOUT(remote(u"cat dropped"_s), QByteArray("content"), patience);
    }

    void uploadsAndDownloadsWithoutAMouse()
    {
        const Sandbox sandbox;
        const QString file = sandbox.write(u"out/report"_s, "content");
        sandbox.shell("mkdir in");
        User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        const auto answerDialog = [&user](const QString &keys, const QString &path) {
            User::press(keys);
            user.fill("fileNameEdit", path + u'\n');
            QTRY_VERIFY_WITH_TIMEOUT(!user.sees("fileNameEdit"), patience);
            user.window.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&user.window, patience));
        };
        answerDialog(u"ctrl+u"_s, file);
        user.rowIn("fileList", u"report"_s, pane);
        answerDialog(u"ctrl+a ctrl+s"_s, sandbox.path(u"in"_s));
        QTRY_COMPARE_WITH_TIMEOUT(contentOf(sandbox.path(u"in/report"_s)), QByteArray("content"), patience);
    }

    void previewsASyncAndKeepsWatching()
    {
        const Sandbox sandbox;
        sandbox.shell("mkdir site; echo 1 >site/new; echo 1 >site/same");
        remote(u"echo 1 >same; echo 1 >extra"_s);
        const User user(sandbox, files());
        user.enter(m_folder);
        user.enter(sandbox.path(u"site"_s), "localPane");
        User::press(u"F9"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("pathResults"), QStringList{u"new"_s}, patience);
        user.click("syncDeleteBox");
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("pathResults"), (QStringList{u"extra"_s, u"new"_s}), patience);
        user.click("syncWatchBox");
        user.click("syncStartButton");
        QTRY_VERIFY_WITH_TIMEOUT(!remote(u"ls"_s).contains("extra"), patience);
        sandbox.write(u"site/later"_s, "1");
        QTRY_COMPARE_WITH_TIMEOUT(remote(u"ls"_s), QByteArray("later\nnew\nsame\n"), patience);
        user.click("stopWatchingButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("syncWatch"), patience);
    }

    void enterDoesNotStartASyncThatDeletes()
    {
        const Sandbox sandbox;
        sandbox.shell("mkdir site; echo 1 >site/new");
        remote(u"echo 1 >extra"_s);
        const User user(sandbox, files());
        user.enter(m_folder);
        user.enter(sandbox.path(u"site"_s), "localPane");
        User::press(u"F9"_s);
        QTRY_SHOWS(user, "syncSummary", "0 to delete"_L1);
        user.click("syncDeleteBox");
        QTRY_SHOWS(user, "syncSummary", "1 to delete"_L1);
        QWidget *dialog = user.see("syncDialog");
        dialog->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(dialog, patience));
        User::press(u"Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("syncDialog"), patience);
        QVERIFY(user.window.findChild<QWidget *>(u"transferStatus"_s) == nullptr);
        QCOMPARE(remote(u"ls"_s), QByteArray("extra\n"));
    }

    void dragsOutToThunar()
    {
        const Sandbox sandbox;
        const QByteArray sum =
            remote(u"mkdir dir; echo inside >dir/a; head -c 1000000 /dev/urandom >dump; truncate -s 999000000 dump; "
                   u"head -c 1000000 /dev/urandom >>dump; cksum dump"_s);
        User user(sandbox, files());
        user.window.resize(900, 700);
        sandbox.shell("mkdir 'drop hére'");
        const auto thunar = sandbox.start(
            u"dbus-run-session"_s,
            {u"--"_s, u"sh"_s, u"-c"_s, u"GDK_BACKEND=x11 NO_AT_BRIDGE=1 thunar 'drop hére' & read -r _; kill $!"_s});
        const auto stop = qScopeGuard([&thunar] {
            thunar->closeWriteChannel();
            finish(*thunar);
        });
        Input::placeOtherWindow(u"^drop"_s, {910, 0, 520, 500});

        FilePane *pane = user.enter(m_folder);
        User::press(u"ctrl+a"_s);
        User::drag(user.rowIn("fileList", u"dump"_s, pane), {1300, 350});
        const QFileInfo arriving(sandbox.path(u"drop hére/dump"_s));
        QVERIFY(QTest::qWaitFor([&arriving] { return QFile::exists(arriving.filePath()); }, 4 * patience));
        QCOMPARE(arriving.size(), 1'000'000'000); // From the moment that it has its name.
        QTRY_SHOWS(user, "transferStatus", "Done: 2 files"_L1);
        QCOMPARE(sandbox.shell("cd drop*; cksum dump; cat dir/a; ls -A"), sum + "inside\ndir\ndump\n");
    }

    void saysWhenADragOutWasNotUnderstood()
    {
        const Sandbox sandbox;
        remote(u"touch file"_s);
        const User user(sandbox, files());
        User::drag(user.rowIn("fileList", u"file"_s, user.enter(m_folder)), {1380, 500});
        QTRY_SHOWS(user, "panePrompt", "Nothing was copied"_L1);
    }

private:
    static StartPlace files() { return {{}, {}, false, u"gnu"_s, CommandId::files}; }
    QByteArray remote(const QString &script) const { return Lab::inPod(u"gnu"_s, u"cd %1; "_s.arg(m_folder) + script); }

    QString m_folder;
};

const Suite<CopyingTest> copyingSuite;

} // namespace Podhatch

#include "copyingtest.moc"
