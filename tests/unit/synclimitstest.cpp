#include "core/files/localfilesystem.h"
#include "tests/support/lab.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Exclude patterns and the speed limit, with both ends on this computer.
class SyncLimitsTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_sandbox = std::make_unique<Sandbox>(); }

    void matchesPatterns_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QByteArray>("matched");
        QTest::addColumn<QByteArray>("others");
        const auto add = [](const char *pattern, const char *matched, const char *others) {
            QTest::newRow(pattern) << QString::fromUtf8(pattern) << QByteArray(matched) << QByteArray(others);
        };
        add("*.log", "a.log x/y/.log x/a.log/ caf\xe9.log a\nb.log", "a.logs alog a.log\n");
        add("build/", "build/ x/build/", "build x/build builds/");
        add("/build", "build build/", "x/build");
        add("./a/b", "a/b", "x/a/b b");
        add("docs/*.pdf", "docs/a.pdf", "docs/x/a.pdf x/docs/a.pdf");
        add("docs/**/*.pdf", "docs/a.pdf docs/x/y/a.pdf", "a.pdf x/docs/a.pdf");
        add("cache/**", "cache/a cache/x/", "cache/ x/cache/a");
        add("[!a-c]?(1)", "dx(1)", "ax(1) d(1) dx1");
    }

    // A path that ends in a slash stands for a folder.
    void matchesPatterns()
    {
        QFETCH(QString, pattern);
        QFETCH(QByteArray, matched);
        QFETCH(QByteArray, others);
        const Result<Excludes> excludes = Excludes::from({pattern});
        QVERIFY_OK(excludes);
        const auto matches = [&excludes](const QByteArray &path) {
            return excludes->matches(path.chopped(path.endsWith('/') ? 1 : 0), path.endsWith('/'));
        };
        for (const QByteArray &path : matched.split(' '))
            QVERIFY2(matches(path), path.constData());
        for (const QByteArray &path : others.split(' '))
            QVERIFY2(!matches(path), path.constData());
    }

    void refusesPatternsThatWouldMislead()
    {
        for (const char *pattern : {"", "/", ".", "../a", "[a", "!keep"})
            QVERIFY2(!Excludes::from({QString::fromUtf8(pattern)}), pattern);
    }

    void neverDeletesWhatIsExcluded()
    {
        m_sandbox->shell(
            "mkdir -p from/cache to/cache to/gone/deep to/gone/empty to/all/x to/clash to/tmp\n"
            "cd from; touch new a.log cache/new clash tmp\n"
            "cd ../to; touch extra b.log cache/old gone/file gone/deep/c.log gone/deep/file all/x/y clash/d.log");
        const CopyRequest request = syncWithout({u"*.log"_s, u"/cache"_s, u"tmp/"_s});
        const CopyResult first = Lab::copy(request);
        QCOMPARE(first.failures().size(), 1);
        QVERIFY_CONTAINS(first.failures().first(), "clash is a folder with excluded paths"_L1);

        m_sandbox->shell("rm from/clash");
        QVERIFY_WHOLE(Lab::copy(request));
        QCOMPARE(m_sandbox->shell("cd to; find * | LC_ALL=C sort | xargs"),
                 QByteArray("b.log cache cache/old clash clash/d.log gone gone/deep gone/deep/c.log new tmp\n"));
        QVERIFY(Lab::copy(request).paths.isEmpty());
    }

    void deletesOnlyWhatThePreviewShowed()
    {
        m_sandbox->shell("mkdir -p from to/gone to/late; cd to; touch gone/a.log gone/shown late/file");
        CopyRequest request = syncWithout({u"*.log"_s});
        request.sync->dryRun = true;
        QSet<QByteArray> shown;
        for (const PathResult &path : Lab::copy(request).paths)
            shown.insert(path.path);
        QCOMPARE(shown.size(), 2);

        m_sandbox->shell("cd to; touch gone/unseen late/b.log");
        request.sync->dryRun = false;
        request.sync->approvedDeletions = shown;
        QVERIFY_WHOLE(Lab::copy(request));
        QCOMPARE(m_sandbox->shell("cd to; echo */*"), QByteArray("gone/a.log gone/unseen late/b.log late/file\n"));
    }

    void aRecordWithPatternsIsClosedToEarlierReleases()
    {
        const QString folder = m_sandbox->path(u"transfers"_s);
        const CopyRequest request = syncWithout({u"*.log"_s});
        QVERIFY(TransferRecord(request, folder, false).sync());
        QList<Error> problems;
        QList<TransferRecord::Stored> stored = TransferRecord::takeStored(folder, problems);
        QCOMPARE(stored.size(), 1);
        QJsonObject json = stored.first().json;
        QCOMPARE(json.value(u"version").toInt(), 2);
        {
            StoredPlaces places({});
            const TransferRecord record(stored.first(), places);
            QVERIFY(record.describes(request) && !record.describes(syncWithout({})));
        }

        // Without its patterns it would delete too much.
        json.insert(u"sync", QJsonObject{{u"delete"_s, true}, {u"exclude"_s, 7}});
        m_sandbox->write(u"transfers/%1.json"_s.arg(QLatin1String(stored.first().id)), QJsonDocument(json).toJson());
        stored.clear();
        QVERIFY(TransferRecord::takeStored(folder, problems).isEmpty());
        QCOMPARE(problems.size(), 1);
    }

    void readsRates()
    {
        for (const auto &[text, rate] :
             {std::pair(u"500"_s, 512'000), {u"1.5m"_s, 3 << 19}, {u"2 MiB/s"_s, 2 << 20}, {u"0"_s, 0}}) {
            QCOMPARE(SpeedLimit::parse(text).value_or(-1), rate);
            QCOMPARE(SpeedLimit::parse(SpeedLimit::text(rate)).value_or(0), rate);
        }
        for (const char *text : {"", "fast", "-1", "0.1", "5B", "1e9", "9999999999G"})
            QVERIFY2(!SpeedLimit::parse(QString::fromUtf8(text)), text);
    }

    void aLimitHoldsACopyBackUntilItIsLifted_data()
    {
        QTest::addColumn<QByteArray>("files");
        QTest::newRow("large") << QByteArray("head -c 3000000 /dev/urandom >large");
        QTest::newRow("small") << QByteArray("head -c 3000000 /dev/urandom | split -b 4000");
    }

    // At this speed the copy would take ten minutes.
    void aLimitHoldsACopyBackUntilItIsLifted()
    {
        QFETCH(QByteArray, files);
        m_sandbox->shell("mkdir from to; cd from; " + files);
        CopyRequest request = syncWithout({});
        request.speedLimit = std::make_shared<SpeedLimit>(5 * 1024);
        Transfer transfer(request);
        transfer.start();
        QTRY_VERIFY_WITH_TIMEOUT(transfer.progress().bytesDone > 0, patience);
        QVERIFY(transfer.progress().bytesDone < 1'000'000);
        QCOMPARE(transfer.state(), Transfer::State::Running);
        request.speedLimit->setBytesPerSecond(0);
        QTRY_COMPARE_WITH_TIMEOUT(transfer.state(), Transfer::State::Ended, patience);
        QCOMPARE(m_sandbox->describe("to"), m_sandbox->describe("from"));
    }

private:
    CopyRequest syncWithout(const QStringList &patterns) const
    {
        const auto local = std::make_shared<LocalFileSystem>();
        CopyRequest request{local, {m_sandbox->path(u"from"_s).toUtf8()}, local, m_sandbox->path(u"to"_s).toUtf8()};
        request.sync = SyncOptions{.deleteExtra = true, .excludes = *Excludes::from(patterns)};
        return request;
    }

    std::unique_ptr<Sandbox> m_sandbox;
};

const Suite<SyncLimitsTest> syncLimitsSuite;

} // namespace Podhatch

#include "synclimitstest.moc"
