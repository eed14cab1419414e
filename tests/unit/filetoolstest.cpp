#include "core/files/localfilesystem.h"
#include "core/files/localsession.h"
#include "core/filetools/filearchive.h"
#include "core/filetools/filecomparison.h"
#include "core/filetools/filesearch.h"
#include "core/filetools/sourceremoval.h"
#include "core/filetools/tailreader.h"
#include "core/filetools/textscanner.h"
#include "tests/support/permits.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// The edges of the panes' tools, on this computer's files. panetoolstest has them in containers.
class FileToolsTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_sandbox.emplace(); }

    void aTextIsFoundWhereverThePiecesEnd()
    {
        const QByteArray file = "one\n\n" + QByteArray(100, 'x') + " \x1b GRÜSSE aus\nlast";
        for (qsizetype piece = 1; piece <= file.size(); ++piece) {
            TextScanner scanner(u"grüsse"_s, Qt::CaseInsensitive);
            TextScanner exact(u"grüsse"_s, Qt::CaseSensitive);
            for (qsizetype at = 0; at < file.size(); at += piece) {
                scanner.feed(file.mid(at, piece));
                exact.feed(file.mid(at, piece));
            }
            QVERIFY(scanner.hasFound() && !exact.hasFound());
            QCOMPARE(scanner.line(), 3);
            QVERIFY(scanner.excerpt().startsWith(u"…xx"));
            QVERIFY_CONTAINS(scanner.excerpt(), u"x \\x1b GRÜSSE"_s);
        }
    }

    void aSearchStopsAtItsLimit()
    {
        m_sandbox->shell("mkdir many; cd many; seq 5001 | xargs touch");
        qsizetype hits = 0;
        const auto count = [&hits](const SearchNews &news) { hits += news.hits.size(); };
        const Result<SearchEnd> end = await(searchFiles(m_local, {at("many")}, count, nullptr));
        QVERIFY_OK(end);
        QCOMPARE(*end, SearchEnd::TooManyHits);
        QCOMPARE(hits, FileQuery::mostHits);
    }

    void aFollowedFile_data()
    {
        QTest::addColumn<QByteArrayList>("steps"); // It is read after each.
        QTest::addColumn<QByteArray>("lines");     // With the first words of each remark in brackets.
        const auto row = [](const char *name, const QByteArrayList &steps, const QByteArray &lines) {
            QTest::newRow(name) << steps << lines;
        };
        row("grows in mid-line", {"printf 'c\\nd' >>a.log", "echo e >>a.log"}, "c de");
        row("is rotated", {"echo c >>a.log; mv a.log a.log.1; echo d >a.log"}, "c [The file was rotated.] d");
        row("is written after its rotation",
            {"mv a.log a-1.log", "echo c >>a-1.log; : >a.log", "echo d >>a-1.log", "echo e >a.log"},
            "c d [The file was rotated.] e");
        row("is rotated twice", {"touch -d 2020-01-01 a.log; mv a.log a.log.2; echo c >a.log.1; echo d >a.log"},
            "[The file was rotated more] d");
        row("is emptied", {": >a.log", "echo c >>a.log"}, "[The file was emptied or r] c");
        row("is emptied and outgrows itself", {"echo longer >a.log"}, "[The file was emptied or r] longer");
        row("is emptied under its writer", {": >a.log; truncate -s 4 a.log; echo c >>a.log"},
            "[The file was emptied or r] c");
        row("is replaced", {"echo other >new; mv new a.log"}, "[The file was replaced. Th] other");
        row("is saved by an editor", {"printf 'a\\nb\\nc\\n' >new; mv new a.log", "echo d >>a.log"}, "c d");
        row("is gone for a while", {"mv a.log elsewhere", "echo c >a.log"}, "! [The file was replaced. Th] c");
        row("becomes a pipe", {"rm a.log; mkfifo a.log"}, "!");
    }

    void aFollowedFile()
    {
        QFETCH(QByteArrayList, steps);
        QFETCH(QByteArray, lines);
        m_sandbox->write(u"a.log"_s, "a\nb\n");
        TailReader reader(at("a.log"), 1000);
        QByteArrayList seen = drain(reader);
        for (const QByteArray &step : steps) {
            m_sandbox->shell(step);
            seen += drain(reader);
        }
        QCOMPARE(seen.join(' '), QByteArray("a b " + lines));
    }

    void followingStartsWithAWholeLine()
    {
        m_sandbox->write(u"a.log"_s, "first\nsecond\nthird\n");
        TailReader midLine(at("a.log"), 8);
        QCOMPARE(drain(midLine).join(' '), "[Left out here: 11 B of th] third"_ba);
        TailReader atLine(at("a.log"), 13);
        QCOMPARE(drain(atLine).join(' '), "[Left out here: 6 B of the] second third"_ba);
    }

    void aLineHasTheTimeThatItNames()
    {
        TailLines lines;
        lines.feed("2020-01-01T00:00:01Z ERROR x\n{\"time\":\"2020-01-01T00:00:02Z\"}\n2200-01-01T00:00:00Z y\nhalf",
                   false);
        lines.showUnfinished();
        lines.showUnfinished();
        const QList<TailLine> taken = lines.take();
        QCOMPARE(taken.size(), 4);
        QCOMPARE(taken[0].time, 1'577'836'801'000'000'000);
        QCOMPARE(taken[0].mark.level, LogLevel::Error);
        QCOMPARE(taken[1].time, 1'577'836'802'000'000'000);
        QCOMPARE(taken[2].time, 0);
        QVERIFY(taken[3].isRemark && taken[3].text.endsWith("half"));
    }

    void aSourceGoesOnlyIfAllOfItIsAtTheDestination_data()
    {
        QTest::addColumn<QByteArray>("afterTheCopy");
        QTest::addColumn<QString>("reason");
        QTest::newRow("whole") << "true"_ba << QString();
        QTest::newRow("other bytes") << "echo X >from/tree/in/file"_ba << u"file differs"_s;
        QTest::newRow("a new file") << "touch from/tree/in/new"_ba << u"new has no copy"_s;
        QTest::newRow("a lost copy") << "rm to/tree/in/file"_ba << u"file has no copy"_s;
        QTest::newRow("another link") << "ln -sfn other to/tree/link"_ba << u"link differs"_s;
        QTest::newRow("a pipe") << "mkfifo from/tree/pipe to/tree/pipe"_ba << u"pipe has no copy"_s;
        QTest::newRow("a link back") << "rm -r to/tree; ln -s ../from/tree to/tree"_ba << u"tree differs"_s;
        QTest::newRow("the very file") << "ln -f from/tree/in/file to/tree/in/file"_ba << u"part of the destination"_s;
    }

    void aSourceGoesOnlyIfAllOfItIsAtTheDestination()
    {
        QFETCH(QByteArray, afterTheCopy);
        QFETCH(QString, reason);
        m_sandbox->shell("mkdir -p from/tree/in to; echo x >from/tree/in/file; ln -s in from/tree/link; "
                         "echo new >from/single; echo old >to/single");
        const CopyRequest request{m_local, {at("from/tree"), at("from/single")}, m_local, at("to/"), Conflict::Rename};
        const CopyResult copy = Lab::copy(request);
        QVERIFY_WHOLE(copy);
        m_sandbox->shell(afterTheCopy);
        const Result<Gaps> kept = await(removeCopiedSources(permitFor(ClusterPtr()), request, copy, nullptr));
        QVERIFY_OK(kept);
        QCOMPARE(kept->count, reason.isEmpty() ? 0 : 1);
        QVERIFY_CONTAINS(kept->text(5), reason);
        QCOMPARE(m_sandbox->shell("ls -A from"), reason.isEmpty() ? ""_ba : "tree\n"_ba);
        QCOMPARE(m_sandbox->shell("cat to/single 'to/single (2)'; ls -A to | wc -l"), "old\nnew\n3\n"_ba);
    }

    void anArchiveGetsItsNameLast()
    {
        m_sandbox->shell("mkdir out; echo x >file");
        const auto pack = [this](bool mayReplace) {
            return await(
                packArchive({m_local, {at("file"), at("absent")}, at("out/a.tar.gz"), mayReplace}, {}, nullptr));
        };
        const Worker worker;
        {
            const Result<StagedArchivePtr> staged = pack(false);
            QVERIFY_OK(staged);
            QVERIFY_CONTAINS((*staged)->gaps.text(5), "absent: No such file"_L1);
            QCOMPARE(m_sandbox->shell("ls out; echo meanwhile >out/a.tar.gz"), ""_ba);
            QVERIFY(!(*staged)->giveName(worker));
        }
        QTRY_COMPARE_WITH_TIMEOUT(m_sandbox->shell("ls -A out; cat out/*"), "a.tar.gz\nmeanwhile\n"_ba, patience);

        const Result<StagedArchivePtr> staged = pack(true);
        QVERIFY_OK(staged);
        const Result<Done> named = (*staged)->giveName(worker);
        QVERIFY_OK(named);
        QCOMPARE(m_sandbox->shell("ls -A out; tar -xOzf out/a.tar.gz file"), "a.tar.gz\nx\n"_ba);
    }

    void anArchiveRemovesWhatAKilledOneHasLeft()
    {
        m_sandbox->shell("mkdir out; echo x >file");
        const auto pack = [this] {
            return await(packArchive({m_local, {at("file")}, at("out/a"), false, {}, m_sandbox->path(u"partial"_s)}, {},
                                     nullptr));
        };
        {
            const Result<StagedArchivePtr> first = pack();
            const Result<StagedArchivePtr> second = pack();
            QVERIFY(first && second);
            QCOMPARE(m_sandbox->shell("ls out/.p*/a | wc -l; mkdir left; cp -a out partial/*.json left"), "2\n"_ba);
        }
        QTRY_COMPARE_WITH_TIMEOUT(m_sandbox->shell("find out partial -mindepth 1"), ""_ba, patience);

        m_sandbox->shell("mv left/out/.p* out; mv left/*.json partial");
        QVERIFY(pack());
        QTRY_COMPARE_WITH_TIMEOUT(m_sandbox->shell("find out partial -mindepth 1"), ""_ba, patience);
    }

    void aJournalGivesUpOnlyPrivateFoldersOfItsOwnPlace()
    {
        const QByteArray sample = contentOf(QStringLiteral(PODHATCH_SOURCE "/tests/unit/data/partial-v1.json"));
        m_sandbox->write(u"partial/released.json"_s, sample);
        m_sandbox->write(u"partial/newer.json"_s, QByteArray(sample).replace("\": 1", "\": 2"));
        m_sandbox->write(u"partial/pod.json"_s, QByteArray(sample).replace("\": {", "\": {\"pod\": \"web\""));
        m_sandbox->write(u"partial/damaged.json"_s, sample.first(90));
        m_sandbox->write(u"partial/edited.json"_s,
                         R"({"version": 1, "place": {}, "folders": ["/srv", "", "/.podhatch-0123456789abcdef/..",
                             "/.podhatch-0123456789abcdef/", "/srv%00/.podhatch-0123456789abcdef"]})");
        const QByteArrayList listed{"/srv/site/.podhatch-0123456789abcdef", "/srv/caf\xe9/.podhatch-fedcba9876543210"};
        const auto journal = [this] { return StagingJournal(m_sandbox->path(u"partial"_s), m_local); };
        QCOMPARE(journal().takeOverAbandoned(), listed);
        {
            StagingJournal next = journal();
            QCOMPARE(next.takeOverAbandoned(), listed);
            QCOMPARE(journal().takeOverAbandoned(), QByteArrayList());
            next.forget(listed);
        }
        QCOMPARE(m_sandbox->shell("ls partial"), "damaged.json\nnewer.json\npod.json\n"_ba);
    }

    void filesThatDifferAreNeverCalledTheSame()
    {
        using enum FileComparison::Verdict;
        QCOMPARE(FileComparison::of("a\n", "a\n").verdict, Same);
        QCOMPARE(FileComparison::of("a\r\n", "a\n").verdict, Spelling);
        QCOMPARE(FileComparison::of("a", "a\n").verdict, Spelling);
        QCOMPARE(FileComparison::of("\xe4\n", "\xf6\n").verdict, Lines);
        QCOMPARE(FileComparison::of("a\0b"_ba, "a\0c"_ba).verdict, Binary);
        QCOMPARE(FileComparison::of(QByteArray(300'000, '\n'), "a").verdict, TooLarge);
        QCOMPARE(FileComparison::of("\x1b\n", "").lines.value(0).text, u"\\x1b"_s);

        m_sandbox->shell("truncate -s 9M one two three; printf x | dd of=three bs=1 seek=9000000 conv=notrunc");
        QCOMPARE(await(compareFiles(m_local, at("one"), at("two"), nullptr))->verdict, Same);
        QCOMPARE(await(compareFiles(m_local, at("one"), at("three"), nullptr))->verdict, TooLarge);
    }

private:
    QByteArray at(const char *name) const { return m_sandbox->path(QLatin1String(name)).toUtf8(); }

    // An error is "!".
    static QByteArrayList drain(TailReader &reader)
    {
        const Worker worker;
        const std::unique_ptr<FileSession> session = openLocalSession(worker);
        Result<bool> hasMore = true;
        while (hasMore && *hasMore)
            hasMore = reader.poll(*session);
        QByteArrayList lines;
        for (const TailLine &line : reader.lines().take())
            lines.append(line.isRemark ? '[' + line.text.left(25) + ']' : line.text.trimmed());
        if (!hasMore)
            lines.append("!");
        return lines;
    }

    std::optional<Sandbox> m_sandbox;
    const FileSystemPtr m_local = std::make_shared<LocalFileSystem>();
};

const Suite<FileToolsTest> fileToolsSuite;

} // namespace Podhatch

#include "filetoolstest.moc"
