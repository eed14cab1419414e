#include "core/mount/mount.h"
#include "core/config/contextmarks.h"
#include "tests/support/lab.h"

#include <QStandardPaths>

#include <csignal>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

// podhatch-cli mount, with real programs at work in the folder "m", and kubectl as the referee.
class MountTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!QFile::exists(u"/dev/fuse"_s))
            QSKIP("This system has no FUSE.");
    }

    void init()
    {
        m_sandbox.emplace();
        m_said.clear();
    }

    void cleanup()
    {
        if (m_process)
            interrupt();
        m_link.reset();
        if (!m_folder.isEmpty())
            Lab::inPod(m_pod, "rm -rf "_L1 + std::exchange(m_folder, {}));
    }

    void servesEverydayPrograms_data()
    {
        QTest::addColumn<QString>("pod");
        QTest::addColumn<QString>("flags");
        QTest::newRow("BusyBox, for a role that sees one namespace")
            << u"busybox"_s << u"--agent off --context operator"_s;
        QTest::newRow("the agent") << u"gnu"_s << u"--agent on"_s;
    }
    void servesEverydayPrograms()
    {
        QFETCH(QString, pod);
        QFETCH(QString, flags);
        prepare(pod, "mkdir -p d/e; for n in 1 2 3 4 5 6; do echo line $n >d/$n; done; echo old >f; chmod 640 f;"
                     "seq 200000 >big; echo 1 >log; ls -i log >/tmp/${PWD##*/}.inode");
        QVERIFY(mount(flags));
        QCOMPARE(local("grep -r 'line [25]' d; md5sum <big; tail -n 1 big; stat -c '%a %s' f"),
                 "d/2:line 2\nd/5:line 5\n" + remote("md5sum <big") + "200000\n640 4\n");
        QCOMPARE(
            local("sed -i s/old/new/ f; echo 2 >>log; echo abcdef >t; truncate -s 3 t;"
                  "printf X | dd of=t bs=1 seek=1 conv=notrunc status=none; chmod 751 t; touch -d @1000000000 t;"
                  "ln -s ../t d/link; mkdir -m 700 n; mv d/1 n; rmdir n; mv -T n d/e; rm d/2; cat d/link; echo;"
                  "exec 3<d/3; rm d/3; cat <&3; set -C; echo again >t; flock t flock -n t true || echo locked"),
            QByteArray("rmdir: failed to remove 'n': Directory not empty\naXc\nline 3\nsh: 1: cannot create t: File "
                       "exists\nlocked\n"));
        QCOMPARE(
            remote("cat f log t; echo; stat -c '%n %a' f d/e; stat -c '%a %Y' t; readlink d/link; echo * .p* d/* d/e/*;"
                   "[ \"$(ls -i log)\" = \"$(cat /tmp/${PWD##*/}.inode)\" ] && rm /tmp/${PWD##*/}.inode && echo same"),
            QByteArray("new\n1\n2\naXc\nf 640\nd/e 700\n751 1000000000\n../t\n"
                       "big d f log t .p* d/4 d/5 d/6 d/e d/link d/e/1\nsame\n"));

        remote("echo fresh and longer >f; rm t");
        QTRY_COMPARE_WITH_TIMEOUT(local("cat f; ls"), QByteArray("fresh and longer\nbig\nd\nf\nlog\n"), 2 * patience);
        QCOMPARE(interrupt(), 0);
        QVERIFY(!isMounted() && !QFile::exists(m_sandbox->path(u"m"_s)));
        QCOMPARE(m_said.count("podhatch-cli:"_L1), 0);
    }

    void servesGit_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::newRow("the shell") << u"--agent off"_s;
        QTest::newRow("the agent") << u"--agent on"_s;
    }
    void servesGit()
    {
        QFETCH(QString, flags);
        prepare(u"gnu"_s, "echo one >a; ln -s a b");
        QVERIFY(mount(flags));
        QCOMPARE(
            local(
                "git init -q --template= -b main && git add . && git -c user.name=A -c user.email=a@b.test commit -qm "
                "First && echo two >>a && git status --short && git checkout -q a && git fsck --no-progress"),
            QByteArray(" M a\n"));
        QCOMPARE(remote("cat a .git/refs/heads/main; find . -name '*.lock' -o -name '.podhatch*' -o -name 'tmp_*'"),
                 "one\n" + local("git rev-parse HEAD"));
    }

    void keepsOwnersAndLinksThatItDoesNotShow_data() { servesGit_data(); }
    void keepsOwnersAndLinksThatItDoesNotShow()
    {
        QFETCH(QString, flags);
        prepare(u"gnu"_s, "echo old | tee a b >c; chown 70:71 a b c; mkdir d; ln -s /etc/passwd d/out");
        QVERIFY(mount(flags));
        QCOMPARE(local("sed -i s/old/new/ a; mv b b~; echo new >b; rm b~ c; echo new >c; echo new >fresh; cp -a d e"),
                 QByteArray());
        QCOMPARE(remote("cat a b c; stat -c %u:%g a b c fresh; readlink e/out"),
                 "new\nnew\nnew\n70:71\n70:71\n70:71\n0:0\n/etc/passwd\n"_ba);
    }

    void leavesAMoveBetweenVolumesToTheProgram_data() { servesGit_data(); }
    void leavesAMoveBetweenVolumesToTheProgram()
    {
        QFETCH(QString, flags);
        prepare(u"gnu"_s, "echo kept >a");
        QVERIFY(mount(flags, u"/"_s));
        const QByteArray there = "/dev/shm/" + m_folder.section(u'/', -1).toUtf8();
        QCOMPARE(local("cd ." + m_folder.toUtf8() + "; { mv -v a b; mv -v b ../.." + there + "; } | cut -d ' ' -f 1"),
                 "renamed\ncopied\nremoved\n"_ba);
        QCOMPARE(remote("ls -A; cat " + there + "; rm " + there), "kept\n"_ba);
    }

    void addsToALogThatIsBeingWritten_data() { servesGit_data(); }
    void addsToALogThatIsBeingWritten()
    {
        QFETCH(QString, flags);
        prepare(
            u"gnu"_s,
            "echo first >log; touch busy; (while [ -e busy ]; do echo own >>log; sleep 0.002; done) >/dev/null 2>&1 &");
        QVERIFY(mount(flags));
        QCOMPARE(local("for n in 1 2 3 4 5; do echo mark$n | tee -a log >/dev/null; done"), QByteArray());
        QCOMPARE(remote("rm busy; grep -vx own log"), "first\nmark1\nmark2\nmark3\nmark4\nmark5\n"_ba);
    }

    void anOpenFileIsNeitherStaleNorMixed()
    {
        prepare(u"gnu"_s, "echo 0123456789 >small; head -c 3000000 /dev/urandom >large");
        QVERIFY(mount());
        m_sandbox->write(u"read.py"_s,
                         "import errno, os, time\n"
                         "small, large = os.open('m/small', os.O_RDONLY), os.open('m/large', os.O_RDONLY)\n"
                         "print(os.pread(small, 1, 5), len(os.read(large, 10)), flush=True); input()\n"
                         "while os.pread(small, 1, 5) != b'X': time.sleep(0.1)\n"
                         "try:\n"
                         "    while os.read(large, 1 << 20): pass\n"
                         "except OSError as error: print(errno.errorcode[error.errno])\n");
        const auto reader = m_sandbox->start(u"python3"_s, {u"read.py"_s});
        QTRY_VERIFY_WITH_TIMEOUT(reader->canReadLine(), patience);
        QCOMPARE(reader->readLine(), "b'5' 10\n"_ba);
        remote("echo 01234X6789 >small; head -c 3000001 /dev/urandom >large");
        reader->write("\n");
        QCOMPARE(finish(*reader).out, "ESTALE\n"_ba);
    }

    void reportsAFailedWrite()
    {
        prepare(u"locked"_s, "echo old >f; echo kept >sealed; chmod 444 sealed");
        QVERIFY(mount());
        m_sandbox->write(u"write.py"_s, "import errno, os\n"
                                        "f = os.open('f', os.O_WRONLY | os.O_TRUNC)\n"
                                        "for _ in range(9): os.write(f, os.urandom(1 << 20))\n"
                                        "for end in os.fsync, os.close:\n"
                                        "    try: end(f)\n"
                                        "    except OSError as error: print(errno.errorcode[error.errno])\n");
        QCOMPARE(local("python3 ../write.py; echo new >sealed"),
                 QByteArray("ENOSPC\nENOSPC\nsh: 1: cannot create sealed: Permission denied\n"));
        QCOMPARE(remote("ls -A; cat f sealed"), QByteArray("f\nsealed\nold\nkept\n"));
        QTRY_VERIFY_WITH_TIMEOUT(said().contains("/f was not saved."_L1), patience);
    }

    void carriesFilesOverALinkThatKeepsBreaking()
    {
        prepare(u"gnu"_s, "head -c 3000000 /dev/urandom >down; echo old >up");
        m_sandbox->write(u"up"_s, randomBytes(4'000'000));
        useLink({u"--cut-after=2000000"_s, u"--mbit=200"_s});
        QVERIFY(mount(u"--context hidden --agent off --link-wait 5m"_s));
        QCOMPARE(local("cp ../up up && md5sum <down"), remote("md5sum <down"));
        QCOMPARE(remote("md5sum <up; ls -A"), m_sandbox->shell("md5sum <up") + "down\nup\n");
        QTRY_VERIFY_WITH_TIMEOUT(said().contains("The link is back."_L1), patience);
    }

    void waitsOutADropAndQuitsDuringOne()
    {
        prepare(u"gnu"_s, "echo one >a; echo two >b");
        useLink({});
        QVERIFY(mount(u"--context hidden --link-wait 1h"_s));
        const int port = m_link->port();
        m_link.reset();
        auto reader = m_sandbox->start(u"cat"_s, {u"m/a"_s});
        QTRY_VERIFY_WITH_TIMEOUT(said().contains("Programs wait for up to 3600 s."_L1), patience);
        m_link.emplace(QStringList(), port);
        QCOMPARE(finish(*reader).out, QByteArray("one\n"));

        m_link.reset();
        reader = m_sandbox->start(u"cat"_s, {u"m/b"_s});
        QTRY_COMPARE_WITH_TIMEOUT(said().count("Programs wait"_L1), 2, patience);
        QCOMPARE(interrupt(), 0);
        QCOMPARE(finish(*reader).status, 1);
        QVERIFY(!isMounted());
    }

    void givesAnErrorOnceTheWaitIsOver()
    {
        prepare(u"gnu"_s, "echo old >a");
        useLink({});
        QVERIFY(mount(u"--context hidden --link-wait 1s"_s));
        const auto writer = m_sandbox->start(
            u"python3"_s, {u"-c"_s, u"f = open('m/a', 'w'); print(flush=True); input(); f.write('new'); f.close()"_s});
        QTRY_VERIFY_WITH_TIMEOUT(writer->canReadLine(), patience);
        const int port = m_link->port();
        m_link.reset();
        writer->write("\n");
        QVERIFY_CONTAINS(finish(*writer).err, "Input/output error"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(said().contains("Programs get errors until the link is back."_L1), patience);
        m_link.emplace(QStringList(), port);
        QTRY_COMPARE_WITH_TIMEOUT(local("cat a"), QByteArray("old\n"), patience);
    }

    void keepsProgramsInsideAndOtherUsersOut()
    {
        m_sandbox->write(u"secret"_s, "local\n");
        prepare(u"gnu"_s, "mkdir d; echo inside >f; ln -s $PWD/f d/absolute; ln -s ../f d/relative; ln -s . self;"
                          "ln -s ../secret up; ln -s self/../secret sly; ln -s /etc/passwd etc; mkfifo pipe;"
                          "truncate -s 1T vast; chmod 6755 vast; echo odd >\"$(printf -- '-a\\nb\\377 $(c)')\"; ln -s "
                              + m_sandbox->path(u"secret"_s).toUtf8() + " home");
        QVERIFY(mount());
        QCOMPARE(local("cat d/absolute d/relative; readlink d/absolute d/relative etc; cat ./-a*"),
                 QByteArray("inside\ninside\n../f\n../f\n(outside the mount)/etc/passwd\nodd\n"));
        QCOMPARE(
            local(
                "for name in up sly etc home pipe; do cat $name; echo changed >$name; done 2>/dev/null; cat ../secret"),
            QByteArray("local\n"));
        QCOMPARE(local("stat -c '%s %a' vast; tail -c 3 vast | od -An -tx1"),
                 QByteArray("1099511627776 755\n 00 00 00\n"));
        if (getuid() == 0) {
            QCOMPARE(local("chmod 755 . .. ../secret; cd ..; setpriv --reuid 65534 --regid 65534 --clear-groups cat "
                           "secret m/f"),
                     QByteArray("local\ncat: m/f: Permission denied\n"));
        }
    }

    void followsTheMarksOfTheContext()
    {
        prepare(u"gnu"_s, "echo old >f");
        const std::unique_ptr<Workspace> workspace = m_sandbox->workspace();
        const auto mark = [this, &workspace](const ContextMarks &marks) {
            const QString file = m_sandbox->path(u".config/podhatch/settings.json"_s);
            const QByteArray before = contentOf(file);
            marks.store(workspace->settings(), idOf(*workspace));
            return QTest::qWaitFor([&] { return contentOf(file) != before; }, patience);
        };
        QVERIFY(mark({.isProduction = true}));
        QVERIFY_CONTAINS(m_sandbox->cli(arguments({})).err, "Add --yes"_L1);
        QVERIFY(mount(u"--yes"_s));
        QCOMPARE(local("echo new >f"), QByteArray());
        QVERIFY(mark({.isReadOnly = true}));
        QTRY_VERIFY_WITH_TIMEOUT(local("true >>f").contains("Read-only file system"), patience);
        QCOMPARE(interrupt(), 0);

        QVERIFY(mount());
        QVERIFY_CONTAINS(m_said, "read-only at"_L1);
        QCOMPARE(local("rm f; cat f"), QByteArray("rm: cannot remove 'f': Read-only file system\nnew\n"));
    }

    void theNextStartClearsADeadMount()
    {
        prepare(u"gnu"_s, "true");
        QVERIFY(mount());
        QCOMPARE(m_sandbox->cli({u"contexts"_s}).status, 0);
        QVERIFY(isMounted());
        QVERIFY_CONTAINS(m_sandbox->cli(arguments({})).err, "something is mounted there already"_L1);
        m_process->kill();
        finish(*std::exchange(m_process, {}));
        // A program of another suite may be at the same work.
        QTRY_VERIFY_WITH_TIMEOUT(m_sandbox->cli({u"contexts"_s}).status == 0 && !isMounted()
                                     && !QFile::exists(m_sandbox->path(u"m"_s)),
                                 patience);
    }

    void theNextMountRemovesTheUploadOfAKilledOne_data() { servesGit_data(); }
    void theNextMountRemovesTheUploadOfAKilledOne()
    {
        QFETCH(QString, flags);
        prepare(u"gnu"_s, "echo old >f");
        m_sandbox->write(u"large"_s, randomBytes(8'000'000));
        useLink({u"--mbit=4"_s});
        QVERIFY(mount(flags + " --context hidden"_L1));
        const auto copy = m_sandbox->start(u"cp"_s, {u"large"_s, u"m/f"_s});
        QTRY_VERIFY_WITH_TIMEOUT(remote("find . -name f -size +10k").startsWith("./.podhatch-"), 2 * patience);
        m_process->kill();
        finish(*std::exchange(m_process, {}));
        QCOMPARE(finish(*copy).status, 1);
        QTRY_VERIFY_WITH_TIMEOUT(m_sandbox->cli({u"contexts"_s}).status == 0 && !isMounted()
                                     && !QFile::exists(m_sandbox->path(u"m"_s)),
                                 patience);

        useLink({});
        QVERIFY(mount(flags + " --context hidden --read-only"_L1));
        QCOMPARE(local("cat f"), "old\n"_ba);
        QCOMPARE(interrupt(), 0);
        QVERIFY(remote("ls -A").contains(".podhatch-"));

        QVERIFY(mount(flags + " --context hidden"_L1));
        QCOMPARE(local("cat f; echo new >f"), "old\n"_ba);
        QCOMPARE(remote("ls -A; cat f"), "f\nnew\n"_ba);
        QCOMPARE(interrupt(), 0);
        QCOMPARE(m_sandbox->shell("ls -A .config/podhatch/partial"), QByteArray());
    }

    void saysWhyItCannotMount()
    {
        const auto complaint = [this](const QString &place) { return m_sandbox->cli({u"mount"_s, place, u"m"_s}).err; };
        QVERIFY_CONTAINS(complaint(u"gnu:/etc/passwd"_s), "is not a folder"_L1);
        m_sandbox->write(u"m/.mine"_s, {});
        QVERIFY_CONTAINS(complaint(u"gnu:/etc"_s), "the folder is not empty"_L1);
        m_sandbox->set(u"PATH"_s, m_sandbox->path());
        QVERIFY_CONTAINS(complaint(u"gnu:/etc"_s), "needs the program fusermount3"_L1);
        for (const QString &name : {u"libfuse3.so.3"_s, u"libfuse3.so.4"_s})
            m_sandbox->write(name, {});
        m_sandbox->set(u"LD_LIBRARY_PATH"_s, m_sandbox->path());
        QVERIFY_CONTAINS(complaint(u"gnu:/etc"_s), "needs the library libfuse3"_L1);
        QCOMPARE(m_sandbox->cli({u"ls"_s, u"gnu:/etc"_s}).status, 0);
    }

    // cp, like a file manager, creates its copy once it has opened the original.
    void handsOverAFileWholeOrNotAtAll()
    {
        prepare(u"gnu"_s, "head -c 3000000 /dev/urandom | tee second >first; ln -s first link; touch other");
        m_link.emplace(QStringList{u"--cut-after=2000000"_s, u"--mbit=200"_s});
        const std::unique_ptr<Workspace> workspace = m_sandbox->workspace();
        Lab::assignProxy(*workspace, u"hidden"_s, m_link->proxyUrl());
        Mount mounted({.system = Lab::filesOf(clusterOf(*workspace, u"hidden"_s), m_pod),
                       .path = m_folder.toUtf8(),
                       .folder = m_sandbox->path(u"m"_s),
                       .wait = std::chrono::hours(1),
                       .handedOver = {"link", "second"}});
        QTRY_VERIFY_WITH_TIMEOUT(mounted.state() == Mount::State::Mounted, patience);
        QCOMPARE(local("ls; rm link; cp -P link ..; md5sum <../link"),
                 "link\nsecond\nrm: cannot remove 'link': Read-only file system\n" + remote("md5sum <first"));

        const int port = m_link->port();
        m_link.emplace(QStringList{u"--stall-after=1000000"_s, u"--stall=600"_s}, port);
        bool isHalfway = false;
        connect(&mounted, &Mount::fetching, &mounted,
                [&isHalfway](const QByteArray &path) { isHalfway |= path.endsWith("second"); });
        const auto copy = m_sandbox->start(u"cp"_s, {u"m/second"_s, u"."_s});
        QTRY_VERIFY_WITH_TIMEOUT(isHalfway, patience);
        mounted.unmount();
        QCOMPARE(finish(*copy).status, 1);
        QVERIFY(!QFile::exists(m_sandbox->path(u"second"_s)));
        QTRY_VERIFY_WITH_TIMEOUT(mounted.state() == Mount::State::Ended, patience);
    }

private:
    void prepare(const QString &pod, const QByteArray &script)
    {
        m_pod = pod;
        m_folder = Lab::freshFolderIn(pod);
        remote(script);
    }

    void useLink(const QStringList &faults)
    {
        m_link.emplace(faults);
        m_sandbox->set(u"HTTPS_PROXY"_s, m_link->proxyUrl());
    }

    QStringList arguments(const QString &flags, const QString &folder = {}) const
    {
        return QStringList{u"mount"_s, m_pod + u':' + (folder.isEmpty() ? m_folder : folder), u"m"_s}
             + flags.split(u' ', Qt::SkipEmptyParts);
    }

    bool mount(const QString &flags = {}, const QString &folder = {})
    {
        m_process = m_sandbox->start(Sandbox::cliProgram(), arguments(flags, folder));
        const bool hasSpoken = QTest::qWaitFor(
            [this] { return m_process->canReadLine() || m_process->state() == QProcess::NotRunning; }, patience);
        m_said = QString::fromUtf8(m_process->readLine());
        if (hasSpoken && m_said.startsWith("Mounted"_L1))
            return true;
        qWarning("%s", qPrintable(said()));
        return false;
    }

    int interrupt()
    {
        const std::unique_ptr<QProcess> process = std::exchange(m_process, {});
        if (process->state() == QProcess::Running)
            ::kill(pid_t(process->processId()), SIGINT);
        const Outcome outcome = finish(*process);
        m_said += outcome.err;
        return outcome.status;
    }

    const QString &said() { return m_said += QString::fromUtf8(m_process->readAllStandardError()); }
    bool isMounted() const { return contentOf(u"/proc/self/mounts"_s).contains(m_sandbox->path(u"m "_s).toUtf8()); }
    QByteArray local(const QByteArray &script) const
    {
        const QByteArray shell = QFile::encodeName(QStandardPaths::findExecutable(u"sh"_s));
        return m_sandbox->shell("exec 2>&1; cd m || exit; " + script).replace(shell + ':', "sh:");
    }
    QByteArray remote(const QByteArray &script) const
    {
        return Lab::inPod(m_pod, u"cd %1 || exit; "_s.arg(m_folder) + QString::fromUtf8(script));
    }

    std::optional<Sandbox> m_sandbox;
    std::optional<Lab::BadLink> m_link;
    std::unique_ptr<QProcess> m_process;
    QString m_said;
    QString m_pod;
    QString m_folder;
};

const Suite<MountTest> mountSuite;

} // namespace Podhatch

#include "mounttest.moc"
