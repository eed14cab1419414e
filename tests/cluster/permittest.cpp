#include "core/cluster/changerequest.h"
#include "core/files/filebrowser.h"
#include "core/files/localfilesystem.h"
#include "core/operations/changes.h"
#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

static_assert(!std::is_default_constructible_v<Permit> && !std::is_constructible_v<Permit, ClusterPtr, Risk>,
              "Only the guard may make a permit.");

// The guard, and what happens to a change that goes round it.
class PermitTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_sandbox.emplace();
        m_workspace = m_sandbox->workspace();
        m_cluster = clusterOf(*m_workspace);
    }

    void productionWantsItsNameForALoss()
    {
        mark({.isProduction = true});
        QVERIFY(Guard::permit(m_cluster, Risk::None));
        QVERIFY_CONTAINS(Guard::permit(m_cluster, Risk::Loss).error().message, "was not confirmed"_L1);
        QVERIFY(!Guard::permit(m_cluster, Risk::Loss, Consent::typed(u"hidden"_s)));
        QVERIFY(!Guard::permit(m_cluster, Risk::Loss, Consent::of(Guard::permit(m_cluster, Risk::None))));
        QVERIFY(Guard::permit(m_cluster, Risk::Loss, Consent::typed(m_cluster->id().name)));
        QVERIFY(!await(Guard::judge(deletionOf({pod(u"gnu"_s)}), Consent::none(), nullptr)));
    }

    void readOnlyGivesNoPermitWhateverTheConsent()
    {
        mark({.isReadOnly = true});
        QCOMPARE(Guard::permit(m_cluster, Risk::None, Consent::standing()).error().kind, Error::Kind::ReadOnly);
        QCOMPARE(await(Guard::judge(deletionOf({pod(u"gnu"_s)}), Consent::standing(), nullptr)).error().kind,
                 Error::Kind::ReadOnly);
    }

    void aRoleWithoutTheVerbGetsNoPermit()
    {
        const ObjectRef object = ObjectRef::pod(clusterOf(*m_workspace, u"viewer"_s), u"default"_s, u"gnu"_s);
        const Result<Guard::Verdict> verdict = await(Guard::judge(deletionOf({object}), Consent::none(), nullptr));
        QVERIFY(verdict && !verdict->permit);
        QCOMPARE(verdict->refusals.size(), 1);
        QCOMPARE(verdict->refusals.first().error.kind, Error::Kind::Forbidden);
    }

    void aPermitServesOnlyItsOwnChange()
    {
        const Lab::PendingPod pending;
        const Result<Guard::Verdict> verdict =
            await(Guard::judge({{pod(pending.name)}, {u"patch"_s}}, Consent::none(), nullptr));
        QVERIFY(verdict && verdict->permit);
        QVERIFY(!await(deleteEach(*verdict->permit, nullptr)));
        QVERIFY(await(fetchObject(pod(pending.name), nullptr)));

        FileBrowser files(Lab::filesOf(m_cluster, u"gnu"_s));
        const auto change = [&files](const Result<Permit> &permit, Risk risk) {
            return bool(await(files.change(
                *permit, risk, [](FileSession &) { return Result(Done()); }, nullptr)));
        };
        QVERIFY(change(Guard::permit(m_cluster, Risk::Loss), Risk::Loss));
        QVERIFY(!change(Guard::permit(m_cluster, Risk::None), Risk::Loss));
        QVERIFY(!change(Guard::permit(clusterOf(*m_workspace, u"sni"_s), Risk::Loss), Risk::Loss));
    }

    void nothingLeavesWithoutAPermitOrAfterTheMark()
    {
        const Lab::PendingPod pending;
        const HttpRequest deletion{"DELETE", pod(pending.name).target(), {}, {}};
        QVERIFY_CONTAINS(await(requestObject(m_cluster, deletion, nullptr)).error().message, "guard"_L1);
        const Result<Permit> earlier = Guard::permit(m_cluster, Risk::Loss);
        mark({.isReadOnly = true});
        QCOMPARE(await(sendChange(*earlier, deletion, nullptr)).error().kind, Error::Kind::ReadOnly);
        QVERIFY(await(fetchObject(pod(pending.name), nullptr)));
    }

    void aCopyReplacesNothingInProductionUnasked()
    {
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        Lab::inPod(u"gnu"_s, u"echo theirs >%1/note"_s.arg(folder));
        mark({.isProduction = true});
        CopyRequest request{std::make_shared<LocalFileSystem>(),
                            {m_sandbox->write(u"note"_s, "mine").toUtf8()},
                            Lab::filesOf(m_cluster, u"gnu"_s),
                            folder.toUtf8(),
                            Conflict::Replace};
        const std::optional<Error> refusal = Lab::copy(request).error;
        QVERIFY_CONTAINS(refusal ? refusal->message : QString(), "was not confirmed"_L1);
        request.conflicts = Conflict::Ask;
        QVERIFY(!Lab::copy(request, [](const CopyQuestion &) { return CopyAnswer{Conflict::Replace}; }).isWhole());
        QCOMPARE(Lab::inPod(u"gnu"_s, u"cat %1/note"_s.arg(folder)), "theirs\n");
    }

private:
    ObjectRef pod(const QString &name) const { return ObjectRef::pod(m_cluster, u"default"_s, name); }
    void mark(const ContextMarks &marks) const { marks.store(m_workspace->settings(), m_cluster->id()); }

    std::optional<Sandbox> m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
    ClusterPtr m_cluster;
};

const Suite<PermitTest> permitSuite;

} // namespace Podhatch

#include "permittest.moc"
