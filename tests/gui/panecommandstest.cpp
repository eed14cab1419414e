#include "core/config/contextmarks.h"
#include "tests/gui/user.h"
#include "ui/commands/commandids.h"

#include <QClipboard>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What a pane does beyond browsing and copying, by its keys.
class PaneCommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_folder = Lab::freshFolderIn(u"gnu"_s); }

    void makesMeasuresAndGivesAway()
    {
        remote(u"mkdir -p deep/er; head -c 3072 /dev/zero >deep/er/.data"_s);
        const Sandbox sandbox;
        User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        QVERIFY(menuRowsOf(*pane) <= 18);
        User::press(u"alt+s"_s);
        QTRY_SHOWS(user, "panePrompt", "This folder: 3.0 KiB in 1 file and 2 folders."_L1);
        QCOMPARE(pane->model().index(0, FileListModel::Size).data(), u"3.0 KiB"_s);

        User::press(u"shift+F7"_s);
        QTRY_VERIFY_WITH_TIMEOUT(pane->view().isRenaming(), patience);
        User::type(u"notes\n"_s);
        user.rowIn("fileList", u"notes"_s, pane);
        QCOMPARE(remote(u"stat -c '%F %a' notes"_s), "regular empty file 644\n"_ba);

        goToFile(user, pane, u"deep/er/.data"_s);
        User::press(u"ctrl+alt+c"_s);
        QTRY_COMPARE_WITH_TIMEOUT(QApplication::clipboard()->text(), QString(m_folder + "/deep/er/.data"_L1), patience);

        User::press(u"alt+o"_s);
        user.fill("userField", u"absent\n"_s);
        QTRY_SHOWS(user, "ownerNotice", "/etc/passwd has no name \"absent\"."_L1);
        user.fill("userField", u"12\t34\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("ownerDialog"), patience);
        QCOMPARE(remote(u"stat -c %u:%g deep/er/.data"_s), "12:34\n"_ba);
    }

    void findsAFileAndFollowsIt()
    {
        remote(u"mkdir -p a/b; printf 'INFO up\\nERROR <b>disk full\\n' >a/b/app.log; echo other >a/x.log"_s);
        const Sandbox sandbox;
        const User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        User::press(u"F3"_s);
        user.see("findTab");
        User::type(u"absent\n"_s);
        QTRY_SHOWS(user, "findPage", "No file matches"_L1);
        User::press(u"ctrl+a"_s);
        User::type(u"*.log\tDISK\n"_s);
        QTRY_SHOWS(user, "findStatus", u"1 found among 4 · done"_s);
        QCOMPARE(user.see<QAbstractItemView>("findList")->model()->index(0, 3).data(), u"2: ERROR <b>disk full"_s);
        User::press(u"Down Return"_s);
        QTRY_COMPARE_WITH_TIMEOUT(pane->view().selectedFiles().paths, QByteArrayList{at(u"a/b/app.log"_s)}, patience);
        QTRY_VERIFY_WITH_TIMEOUT(pane->view().hasFocus(), patience);

        User::press(u"alt+l"_s);
        QTRY_SHOWS(user, "logView", "disk full"_L1);
        QVERIFY(!user.sees("previousButton"));
        user.fill("logFilter", u"level>=warn"_s);
        remote(u"printf 'INFO quiet\\nWARN again\\n' >>a/b/app.log"_s);
        QTRY_SHOWS(user, "logStatus", u"2 of 4 lines · live"_s);
        remote(u"rm a/b/app.log"_s);
        QTRY_SHOWS(user, "logBanner", "No such file"_L1);
        remote(u"echo 'ERROR back' >a/b/app.log"_s);
        QTRY_SHOWS(user, "logView", "back"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("logBanner"), patience);
    }

    void movesByRenameAndByCopy()
    {
        remote(u"mkdir box; echo one >one; echo mine >two; echo theirs >box/two"_s);
        const Sandbox sandbox;
        const User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        user.rowIn("fileList", u"two"_s, pane);
        User::press(u"End shift+Up ctrl+x"_s);
        user.enter(m_folder + "/box"_L1);
        User::press(u"ctrl+v"_s);
        user.see("overwriteButton");
        QCOMPARE(remote(u"ls; cat box/*"_s), "box\ntwo\none\ntheirs\n"_ba);
        user.click("skipButton");
        QTRY_VERIFY_WITH_TIMEOUT(statusOf("moveRow").startsWith("The source is kept."_L1), patience);
        QCOMPARE(remote(u"cat two"_s), "mine\n"_ba);

        goToFile(user, pane, m_folder + "/two"_L1);
        User::press(u"shift+F5"_s);
        QTRY_SHOWS(user, "panePrompt", "Move two?"_L1);
        User::press(u"Return"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("fileList", pane), QStringList{u"box"_s}, patience);
        QCOMPARE(contentOf(sandbox.path(u"two"_s)), "mine\n"_ba);
    }

    void aMoveOutOfAMarkedContextAsksOrIsRefused()
    {
        remote(u"echo kept >file"_s);
        const Sandbox sandbox;
        User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        const ClusterPtr cluster = pane->system()->cluster();
        goToFile(user, pane, u"file"_s);
        ContextMarks{.isReadOnly = true}.store(user.workspace->settings(), cluster->id());
        QTRY_VERIFY_WITH_TIMEOUT(!cluster->allowChange(), patience);
        User::press(u"shift+F5"_s);
        QTRY_SHOWS(user, "panePrompt", "read-only"_L1);

        ContextMarks{.isProduction = true}.store(user.workspace->settings(), cluster->id());
        QTRY_VERIFY_WITH_TIMEOUT(cluster->isProduction() && cluster->allowChange(), patience);
        User::press(u"shift+F5"_s);
        user.click("confirmMoveButton");
        user.see("contextNameField");
        QVERIFY(user.window.findChild<Desk *>()->files().queue().transfers().isEmpty());
        user.fill("contextNameField", u"direct\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(remote(u"ls -A; echo end"_s), "end\n"_ba, patience);
        QCOMPARE(contentOf(sandbox.path(u"file"_s)), "kept\n"_ba);
    }

    void archivesAndCompares()
    {
        remote(u"printf 'port=80\\nhost=a\\n' >app.conf"_s);
        const Sandbox sandbox;
        const QString mine = sandbox.write(u"app.conf"_s, "port=81\nhost=a\n");
        User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        goToFile(user, pane, u"app.conf"_s);
        const auto answerDialog = [&user](const QString &keys, const QString &path) {
            User::press(keys);
            user.fill("fileNameEdit", path + u'\n');
            QTRY_VERIFY_WITH_TIMEOUT(!user.sees("fileNameEdit"), patience);
            user.window.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&user.window, patience));
        };
        answerDialog(u"ctrl+alt+s"_s, sandbox.path(u"all.tar.gz"_s));
        QTRY_VERIFY_WITH_TIMEOUT(statusOf("archiveRow").startsWith("Done: 1 file"_L1), patience);
        QCOMPARE(sandbox.shell("tar -xOzf all.tar.gz app.conf"), "port=80\nhost=a\n"_ba);

        answerDialog(u"alt+d"_s, mine);
        QTRY_SHOWS(user, "compareDiff", "- port=80\n+ port=81\n  host=a"_L1);
        sandbox.write(u"app.conf"_s, "port=80\nhost=a\n");
        User::press(u"ctrl+r"_s);
        QTRY_SHOWS(user, "comparePage", "They are the same"_L1);
    }

private:
    static StartPlace files() { return {{}, {}, false, u"gnu"_s, CommandId::files}; }
    QByteArray remote(const QString &script) const { return Lab::inPod(u"gnu"_s, u"cd %1; "_s.arg(m_folder) + script); }
    QByteArray at(const QString &path) const
    {
        return (path.startsWith(u'/') ? path : m_folder + u'/' + path).toUtf8();
    }

    void goToFile(const User &user, FilePane *pane, const QString &path) const
    {
        QTRY_VERIFY_WITH_TIMEOUT(!pane->other()->folder().isEmpty(), patience);
        user.fill("pathField", path + u'\n', pane);
        QTRY_COMPARE_WITH_TIMEOUT(pane->view().selectedFiles().paths, QByteArrayList{at(path)}, patience);
    }

    static QString statusOf(const char *name)
    {
        const auto *row = User::peek<ActivityRow>(name);
        return row ? row->status() : QString();
    }

    static qsizetype menuRowsOf(const FilePane &pane)
    {
        return std::ranges::count_if(pane.findChild<QMenu *>(u"fileMenu"_s)->actions(), [](const QAction *action) {
            return action->isVisible() && !action->isSeparator();
        });
    }

    QString m_folder;
};

const Suite<PaneCommandsTest> paneCommandsSuite;

} // namespace Podhatch

#include "panecommandstest.moc"
