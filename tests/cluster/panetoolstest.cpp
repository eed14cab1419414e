#include "core/config/contextmarks.h"
#include "core/files/filebrowser.h"
#include "core/files/localfilesystem.h"
#include "core/filetools/filearchive.h"
#include "core/filetools/filecomparison.h"
#include "core/filetools/filesearch.h"
#include "core/filetools/filetail.h"
#include "core/filetools/ownerchange.h"
#include "core/filetools/renaming.h"
#include "core/filetools/sourceremoval.h"
#include "core/filetools/treesize.h"
#include "core/leasedfiles/leasedfilesystem.h"
#include "tests/support/permits.h"
#include "tests/support/tenant.h"
#include "tests/support/volumes.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Find, measure, move, archive, compare, follow and change of owner, in each kind of place.
class PaneToolsTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_sandbox.emplace(); }
    void cleanup()
    {
        m_hold.reset();
        m_system.reset();
        m_workspace.reset();
    }

    void inAContainer_data()
    {
        QTest::addColumn<QString>("image");
        QTest::addColumn<bool>("usesAgent");
        QTest::newRow("GNU") << u"gnu"_s << false;
        QTest::newRow("BusyBox") << u"busybox"_s << false;
        QTest::newRow("Toybox") << u"toybox"_s << false;
        QTest::newRow("the agent") << u"busybox"_s << true;
    }

    void inAContainer()
    {
        QFETCH(QString, image);
        QFETCH(bool, usesAgent);
        std::optional<Lab::OwnPod> own;
        enter(image == "toybox"_L1 ? own.emplace(image).name : image, usesAgent);
        tryEveryTool();
    }

    void onAClaimAsATenant()
    {
        const Lab::OwnNamespace space;
        const Lab::Volumes volumes(space);
        volumes.add(u"data"_s, u"mkdir work"_s);
        volumes.addPod(u"user"_s, u"data"_s);
        Lab::grantTenant(space.name);
        start(u"tenant"_s, false, squid);
        const auto claim = std::make_shared<LeasedFileSystem>(
            ObjectRef{clusterOf(*m_workspace, u"tenant"_s), ResourceKind::claims(), space.name, u"data"_s});
        m_system = claim;
        m_hold = claim->hold();
        m_folder = "/work";
        m_shell = [&volumes](const QString &script) { return volumes.run(u"data"_s, "cd work; "_L1 + script); };

        const Result<Gaps> refused = await(changeOwner(permit(), m_system, {{m_folder}, u"7"_s}, nullptr));
        QVERIFY(!refused && refused.error().kind == Error::Kind::ReadOnly);
        claim->keeper().allowWriting();
        tryEveryTool();
    }

    void whatCannotBeReadIsNamed()
    {
        enter(u"locked"_s, false);
        m_shell(u"mkdir shut; echo word >shut/in; echo word >closed; echo word >open; chmod 0 shut closed"_s);
        const SearchNews found = search({m_folder, {}, u"word"_s});
        QCOMPARE(found.hits.size(), 1);
        QCOMPARE(found.gaps.count, 2);
        QVERIFY_CONTAINS(found.gaps.text(2), "closed: Permission denied"_L1);

        const Result<Measurement> size = await(measureFiles(m_system, {m_folder}, Links::Keep, {}, nullptr));
        QVERIFY_OK(size);
        QVERIFY(!size->total.isComplete && !size->byPath.value(m_folder).isComplete);
        const auto staged = await(packArchive({m_system, {m_folder}, local("a.tar.gz")}, {}, nullptr));
        QVERIFY_OK(staged);
        QCOMPARE((*staged)->gaps.count, 2);
        const Result<Gaps> unowned = await(changeOwner(permit(), m_system, {{at("open")}, u"0"_s}, nullptr));
        QVERIFY_OK(unowned);
        QVERIFY_CONTAINS(unowned->text(1), "open: Operation not permitted"_L1);
        m_shell(u"chmod 700 shut; rm -rf \"$PWD\""_s);
    }

    void aRenameNeverCrossesAMount()
    {
        enter(u"gnu"_s, false);
        m_shell(u"echo x >file"_s);
        const Result<Renaming> renamed = await(renameInto(permit(), m_system, {at("file")}, "/dev/shm", nullptr));
        QVERIFY_OK(renamed);
        QCOMPARE(renamed->toCopy, QByteArrayList{at("file")});
        QCOMPARE(m_shell(u"ls -A"_s), "file\n"_ba);
    }

    void aFolderSeenThroughTwoContextsIsNotItsOwnCopy()
    {
        enter(u"gnu"_s, false);
        m_shell(u"echo only >file"_s);
        const CopyRequest request{m_system, {at("file")}, Lab::filesOf(clusterOf(*m_workspace), u"gnu"_s), at("")};
        const CopyResult copy = Lab::copy(request);
        QVERIFY_WHOLE(copy);
        const Result<Gaps> kept = await(removeCopiedSources(permit(), request, copy, nullptr));
        QVERIFY(!kept);
        QVERIFY_CONTAINS(kept.error().message, "the same folder"_L1);
        QCOMPARE(m_shell(u"ls -A; cat file"_s), "file\nonly\n"_ba);
    }

    void theGuardIsAskedAgain()
    {
        enter(u"gnu"_s, false);
        m_shell(u"mkdir in; echo x >file"_s);
        const Permit mild = *Guard::permit(m_system->cluster(), Risk::None);
        QVERIFY(!await(changeOwner(mild, m_system, {{at("file")}, u"7"_s}, nullptr)));
        const CopyRequest request{m_system, {at("file")}, m_local, local("")};
        const CopyResult copy = Lab::copy(request);
        QVERIFY(!await(removeCopiedSources(mild, request, copy, nullptr)));

        const Permit earlier = permit();
        ContextMarks{.isReadOnly = true}.store(m_workspace->settings(), m_system->cluster()->id());
        QTRY_VERIFY_WITH_TIMEOUT(!m_system->cluster()->allowChange(), patience);
        QVERIFY(!await(changeOwner(earlier, m_system, {{at("file")}, u"7"_s}, nullptr)));
        QVERIFY(!await(renameInto(earlier, m_system, {at("file")}, at("in"), nullptr)));
        QVERIFY(!await(removeCopiedSources(earlier, request, copy, nullptr)));
        QCOMPARE(m_shell(u"stat -c %u file"_s), "0\n"_ba);
        QCOMPARE(search({m_folder, {}, u"x"_s}).hits.size(), 1);
    }

    void followingOutlastsADroppedLink()
    {
        auto link = std::make_unique<Lab::BadLink>(QStringList());
        enter(u"gnu"_s, false, link->proxyUrl());
        m_shell(u"echo one >app.log"_s);
        LogDocument document;
        FileTail tail(document, m_system, at("app.log"), 1000);
        QTRY_COMPARE_WITH_TIMEOUT(textOf(document), "one|"_ba, patience);

        const int port = link->port();
        link.reset();
        QTRY_COMPARE_WITH_TIMEOUT(tail.state().phase, WatchState::Phase::Retrying, patience);
        m_shell(u"echo two >>app.log; mv app.log app.log.1; echo three >app.log"_s);
        link = std::make_unique<Lab::BadLink>(QStringList(), port);
        QTRY_COMPARE_WITH_TIMEOUT(textOf(document), "one|two|The file was rotated.|three|"_ba, patience);
    }

private:
    using Links = FileSession::Links;
    static constexpr QLatin1String squid{"http://demo:demo@127.0.0.1:3128"};

    void start(const QString &context, bool usesAgent, const QString &proxy)
    {
        Workspace::Options options;
        options.usesAgent = m_usesAgent = usesAgent;
        m_workspace = m_sandbox->workspace(options);
        Lab::assignProxy(*m_workspace, context, proxy);
    }

    void enter(const QString &pod, bool usesAgent, const QString &proxy = squid)
    {
        start(u"hidden"_s, usesAgent, proxy);
        m_system = Lab::filesOf(clusterOf(*m_workspace, u"hidden"_s), pod);
        const QString folder = Lab::freshFolderIn(pod);
        m_folder = folder.toUtf8();
        m_shell = [pod, folder](const QString &script) {
            return Lab::inPod(pod, u"cd %1 || exit; "_s.arg(folder) + script);
        };
    }

    QByteArray at(const char *name) const { return m_folder + '/' + name; }
    QByteArray local(const char *name) const { return m_sandbox->path().toUtf8() + '/' + name; }
    Permit permit() const { return permitFor(m_system->cluster()); }

    SearchNews search(const FileQuery &query) const
    {
        SearchNews all;
        const auto take = [&all](const SearchNews &news) { all = {all.hits + news.hits, news.examined, news.gaps}; };
        if (const Result<SearchEnd> end = await(searchFiles(m_system, query, take, nullptr)); !end)
            all.gaps.add(end.error().text());
        return all;
    }

    static QByteArray textOf(const LogDocument &document)
    {
        QByteArray text;
        for (qint64 number = 0; number < document.buffer().end(); ++number)
            text += document.buffer().at(number).text.toByteArray() + '|';
        return text;
    }

    void tryEveryTool()
    {
        m_shell(
            u"mkdir -p tree/sub tree/empty box; seq 60000 >tree/big.log; printf 'a\\nThe 59999th\\n' >tree/sub/note; "
            u"ln tree/big.log tree/sub/twin; echo odd >\"tree/$(printf 'n\\377 \\n-x')\"; echo out >outside; "
            u"ln -s ../outside tree/link; chmod 750 tree/sub/note"_s);
        for (const auto step : {&PaneToolsTest::finds, &PaneToolsTest::measuresAndCompares, &PaneToolsTest::archives,
                                &PaneToolsTest::givesAway, &PaneToolsTest::follows, &PaneToolsTest::moves}) {
            if (!QTest::currentTestFailed())
                (this->*step)();
        }
    }

    void finds()
    {
        const SearchNews named = search({m_folder, u"*.LOG"_s});
        QCOMPARE(named.gaps.text(3), QString());
        QCOMPARE(named.hits.size(), 1);
        QCOMPARE(named.hits.first().entry.name, at("tree/big.log"));
        QCOMPARE(named.examined, 10);

        QStringList places;
        for (const FileHit &hit : search({at("tree"), {}, u"59999"_s}).hits)
            places << u"%1 %2"_s.arg(hit.line).arg(hit.excerpt);
        places.sort();
        QCOMPARE(places, (QStringList{u"2 The 59999th"_s, u"59999 59999"_s, u"59999 59999"_s}));

        FileBrowser browser(m_system);
        const Result<Listing> listing = await(browser.listAt(at("tree/sub/note"), nullptr));
        QVERIFY_OK(listing);
        QCOMPARE(listing->folder, at("tree/sub"));
        QCOMPARE(listing->asked, "note"_ba);
    }

    void measuresAndCompares()
    {
        const Result<Measurement> size = await(measureFiles(m_system, {at("tree")}, Links::Keep, {}, nullptr));
        QVERIFY_OK(size);
        QCOMPARE(size->total.bytes,
                 m_shell(u"cat tree/big.log tree/sub/note tree/n* | wc -c"_s).trimmed().toLongLong());
        QVERIFY(size->total.isComplete && size->total.files == 4 && size->total.folders == 2);

        m_sandbox->write(u"note"_s, "a\nb\n");
        const auto comparison = await(compareFiles(m_system, at("tree/sub/note"), local("note"), nullptr));
        QVERIFY_OK(comparison);
        QVERIFY(comparison->lines.contains(DiffLine{DiffLine::Kind::Removed, u"The 59999th"_s}));
    }

    void archives()
    {
        const auto staged = await(packArchive({m_system, {at("tree")}, local("tree.tar.gz")}, {}, nullptr));
        QVERIFY_OK(staged);
        QCOMPARE((*staged)->gaps.text(3), QString());
        QCOMPARE((*staged)->checks.size(), 1);
        QCOMPARE((*staged)->checks.contains("xxHash"_L1), m_usesAgent);
        const Result<Done> named = (*staged)->giveName(Worker());
        QVERIFY_OK(named);
        const QByteArray facts = "cd tree; cat big.log n* sub/* | md5sum; stat -c '%a %Y' sub sub/note empty; "
                                 "readlink link";
        QCOMPARE(m_sandbox->shell("mkdir x; cd x; tar -xpzf ../tree.tar.gz; " + facts),
                 m_shell(QString::fromUtf8(facts)));
    }

    void givesAway()
    {
        const Result<Gaps> unknown = await(changeOwner(permit(), m_system, {{at("tree")}, u"absent"_s}, nullptr));
        QVERIFY(!unknown && unknown.error().kind == Error::Kind::Invalid);
        const Result<Gaps> gaps =
            await(changeOwner(permit(), m_system, {{at("tree")}, u"1234"_s, QString(), true}, nullptr));
        QVERIFY_OK(gaps);
        QCOMPARE(gaps->text(3), QString());
        QCOMPARE(m_shell(u"stat -c %u:%g tree tree/link tree/n* outside; stat -c '%u %a' tree/sub/note"_s),
                 "1234:0\n1234:0\n1234:0\n0:0\n1234 750\n"_ba);
    }

    void follows()
    {
        LogDocument document;
        const FileTail tail(document, m_system, at("outside"), 1000);
        QTRY_COMPARE_WITH_TIMEOUT(textOf(document), "out|"_ba, patience);
        m_shell(u"echo last >>outside; echo new >fresh; mv outside outside.1; mv fresh outside"_s);
        QTRY_COMPARE_WITH_TIMEOUT(textOf(document), "out|last|The file was rotated.|new|"_ba, patience);
    }

    void moves()
    {
        const QByteArray before = m_shell(u"echo taken >box/outside; stat -c %i tree"_s);
        const Result<Renaming> renamed =
            await(renameInto(permit(), m_system, {at("tree"), at("outside"), at("box")}, at("box"), nullptr));
        QVERIFY_OK(renamed);
        QCOMPARE(renamed->toCopy, QByteArrayList{at("outside")});
        QCOMPARE(renamed->failures.text(3), u"box cannot be moved into itself."_s);
        QCOMPARE(m_shell(u"stat -c %i box/tree; cat box/outside"_s), QByteArray(before + "taken\n"));

        const CopyRequest request{m_system, {at("box/tree")}, m_local, local("")};
        const CopyResult copy = Lab::copy(request);
        QVERIFY_WHOLE(copy);
        const Result<Gaps> kept = await(removeCopiedSources(permit(), request, copy, nullptr));
        QVERIFY_OK(kept);
        QCOMPARE(kept->text(3), QString());
        QCOMPARE(m_shell(u"ls -A; ls -A box"_s), "box\noutside\noutside.1\noutside\n"_ba);
        QCOMPARE(m_sandbox->shell("tail -n 1 tree/big.log"), "60000\n"_ba);
    }

    std::optional<Sandbox> m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
    const FileSystemPtr m_local = std::make_shared<LocalFileSystem>();
    FileSystemPtr m_system;
    FileSystem::Hold m_hold;
    bool m_usesAgent = false;
    QByteArray m_folder;
    std::function<QByteArray(const QString &)> m_shell; // In that folder.
};

const Suite<PaneToolsTest> paneToolsSuite;

} // namespace Podhatch

#include "panetoolstest.moc"
