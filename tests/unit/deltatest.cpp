#include "core/delta/deltajudge.h"
#include "core/files/localfilesystem.h"
#include "core/files/localsession.h"
#include "core/transfer/copier.h"
#include "tests/support/permits.h"

#include <QRandomGenerator>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace Podhatch {

// Deltas and holes, with both ends on this computer.
class DeltaTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_sandbox = std::make_unique<Sandbox>(); }

    void sendsLittleMoreThanWhatDiffers_data()
    {
        QTest::addColumn<QByteArray>("old");
        QTest::addColumn<QByteArray>("fresh");
        QTest::addColumn<int>("mostSent");
        const QByteArray other = randomBytes(2 * mega, 2);
        // The larger is first compared in large chunks.
        for (const int megabytes : {3, 18}) {
            const QByteArray old = randomBytes(megabytes * mega);
            const auto add = [&](const char *name, const QByteArray &fresh, int mostSent) {
                QTest::addRow("%d MiB, %s", megabytes, name) << old << fresh << mostSent;
            };
            add("inserted and changed",
                old.first(1000) + "inserted" + old.mid(1000, mega) + other.first(50'000) + old.mid(mega + 51'000),
                110'000);
            add("cut out and appended", old.first(mega) + old.mid(mega + 77'777) + "tail", 60'000);
            add("halves swapped", old.mid(mega) + old.first(mega), 150'000);
        }
        QTest::newRow("the same") << other << other << 0;
        QTest::newRow("nothing in common") << randomBytes(2 * mega) << other << 2 * mega;
        QTest::newRow("zeros") << QByteArray(2 * mega, '\0') << QByteArray("head" + QByteArray(3 * mega, '\0'))
                               << 40'000;
    }

    void sendsLittleMoreThanWhatDiffers()
    {
        QFETCH(QByteArray, old);
        QFETCH(QByteArray, fresh);
        QFETCH(int, mostSent);
        m_sandbox->write(u"new"_s, fresh);
        const QString copy = m_sandbox->write(u"to/new"_s, old);
        Watcher watcher;
        const CopyResult result = run(request(), watcher);
        QVERIFY_WHOLE(result);
        QVERIFY(contentOf(copy) == fresh);
        QVERIFY2(watcher.bytesMoved <= mostSent, QByteArray::number(watcher.bytesMoved).constData());
        QCOMPARE(result.bytes - result.bytesReused, watcher.bytesMoved);
    }

    void aChunkDoesNotDependOnWhereReadingBegan()
    {
        const QByteArray path = m_sandbox->write(u"file"_s, randomBytes(mega)).toUtf8();
        const Worker worker;
        const auto session = openLocalSession(worker);
        const Outline whole = *session->outline(path, {{0, mega}}, 4096);
        QVERIFY(whole.size() > 200 && whole.size() < 320);
        QCOMPARE(whole.last().range.end(), mega);
        const qint64 start = whole[7].range.offset;
        QVERIFY(*session->outline(path, {{start, 2 * mega}}, 4096) == whole.mid(7));
    }

    void noticesABasisThatChanges_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("rewritten") << randomBytes(2 * mega, 7);
        QTest::newRow("cut short") << randomBytes(mega);
    }

    void noticesABasisThatChanges()
    {
        QFETCH(QByteArray, content);
        const QByteArray fresh = "head" + randomBytes(2 * mega);
        m_sandbox->write(u"new"_s, fresh);
        const QString copy = m_sandbox->write(u"to/new"_s, randomBytes(2 * mega));
        Watcher watcher;
        watcher.onceCopying = [&] { m_sandbox->write(u"to/new"_s, content); };
        const CopyResult result = run(request(), watcher);
        QVERIFY_WHOLE(result);
        QVERIFY(contentOf(copy) == fresh);
        QCOMPARE(result.bytesReused, 0);
    }

    void resumesAsADelta()
    {
        const QByteArray old = randomBytes(3 * mega);
        const QByteArray fresh = old.first(mega) + "one" + old.mid(mega, mega) + "two" + old.mid(2 * mega);
        m_sandbox->write(u"new"_s, fresh);
        const QString copy = m_sandbox->write(u"to/new"_s, old);
        Watcher first;
        first.onceCopying = [&first] { first.worker.cancel(); };
        QVERIFY(run(request(), first).canResume);
        QVERIFY(contentOf(copy) == old);
        const qint64 staged = m_sandbox->shell("cat to/.podhatch-*/new | wc -c").trimmed().toLongLong();
        QVERIFY(staged > 0 && staged < fresh.size());

        Watcher second;
        second.memory = first.memory;
        const CopyResult result = run(request(), second);
        QVERIFY_WHOLE(result);
        QVERIFY(contentOf(copy) == fresh);
        QVERIFY(second.bytesMoved < 60'000 && result.bytesReused <= fresh.size() - staged);
        QCOMPARE(m_sandbox->shell("ls -A to"), QByteArray("new\n"));
    }

    void keepsHoles_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::newRow("new") << QByteArray("true");
        QTest::newRow("as a delta") << QByteArray("cp --sparse=always new to; echo old | dd of=to/new conv=notrunc");
    }

    void keepsHoles()
    {
        QFETCH(QByteArray, before);
        m_sandbox->shell("mkdir to; for at in 3 20; do head -c 70000 /dev/urandom | dd of=new bs=1M seek=$at; done\n"
                         "truncate -s 32M new; "
                         + before);
        if (m_sandbox->shell("du -k new | cut -f1").trimmed().toInt() > 1000)
            QSKIP("This disk has no holes");
        Watcher watcher;
        QVERIFY_WHOLE(run(request(), watcher));
        QCOMPARE(m_sandbox->shell("cmp new to/new && echo same"), QByteArray("same\n"));
        QVERIFY(m_sandbox->shell("du -k to/new | cut -f1").trimmed().toInt() < 1000);
        QVERIFY(watcher.bytesMoved < 1'000'000);
    }

    void survivesAnyEditsInShortLegs()
    {
        for (quint32 seed = 0; seed < 6; ++seed) {
            QRandomGenerator chance(seed);
            const QByteArray old = randomBytes(mega + 400'000, seed);
            QByteArray fresh = old;
            for (int edit = 0; edit < 20; ++edit) {
                const int at = chance.bounded(int(fresh.size()));
                const int removed = chance.bounded(20'000);
                const int kind = chance.bounded(3);
                const int size = chance.bounded(30'000);
                fresh.replace(
                    at, removed,
                    QByteArrayList{randomBytes(size, seed + 9), QByteArray(size, '\0'), old.mid(at / 2, size)}.at(
                        kind));
            }
            m_sandbox->write(u"new"_s, fresh);
            const QString copy = m_sandbox->write(u"to/new"_s, old);
            CopyRequest limited = request();
            limited.speedLimit = std::make_shared<SpeedLimit>();
            // A leg is as long as the limit at its start allows, and nothing has to wait once it is lifted.
            Watcher watcher;
            watcher.onEach = [&limited](const CopyProgress &progress) {
                limited.speedLimit->setBytesPerSecond(progress.phase == CopyProgress::Phase::Comparing ? 50'000 : 0);
            };
            const CopyResult result = run(limited, watcher);
            QVERIFY_WHOLE(result);
            QVERIFY(contentOf(copy) == fresh);
            QVERIFY(result.bytesReused > fresh.size() / 3);
        }
    }

    void prefersWhicheverIsFaster()
    {
        using Verdict = DeltaJudge::Verdict;
        constexpr qint64 large = qint64(10) << 30;
        DeltaJudge judge(2s);
        QCOMPARE(judge.judge(large, large), Verdict::Delta); // Nothing is known yet.
        judge.noteScan(64 * mega, 100ms);
        QCOMPARE(judge.judge(64 * mega, 128 * mega), Verdict::Delta); // It is too short to matter.
        QCOMPARE(judge.judge(large, large), Verdict::TryTheLink);

        DeltaJudge onSlowLink = judge;
        onSlowLink.noteSending(5 * mega, 2100ms);
        QCOMPARE(onSlowLink.judge(large, large), Verdict::Delta);
        judge.noteSending(500 * mega, 1s);
        QCOMPARE(judge.judge(large, large), Verdict::Whole);
        judge.noteScan(mega, 100ms);
        QCOMPARE(judge.judge(large, large), Verdict::Delta); // That scan says little about a large file.
    }

private:
    static constexpr int mega = 1 << 20;

    // Is told of each step as it happens, unlike a Transfer.
    struct Watcher : CopyObserver
    {
        void progressed(const CopyProgress &progress) override
        {
            bytesMoved = progress.bytesMoved;
            if (onEach)
                onEach(progress);
            if (progress.bytesDone > 0 && onceCopying)
                std::exchange(onceCopying, {})();
        }
        void remember(const CopyMemory &latest) override { memory = latest; }
        Result<CopyAnswer> ask(const CopyQuestion &) override { return Worker::cancelledError(); }

        Worker worker;
        CopyMemory memory{"0123456789abcdef"};
        qint64 bytesMoved = 0;
        std::function<void()> onceCopying;
        std::function<void(const CopyProgress &)> onEach;
    };

    CopyRequest request() const
    {
        const auto local = std::make_shared<LocalFileSystem>();
        CopyRequest request{local, {m_sandbox->path(u"new"_s).toUtf8()}, local, m_sandbox->path(u"to"_s).toUtf8()};
        request.deltaTrial = 1h;
        return request;
    }

    static CopyResult run(const CopyRequest &request, Watcher &watcher)
    {
        return copyFiles(permitFor(ClusterPtr()), request, watcher.memory, watcher, watcher.worker,
                         [] { return true; });
    }

    std::unique_ptr<Sandbox> m_sandbox;
};

const Suite<DeltaTest> deltaSuite;

} // namespace Podhatch

#include "deltatest.moc"
