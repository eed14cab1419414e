#include "tests/gui/user.h"
#include "ui/features/files/filepane.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// What Podhatch is for, from start to end.
class MainJobTest : public QObject
{
    Q_OBJECT

private slots:
    void podsShellAndFilesThroughAProxyThatWantsAPassword()
    {
        const Sandbox sandbox;
        const Sandbox elsewhere;
        const QByteArray content = randomBytes(5'000'000);
        const QString original = elsewhere.write(u"heap dump ü.bin"_s, content);
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        const Lab::SquidLog log;
        auto user = std::make_unique<User>(sandbox, StartPlace{u"hidden"_s});
        QTRY_VERIFY_WITH_TIMEOUT(
            user->textOf("resourcePage").contains("Cannot reach api.lab.test:6443 by a direct connection"_L1),
            patience);

        user->click("problemProxyButton");
        user->click("firstProfileButton");
        user->fill("profileName", u"Office"_s);
        user->fill("profileHost", u"127.0.0.1"_s);
        user->fill("profilePort", u"3128"_s);
        user->fill("profileUser", u"odd"_s);
        user->fill("profilePassword", QString::fromUtf8(Lab::oddPassword));
        user->click("saveProfilesButton");
        QTRY_VERIFY_WITH_TIMEOUT(user->rowsOf("resourceTable").contains("gnu"_L1), patience);
        QTRY_VERIFY_WITH_TIMEOUT(user->textOf("routeLabel").startsWith("via Office (127.0.0.1:3128) as odd"_L1),
                                 patience);

        user->window.activateWindow();
        User::click(user->rowIn("resourceTable", u"gnu"_s), 2);
        QTRY_VERIFY_WITH_TIMEOUT(user->textOf("terminal").contains("bash-"_L1), patience);
        User::type(u"echo $((6 * 7)) on $(uname -n)\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user->textOf("terminal").contains("\n42 on gnu\n"_L1), patience);

        User::press(u"ctrl+shift+e"_s);
        auto *podPane = user->see<FilePane>("podPane");
        QWidget *localPane = user->see("localPane");
        QTRY_COMPARE_WITH_TIMEOUT(podPane->folder(), QByteArray("/"), patience);
        user->fill("pathField", folder + u'\n', podPane);
        QTRY_COMPARE_WITH_TIMEOUT(podPane->folder(), folder.toUtf8(), patience);
        User::dropFromDesktop(original, user->blankIn("fileList", podPane));
        const QString name = QFileInfo(original).fileName();
        QTRY_COMPARE_WITH_TIMEOUT(user->rowsOf("fileList", podPane), QStringList{name}, patience);
        QTRY_SHOWS(*user, "transferStatus", "verified by"_L1);
        QCOMPARE(Lab::inPod(u"gnu"_s, u"cat %1/* | md5sum"_s.arg(folder)), md5sumOf(content));
        QVERIFY(QFile::exists(original));

        User::drag(user->rowIn("fileList", name, podPane), user->blankIn("fileList", localPane));
        QTRY_COMPARE_WITH_TIMEOUT(user->rowsOf("fileList", localPane), QStringList{name}, patience);
        QVERIFY(contentOf(sandbox.path(name)) == content);

        // Squid logs a tunnel when it closes: the table's, the shell's, and the pane's, and one for each copy.
        user.reset();
        QTRY_VERIFY_WITH_TIMEOUT(log.lines().size() >= 5, patience);
        for (const QString &line : log.lines())
            QVERIFY2(line.contains("/200 "_L1) && line.contains(" CONNECT api.lab.test:6443 odd "_L1),
                     qPrintable(line));
        QVERIFY(!contentOf(sandbox.path(u".config/podhatch/settings.json"_s)).contains("p@ss"));
    }
};

const Suite<MainJobTest> mainJobSuite;

} // namespace Podhatch

#include "mainjobtest.moc"
