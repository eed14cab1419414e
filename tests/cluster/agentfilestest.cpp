#include "core/agentfiles/agentfiles.h"
#include "core/agent/agentreader.h"
#include "core/agent/noqt/fileframes.h"
#include "core/exec/containerscript.h"
#include "core/files/localfilesystem.h"
#include "tests/support/agenttraces.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/tenant.h"

#include <QCryptographicHash>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What only the agent's file session has. cluster/with-agent repeats the tests of copies with it.
class AgentFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_pod = std::make_unique<Lab::OwnPod>(u"gnu"_s, u"env: [{name: PATH, value: '/fake:/bin'}]"_s);
    }
    void cleanupTestCase() { m_pod.reset(); }

    void init()
    {
        m_workspace.reset();
        m_sandbox.emplace();
        remote("rm -rf /work /fake; mkdir /work /fake");
    }

    void needsNoOtherToolThroughAProxyAndInOneNamespace()
    {
        const Lab::OwnNamespace space;
        Lab::grantTenant(space.name);
        space.create({u"{apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {terminationGracePeriodSeconds: 0, "
                      u"containers: [{name: main, image: 'lab.test/notar:latest', imagePullPolicy: Never}]}}"_s});
        space.kubectl(u"wait pod/bare --for=condition=Ready"_s);
        space.kubectl(u"exec bare -- rm /bin/stat /bin/dd /bin/tee /bin/tail /bin/ln /bin/touch /bin/cksum"_s);
        m_sandbox->write(u"tree/large"_s, randomBytes(700'000));
        m_sandbox->shell("cd tree; mkdir sub; seq 50000 >sub/text; : >empty; chmod 750 empty; ln -s sub link");

        const QString there = space.name + "/bare:/tmp"_L1;
        const Outcome up = m_sandbox->cli({u"--context=tenant"_s, u"cp"_s, u"--agent=on"_s, u"tree"_s, there});
        QVERIFY_CONTAINS(QString::fromUtf8(up.out) + up.err, "verified by xxHash"_L1);
        m_sandbox->set(u"HTTPS_PROXY"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        const Outcome down =
            m_sandbox->cli({u"--context=hidden"_s, u"cp"_s, u"--agent=on"_s, there + "/tree"_L1, u"back"_s});
        QVERIFY_CONTAINS(QString::fromUtf8(down.out) + down.err, "verified by xxHash"_L1);
        QCOMPARE(m_sandbox->describe("back"), m_sandbox->describe("tree"));
        QCOMPARE(space.kubectl(u"exec bare -- ls -A /tmp"_s).trimmed(), u"tree"_s);
    }

    void theShellServesWhereTheAgentMayNot()
    {
        const Lab::OwnPod pod(u"busybox"_s, u"env: [{name: PODHATCH_AGENT, value: 'off'}]"_s);
        const Outcome outcome = m_sandbox->cli({u"cp"_s, u"--agent=on"_s, pod.name + ":/etc/passwd"_L1, u"."_s});
        QVERIFY_CONTAINS(outcome.out, "verified by MD5"_L1);
        QVERIFY_CONTAINS(outcome.err, "PODHATCH_AGENT=off"_L1);
    }

    // The limit on the container also counts the cache of what it writes.
    void copiesMoreThanFitsAContainerOf64MiB()
    {
        const Lab::OwnPod pod(u"busybox"_s);
        const QByteArray id =
            Lab::kubectl({u"get"_s, u"pod"_s, pod.name, u"-ojsonpath={.status.containerStatuses[0].containerID}"_s})
                .out.right(64);
        const auto cgroup = [&](const QByteArray &names) {
            return m_sandbox->shell("for name in " + names + "; do find /sys/fs/cgroup -path \"*/" + id
                                    + "/memory.$name\" -exec cat {} +; done");
        };
        if (cgroup("limit_in_bytes max").isEmpty())
            QSKIP("This system gives the lab's containers no memory controller.");
        Lab::control("confine " + id);
        QTRY_COMPARE_WITH_TIMEOUT(cgroup("limit_in_bytes max"), "67108864\n"_ba, patience);

        m_sandbox->write(u"part"_s, randomBytes(33'000'000));
        m_sandbox->shell(
            "cat part part part part >old; { head -c 5000000 old; echo inserted; tail -c +5000001 old; } >new");
        const auto workspace = m_sandbox->workspace({.usesAgent = true});
        const FileSystemPtr there = Lab::filesOf(clusterOf(*workspace), pod.name);
        const FileSystemPtr here = std::make_shared<LocalFileSystem>();
        const auto local = [this](const char *name) { return m_sandbox->path(QLatin1String(name)).toUtf8(); };
        QList<qint64> reused;
        for (CopyRequest request : {CopyRequest{here, {local("old")}, there, "/tmp/file"},
                                    CopyRequest{here, {local("new")}, there, "/tmp/file"},
                                    CopyRequest{there, {"/tmp/file"}, here, local("back")}}) {
            request.deltaTrial = std::chrono::hours(1);
            const CopyResult result = Lab::copy(request);
            QVERIFY_WHOLE(result);
            QCOMPARE(result.checks, QStringList{u"xxHash"_s});
            QCOMPARE(result.outages, 0);
            reused.append(result.bytesReused / 10'000'000);
        }
        QCOMPARE(reused, (QList<qint64>{0, 13, 0}));
        QCOMPARE(m_sandbox->shell("cmp new back && echo same"), "same\n"_ba);
        QVERIFY_CONTAINS(cgroup("oom_control events"), "oom_kill 0"_L1);
    }

    // A limit on the address space is stricter than one on resident memory.
    void staysUnder32MegabytesAndNoticesARewrite()
    {
        remote(R"(printf '#!/bin/sh\nulimit -v 31250 && exec /bin/sh "$@"' >/fake/sh; chmod +x /fake/sh)");
        remote("truncate -s 1G /work/void");
        const QByteArray noise = randomBytes(4 << 20);
        const QByteArray text = noise.left(1 << 10).toHex().repeated(2 << 10);
        QByteArray status;
        const QString said = inSession(site(), [&](FileSession &session, QStringList &lines) {
            const auto writer = session.write("/work/file", FileSession::Opening::Create, 0);
            for (int piece = 0; writer && piece < 20; ++piece)
                (void)(*writer)->write(piece < 4 ? text : noise);
            lines << outcomeOf(writer ? (*writer)->finish() : writer.error());
            bool isRewritten = false;
            lines << outcomeOf(session.read("/work/file", 0, 80 << 20, [&](QByteArrayView) {
                if (!std::exchange(isRewritten, true))
                    remote("printf x | dd of=/work/file conv=notrunc");
                return Done();
            }));
            lines << outcomeOf(session.outline("/work/void", {{0, 256 << 20}}, 4096));
            status = remote("cd /proc/" + agents().trimmed() + "; grep 'address space' limits; grep VmHWM status");
        });
        QCOMPARE(said, "ok\n"_L1 + m_pod->name + ":/work/file differs at a second look: it is being rewritten.\nok"_L1);
        QVERIFY_CONTAINS(status, "32000000"_L1);
        const int kilobytes = status.simplified().split(' ').rbegin()[1].toInt();
        QVERIFY2(kilobytes > 0 && kilobytes < 16'000, status.constData());
    }

    void writesHolesAndPartsOfOtherFiles()
    {
        remote("printf abcdef >/work/old");
        const QString said = inSession(site(), [&](FileSession &session, QStringList &lines) {
            for (const qint64 size : {9, 3}) {
                const auto writer = session.write("/work/new", FileSession::Opening::Create, 0);
                (void)(*writer)->write("12");
                (void)(*writer)->copyFrom("/work/old", {1, size});
                (void)(*writer)->skip((8 << 20) - 5);
                (void)(*writer)->write("z");
                (void)(*writer)->skip(8 << 20);
                lines << outcomeOf((*writer)->finish());
            }
            const Result<FileEntry> entry = session.stat("/work/new", FileSession::Links::Keep);
            lines << (entry && entry->hasHoles ? QString::number(entry->size) : u"dense"_s);
            const Result<ByteRanges> ranges = session.dataRanges("/work/new", {0, 16 << 20});
            for (const ByteRange &range : ranges ? *ranges : ByteRanges())
                lines << QString::number(range.offset);
            QByteArray bytes;
            lines << outcomeOf(session.readRanges("/work/new", {{0, 5}, {8 << 20, 1}}, [&bytes](QByteArrayView some) {
                bytes.append(some);
                return Done();
            })) << QString::fromUtf8(bytes);
        });
        QCOMPARE(said, u"The file that %1:/work/new is being made from has changed.\nok\n16777217\n0\n8388608\nok\n"
                       u"12bcdz"_s.arg(m_pod->name));
    }

    void nothingLeadsOutOfARoot()
    {
        remote("cd /work; mkdir -p root/etc root/tmp; echo outside >secret; cd root; echo inside >secret\n"
               "echo keeper:x:0:0::/: >etc/passwd; ln -s /secret absolute; ln -s ../../secret up; ln -s /work out\n"
               "ln -s /tmp door; ln -s loop loop");
        AgentSite rooted = site();
        rooted.root = "/work/root";
        const QString said = inSession(rooted, [&](FileSession &session, QStringList &lines) {
            for (const char *path : {"/absolute", "up", "/../secret", "/door/../secret", "/out/secret", "/loop"}) {
                const Result<QByteArray> content = session.readAll(path, 100);
                lines << (content ? QString::fromUtf8(content->trimmed())
                                  : content.error().message.section(u": "_s, 1));
            }
            lines << outcomeOf(session.writeAll("/door/new", FileSession::Opening::Create, "1"));
            lines << outcomeOf(allOf(session.remove({"/door/", "/out/secret"})));
            lines << outcomeOf(allOf(session.remove({"/"})));
            const Result<FileEntry> made = session.stat("/tmp/new", FileSession::Links::Keep);
            lines << (made ? made->owner : made.error().message);
        });
        QCOMPARE(said,
                 u"inside\ninside\ninside\ninside\nNo such file or directory.\nToo many levels of symbolic links.\n"
                 u"ok\nok\n%1:/ may not be deleted.\nkeeper"_s.arg(m_pod->name));
        QCOMPARE(remote("cat /work/secret; ls -A /tmp"), "outside\n"_ba);
    }

    void renamesAFolderOfTheImageAndNeverReplaces()
    {
        const QByteArray describe = " && find . -printf '%p %y %m\\n' | sort";
        const QByteArray before = remote("cd /lib/terminfo" + describe);
        const QString said = inSession(site(), [&](FileSession &session, QStringList &lines) {
            lines << outcomeOf(session.rename("/lib/terminfo", "/work")).section(u": "_s, 1);
            lines << outcomeOf(session.rename("/lib/terminfo", "/dev/shm/terminfo")).section(u": "_s, 1);
            lines << outcomeOf(session.rename("/lib/terminfo", "/work/terminfo"));
        });
        QCOMPARE(said, u"File exists.\nInvalid cross-device link.\nok"_s);
        QVERIFY(before.count('\n') > 5);
        QCOMPARE(remote("ls /dev/shm /lib | grep terminfo; cd /work/terminfo" + describe), before);
    }

    // /etc/hosts is a mount point, so it cannot move.
    void aFolderOfTheImageThatCannotMoveStaysWhole()
    {
        const QByteArray describe = "find /etc /work -printf '%p %y %m\\n' | sort";
        const QByteArray before = remote("for n in $(seq 200); do echo $n >/etc/own$n; done; " + describe);
        const QString said = inSession(site(), [&](FileSession &session, QStringList &lines) {
            lines << outcomeOf(session.rename("/etc", "/work/etc"));
        });
        QVERIFY_CONTAINS(said, "busy"_L1);
        QCOMPARE(remote(describe), before);
    }

    void anAgentThatHangsIsNamedAndEnded()
    {
        m_sandbox->set(u"PODHATCH_TIMEOUT"_s, u"3"_s);
        const QString said = inSession(site(), [&](FileSession &session, QStringList &lines) {
            remote("kill -STOP " + agents());
            lines << outcomeOf(session.freeSpace("/"));
        });
        QVERIFY_CONTAINS(said, "The work has stalled. No answer has come from podhatch-agent in "_L1);
        QTRY_LEAVES_NOTHING(m_pod->name);
    }

    void aSuccessorEndsALostAgent()
    {
        const AgentSite where = site();
        const QString said = inSession(where, [&](FileSession &lost, QStringList &lines) {
            const Worker worker;
            const auto next = openAgentSession(where, worker, FileSystem::Check::Checksum, {});
            lines << QString::number(agents().count('\n'));
            lines << outcomeOf(next ? (*next)->retire(lost.name()) : next.error());
            lines << QString::number(agents().count('\n'));
            lines << outcomeOf(next ? (*next)->freeSpace("/") : next.error());
            lines << (lost.freeSpace("/") ? u"alive"_s : u"gone"_s);
        });
        QCOMPARE(said, u"2\nok\n1\nok\ngone"_s);
        QTRY_LEAVES_NOTHING(m_pod->name);
    }

    void aReadOnlyMarkStopsIt()
    {
        const AgentSite where = site();
        const QString said = inSession(where, [&](FileSession &session, QStringList &lines) {
            QMetaObject::invokeMethod(
                this, [&where] { where.cluster->setMarks({.isReadOnly = true}); }, Qt::BlockingQueuedConnection);
            lines << (session.isUsable() ? u"usable"_s : u"not usable"_s);
            lines << outcomeOf(session.makeFolders({"/work/made"}, FileSession::Access::Usual));
        });
        QVERIFY_CONTAINS(said, "not usable\nThe context has been marked read-only"_L1);
        QCOMPARE(inSession(where, {}), u"The agent is not allowed in this context."_s);
        QCOMPARE(remote("ls /work"), QByteArray());
        QTRY_LEAVES_NOTHING(m_pod->name);
    }

    void aHostileAgentIsNotBelieved_data()
    {
        using namespace AgentFiles;
        QTest::addColumn<bool>("lists");
        QTest::addColumn<QByteArray>("frames");
        QTest::addColumn<QString>("complaint");
        const auto add = [](const char *name, bool lists, const QByteArray &frames, const char *complaint) {
            QTest::newRow(name) << lists << frames << QString::fromUtf8(complaint);
        };
        add("a name that leads out", true, agentFrame(Entry{0, 0100644}, "../escaped") + agentFrame(Ended()),
            "no sense");
        add("more than was asked for", false, agentFrame(Data(), "123456") + agentFrame(Ended{0, 6}), "no sense");
        add("other bytes", false, agentFrame(Data(), "12345") + agentFrame(Ended{0, 5, 1}),
            "bytes that arrived differ");
        add("no zstd", false, agentFrame(Packed(), "\x27\xb5\x2f\xfd...."), "no sense");
    }

    void aHostileAgentIsNotBelieved()
    {
        QFETCH(bool, lists);
        QFETCH(QByteArray, frames);
        QFETCH(QString, complaint);
        const QByteArray greeting = agentFrame(AgentFiles::Data(), {"/\0", 2}) + agentFrame(AgentFiles::Ended());
        AgentSite hostile = site();
        for (AgentProgram &program : hostile.programs) {
            program.bytes = "#!/bin/sh\n[ $1 = serve ] || exit 0\nrm -r \"$PWD\"; printf %b '"
                          + escapedForPrintf(greeting + frames).replace('\'', "\\0047") + "'; cat >/dev/null\n";
            program.sha256 = QCryptographicHash::hash(program.bytes, QCryptographicHash::Sha256).toHex();
        }
        const QString said = inSession(hostile, [lists](FileSession &session, QStringList &lines) {
            lines << (lists ? outcomeOf(session.list({"/work"}))
                            : outcomeOf(session.read("/work/a", 0, 5, [](QByteArrayView) { return Done(); })));
        });
        QVERIFY_CONTAINS(said, complaint);
        QTRY_LEAVES_NOTHING(m_pod->name);
    }

private:
    QByteArray remote(const QByteArray &script) const { return Lab::inPod(m_pod->name, QString::fromUtf8(script)); }
    QByteArray agents() const { return remote("grep -lsx podhatch-agent /proc/[0-9]*/comm | cut -d/ -f3"); }

    AgentSite site()
    {
        m_workspace = m_sandbox->workspace({.usesAgent = true});
        return {clusterOf(*m_workspace), {u"default"_s, m_pod->name, {}}, m_pod->name};
    }

    template<typename T>
    static QString outcomeOf(const Result<T> &result)
    {
        return result ? u"ok"_s : result.error().message;
    }

    // Returns the lines that the work has noted, or why there was no session.
    static QString inSession(const AgentSite &where, const std::function<void(FileSession &, QStringList &)> &work)
    {
        const Result<QStringList> noted = await(runOnWorker<QStringList>(nullptr, [&](Worker &worker) {
            const auto session = openAgentSession(where, worker, FileSystem::Check::Checksum, {});
            QStringList lines;
            if (session && work)
                work(**session, lines);
            return session ? Result(lines) : session.error();
        }));
        return noted ? noted->join(u'\n') : noted.error().message;
    }

    std::unique_ptr<Lab::OwnPod> m_pod;
    std::optional<Sandbox> m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
};

const Suite<AgentFilesTest> agentFilesSuite;

} // namespace Podhatch

#include "agentfilestest.moc"
