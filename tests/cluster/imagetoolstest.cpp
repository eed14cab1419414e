#include "tests/support/lab.h"

#include <csignal>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Copies with an image whose tools fail in silence, lie, or hang. The pod's first process reaps nothing.
class ImageToolsTest : public QObject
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
        m_sandbox = std::make_unique<Sandbox>();
        m_sandbox->shell(makeTree);
    }

    void neverSaysDoneOfADamagedCopy_data()
    {
        QTest::addColumn<bool>("upload");
        QTest::addColumn<QByteArray>("tool");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QStringList>("flags");
        QTest::addColumn<bool>("arrives"); // By another way.
        const auto add = [](bool upload, const char *tool, const char *fault, const char *body, bool arrives,
                            const QStringList &flags = {}) {
            QTest::addRow("%s, %s %s", upload ? "up" : "down", tool, fault)
                << upload << QByteArray(tool) << QByteArray(body) << flags << arrives;
        };
        const QStringList bySize{u"--no-verify"_s};
        for (const bool upload : {true, false}) {
            add(upload, "tar", "does nothing", "exit 0", true);
            add(upload, "tar", "does nothing, by size", "exit 0", true, bySize);
            add(upload, "dd", "changes bytes", R"(/bin/dd "$@" | /bin/tr 7 8)", false);
        }
        add(true, "tar", "leaves one out", R"(/bin/tar --exclude=f3 "$@")", true);
        add(true, "tar", "changes bytes", R"(/bin/tar "$@" && echo 99 >tree/f11)", true);
        add(true, "mkdir", "leaves one out", R"(/bin/mkdir "$@" && /bin/rm -rf /work/.podhatch-*/tree/empty)", false);
        add(true, "ln", "does nothing", "exit 0", false);
        add(true, "ln", "points elsewhere", R"(/bin/ln -s f2 "$4")", false);
        add(true, "mv", "does nothing", "exit 0", false);
        add(true, "mv", "deletes", R"(/bin/rm -r "$2")", false);
        add(true, "mv", "loses one inside", R"(/bin/mv "$@" && /bin/rm /work/tree/sub/deep)", false);
        add(false, "tar", "changes bytes", R"(/bin/tar "$@" | /bin/sed s/Deep/Dope/)", true);
        add(false, "dd", "does nothing", "exit 0", false);
        add(false, "dd", "does nothing, by size", "exit 0", false, bySize);
        add(false, "xargs", "does nothing", "/bin/cat >/dev/null", true);
    }

    void neverSaysDoneOfADamagedCopy()
    {
        QFETCH(bool, upload);
        QFETCH(QByteArray, tool);
        QFETCH(QByteArray, body);
        QFETCH(QStringList, flags);
        QFETCH(bool, arrives);
        prepare(upload ? QByteArray() : makeTree, tool, body);
        const Outcome outcome = m_sandbox->cli(
            QStringList{u"cp"_s} + flags
            + (upload ? QStringList{u"tree"_s, there("/work")} : QStringList{there("/work/tree"), u"back"_s}));
        QVERIFY2(outcome.status == (arrives ? 0 : 1), qPrintable(outcome.err));
        QCOMPARE(outcome.out.contains("Copied"), arrives);
        if (arrives)
            QCOMPARE(upload ? remote("cd /work/tree; " + describe) : m_sandbox->shell("cd back; " + describe),
                     m_sandbox->shell("cd tree; " + describe));
    }

    void deletesNothingOnAListingWithGaps_data()
    {
        QTest::addColumn<QByteArray>("body");
        const QByteArray otherwise = R"(;; *) exec /bin/stat "$@";; esac)";
        QTest::newRow("always fails") << QByteArray("exit 1");
        QTest::newRow("fails inside") << QByteArray("case $* in */tree/*) exit 1" + otherwise);
        QTest::newRow("says nothing inside") << QByteArray("case $* in */tree/*) exit 0" + otherwise);
        QTest::newRow("denies what is there")
            << QByteArray("case $* in */tree/*) echo 'stat: x: No such file or directory' >&2; exit 1" + otherwise);
        QTest::newRow("leaves one out") << QByteArray(R"(/bin/stat "$@" | /bin/grep -v /f3//)");
    }

    void deletesNothingOnAListingWithGaps()
    {
        QFETCH(QByteArray, body);
        prepare(makeTree, "stat", body);
        m_sandbox->write(u"tree/extra"_s, "mine");
        const QByteArray before = m_sandbox->shell("find tree | sort");
        const Outcome outcome = m_sandbox->cli({u"sync"_s, u"--delete"_s, there("/work/tree"), u"tree"_s});
        QCOMPARE(outcome.status, 1);
        QVERIFY_CONTAINS(outcome.err, "\"stat\" does not describe it"_L1);
        QCOMPARE(m_sandbox->shell("find tree | sort"), before);

        const Outcome listed = m_sandbox->cli({u"ls"_s, there("/work/tree")});
        QCOMPARE(listed.status, 1);
        QVERIFY_CONTAINS(listed.err, "/work/tree/f3: "_L1);
    }

    void doesNotClaimToHaveDeleted()
    {
        prepare(makeTree + "; echo 1 >tree/extra", "rm", R"(case $* in *extra*) ;; *) exec /bin/rm "$@";; esac)");
        const Outcome outcome = m_sandbox->cli({u"sync"_s, u"--delete"_s, u"tree"_s, there("/work/tree")});
        QCOMPARE(outcome.status, 1);
        QVERIFY_CONTAINS(outcome.err, "extra: rm reported success but did not do it"_L1);
    }

    void checksWhatWasWrittenInPlace()
    {
        prepare({}, "cat", R"([ -f /dev/stdin ] || exec /bin/cat "$@")");
        const Outcome outcome = m_sandbox->cli({u"cp"_s, u"--in-place"_s, u"tree/f1"_s, there("/etc/hostname")});
        QCOMPARE(outcome.status, 1);
        QVERIFY_CONTAINS(outcome.err, "The check of "_L1 + m_pod->name + "/main:/etc/hostname failed"_L1);
    }

    void reportsWhatIsTooDeepToList()
    {
        const QByteArray nest = "name=$(printf 'n%.0s' $(seq 200)); mkdir deep; cd deep; echo 1 >top\n"
                                "for level in $(seq 25); do mkdir $name; cd -P $name; done; echo 1 >file";
        prepare(nest, {}, {});
        m_sandbox->write(u"back/extra"_s, "mine");
        const Outcome down = m_sandbox->cli({u"sync"_s, u"--delete"_s, there("/work/deep"), u"back"_s});
        QCOMPARE(down.status, 1);
        QVERIFY_CONTAINS(down.err, "File name too long"_L1);
        QCOMPARE(m_sandbox->shell("cat back/top back/extra"), QByteArray("1\nmine"));

        m_sandbox->shell(nest);
        const Outcome up = m_sandbox->cli({u"cp"_s, u"deep"_s, there("/work/again")});
        m_sandbox->shell("rm -rf deep back");
        QCOMPARE(up.status, 1);
        QVERIFY_CONTAINS(up.err, "File name too long"_L1);
        QCOMPARE(remote("cat /work/again/top"), QByteArray("1\n"));
    }

    void aToolThatHangsIsNamedAndEnded_data()
    {
        QTest::addColumn<bool>("upload");
        QTest::addColumn<QByteArray>("tool");
        QTest::newRow("tar, up") << true << QByteArray("tar");
        QTest::newRow("stat, down") << false << QByteArray("stat");
        QTest::newRow("cksum, at the start") << false << QByteArray("cksum");
    }

    void aToolThatHangsIsNamedAndEnded()
    {
        QFETCH(bool, upload);
        QFETCH(QByteArray, tool);
        prepare(upload ? QByteArray() : makeTree, tool, hang);
        m_sandbox->set(u"PODHATCH_TIMEOUT"_s, u"3"_s);
        const Outcome outcome = m_sandbox->cli(copyOf(upload));
        QCOMPARE(outcome.status, 1);
        // Once while it waits, and once when it gives up.
        QVERIFY2(outcome.err.count("No answer has come from "_L1 + QLatin1String(tool) + " in "_L1) >= 2,
                 qPrintable(outcome.err));
        QVERIFY_CONTAINS(outcome.err, "The work has stalled"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(leftovers(), QByteArray(), patience);

        remote("rm /fake/*");
        m_sandbox->environment.remove(u"PODHATCH_TIMEOUT"_s);
        QCOMPARE(m_sandbox->cli(copyOf(upload)).err, QString());
        QCOMPARE(remote("ls -A /work"), QByteArray("tree\n"));
    }

    void aToolThatWorksInSilenceIsLeftToIt()
    {
        prepare({}, "tar", R"(/bin/cat /dev/zero >/dev/null & /bin/sleep 8; kill $!; wait; exec /bin/tar "$@")");
        m_sandbox->set(u"PODHATCH_TIMEOUT"_s, u"3"_s);
        const Outcome outcome = m_sandbox->cli(copyOf(true));
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
    }

    void anInterruptedCopyLeavesNoProcessAndNoZombie_data()
    {
        QTest::addColumn<bool>("upload");
        QTest::addColumn<QByteArray>("tool");
        QTest::addColumn<int>("signal");
        QTest::newRow("tar, up") << true << QByteArray("tar") << SIGINT;
        QTest::newRow("tar, down") << false << QByteArray("tar") << SIGINT;
        QTest::newRow("cat, up") << true << QByteArray("cat") << SIGTERM;
        QTest::newRow("cksum, at the start") << true << QByteArray("cksum") << SIGINT;
        QTest::newRow("stat, killed") << false << QByteArray("stat") << SIGKILL;
        QTest::newRow("tee, killed") << false << QByteArray("tee") << SIGKILL;
    }

    void anInterruptedCopyLeavesNoProcessAndNoZombie()
    {
        QFETCH(bool, upload);
        QFETCH(QByteArray, tool);
        QFETCH(int, signal);
        prepare(upload ? QByteArray() : makeTree, tool, hang);
        const auto copy = m_sandbox->start(Sandbox::cliProgram(), copyOf(upload));
        QTRY_VERIFY_WITH_TIMEOUT(leftovers().contains("(sleep)"), patience);
        ::kill(pid_t(copy->processId()), signal);
        finish(*copy);
        QTRY_COMPARE_WITH_TIMEOUT(leftovers(), QByteArray(), patience);
    }

    void healthyCopiesThatAreCutLeaveNoZombie()
    {
        prepare("head -c 30000000 /dev/urandom >tree", {}, {});
        const Lab::BadLink link({u"--cut-after=3000000"_s, u"--mbit=160"_s});
        m_sandbox->set(u"HTTPS_PROXY"_s, link.proxyUrl());
        QCOMPARE(m_sandbox->cli(copyOf(false)).err, QString());
        QCOMPARE(m_sandbox->cli({u"cp"_s, u"back"_s, there("/work/again")}).err, QString());
        QTRY_COMPARE_WITH_TIMEOUT(leftovers(), QByteArray(), patience);
    }

private:
    const QByteArray makeTree = "mkdir -p tree/sub tree/empty; for n in $(seq 18); do echo $n >tree/f$n; done\n"
                                "echo Deep >tree/sub/deep; seq 100000 >tree/large; ln -s f1 tree/link";
    const QByteArray describe = "find . -printf '%y %p %l\\n' -type f -exec md5sum {} + | LC_ALL=C sort";
    // It is a script with a child, and deaf to a polite signal.
    const QByteArray hang = "trap '' TERM HUP; /bin/sleep 1000; exit 1";

    QString there(const char *path) const { return m_pod->name + u':' + QLatin1String(path); }
    QByteArray remote(const QByteArray &script) const
    {
        return Lab::inPod(m_pod->name, QString::fromUtf8("PATH=/bin; " + script));
    }

    QStringList copyOf(bool upload) const
    {
        return {u"cp"_s, upload ? u"tree"_s : there("/work/tree"), upload ? there("/work") : u"back"_s};
    }

    // Runs `script` in an empty /work, and puts `body` in the place of one tool.
    void prepare(const QByteArray &script, const QByteArray &tool, const QByteArray &body) const
    {
        const QByteArray fake = "cat >/fake/" + tool + " <<'END'\n#!/bin/sh\n" + body + "\nEND\nchmod +x /fake/*\n";
        remote("rm -rf /work /fake; mkdir /work /fake; cd /work\n" + (tool.isEmpty() ? QByteArray() : fake) + script);
    }

    // Every process but the container's first and the one that asks, zombies included.
    QByteArray leftovers() const
    {
        return remote(R"(for file in /proc/[0-9]*/stat; do read -r pid name state _ <$file || continue
                         [ $pid = 1 ] || [ $pid = $$ ] || echo $name $state; done)");
    }

    std::unique_ptr<Lab::OwnPod> m_pod;
    std::unique_ptr<Sandbox> m_sandbox;
};

const Suite<ImageToolsTest> imageToolsSuite;

} // namespace Podhatch

#include "imagetoolstest.moc"
