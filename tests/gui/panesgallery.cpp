#include "tests/gui/photographer.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Finding, measuring, moving, following and comparing files.
class PanesGallery : public Photographer
{
    Q_OBJECT

private slots:
    void tools()
    {
        const QString folder = Lab::freshFolderIn(u"locked"_s);
        Lab::inPod(u"locked"_s,
                   u"cd %1; mkdir -p logs/old cache private keys; chmod 0 private keys; seq 200000 >cache/index; "
                   u"printf 'port = 8080\\nworkers = 4\\ntimeout = 30s\\n' >app.conf; "
                   u"for n in 1 2 3 4 5 6; do echo \"2026-03-01T10:0$n:00Z INFO served order $n\"; done >logs/app.log; "
                   u"echo '2026-03-01T10:07:00Z ERROR timeout while charging order 7' >>logs/app.log; "
                   u"cp logs/app.log logs/old/app.log.1"_s.arg(folder));
        const QString mine = m_sandbox->write(u"app.conf"_s, "port = 8080\nworkers = 8\ntimeout = 30s\n");
        open({u"direct"_s, {}, false, u"locked"_s, CommandId::files});
        FilePane *pane = m_user->enter(folder);
        User::press(u"alt+s"_s);
        QTRY_SHOWS(*m_user, "panePrompt", "at least"_L1);
        shoot("files-sizes", "panePrompt");
        User::press(u"Escape End Menu"_s);
        m_user->chooseFromMenu("fileMenu", u"Examine"_s);
        shoot("files-menu", "submenu");
        User::press(u"Escape Escape shift+F5"_s);
        shoot("files-move", "confirmMoveButton");
        User::press(u"Escape Home alt+o"_s);
        shootDialog("owner", "ownerDialog");

        User::press(u"ctrl+a ctrl+alt+s"_s);
        answerDialog(m_sandbox->path(u"all.tar.gz"_s));
        shoot("files-archive-incomplete", "saveAnywayButton");
        m_user->click("cancelButton");

        User::click(m_user->rowIn("fileList", u"cache"_s, pane));
        User::press(u"F3"_s);
        shoot("find-start", "findPage");
        User::type(u"\ttimeout\n"_s);
        shoot("find-results", "findGaps");
        User::press(u"Down Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(pane->view().hasFocus() && pane->subject().files.paths.value(0).endsWith("conf"),
                                 patience);
        User::press(u"alt+d"_s);
        answerDialog(mine);
        shoot("files-compare", "compareDiff");

        pane->browse(folder.toUtf8() + "/logs/app.log");
        QTRY_VERIFY_WITH_TIMEOUT(pane->subject().files.paths.value(0).endsWith("log"), patience);
        desk().run("files.follow", pane->subject());
        QTRY_SHOWS(*m_user, "logView", "order 7"_L1);
        Lab::inPod(
            u"locked"_s,
            u"cd %1/logs; mv app.log app.log.1; echo '2026-03-01T10:08:00Z WARN retrying order 7' >app.log"_s.arg(
                folder));
        QTRY_SHOWS(*m_user, "logView", "retrying"_L1);
        shoot("files-follow", "logView", 700);
        Lab::inPod(u"locked"_s, u"chmod -R u+rwx %1; rm -r %1"_s.arg(folder));
        shoot("files-follow-gone", "logBanner");
    }

private:
    void answerDialog(const QString &path)
    {
        m_user->see<QLineEdit>("fileNameEdit")->setText(path);
        User::press(u"Return"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!m_user->sees("fileNameEdit"), patience);
        m_user->window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_user->window, patience));
    }
};

const Suite<PanesGallery> panesGallerySuite;

} // namespace Podhatch

#include "panesgallery.moc"
