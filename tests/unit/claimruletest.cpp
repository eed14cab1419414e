#include "core/lease/claimhelper.h"
#include "core/leasedfiles/leasedfilesystem.h"
#include "core/transfer/transferrecord.h"
#include "core/workspace/agentpolicy.h"
#include "tests/support/sandbox.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Which pod serves a claim, as whom its helper runs, and how long a lease is kept.
class ClaimRuleTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyAWholeMountWillDo_data()
    {
        QTest::addColumn<QByteArray>("mounts");
        QTest::addColumn<QByteArray>("root");
        QTest::newRow("whole") << "{'name':'v','mountPath':'/data/'}"_ba
                               << "/data"_ba;
        QTest::newRow("a part") << "{'name':'v','mountPath':'/data','subPath':'a'}"_ba << QByteArray();
        QTest::newRow("a part by a variable")
            << "{'name':'v','mountPath':'/d','subPathExpr':'$(A)'}"_ba << QByteArray();
        QTest::newRow("another volume inside")
            << "{'name':'v','mountPath':'/data'},{'name':'secret','mountPath':'/data/keys'}"_ba << QByteArray();
        QTest::newRow("another volume beside")
            << "{'name':'v','mountPath':'/data'},{'name':'secret','mountPath':'/data2'}"_ba
            << "/data"_ba;
        QTest::newRow("the writable one first")
            << "{'name':'v','mountPath':'/ro','readOnly':true},{'name':'v','mountPath':'/rw'}"_ba
            << "/rw"_ba;
    }

    void onlyAWholeMountWillDo()
    {
        QFETCH(QByteArray, mounts);
        QFETCH(QByteArray, root);
        const QList<LeasePtr> found = userWith(mounts).wholeMounts();
        QCOMPARE(found.isEmpty() ? QByteArray() : found.first()->root, root);
    }

    void theHelperBecomesTheOwnerBeforeRoot()
    {
        const HelperUser nobody;
        const HelperUser owner{999, 998, {998}};
        const HelperUser root{0, 0};
        QVERIFY(!betterHelperUser(nobody, "\n", true));
        QVERIFY(betterHelperUser(nobody, "closed 0 0\nclosed 999 998\n", true) == owner);
        QVERIFY(betterHelperUser(nobody, "closed 0 0\n", false) == root);
        QVERIFY(betterHelperUser(owner, "closed 0 0\nown\n", false) == root);
        QVERIFY(!betterHelperUser(owner, "closed 0 0\nown\n", true));
        QVERIFY(!betterHelperUser(root, "closed 5 5\n", false));

        const std::optional<HelperUser> member = betterHelperUser(nobody, "closed 0 2000\n", true);
        QVERIFY(member == HelperUser({HelperUser::nobody, HelperUser::nobody, {2000}}));
        QVERIFY(betterHelperUser(*member, "closed 0 2000\n", true) == root);
    }

    void theHelperTakesThePodsUserAndNoFsGroup()
    {
        const ClaimUser user =
            userWith("{'name':'v','mountPath':'/data'}", "'securityContext':{'runAsUser':70,'fsGroup':2000},");
        const ClaimHelper helper{json("{'metadata':{'name':'data','namespace':'shop'}}"), {user}, {}, false, user.node};
        const QJsonObject spec = helper.pod(HelperUser::guessFrom(helper.users)).spec;
        const QJsonValue security = spec[u"securityContext"];
        QCOMPARE(security[u"runAsUser"].toInt(), 70);
        QCOMPARE(security[u"supplementalGroups"].toArray(), QJsonArray{2000});
        QVERIFY(security[u"fsGroup"].isUndefined());
        QVERIFY(spec[u"containers"][0][u"volumeMounts"][0][u"readOnly"].toBool());
        QVERIFY(QJsonDocument(spec[u"affinity"].toObject()).toJson().contains("worker-3"));
    }

    void theHelperTakesTheLabelThatTheFilesHave()
    {
        const auto labelFor = [](const QByteArray &containerFields) {
            const ClaimUser user = userWith("{'name':'v','mountPath':'/data'}",
                                            "'securityContext':{'seLinuxOptions':{'level':'s0:c1'}},", containerFields);
            const ClaimHelper helper{json("{'metadata':{'name':'data','namespace':'shop'}}"), {user}};
            const QJsonObject spec = helper.pod({}).spec;
            return spec[u"securityContext"][u"seLinuxOptions"][u"level"].toString();
        };
        QCOMPARE(labelFor({}), u"s0:c1"_s);
        QCOMPARE(labelFor("'securityContext':{'seLinuxOptions':{'level':'s0:c2'}},"), u"s0:c2"_s);
    }

    void aLeaseIsSharedAndGoesWithTheLastHold()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const auto searches = std::make_shared<std::atomic<int>>(0);
        const auto keeper = LeaseKeeper::create(
            workspace->cluster({}), [searches](const LeaseTerms &terms, const Worker &) -> Result<LeasePtr> {
                if (const Result<Permit> permit = terms.permitHelper(u"It needs a helper."_s); !permit)
                    return permit.error();
                ++*searches;
                const auto lease = std::make_shared<Lease>();
                lease->isReadOnly = !terms.writes;
                return lease;
            });
        LeaseKeeper::Hold hold = keeper->hold();
        QCOMPARE(await(keeper->take(nullptr)).error().kind, Error::Kind::NotRunning);
        QVERIFY(keeper->state().needsHelper);

        keeper->allowHelper({});
        const std::weak_ptr<Lease> reading = *await(keeper->take(nullptr));
        QVERIFY(*await(keeper->take(nullptr)) == reading.lock());
        QCOMPARE(searches->load(), 1);

        keeper->allowWriting();
        QTRY_VERIFY_WITH_TIMEOUT(reading.expired(), patience);
        const std::weak_ptr<Lease> writing = *await(keeper->take(nullptr));
        QVERIFY(!writing.lock()->isReadOnly);
        hold.reset();
        QTRY_VERIFY_WITH_TIMEOUT(writing.expired(), patience);
    }

    void readingGoesOnWhereWritingIsRefused()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const auto keeper = LeaseKeeper::create(workspace->cluster({}),
                                                [](const LeaseTerms &terms, const Worker &) -> Result<LeasePtr> {
                                                    if (terms.writes)
                                                        return Error(Error::Kind::Rejected, u"It is ReadOnlyMany."_s);
                                                    const auto lease = std::make_shared<Lease>();
                                                    lease->isReadOnly = true;
                                                    return lease;
                                                });
        const LeaseKeeper::Hold hold = keeper->hold();
        QString refusal;
        const QObject scope;
        connect(keeper.get(), &LeaseKeeper::writingRefused, &scope,
                [&refusal](const Error &why) { refusal = why.message; });
        keeper->allowWriting();
        QVERIFY(!await(keeper->take(nullptr))); // One who came to write must fail.
        keeper->stopWriting();
        QVERIFY_OK(await(keeper->take(nullptr)));
        keeper->allowWriting();
        QVERIFY_OK(await(keeper->take(nullptr)));
        QVERIFY(!keeper->state().writes);
        QTRY_COMPARE_WITH_TIMEOUT(refusal, u"It is ReadOnlyMany."_s, patience);
    }

    // Version 1 would take the address for that of a pod without a name.
    void aStoredCopyKeepsItsLeaveAndIsNotVersionOne()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = workspace->cluster({u"file"_s, u"prod"_s, u"https://cluster.test"_s});
        const auto claim =
            std::make_shared<LeasedFileSystem>(ObjectRef{cluster, ResourceKind::claims(), u"shop"_s, u"data"_s});
        const auto node = std::make_shared<LeasedFileSystem>(ObjectRef{cluster, ResourceKind::nodes(), {}, u"data"_s});
        node->keeper().allowHelper({.image = u"tools"_s, .namespaceName = u"kube-system"_s});
        node->keeper().allowWriting();
        QVERIFY(!claim->isSameAs(*node));
        QVERIFY(node->isSameAs(LeasedFileSystem(node->object())));
        QVERIFY_OK(TransferRecord(CopyRequest{claim, {"/a"}, node, "/b"}, sandbox.path(u"queue"_s), true).sync());

        QList<Error> problems;
        const TransferRecord::Stored stored = TransferRecord::takeStored(sandbox.path(u"queue"_s), problems).value(0);
        QVERIFY(stored.json[u"version"].toInt() > 1);
        StoredPlaces places([&workspace](const ContextId &id) { return workspace->cluster(id); });
        const TransferRecord record(stored, places);
        QCOMPARE(record.request().from->address(), claim->address());
        QCOMPARE(record.request().to->address(), node->address());
        QCOMPARE(record.request().from->allowChange().error().kind, Error::Kind::ReadOnly);
        QVERIFY_OK(record.request().to->allowChange());
        QVERIFY(places.at(claim->address(), StoredPlaces::Use::Reading) == record.request().from);
    }

    void theLeaveForTheAgentReachesTheCluster()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = workspace->cluster({u"file"_s, u"prod"_s, u"https://cluster.test"_s});
        for (const bool allows : {true, false, true}) {
            AgentPolicy::storeChoice(*workspace, cluster->id(), allows);
            QTRY_COMPARE_WITH_TIMEOUT(cluster->allowsAgent(), allows, patience);
        }
        ContextMarks{.isReadOnly = true}.store(workspace->settings(), cluster->id());
        QTRY_VERIFY_WITH_TIMEOUT(!cluster->allowsAgent(), patience);
    }

private:
    static QJsonObject json(QByteArray text) { return QJsonDocument::fromJson(text.replace('\'', '"')).object(); }

    static ClaimUser userWith(const QByteArray &mounts, const QByteArray &specFields = {},
                              const QByteArray &containerFields = {})
    {
        const QByteArray pod =
            "{'metadata':{'name':'db'},'spec':{" + specFields
            + "'nodeName':'worker-3','volumes':[{'name':'v','persistentVolumeClaim':{'claimName':'data'}}],"
              "'containers':[{"
            + containerFields + "'name':'main','volumeMounts':[" + mounts
            + "]}]},'status':{'containerStatuses':[{'name':'main','state':{'running':{}}}]}}";
        return ClaimUser::of(json(pod), u"data"_s).value();
    }
};

const Suite<ClaimRuleTest> claimRuleSuite;

} // namespace Podhatch

#include "claimruletest.moc"
