#include "core/containerfiles/containerfilesystem.h"
#include "core/files/localfilesystem.h"
#include "core/transfer/conflicts.h"
#include "core/workspace/transferqueue.h"
#include "tests/support/lab.h"

#include <QJsonDocument>
#include <QSignalSpy>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Conflicts, the queue and its stored form, with both ends on this computer.
class TransferTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_sandbox = std::make_unique<Sandbox>(); }

    void mergingNeverWritesThroughALink()
    {
        m_sandbox->shell("mkdir -p from/tree/door outside to/tree; echo new | tee from/tree/door/loot >from/tree/note\n"
                         "echo old | tee outside/note >to/tree/kept; ln -s ../../outside to/tree/door; ln -s "
                         "../../outside/note to/tree/note");
        QCOMPARE(Lab::copy(request("from/tree", "to", Conflict::Replace)).failures().size(), 1);
        QCOMPARE(m_sandbox->shell("ls outside; cat outside/note to/tree/note to/tree/kept"),
                 QByteArray("note\nold\nnew\nold\n"));
    }

    void settlesConflictsAsAnswered_data()
    {
        QTest::addColumn<int>("choice");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("overwrite") << int(Conflict::Replace) << QByteArray("a.txt:new\nb:new\nc:new\n");
        QTest::newRow("skip") << int(Conflict::Skip) << QByteArray("a.txt:old\nb:old\nc:new\n");
        QTest::newRow("newer only") << int(Conflict::NewerOnly) << QByteArray("a.txt:new\nb:old\nc:new\n");
        QTest::newRow("rename") << int(Conflict::Rename)
                                << QByteArray("a (2).txt:new\na.txt:old\nb (2):new\nb:old\nc:new\n");
    }

    void settlesConflictsAsAnswered()
    {
        QFETCH(int, choice);
        QFETCH(QByteArray, after);
        for (const bool forAll : {false, true}) {
            m_sandbox->shell("rm -rf dir to; mkdir -p dir to/dir; echo new | tee dir/a.txt dir/b >dir/c\n"
                             "echo old | tee to/dir/a.txt >to/dir/b; touch -d @1000 to/dir/a.txt dir/b");
            int questions = 0;
            const CopyResult result = Lab::copy(request("dir", "to", Conflict::Ask), [&](const CopyQuestion &) {
                ++questions;
                return CopyAnswer{Conflict(choice), forAll};
            });
            QVERIFY_WHOLE(result);
            QCOMPARE(questions, forAll ? 1 : 2);
            QCOMPARE(result.paths.size(), 3);
            QCOMPARE(m_sandbox->shell("cd to/dir; grep -r . | LC_ALL=C sort"), after);
        }
    }

    void asksAboutAFileThatAppearsMeanwhile()
    {
        m_sandbox->shell("mkdir -p dir to/dir; echo new | tee dir/a >dir/late; echo old >to/dir/a");
        QStringList questions;
        QVERIFY_WHOLE(Lab::copy(request("dir", "to", Conflict::Ask), [&](const CopyQuestion &question) {
            questions.append(question.text);
            m_sandbox->write(u"to/dir/late"_s, "theirs\n");
            return CopyAnswer{questions.size() == 1 ? Conflict::Replace : Conflict::Skip};
        }));
        QCOMPARE(questions.size(), 2);
        QCOMPARE(m_sandbox->shell("ls -A to/dir; cat to/dir/*"), QByteArray("a\nlate\nnew\ntheirs\n"));
    }

    void aCopyOntoItselfGetsANumber()
    {
        m_sandbox->shell("mkdir -p in/dir; echo 1 >in/dir/a");
        QVERIFY_WHOLE(Lab::copy(request("in/dir", "in", Conflict::Ask)));
        QVERIFY_WHOLE(Lab::copy(request("in/dir", "in/dir", Conflict::Ask)));
        QCOMPARE(m_sandbox->shell("cd in; find . -type f | LC_ALL=C sort"),
                 QByteArray("./dir (2)/a\n./dir/a\n./dir/dir/a\n"));
        QCOMPARE(numberedName({"x.tar.gz"}, 3), QByteArray("x (3).tar.gz"));
        QCOMPARE(numberedName({".profile"}, 2), QByteArray(".profile (2)"));
        QCOMPARE(numberedName({QByteArray(255, 'n')}, 2).size(), 255);
    }

    void opensFormatVersion1()
    {
        const QByteArray sample = contentOf(QStringLiteral(PODHATCH_SOURCE "/tests/unit/data/transfer-v1.json"));
        const QString file = m_sandbox->write(u"transfers/0123456789abcdef.json"_s, sample);
        const auto workspace = m_sandbox->workspace();
        QList<Error> problems;
        const QList<TransferRecord::Stored> stored =
            TransferRecord::takeStored(m_sandbox->path(u"transfers"_s), problems);
        QCOMPARE(stored.size(), 1);
        QVERIFY(TransferRecord::takeStored(m_sandbox->path(u"transfers"_s), problems).isEmpty()); // It is taken.

        StoredPlaces places([&](const ContextId &id) { return workspace->cluster(id); });
        TransferRecord record(stored.first(), places);
        QCOMPARE(record.request().sources, QByteArrayList{"/data/caf\xe9 site"});
        QCOMPARE(asContainer(record.request().to)->container(), (ContainerRef{u"shop"_s, u"web-0"_s, u"app"_s}));
        QCOMPARE(record.memory().stagingId, QByteArray("0123456789abcdef"));
        QCOMPARE(record.memory().answers.value({}), Conflict::NewerOnly);
        QVERIFY(record.sync());
        QJsonObject before = QJsonDocument::fromJson(sample).object();
        const QJsonObject after = QJsonDocument::fromJson(contentOf(file)).object();
        before.insert(u"saved", after[u"saved"]);
        QCOMPARE(after, before);
    }

    void aStoredRoundOfWatchingDeletesNothing()
    {
        m_sandbox->shell("mkdir from to; echo 1 | tee from/new >to/extra");
        CopyRequest round = request("from", "to", Conflict::Replace);
        round.sync = SyncOptions{true};
        QVERIFY(TransferRecord(round, m_sandbox->path(u".config/podhatch/transfers"_s), true).sync());
        const auto workspace = m_sandbox->workspace();
        TransferQueue queue(*workspace);
        QVERIFY(QSignalSpy(&queue, &TransferQueue::ended).wait(patience));
        QCOMPARE(m_sandbox->shell("ls to"), QByteArray("extra\nnew\n"));
    }

    void leavesRecordsThatItCannotRead()
    {
        const QString damaged =
            m_sandbox->write(u".config/podhatch/transfers/000000000000000a.json"_s, "{\"version\": 1, \"fro");
        const QString newer =
            m_sandbox->write(u".config/podhatch/transfers/000000000000000b.json"_s, "{\"version\": 99}");
        const auto workspace = m_sandbox->workspace();
        TransferQueue queue(*workspace);
        QStringList problems;
        connect(&queue, &TransferQueue::problem, this,
                [&problems](const Error &error) { problems.append(error.message); });
        QTRY_COMPARE_WITH_TIMEOUT(problems.size(), 2, patience);
        QVERIFY_CONTAINS(problems.first(), "damaged"_L1);
        QVERIFY_CONTAINS(problems.last(), "newer Podhatch"_L1);
        QVERIFY(QFile::exists(damaged) && QFile::exists(newer) && queue.transfers().isEmpty());
    }

    void runsAFewAtATime()
    {
        m_sandbox->write(u"file"_s, "content");
        const auto workspace = m_sandbox->workspace();
        TransferQueue queue(*workspace);
        qsizetype most = 0;
        for (int i = 0; i < 8; ++i) {
            connect(queue.add(request("file", QByteArray::number(i), Conflict::Ask)), &Transfer::stateChanged, this,
                    [&] {
                        most = std::max(
                            most, std::ranges::count(queue.transfers(), Transfer::State::Running, &Transfer::state));
                    });
        }
        queue.transfers().at(5)->pause();
        queue.transfers().at(6)->cancel();
        QTRY_COMPARE_WITH_TIMEOUT(queue.unfinishedCount(), 0, patience);
        QCOMPARE(most, TransferQueue::runningAtOnce);
        QCOMPARE(m_sandbox->shell("echo ?"), QByteArray("0 1 2 3 4 7\n"));
        QTRY_COMPARE_WITH_TIMEOUT(m_sandbox->shell("cat .config/podhatch/transfers/*.json | grep -c sources"),
                                  QByteArray("1\n"), patience);
    }

private:
    CopyRequest request(const QByteArray &source, const QByteArray &destination, Conflict conflicts) const
    {
        const auto local = std::make_shared<LocalFileSystem>();
        const QByteArray home = m_sandbox->path().toUtf8() + '/';
        return {local, {home + source}, local, home + destination, conflicts};
    }

    std::unique_ptr<Sandbox> m_sandbox;
};

const Suite<TransferTest> transferSuite;

} // namespace Podhatch

#include "transfertest.moc"
