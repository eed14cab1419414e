#include "tests/gui/user.h"

#include <QHeaderView>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Getting about in the file panes, and changing things there.
class PanesTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_folder = Lab::freshFolderIn(u"gnu"_s); }

    void listsSortsAndFilters()
    {
        remote(u"mkdir z; echo 1234 >file10; echo 1 >File9; echo 12 >'<b>x.log'; touch .hidden; ln -s z link"_s);
        const Sandbox sandbox;
        const User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        QCOMPARE(user.rowsOf("fileList", pane),
                 (QStringList{u"link → z"_s, u"z"_s, u"<b>x.log"_s, u"File9"_s, u"file10"_s}));
        QCOMPARE(pane->model().index(4, FileListModel::Mode).data(), u"-rw-r--r--"_s);
        QCOMPARE(pane->model().index(4, FileListModel::Owner).data(), u"root"_s);
        QTRY_VERIFY_WITH_TIMEOUT(user.see<QLabel>("freeSpace", pane)->text().contains("iB free"_L1), patience);

        User::press(u"ctrl+h"_s);
        user.rowIn("fileList", u".hidden"_s, pane);
        User::click(user.rowIn("fileList", u"File9"_s, pane));
        const QHeaderView *header = pane->view().header();
        User::click(header->mapToGlobal(QPoint(header->sectionPosition(FileListModel::Size) + 20, 8)));
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("fileList", pane).mid(3),
                                  (QStringList{u"File9"_s, u"<b>x.log"_s, u"file10"_s}), patience);
        QCOMPARE(pane->view().selectedFiles().paths, QByteArrayList{m_folder.toUtf8() + "/File9"});
        User::press(u"ctrl+f"_s);
        User::type(u"*.LOG"_s);
        QTRY_COMPARE_WITH_TIMEOUT(user.rowsOf("fileList", pane), QStringList{u"<b>x.log"_s}, patience);
    }

    void remembersTheWayAndBookmarks()
    {
        const Sandbox sandbox;
        const StartPlace start{{}, {}, false, u"locked"_s, CommandId::files};
        auto user = std::make_unique<User>(sandbox, start);
        FilePane *pane = user->enter(u"/etc"_s);
        User::press(u"ctrl+d"_s);
        user->click("placesButton", pane);
        user->chooseFromMenu("placesMenu", u"/settings"_s); // A volume.
        user->rowIn("fileList", u"colour → ..data/colour"_s, pane);
        for (const auto &[keys, folder] : {std::pair("alt+Left", "/etc"), std::pair("alt+Right", "/settings"),
                                           std::pair("BackSpace", "/"), std::pair("Return", "/settings")}) {
            User::press(QLatin1String(keys));
            QTRY_COMPARE_WITH_TIMEOUT(pane->folder(), QByteArray(folder), patience);
        }
        user->fill("pathField", u"/absent\n"_s, pane);
        QTRY_SHOWS(*user, "paneProblem", "There is no folder locked/main:/absent"_L1);

        user.reset();
        user = std::make_unique<User>(sandbox, start);
        pane = user->enter(u"/"_s);
        user->click("placesButton", pane);
        user->chooseFromMenu("placesMenu", u"/etc"_s);
        QTRY_COMPARE_WITH_TIMEOUT(pane->folder(), QByteArray("/etc"), patience);
    }

    void changesFilesFromTheKeyboard()
    {
        remote(u"echo 1 >taken"_s);
        const Sandbox sandbox;
        const User user(sandbox, files());
        FilePane *pane = user.enter(m_folder);
        User::press(u"F7"_s);
        QTRY_VERIFY_WITH_TIMEOUT(pane->view().isRenaming(), patience);
        User::type(u"$(reports)\n"_s);
        user.rowIn("fileList", u"$(reports)"_s, pane);
        User::press(u"F2"_s);
        User::type(u"taken\n"_s);
        QTRY_SHOWS(user, "panePrompt", "File exists"_L1);

        remote(u"chmod g+s '$(reports)'"_s);
        User::press(u"alt+Return"_s);
        user.fill("octalField", u"750\n"_s);
        QTRY_COMPARE_WITH_TIMEOUT(remote(u"stat -c '%a %n' *"_s), QByteArray("750 $(reports)\n644 taken\n"), patience);

        user.window.window()->activateWindow();
        User::click(user.rowIn("fileList", u"taken"_s, pane));
        User::press(u"ctrl+c ctrl+v"_s);
        User::click(user.rowIn("fileList", u"taken (2)"_s, pane));
        User::press(u"ctrl+a Delete"_s);
        QTRY_SHOWS(user, "panePrompt", u"Delete $(reports) and 2 more from gnu/main · default · direct?"_s);
        User::press(u"Escape"_s);
        QCOMPARE(remote(u"ls | wc -l"_s), QByteArray("3\n"));
        User::press(u"Delete"_s);
        user.click("confirmDeleteButton");
        QTRY_VERIFY_WITH_TIMEOUT(user.rowsOf("fileList", pane).isEmpty(), patience);
        QCOMPARE(remote(u"ls -A"_s), QByteArray());
    }

    void opensAShellHere()
    {
        remote(u"mkdir \"it's \\$HOME\""_s);
        const Sandbox sandbox;
        const User user(sandbox, files());
        User::click(user.rowIn("fileList", u"it's $HOME"_s, user.enter(m_folder)));
        User::press(u"Menu"_s);
        user.chooseFromMenu("fileMenu", u"Open shell here"_s);
        QTRY_SHOWS(user, "terminal", "bash-"_L1);
        User::type(u"pwd\n"_s);
        QTRY_SHOWS(user, "terminal", m_folder + "/it's $HOME\n"_L1);
    }

    void dragsBetweenPodsOfTwoContexts()
    {
        remote(u"echo carried >file"_s);
        const QString other = Lab::freshFolderIn(u"busybox"_s);
        const Sandbox sandbox;
        User user(sandbox, files());
        FilePane *right = user.enter(m_folder);
        user.click("systemButton", user.see("localPane"));
        user.chooseFromMenu("systemMenu", u"Another container"_s);
        user.see("containerPicker")->activateWindow();
        user.choose("pickerContext", u"proxied"_s);
        User::click(user.rowIn("pickerTable", u"busybox"_s), 2);
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("containerPicker"), patience);
        FilePane *left = user.enter(other, "localPane");
        User::drag(user.rowIn("fileList", u"file"_s, right), user.blankIn("fileList", left));
        user.rowIn("fileList", u"file"_s, left);
        QCOMPARE(Lab::inPod(u"busybox"_s, u"cat %1/file"_s.arg(other)), QByteArray("carried\n"));
        QCOMPARE(left->parentWidget()->windowTitle(), u"busybox/main · proxied ↔ gnu/main · direct"_s);
    }

    void offersADebugContainerAndAsksFirst()
    {
        const Lab::OwnPod pod(u"distroless"_s);
        const Sandbox sandbox;
        const User user(sandbox, {{}, {}, false, pod.name, CommandId::files});
        QTRY_SHOWS(user, "paneProblem", "has no shell"_L1);
        QCOMPARE(Lab::kubectl({u"get"_s, u"pod"_s, pod.name, u"-ojsonpath={.spec.ephemeralContainers}"_s}).out,
                 QByteArray());
        user.fill("debugImageField", u"lab.test/gnu:latest"_s);
        user.click("addDebugButton");
        FilePane *pane = user.enter(u"/var"_s);
        User::click(user.rowIn("fileList", u"app → /srv/app"_s, pane), 2);
        User::click(user.rowIn("fileList", u"note"_s, pane));
        User::press(u"F5"_s);
        QTRY_COMPARE_WITH_TIMEOUT(contentOf(sandbox.path(u"note"_s)), QByteArray("inside\n"), patience);
    }

private:
    static StartPlace files() { return {{}, {}, false, u"gnu"_s, CommandId::files}; }
    QByteArray remote(const QString &script) const { return Lab::inPod(u"gnu"_s, u"cd %1; "_s.arg(m_folder) + script); }

    QString m_folder;
};

const Suite<PanesTest> panesSuite;

} // namespace Podhatch

#include "panestest.moc"
