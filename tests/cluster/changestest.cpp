#include "core/containerfiles/containerfilesystem.h"
#include "core/files/localfilesystem.h"
#include "tests/support/lab.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/tenant.h"

#include <csignal>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Copies that send only what has changed: deltas and holes through the agent, and a watch of a container's folder.
class ChangesTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_sandbox = std::make_unique<Sandbox>();
        m_folder = Lab::freshFolderIn(u"gnu"_s);
    }
    void cleanup() { Lab::inPod(u"gnu"_s, "rm -rf "_L1 + m_folder); }

    void sendsADelta_data() { addWays(); }
    void sendsADelta()
    {
        QFETCH(bool, fromPod);
        QFETCH(bool, toPod);
        const QByteArray old = "seq 2400000 | head -c 17M";
        const QByteArray sum =
            at(fromPod, old + " | sed '5s/$/inserted/; 900000,900100d; 2000000s/0/x/' | tee new | md5sum");
        at(toPod, old + " >copy");
        const CopyResult result = copy(fromPod, toPod);
        QVERIFY_WHOLE(result);
        QCOMPARE(at(toPod, "md5sum <copy; ls -A | grep podhatch"), sum);
        QVERIFY2(result.bytes - result.bytesReused < 100'000, qPrintable(result.summary()));
        QVERIFY_CONTAINS(result.summary(), "verified by xxHash, only "_L1);
    }

    void keepsHoles_data() { addWays(); }
    void keepsHoles()
    {
        QFETCH(bool, fromPod);
        QFETCH(bool, toPod);
        const QByteArray sum = at(fromPod, "for at in 3 10; do seq 9000 | dd of=new bs=1M seek=$at; done; "
                                           "truncate -s 16M new; md5sum <new");
        QVERIFY_WHOLE(copy(fromPod, toPod));
        QCOMPARE(at(toPod, "md5sum <copy; [ $(du -k copy | cut -f1) -lt 1000 ] && echo sparse"), sum + "sparse\n");
    }

    void aDeltaSparesTheLinkOfATenantBehindAProxy()
    {
        const Lab::OwnNamespace space;
        Lab::grantTenant(space.name);
        space.create({u"{apiVersion: v1, kind: Pod, metadata: {name: own}, spec: {nodeName: lab, "
                      "terminationGracePeriodSeconds: 0, containers: [{name: main, image: 'lab.test/busybox:latest', "
                      "imagePullPolicy: Never}]}}"_s});
        space.kubectl(u"wait --for=condition=Ready --timeout=120s pod/own"_s);
        const QByteArray old = randomBytes(6'000'000);
        space.kubectl(u"cp %1 own:/tmp/copy"_s.arg(m_sandbox->write(u"old"_s, old)));
        m_sandbox->write(u"new"_s, old.first(1'000'000) + "inserted" + old.sliced(1'000'000));

        Lab::BadLink link({});
        m_sandbox->set(u"HTTPS_PROXY"_s, link.proxyUrl());
        const auto workspace = m_sandbox->workspace({.usesAgent = true});
        const auto pod = std::make_shared<ContainerFileSystem>(clusterOf(*workspace, u"tenant"_s),
                                                               ContainerRef{space.name, u"own"_s, {}});
        CopyRequest request{
            std::make_shared<LocalFileSystem>(), {m_sandbox->path(u"new"_s).toUtf8()}, pod, "/tmp/copy"};
        request.deltaTrial = std::chrono::hours(1);
        QVERIFY_WHOLE(Lab::copy(request));
        QVERIFY_CONTAINS(space.kubectl(u"exec own -- md5sum /tmp/copy"_s),
                         QLatin1String(m_sandbox->shell("md5sum new").first(32)));
        const qint64 carried = link.bytesCarried();
        QVERIFY2(carried > 10'000 && carried < 2'000'000, QByteArray::number(carried).constData());
    }

    void watchesAFolderInAContainer_data()
    {
        QTest::addColumn<QString>("agent");
        QTest::newRow("with the agent") << u"on"_s;
        QTest::newRow("without") << u"off"_s;
    }

    void watchesAFolderInAContainer()
    {
        QFETCH(QString, agent);
        at(true, "echo 1 | tee a >theirs.log");
        m_sandbox->write(u"site/mine.log"_s, "0\n");
        m_sandbox->set(u"HTTPS_PROXY"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        const auto watcher = m_sandbox->start(
            Sandbox::cliProgram(),
            u"--context hidden sync --watch --delete --exclude *.log --bwlimit 10M --agent %1 gnu:%2 site"_s
                .arg(agent, m_folder)
                .split(u' '));
        const auto here = [this] { return m_sandbox->shell("cd site; grep -r . | LC_ALL=C sort"); };
        QTRY_COMPARE_WITH_TIMEOUT(here(), QByteArray("a:1\nmine.log:0\n"), patience);
        at(true, "mkdir deep; echo 2 >deep/b; rm a");
        QTRY_COMPARE_WITH_TIMEOUT(here(), QByteArray("deep/b:2\nmine.log:0\n"), patience);
        at(true, "touch -r deep/b b.log; echo 3 >deep/b; touch -r b.log deep/b");
        QTRY_COMPARE_WITH_TIMEOUT(here(), QByteArray("deep/b:3\nmine.log:0\n"), patience);
        ::kill(pid_t(watcher->processId()), SIGINT);
        QCOMPARE(finish(*watcher).status, 0);
        QTRY_COMPARE_WITH_TIMEOUT(Lab::fileHelpersIn(u"gnu"_s), QByteArray(), patience);
    }

private:
    static void addWays()
    {
        QTest::addColumn<bool>("fromPod");
        QTest::addColumn<bool>("toPod");
        QTest::newRow("up") << false << true;
        QTest::newRow("down") << true << false;
        QTest::newRow("between") << true << true;
    }

    QByteArray at(bool inPod, const QByteArray &script) const
    {
        return inPod ? Lab::inPod(u"gnu"_s, u"cd %1; "_s.arg(m_folder) + QString::fromUtf8(script))
                     : m_sandbox->shell(script);
    }

    CopyResult copy(bool fromPod, bool toPod) const
    {
        const auto workspace = m_sandbox->workspace({.usesAgent = true});
        const auto system = [&workspace](bool inPod) -> FileSystemPtr {
            return inPod ? Lab::filesOf(clusterOf(*workspace), u"gnu"_s) : std::make_shared<LocalFileSystem>();
        };
        const auto folder = [this](bool inPod) { return (inPod ? m_folder : m_sandbox->path()).toUtf8(); };
        CopyRequest request{system(fromPod), {folder(fromPod) + "/new"}, system(toPod), folder(toPod) + "/copy"};
        request.deltaTrial = std::chrono::hours(1);
        return Lab::copy(request);
    }

    std::unique_ptr<Sandbox> m_sandbox;
    QString m_folder;
};

const Suite<ChangesTest> changesSuite;

} // namespace Podhatch

#include "changestest.moc"
