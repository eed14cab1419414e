#include "core/files/localfilesystem.h"
#include "tests/support/lab.h"

#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Seeded copies over a link that is cut at random, by a program and an agent that are killed at random. A seed decides
// the files and the faults, but not the very step that a fault hits. PODHATCH_TEST_COPIES and PODHATCH_TEST_FIRST_SEED
// choose the seeds.
class ChaosTest : public QObject
{
    Q_OBJECT

private slots:
    // A start of kubectl for each look would take longer than the copies.
    void initTestCase()
    {
        m_referee = m_refereesHome.workspace();
        m_cluster = clusterOf(*m_referee);
    }

    void init() { m_sandbox = std::make_unique<Sandbox>(); }

    void cleanup()
    {
        for (const Place &place : {m_source, m_target}) {
            if (!place.pod.isEmpty())
                inPod(place.pod, "rm -rf "_L1 + place.folder);
        }
    }

    void cleanupTestCase()
    {
        qInfo(
            "%d copies were whole. %d ended as deltas, %d runs and %d agents were killed, and %d gave up on the cuts.",
            m_copies, m_deltas, m_kills, m_agentKills, m_surrenders);
        m_cluster.reset();
        m_referee.reset();
    }

    void everyByteArrivesAndNothingStays_data()
    {
        QTest::addColumn<quint32>("seed");
        const quint32 first = qEnvironmentVariable("PODHATCH_TEST_FIRST_SEED").toUInt();
        const quint32 count = qEnvironmentVariable("PODHATCH_TEST_COPIES", u"6"_s).toUInt();
        for (quint32 seed = first; seed < first + count; ++seed)
            QTest::addRow("%u", seed) << seed;
    }

    void everyByteArrivesAndNothingStays()
    {
        QFETCH(quint32, seed);
        m_chance.seed(seed);
        makeFolders();
        const QStringList before = sumsAt({{}, m_sandbox->path(u"old"_s)});
        const QStringList after = sumsAt({{}, m_sandbox->path(u"new"_s)});

        // Each twelve seeds have every way as a copy and as a sync, and once without the agent.
        m_source = put(u"new"_s, QStringList{{}, u"gnu"_s, u"busybox"_s}.at(seed % 3));
        m_target = put(u"old"_s, QStringList{seed % 2 == 0 ? u"gnu"_s : u"busybox"_s, {}, u"gnu"_s}.at(seed % 3));
        const bool isSync = seed / 2 % 2 == 0;
        const QStringList command{isSync ? u"sync"_s : u"cp"_s,
                                  seed % 4 == seed / 12 % 4 ? u"--agent=off"_s : u"--agent=on"_s,
                                  m_source.operand() + (isSync ? ""_L1 : "/."_L1), m_target.operand()};
        const QByteArray scratch = scratchOfPods();
        Lab::BadLink link({u"--mbit=200"_s, u"--cut-after=2400000"_s, u"--seed=%1"_s.arg(seed)});
        m_sandbox->set(u"HTTPS_PROXY"_s, link.proxyUrl());

        for (int kills = m_chance.bounded(3); kills > 0; --kills) {
            runAndKill(command, link);
            QTRY_COMPARE_WITH_TIMEOUT(helpersInPods(), QByteArray(), patience);
            const QStringList now = sumsAt(m_target);
            for (const QString &sum : now)
                QVERIFY2(before.contains(sum) || after.contains(sum), qPrintable("Neither old nor new: "_L1 + sum));
            for (const QString &sum : before)
                QVERIFY2(!now.filter(sum.sliced(32)).isEmpty(), qPrintable("Lost: "_L1 + sum));
        }

        // A copy may give up on so bad a link, but must then finish on a sound one.
        const std::unique_ptr<QProcess> last = runForAWhile(command, link);
        if (m_chance.bounded(3) == 0)
            m_agentKills += int(inEachPod(killingAgents).count('\n'));
        Outcome outcome = finish(*last);
        if (outcome.status != 0) {
            qInfo().noquote() << outcome.err;
            ++m_surrenders;
            QTRY_COMPARE_WITH_TIMEOUT(helpersInPods(), QByteArray(), patience);
            m_sandbox->environment.remove(u"HTTPS_PROXY"_s);
            outcome = m_sandbox->cli(command);
        }
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(sumsAt(m_target, true), after);
        QCOMPARE(m_sandbox->shell("ls -A .config/podhatch/transfers"), QByteArray());
        QTRY_COMPARE_WITH_TIMEOUT(helpersInPods() + scratchOfPods(), scratch, patience);
        ++m_copies;
        m_deltas += outcome.out.contains(" sent") ? 1 : 0;
    }

private:
    static constexpr QStringView killingAgents =
        u"for p in $(grep -lsx podhatch-agent /proc/[0-9]*/comm | cut -d/ -f3); do kill -9 $p && echo; done";

    struct Place
    {
        QString operand() const { return pod.isEmpty() ? folder : pod + u':' + folder; }

        QString pod; // Empty for this computer.
        QString folder;
    };

    QByteArray inPod(const QString &pod, const QString &script) const
    {
        const Result<Outcome> outcome = Lab::exec(m_cluster, pod, {"sh", "-c", "exec 2>/dev/null; " + script.toUtf8()});
        return outcome ? outcome->out : outcome.error().text().toUtf8();
    }

    QByteArray noise(int least, int most)
    {
        const int size = m_chance.bounded(least, most);
        return randomBytes(size, m_chance.generate());
    }

    QByteArray edited(QByteArray content)
    {
        for (int edits = m_chance.bounded(1, 9); edits > 0; --edits) {
            const int at = m_chance.bounded(int(content.size()));
            const int removed = m_chance.bounded(40'000);
            content.replace(at, removed, noise(1, 400'000));
        }
        return content;
    }

    void makeFolders()
    {
        const QByteArray old = noise(1'400'000, 3'000'000);
        m_sandbox->write(u"old/changed"_s, old);
        m_sandbox->write(u"new/changed"_s, edited(old));
        m_sandbox->write(u"new/deep/er/added"_s, noise(270'000, 900'000));
        for (int number = 0; number < 8; ++number) {
            m_sandbox->write(u"new/deep/small%1"_s.arg(number), noise(0, 30'000));
            if (m_chance.bounded(2) == 0)
                m_sandbox->write(u"old/deep/small%1"_s.arg(number), noise(30'000, 31'000));
        }
        m_sandbox->shell("dd if=new/deep/er/added of=new/holes bs=64k count=1 seek=7; truncate -s 1100k new/holes");
    }

    Place put(const QString &name, const QString &pod) const
    {
        if (pod.isEmpty())
            return {{}, m_sandbox->path(name)};
        const Place place{pod, "/tmp/chaos-"_L1 + QFileInfo(m_sandbox->path()).fileName() + name};
        if (!Lab::copy({std::make_shared<LocalFileSystem>(),
                        {m_sandbox->path(name).toUtf8()},
                        Lab::filesOf(m_cluster, pod),
                        place.folder.toUtf8()})
                 .isWhole())
            qFatal("The files did not reach %s", qPrintable(pod));
        return place;
    }

    QStringList sumsAt(const Place &place, bool showsStaging = false) const
    {
        const QString script = u"cd %1 && find . -name '.podhatch-*' -prune %2 -o -type f -exec md5sum {} +"_s.arg(
            place.folder, showsStaging ? "-print"_L1 : ""_L1);
        const QByteArray output = place.pod.isEmpty() ? m_sandbox->shell(script.toUtf8()) : inPod(place.pod, script);
        QStringList sums = QString::fromUtf8(output).split(u'\n', Qt::SkipEmptyParts);
        sums.sort();
        return sums;
    }

    QByteArray inEachPod(QStringView script) const
    {
        QByteArray found;
        for (const Place &place : {m_source, m_target})
            found += place.pod.isEmpty() ? QByteArray() : inPod(place.pod, script.toString());
        return found;
    }
    QByteArray helpersInPods() const { return inEachPod(Lab::listingFileHelpers); }
    QByteArray scratchOfPods() const { return inEachPod(u"ls -d /.podhatch-* /*/.podhatch-*"); }

    // The further pause reaches the steps in which little crosses the link.
    std::unique_ptr<QProcess> runForAWhile(const QStringList &command, Lab::BadLink &link)
    {
        const qint64 fatal = link.bytesCarried() + m_chance.bounded(2'500'000);
        std::unique_ptr<QProcess> copy = m_sandbox->start(Sandbox::cliProgram(), command);
        (void)QTest::qWaitFor([&] { return copy->state() == QProcess::NotRunning || link.bytesCarried() > fatal; },
                              patience);
        QTest::qWait(m_chance.bounded(40));
        return copy;
    }

    void runAndKill(const QStringList &command, Lab::BadLink &link)
    {
        const std::unique_ptr<QProcess> copy = runForAWhile(command, link);
        m_kills += copy->state() == QProcess::NotRunning ? 0 : 1;
        copy->kill();
        finish(*copy);
    }

    Sandbox m_refereesHome;
    std::unique_ptr<Workspace> m_referee;
    ClusterPtr m_cluster;
    std::unique_ptr<Sandbox> m_sandbox;
    QRandomGenerator m_chance;
    Place m_source;
    Place m_target;
    int m_copies = 0;
    int m_deltas = 0;
    int m_kills = 0;
    int m_agentKills = 0;
    int m_surrenders = 0;
};

const Suite<ChaosTest> chaosSuite;

} // namespace Podhatch

#include "chaostest.moc"
