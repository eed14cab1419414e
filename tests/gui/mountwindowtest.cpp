#include "core/mount/mount.h"
#include "tests/gui/user.h"

#include <QCheckBox>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Mount as a folder, in the window. mounttest has what programs do there.
class MountWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!QFile::exists(u"/dev/fuse"_s))
            QSKIP("This system has no FUSE.");
    }

    void mountsInProductionAndAsksBeforeItTakesAFileAway()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        const Sandbox sandbox;
        sandbox.write(u"full/file"_s, {});
        User user(sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        user.enter(folder);
        ContextMarks{.isProduction = true}.store(user.workspace->settings(), idOf(*user.workspace));
        User::press(u"ctrl+m"_s);
        QVERIFY(user.see<QCheckBox>("mountReadOnlyBox")->isChecked());
        user.fill("mountFolderField", u"~/full\n"_s);
        QTRY_SHOWS(user, "mountNotice", "not empty"_L1);
        user.click("mountReadOnlyBox");
        user.fill("mountFolderField", u"~/m\n"_s);
        user.fill("contextNameField", u"direct\n"_s);
        QTRY_SHOWS(user, "transferStatus", "Mounted at ~/m"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("mountDialog"), patience);

        const auto holder =
            sandbox.start(u"sh"_s, {u"-c"_s, u"echo saved >m/a; exec <&- 3<m/a; echo; exec sleep 600"_s});
        QTRY_VERIFY_WITH_TIMEOUT(holder->canReadLine(), patience);
        QCOMPARE(Lab::inPod(u"gnu"_s, u"cat %1/a"_s.arg(folder)), QByteArray("saved\n"));
        QVERIFY(!QFile(sandbox.path(u"m/a"_s)).open(QIODevice::ReadOnly)); // The window must never wait for itself.
        QVERIFY(!user.window.close());
        user.click("dismissButton", user.see("closeQuestion"));
        user.click("unmountButton");
        user.click("unmountAnywayButton");
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("mountRow"), patience);
        QVERIFY(!QFile::exists(sandbox.path(u"m"_s)));
        holder->kill();
        finish(*holder);
        Lab::inPod(u"gnu"_s, "rm -r "_L1 + folder);
    }
};

const Suite<MountWindowTest> mountWindowSuite;

} // namespace Podhatch

#include "mountwindowtest.moc"
