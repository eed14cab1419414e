#include "core/cluster/discovery.h"
#include "core/kinds/objectreport.h"
#include "core/operations/changes.h"
#include "tests/support/lab.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/permits.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Health as the lab's controllers and kubelet leave it. kindruletest has the other states.
class HealthTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_workspace = m_sandbox.workspace();
        m_cluster = clusterOf(*m_workspace);
        m_kinds = *await(discoverKinds(m_cluster, nullptr));
        m_space.emplace();
        m_space->create(
            {workload(u"Deployment"_s, u"stuck"_s, u"busybox"_s),
             workload(u"Deployment"_s, u"idle"_s, u"busybox"_s, u"replicas: 0"_s),
             workload(u"Deployment"_s, u"paused"_s, u"busybox"_s, u"replicas: 0, paused: true"_s),
             workload(u"DaemonSet"_s, u"daemon"_s, u"absent"_s), workload(u"ReplicaSet"_s, u"set"_s, u"absent"_s),
             pod(u"finished"_s, u"command: ['true']"_s, u"restartPolicy: Never"_s),
             pod(u"failed"_s, u"command: ['false']"_s, u"restartPolicy: Never"_s),
             pod(u"gated"_s, {}, u"readinessGates: [{conditionType: lab.test/gate}]"_s), pod(u"well"_s, {}, {})});
    }

    void cleanupTestCase()
    {
        m_space.reset();
        m_cluster.reset();
    }

    void aFailedRolloutIsAFaultThoughItsCellsLookWell()
    {
        ResourceModel model;
        watch(model, u"deployments"_s);
        QTRY_COMPARE_WITH_TIMEOUT(healthIn(model, u"stuck"_s), Health::Good, patience);
        QTRY_COMPARE_WITH_TIMEOUT(healthIn(model, u"idle"_s), Health::Done, patience);
        m_space->kubectl(u"set image deploy/stuck main=lab.test/absent"_s);
        m_space->kubectl(uR"(patch deploy stuck -p {"spec":{"progressDeadlineSeconds":1}})"_s);
        // Each step of the rollout starts the deadline anew.
        QTRY_VERIFY_WITH_TIMEOUT(
            reportOn(u"deployments"_s, u"stuck"_s).troubles.join(u' ').contains("ProgressDeadlineExceeded"_L1),
            patience);
        QTRY_COMPARE_WITH_TIMEOUT(healthIn(model, u"stuck"_s), Health::Bad, patience);
        model.setFilter(u"is:unhealthy"_s);
        QCOMPARE(model.rowCount(), 1);
        QCOMPARE(model.row(0).cells.at(1), u"1/1"_s);
    }

    void theFilterFindsSetsWithoutAReadyPod()
    {
        for (const auto &[kind, name] : {std::pair(u"daemonsets"_s, u"daemon"_s), {u"replicasets"_s, u"set"_s}}) {
            ResourceModel model;
            watch(model, kind);
            model.setFilter(u"is:unhealthy"_s);
            QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, name), patience);
            QTRY_COMPARE_WITH_TIMEOUT(reportOn(kind, name).troubles, QStringList{u"Pods that are ready: 0 of 1."_s},
                                      patience);
        }
    }

    void aPodsCellsSayWhatItsObjectSays()
    {
        ResourceModel model;
        watch(model, u"pods"_s);
        m_space->kubectl(u"wait pod gated --for condition=ContainersReady"_s);
        const QString unpulled = m_space->kubectl(u"get pod -l app=set -o jsonpath={.items[0].metadata.name}"_s);
        const QMap<QString, Health> expected{{u"finished"_s, Health::Done},
                                             {u"failed"_s, Health::Bad},
                                             {u"gated"_s, Health::Waiting},
                                             {u"well"_s, Health::Good},
                                             {unpulled, Health::Bad}};
        for (const QString &name : expected.keys()) {
            QTRY_COMPARE_WITH_TIMEOUT(healthIn(model, name), expected[name], patience);
            QCOMPARE(reportOn(u"pods"_s, name).health, expected[name]);
        }
    }

    void aCustomResourceIsBehindUntilItsChangeIsObserved()
    {
        const QString kind = u"parcels.%1.test"_s.arg(m_space->name);
        m_space->create(
            {u"{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: "
             u"parcels.%1.test}, "
             u"spec: {group: %1.test, scope: Namespaced, names: {plural: parcels, kind: Parcel}, versions: [{name: v1, "
             u"served: true, storage: true, subresources: {status: {}}, "
             u"schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}"_s.arg(
                 m_space->name)});
        const auto remove = qScopeGuard([&] { m_space->kubectl(u"delete crd --wait=false "_s + kind); });
        QTRY_VERIFY_WITH_TIMEOUT((m_kinds = *await(discoverKinds(m_cluster, nullptr))).named(kind), patience);
        m_space->create({u"{apiVersion: %1.test/v1, kind: Parcel, metadata: {name: first}}"_s.arg(m_space->name)});
        ResourceModel model;
        watch(model, kind);
        QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, u"first"_s), patience);
        QCOMPARE(healthIn(model, u"first"_s), Health::Unknown);
        const QString patch = u"patch %1 first --type merge "_s.arg(kind);
        m_space->kubectl(
            patch
            + uR"(--subresource status -p {"status":{"observedGeneration":1,"conditions":[{"type":"Ready","status":"True"}]}})"_s);
        QTRY_COMPARE_WITH_TIMEOUT(healthIn(model, u"first"_s), Health::Good, patience);
        m_space->kubectl(patch + uR"(-p {"spec":{"weight":2}})"_s);
        QTRY_COMPARE_WITH_TIMEOUT(healthIn(model, u"first"_s), Health::Waiting, patience);
    }

    void largeOrSecretKindsAreListedWithoutTheirObjects()
    {
        const auto fetchesObjects = [this](const QString &kind) {
            return ResourceQuery{.kind = *m_kinds.named(kind), .wantsHealth = true}.tableRequest({}).target.contains(
                "includeObject");
        };
        for (const QString &kind : {u"pods"_s, u"events"_s, u"secrets"_s, u"configmaps"_s, u"controllerrevisions"_s})
            QVERIFY2(!fetchesObjects(kind), qPrintable(kind));
        QVERIFY(fetchesObjects(u"nodes"_s));
    }

    void aPausedDeploymentIsNotRestarted()
    {
        QVERIFY(Lab::kubectl({u"-n"_s, m_space->name, u"rollout"_s, u"restart"_s, u"deploy/paused"_s}).status != 0);
        const Change restart = restartOf({{m_cluster, *m_kinds.named(u"deploy"_s), m_space->name, u"paused"_s}});
        QVERIFY(!await(Guard::judge(restart, Consent::none(), nullptr))->permit);
        // As if it had been paused after the guard looked.
        const Result<Done> restarted =
            allDone(await(restartEach(permitFor({restart.objects, restart.needs}), nullptr)));
        QVERIFY(!restarted);
        QVERIFY_CONTAINS(restarted.error().message, "is paused"_L1);
        QCOMPARE(m_space->kubectl(u"get deploy paused -o jsonpath={.metadata.generation}"_s), u"1"_s);
    }

private:
    static QString podSpec(const QString &image, const QString &container, const QString &spec)
    {
        return u"{terminationGracePeriodSeconds: 0, containers: [{name: main, image: 'lab.test/%1:latest', imagePullPolicy: Never, %2}], %3}"_s
            .arg(image, container, spec);
    }

    static QString pod(const QString &name, const QString &container, const QString &spec)
    {
        return u"{apiVersion: v1, kind: Pod, metadata: {name: %1}, spec: %2}"_s.arg(
            name, podSpec(u"busybox"_s, container, spec));
    }

    static QString workload(const QString &kind, const QString &name, const QString &image, const QString &fields = {})
    {
        return u"{apiVersion: apps/v1, kind: %1, metadata: {name: %2}, spec: {selector: {matchLabels: {app: %2}}, "
               u"template: {metadata: {labels: {app: %2}}, spec: %3}, %4}}"_s.arg(kind, name, podSpec(image, {}, {}),
                                                                                  fields);
    }

    void watch(ResourceModel &model, const QString &kind) const
    {
        model.watch(m_cluster,
                    ResourceQuery{.kind = *m_kinds.named(kind), .namespaceName = m_space->name, .wantsHealth = true});
    }

    Health healthIn(const ResourceModel &model, const QString &name) const
    {
        const int row = model.rowNamed(m_space->name, name);
        return row < 0 ? Health::Unknown : model.health(row);
    }

    ObjectReport reportOn(const QString &kind, const QString &name) const
    {
        return ObjectReport::of(*await(fetchObject({m_cluster, *m_kinds.named(kind), m_space->name, name}, nullptr)));
    }

    Sandbox m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
    ClusterPtr m_cluster;
    ResourceKinds m_kinds;
    std::optional<Lab::OwnNamespace> m_space;
};

const Suite<HealthTest> healthSuite;

} // namespace Podhatch

#include "healthtest.moc"
