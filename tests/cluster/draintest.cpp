#include "core/maintenance/drain.h"
#include "core/kinds/page/related.h"
#include "core/maintenance/cordon.h"
#include "tests/support/kubectluser.h"
#include "tests/support/ownnode.h"
#include "tests/support/permits.h"

#include <csignal>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Cordon and drain, on nodes without a kubelet.
class DrainTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_user.emplace();
        m_node.emplace(m_user->space);
        m_workspace = m_user->sandbox.workspace();
    }

    void cleanup()
    {
        m_workspace.reset();
        m_node.reset();
    }

    void cordonSaysAndLeavesWhatKubectlDoes()
    {
        const auto spec = [this] {
            return m_user->kubectl(u"get node %1 -o jsonpath={.spec}"_s.arg(m_node->name)).out;
        };
        QByteArrayList theirs;
        QByteArrayList ours;
        const QStringList verbs{u"cordon "_s, u"cordon node/"_s, u"uncordon "_s, u"uncordon "_s};
        for (const QString &verb : verbs) {
            theirs.append(m_user->kubectl(verb + m_node->name).out);
            theirs.append(spec());
        }
        for (const QString &verb : verbs) {
            ours.append(m_user->cli(verb + m_node->name).out);
            ours.append(spec());
        }
        QCOMPARE(ours, theirs);

        const Outcome partly = m_user->cli("cordon nowhere "_L1 + m_node->name);
        QCOMPARE(partly.status, 1);
        QVERIFY_CONTAINS(partly.err, "node/nowhere"_L1);
        QVERIFY(m_node->isCordoned());
    }

    void aDrainSaysAndLeavesWhatKubectlsDoes()
    {
        m_node->addDaemonPod();
        m_node->addPod(u"static"_s, false, {}, u"annotations: {kubernetes.io/config.mirror: x}"_s);
        const QStringList staying = m_node->pods();
        const QString line = u"drain %1 --ignore-daemonsets --force --delete-emptydir-data"_s.arg(m_node->name);
        QList<QByteArrayList> outputs;
        for (const auto tool : {&Lab::KubectlUser::kubectl, &Lab::KubectlUser::cli}) {
            m_user->kubectl("uncordon "_L1 + m_node->name);
            m_node->addPod(u"web"_s);
            m_node->addPod(u"bare"_s, false, scratch);
            const Outcome dry = (*m_user.*tool)(line + " --dry-run=client"_L1);
            QVERIFY(!m_node->isCordoned());
            const Outcome real = (*m_user.*tool)(line);
            QVERIFY2(real.status == 0 && dry.status == 0, qPrintable(dry.err + real.err));
            QCOMPARE(m_node->pods(), staying);
            QVERIFY(m_node->isCordoned());
            outputs.append(QByteArray(dry.out + real.out).split('\n'));
            std::ranges::sort(outputs.last());
        }
        QCOMPARE(outputs.last(), outputs.first());
    }

    void withoutConsentNothingChanges()
    {
        m_node->addPod(u"web"_s);
        m_node->addPod(u"bare"_s, false, scratch);
        const QString line = "drain "_L1 + m_node->name;
        QVERIFY_CONTAINS(m_user->cli(line).err, "/bare needs --force --delete-emptydir-data"_L1);
        QCOMPARE(m_user->cli(line + " --force"_L1).status, 1);
        const QString forced = line + " --force --delete-emptydir-data"_L1;
        QCOMPARE(m_user->cli(forced + " --dry-run=sever"_L1).status, 1);
        QVERIFY_CONTAINS(m_user->cli(forced + " --context viewer"_L1).err, "403"_L1);
        mark({.isProduction = true});
        QVERIFY_CONTAINS(m_user->cli(forced).err, "Add --yes"_L1);
        QCOMPARE(m_user->cli(forced + " --dry-run"_L1).status, 0);
        QVERIFY(!m_node->isCordoned());
        QCOMPARE(m_node->pods().size(), 2);
        QCOMPARE(m_user->cli(forced + " --yes"_L1).status, 0);
        QCOMPARE(m_node->pods(), QStringList());
    }

    void theCommandNamesTheBudgetAndStopsWhenTold()
    {
        m_node->addPod(u"web"_s);
        m_node->addBudget(u"web"_s);
        const Outcome late = m_user->cli(u"drain %1 --timeout 1s"_s.arg(m_node->name));
        QCOMPARE(late.status, 1);
        QVERIFY_CONTAINS(late.err, "The time ran out"_L1);

        const auto process = m_user->start("drain "_L1 + m_node->name);
        QByteArray said;
        QTRY_VERIFY_WITH_TIMEOUT((said += process->readAllStandardError()).contains("budget keep-web needs 1"),
                                 patience);
        ::kill(pid_t(process->processId()), SIGINT);
        const Outcome cancelled = finish(*process);
        QCOMPARE(cancelled.status, 1);
        QVERIFY_CONTAINS(cancelled.err, "stays cordoned"_L1);
        QVERIFY(!QByteArray(cancelled.out + late.out).contains("drained"));
        QCOMPARE(m_node->pods(), QStringList{u"web"_s});
    }

    void itOutlastsABudgetADroppedLinkAndAFinalizer()
    {
        m_node->addPod(u"web"_s, true, {}, u"finalizers: [example.com/hold]"_s);
        m_node->addBudget(u"web"_s);
        std::optional<Lab::BadLink> link(std::in_place, QStringList());
        const int port = link->port();
        Lab::assignProxy(*m_workspace, u"hidden"_s, link->proxyUrl());
        const auto drain = start(plansFor({m_node->name}, u"hidden"_s));
        QCOMPARE(podOf(*drain).budgetWarning, u"The budget keep-web allows no disruption now."_s);
        QTRY_COMPARE_WITH_TIMEOUT(podOf(*drain).step, DrainPod::Step::Held, patience);
        QVERIFY_CONTAINS(podOf(*drain).reason, "keep-web"_L1);

        link.reset();
        QTRY_VERIFY_WITH_TIMEOUT(drain->trouble(), patience);
        m_user->space.kubectl(u"delete pdb keep-web"_s);
        link.emplace(QStringList(), port);
        QTRY_VERIFY_WITH_TIMEOUT(podOf(*drain).reason.contains("example.com/hold"_L1), patience);
        QVERIFY(!drain->isFinished());
        m_user->space.kubectl(uR"(patch pod web -p {"metadata":{"finalizers":null}})"_s);
        QTRY_VERIFY_WITH_TIMEOUT(drain->isFinished(), patience);
        QVERIFY_OK(allDone(drain->results()));
    }

    void consentCoversOnlyThePodsThatWereShown()
    {
        m_node->addPod(u"shown"_s, false);
        const Lab::OwnNode second(m_user->space);
        second.addPod(u"other"_s);
        const QList<DrainPlan> plans = plansFor({m_node->name, second.name});
        m_node->addPod(u"late-bare"_s, false);
        m_node->addPod(u"late-managed"_s);
        const auto drain = start(plans, {.evictsUnmanaged = true, .shown = plans});
        QTRY_VERIFY_WITH_TIMEOUT(drain->isFinished(), patience);
        QCOMPARE(m_node->pods(), QStringList{u"late-bare"_s});
        QVERIFY(!drain->results().first().effect);
        QVERIFY_CONTAINS(drain->results().first().effect.error().message, "/late-bare, for lack of consent"_L1);
        QVERIFY_OK(drain->results().last().effect);
        QCOMPARE(second.pods(), QStringList());
    }

    void podsThatIgnoreTheCordonAreNotChased()
    {
        m_user->space.create(
            {u"{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: pinned}, spec: {selector: "
             u"{matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {nodeName: %1, "
             u"terminationGracePeriodSeconds: 0, containers: [{name: main, image: none}]}}}}"_s.arg(m_node->name)});
        m_node->addPod(u"slow"_s, true, {}, u"finalizers: [example.com/hold]"_s);
        QTRY_COMPARE_WITH_TIMEOUT(m_node->pods().size(), 2, patience);
        const auto drain = start(plansFor({m_node->name}));
        QTRY_COMPARE_WITH_TIMEOUT(drain->nodes().first().pods.size(), 3, patience);
        m_user->space.kubectl(uR"(patch pod slow -p {"metadata":{"finalizers":null}})"_s);
        QTRY_VERIFY_WITH_TIMEOUT(drain->isFinished(), patience);
        QVERIFY_OK(drain->results().first().effect);
        QVERIFY_CONTAINS(drain->results().first().effect->caveat, m_node->pods().value(0, u"none"_s));
        m_user->space.kubectl(u"delete rs pinned"_s);
    }

    void aMarkOrAnUncordonStopsIt()
    {
        m_node->addPod(u"web"_s);
        m_node->addBudget(u"web"_s);
        const auto uncordoned = start(plansFor({m_node->name}));
        QTRY_COMPARE_WITH_TIMEOUT(podOf(*uncordoned).step, DrainPod::Step::Held, patience);
        m_user->kubectl("uncordon "_L1 + m_node->name);
        QTRY_VERIFY_WITH_TIMEOUT(uncordoned->isFinished(), patience);
        QCOMPARE(allDone(uncordoned->results()).error().kind, Error::Kind::Changed);

        // From another program, as a window would mark it.
        const auto marked = m_user->start("drain "_L1 + m_node->name);
        QByteArray said;
        QTRY_VERIFY_WITH_TIMEOUT((said += marked->readAllStandardError()).contains("waiting for pod"), patience);
        mark({.isReadOnly = true});
        const Outcome stopped = finish(*marked);
        QCOMPARE(stopped.status, 1);
        QVERIFY_CONTAINS(stopped.err, "marked read-only"_L1);
    }

private:
    static constexpr QLatin1String scratch{"volumes: [{name: scratch, emptyDir: {}}]"};

    QList<DrainPlan> plansFor(const QStringList &names, const QString &context = {}) const
    {
        QList<ObjectRef> nodes;
        for (const QString &name : names)
            nodes.append({clusterOf(*m_workspace, context), wellKnownKind(u"Node"), {}, name});
        return *await(planDrain(nodes, nullptr));
    }

    static std::unique_ptr<Drain> start(const QList<DrainPlan> &plans, const Drain::Options &options = {})
    {
        QList<ObjectRef> nodes;
        for (const DrainPlan &plan : plans)
            nodes.append(plan.node);
        return std::make_unique<Drain>(permitFor(cordoningOf(nodes)), plans, options);
    }

    static DrainPod podOf(const Drain &drain) { return drain.nodes().first().pods.value(0); }

    void mark(const ContextMarks &marks) const
    {
        marks.store(m_workspace->settings(), idOf(*m_workspace));
        QVERIFY(m_workspace->settings().flush());
    }

    std::optional<Lab::KubectlUser> m_user;
    std::optional<Lab::OwnNode> m_node;
    std::unique_ptr<Workspace> m_workspace;
};

const Suite<DrainTest> drainSuite;

} // namespace Podhatch

#include "draintest.moc"
