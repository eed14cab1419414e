#include "core/mount/mount.h"
#include "tests/gui/input.h"
#include "tests/gui/user.h"

#include <QScopeGuard>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Drags from a container to the real GNOME Files, which takes only URLs. copyingtest has the drag to Thunar.
class DragOutTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!QFile::exists(u"/dev/fuse"_s))
            QSKIP("This system has no FUSE.");
        m_folder = Lab::freshFolderIn(u"gnu"_s);
        m_description =
            Lab::inPod(u"gnu"_s, u"cd %1; mkdir dir; echo inside >dir/a; ln -s a dir/b; head -c %2 "
                                 u"/dev/urandom >'dump é'; chmod 750 d?mp*; "
                                 u"%3"_s.arg(m_folder, qEnvironmentVariable("PODHATCH_TEST_DRAGGED_SIZE", u"5000000"_s),
                                             QLatin1String(describing)));
    }
    void cleanupTestCase()
    {
        if (!m_folder.isEmpty())
            Lab::inPod(u"gnu"_s, "rm -r "_L1 + m_folder);
    }
    void init() { m_sandbox.emplace(); }

    void toNautilusOnX11()
    {
        const auto nautilus = startNautilus(u"x11"_s);
        const auto stop = qScopeGuard([&nautilus] { end(*nautilus); });
        User user(*m_sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        user.window.resize(900, 700);
        Input::placeOtherWindow(u"^drop"_s, {910, 0, 520, 500});
        FilePane *pane = user.enter(m_folder);
        User::press(u"ctrl+a"_s);
        Input::dragAndHold(user.rowIn("fileList", u"dir"_s, pane), {1300, 400}, [&user] {
            const Mount *mount = user.window.findChild<Mount *>();
            return mount && mount->state() == Mount::State::Mounted;
        });
        QTRY_SHOWS(user, "transferStatus", "2 files fetched"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(dropped(), m_description, patience);

        const QString folder = user.window.findChild<Mount *>()->options().folder;
        user.click("transferDismiss", user.see("handover"));
        QTRY_VERIFY_WITH_TIMEOUT(!user.sees("handover"), patience);
        QVERIFY(!QFile::exists(folder));

        User::drag(user.rowIn("fileList", u"bus.conf"_s, user.see("localPane")), {1300, 400});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(m_sandbox->path(u"drop/bus.conf"_s)), patience);
    }

    void toNautilusOnWayland()
    {
        // Podhatch fills the left screen, and GNOME Files the right one.
        const QTemporaryDir runtime;
        QVERIFY(QFile::setPermissions(runtime.path(), QFile::Permissions(0x7777)));
        QFile config(runtime.filePath(u"config"_s));
        QVERIFY(config.open(QIODevice::WriteOnly));
        config.write("xwayland disable\nswaybg_command -\ndefault_border none\nmouse_warping none\n"
                     "output HEADLESS-1 resolution 1280x720 position 0 0\n"
                     "output HEADLESS-2 resolution 720x720 position 1280 0\n"
                     "workspace 1 output HEADLESS-1\nworkspace 2 output HEADLESS-2\n"
                     "assign [app_id=\"Nautilus\"] 2\nassign [app_id=\"podhatch\"] 1\n");
        config.close();
        m_sandbox->set(u"XDG_RUNTIME_DIR"_s, runtime.path());
        m_sandbox->set(u"SWAYSOCK"_s, runtime.filePath(u"control"_s));
        m_sandbox->environment.remove(u"DISPLAY"_s);
        // Sway does not run as root.
        const QString asUser = getuid() == 0 ? u"setpriv --reuid 65534 --regid 65534 --clear-groups"_s : QString();
        const auto sway =
            startUntilInputEnds(u"WLR_BACKENDS=headless WLR_HEADLESS_OUTPUTS=2 WLR_RENDERER=pixman %1 sway -c %2"_s.arg(
                asUser, config.fileName()));
        const auto stopSway = qScopeGuard([&sway] { end(*sway); });
        const auto tree = [this] { return m_sandbox->run(u"swaymsg"_s, {u"-t"_s, u"get_tree"_s}).out; };
        QTRY_VERIFY2_WITH_TIMEOUT(tree().contains("HEADLESS-2"), sway->readAllStandardError().constData(), patience);
        m_sandbox->set(u"WAYLAND_DISPLAY"_s, runtime.filePath(u"wayland-1"_s));

        const auto mouse = m_sandbox->start(u"python3"_s, {u"" PODHATCH_SOURCE "/tests/gui/waylandpointer.py"_s,
                                                           runtime.filePath(u"wayland-1"_s), u"2000"_s, u"720"_s});
        const auto stopMouse = qScopeGuard([&mouse] { end(*mouse); });
        const auto hand = [&mouse](const QString &move) {
            mouse->write(move.toUtf8());
            Input::await(u"The mouse"_s, [&mouse] { return mouse->canReadLine(); });
            mouse->readLine();
        };
        hand({});
        const auto nautilus = startNautilus(u"wayland"_s);
        const auto stopNautilus = qScopeGuard([&nautilus] { end(*nautilus); });
        m_sandbox->set(u"WAYLAND_DEBUG"_s, u"client"_s);
        const auto window = m_sandbox->start(QCoreApplication::applicationFilePath(), {u"--wayland"_s, m_folder});
        const auto stopWindow = qScopeGuard([&window] { end(*window); });

        QString seen;
        QString heard; // What passes between the window and the compositor.
        const auto latest = [&](const QString &text, const QString &pattern) {
            seen += QString::fromUtf8(window->readAllStandardOutput());
            heard += QString::fromUtf8(window->readAllStandardError());
            QString found;
            for (const QRegularExpressionMatch &match : QRegularExpression(pattern).globalMatch(text))
                found = match.captured(1);
            return found;
        };
        QTRY_VERIFY_WITH_TIMEOUT(tree().contains("Nautilus"), 2 * patience);
        QTRY_VERIFY2_WITH_TIMEOUT(!latest(seen, uR"(row (\d+ \d+))"_s).isEmpty(), qPrintable(heard.right(2000)),
                                  patience);
        const QStringList row = latest(seen, uR"(row (\d+ \d+))"_s).split(u' ');
        int stirs = 0;
        const auto stirAt = [&](int x, int y) {
            hand(u"move %1 %2\n"_s.arg(x + ++stirs % 2).arg(y));
            return true;
        };
        const int x = row[0].toInt();
        const int y = row[1].toInt();
        QTRY_VERIFY_WITH_TIMEOUT(stirAt(x, y) && !latest(heard, uR"(wl_pointer.\d+\.(enter))"_s).isEmpty(), patience);
        hand(u"press\n"_s);
        QTRY_VERIFY_WITH_TIMEOUT(stirAt(x + 40, y) && !latest(heard, uR"(\.(start_drag))"_s).isEmpty(), patience);
        // The program under the pointer has read the URLs, and chosen a copy.
        QTRY_VERIFY2_WITH_TIMEOUT(
            stirAt(1800, 500) && latest(heard, uR"(source.\d+\.send\((.*)\))"_s).contains("uri-list"_L1)
                && latest(heard, uR"(source.\d+\.action\((\d+))"_s) == "1"_L1 && seen.contains("mounted"_L1),
            qPrintable(heard.right(2000)), patience);
        hand(u"release\n"_s);
        QTRY_VERIFY2_WITH_TIMEOUT(latest(seen, u"status (.*)"_s).contains("2 files fetched"_L1), qPrintable(seen),
                                  patience);
        QTRY_COMPARE_WITH_TIMEOUT(dropped(), m_description, patience);
    }

    void saysWhyWithoutFuse()
    {
        const User user(*m_sandbox, {{}, {}, false, u"gnu"_s, CommandId::files});
        FilePane *pane = user.enter(m_folder);
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&path] { qputenv("PATH", path); });
        m_sandbox->shell("mkdir bin; ln -s \"$(command -v xdotool)\" bin");
        qputenv("PATH", m_sandbox->path(u"bin"_s).toUtf8());
        User::drag(user.rowIn("fileList", u"dir"_s, pane), {1380, 500});
        QTRY_SHOWS(user, "panePrompt", "needs the program fusermount3"_L1);
    }

private:
    static constexpr const char *describing = "md5sum dump*; stat -c %a dump*; cat dir/a; readlink dir/b";

    QByteArray dropped() const { return m_sandbox->shell("cd drop && { " + QByteArray(describing) + "; }"); }

    std::unique_ptr<QProcess> startUntilInputEnds(const QString &command, QStringList wrapper = {}) const
    {
        wrapper += {u"sh"_s, u"-c"_s, command + " & read -r _; kill $!; wait"_L1};
        return m_sandbox->start(wrapper.first(), wrapper.mid(1));
    }

    static void end(QProcess &process)
    {
        process.closeWriteChannel();
        finish(process);
    }

    // On a bus that starts no services, so that none of the desktop's joins in.
    std::unique_ptr<QProcess> startNautilus(const QString &backend) const
    {
        m_sandbox->write(u"drop/earlier"_s, {});
        const QString bus = m_sandbox->write(
            u"bus.conf"_s,
            "<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context='default'>"
            "<allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/></policy></busconfig>");
        return startUntilInputEnds(u"GDK_BACKEND=%1 GDK_DEBUG=gl-disable GSK_RENDERER=cairo GTK_A11Y=none "
                                   u"GSETTINGS_BACKEND=memory GIO_USE_VFS=local nautilus drop"_s.arg(backend),
                                   {u"dbus-run-session"_s, "--config-file="_L1 + bus, u"--"_s});
    }

    std::optional<Sandbox> m_sandbox;
    QString m_folder;
    QByteArray m_description;
};

const Suite<DragOutTest> dragOutSuite;

} // namespace Podhatch

#include "dragouttest.moc"
