#include "tests/gui/user.h"
#include "ui/commands/commandids.h"

#include <QAbstractButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The speed limit, clearing the list, and a sync's patterns.
class TransferToolsTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_folder = Lab::freshFolderIn(u"gnu"_s); }
    void cleanup() { Lab::inPod(u"gnu"_s, "rm -r "_L1 + m_folder); }

    // At 10K this file would take five minutes.
    void limitsACopyAndClearsItsRow()
    {
        const Sandbox sandbox;
        const QByteArray sum = remote(u"head -c 3000000 /dev/urandom | tee file | md5sum"_s);
        User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        user.goTo(u"Limit the speed of copies"_s);
        user.see("speedDialog")->activateWindow();
        user.fill("speedField", u"fast"_s);
        QTRY_SHOWS(user, "speedMeaning", "at least 1K"_L1);
        QVERIFY(!user.see("speedApplyButton")->isEnabled());
        applyLimit(user, u"10K"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.workspace->settings().value(u"copySpeedLimit").toInt(), 10'240, patience);

        User::click(user.rowIn("fileList", u"file"_s, pane));
        User::press(u"F5"_s);
        QTRY_SHOWS(user, "transferStatus", " left"_L1);
        QCOMPARE(user.see<QAbstractButton>("speedLimitButton")->text(), formatSize(10'240) + "/s"_L1);
        QVERIFY(!user.see("clearTransfersButton")->isEnabled());
        user.click("speedLimitButton");
        user.see("speedDialog")->activateWindow();
        applyLimit(user, u"0"_s);
        QTRY_SHOWS(user, "transferStatus", "Done: 1 file"_L1);
        QCOMPARE(sandbox.shell("md5sum <file"), sum);
        user.click("clearTransfersButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("transferStatus") && !user.sees("clearTransfersButton"), patience);
    }

    void excludesAndWatchesAContainer()
    {
        const Sandbox sandbox;
        sandbox.shell("mkdir site; touch site/mine.log site/extra");
        remote(u"touch new theirs.log"_s);
        const User user(sandbox, files());
        user.enter(sandbox.path(u"site"_s), "localPane");
        User::click(user.rowIn("fileList", u"new"_s, user.enter(m_folder)));
        User::press(u"F9"_s);
        user.see("syncDialog")->activateWindow();
        user.click("syncDeleteBox");
        QTRY_SHOWS(user, "syncSummary", "2 to add, 0 to update, 2 to delete"_L1);
        user.fill("syncExcludeField", u"[a\n"_s);
        QTRY_SHOWS(user, "syncNotice", "without its ]"_L1);
        QVERIFY(!user.see("syncStartButton")->isEnabled());
        user.fill("syncExcludeField", u".git, *.log\n"_s);
        QTRY_SHOWS(user, "syncSummary", "1 to add, 0 to update, 1 to delete"_L1);
        user.click("syncWatchBox");
        user.click("syncStartButton");
        QTRY_COMPARE_WITH_TIMEOUT(sandbox.shell("ls site"), QByteArray("mine.log\nnew\n"), patience);
        remote(u"touch later"_s);
        QTRY_COMPARE_WITH_TIMEOUT(sandbox.shell("ls site"), QByteArray("later\nmine.log\nnew\n"), patience);
        user.click("stopWatchingButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("syncWatch"), patience);
    }

private:
    static void applyLimit(User &user, const QString &limit)
    {
        user.fill("speedField", limit + u'\n');
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("speedDialog"), patience);
        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window, patience));
    }

    static StartPlace files() { return {{}, {}, false, u"gnu"_s, CommandId::files}; }
    QByteArray remote(const QString &script) const { return Lab::inPod(u"gnu"_s, u"cd %1; "_s.arg(m_folder) + script); }

    QString m_folder;
};

const Suite<TransferToolsTest> transferToolsSuite;

} // namespace Podhatch

#include "transfertoolstest.moc"
