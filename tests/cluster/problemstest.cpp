#include "core/cluster/discovery.h"
#include "core/problems/assessment.h"
#include "core/problems/leftoversweep.h"
#include "core/threads/threads.h"
#include "tests/support/lab.h"
#include "tests/support/ownnamespace.h"
#include "tests/support/tenant.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QScopeGuard>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Problems as the lab's controllers, scheduler and kubelet leave them. problemruletest has the other states.
class ProblemsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_workspace = m_sandbox.workspace();
        Lab::assignProxy(*m_workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        m_cluster = clusterOf(*m_workspace, u"hidden"_s);
        fillAClaim();
        m_broken.emplace();
        m_broken->create({
            deployment("crash", "command: [sh, -c, 'exit 3']", {}, "replicas: 2"),
            deployment("greedy", "resources: {requests: {memory: 8Ti}}", {}, "replicas: 3"),
            deployment("web"),
            deployment("nobody", {}, "priorityClassName: absent"),
            pod("variable", "envFrom: [{secretRef: {name: absent}}]"),
            pod("volume", "volumeMounts: [{name: v, mountPath: /v}]",
                "volumes: [{name: v, configMap: {name: absent}}]"),
            pod("probe", "readinessProbe: {tcpSocket: {port: 81}, periodSeconds: 2, failureThreshold: 1}"),
            job("report", "'false'"),
            service("web", "selector: {app: wbe}"),
            ("{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: door}, spec: {defaultBackend: "
             "{service: {name: absent, port: {number: 80}}}}}"),
            ("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: absent, "
             "accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}"),
            "{apiVersion: v1, kind: ResourceQuota, metadata: {name: small}, spec: {hard: {services: '1'}}}",
        });
        m_calm.emplace();
        m_calm->create({
            deployment("idle", {}, {}, "replicas: 0"),
            deployment("paused", {}, {}, "paused: true"),
            service("idle", "selector: {app: idle}"),
            service("manual", {}),
            service("outside", "type: ExternalName, externalName: db.test"),
            job("done", "'true'"),
            job("held", "'false'", "suspend: true"),
            pod("gated", {}, "schedulingGates: [{name: lab.test/wait}]"),
            pod("optional", "volumeMounts: [{name: v, mountPath: /v}]",
                "volumes: [{name: v, configMap: {name: absent, optional: true}}]"),
            "{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {services.nodeports: '0'}}}",
        });
        Lab::grantTenant(m_broken->name);
        m_broken->kubectl(u"rollout status deploy/web --timeout 60s"_s);
        m_broken->kubectl(u"set image deploy/web main=lab.test/absent:2"_s);
    }

    void cleanupTestCase()
    {
        Lab::kubectl({"-n", m_filled->name, "wait", "pod/filler", "--for=condition=Ready"});
        Lab::kubectl({"-n", m_filled->name, "exec", "filler", "--", "rm", "/data/filling"});
        Lab::kubectl({"delete", "pv", m_filled->name, "--wait=false"});
        m_filled.reset();
        m_broken.reset();
        m_calm.reset();
        m_cluster.reset();
    }

    void aLiveSurveyThroughSquidFindsEachCauseOnce()
    {
        ClusterSurvey live(m_cluster, {m_broken->name, m_calm->name});
        live.start();
        QTRY_COMPARE_WITH_TIMEOUT(keysOf(live.survey()), m_expected, 2 * patience);
        const Survey survey = live.survey();
        QVERIFY(survey.isComplete && survey.unchecked.isEmpty());
        QCOMPARE(problemOf(survey, "deployment/greedy").text,
                 u"3 pods cannot be placed: no node has 8Ti of memory free"_s);
        QCOMPARE(problemOf(survey, "service/web").text, u"No pod matches its selector app=wbe; some have app=web"_s);
        QCOMPARE(problemOf(survey, "job/report").text, u"Failed with exit status 1"_s);
        QCOMPARE(problemOf(survey, "pod/volume").text, u"Cannot start: the ConfigMap absent does not exist"_s);
        QCOMPARE(problemOf(survey, "pod/probe").text,
                 u"Cannot pass the readiness probe (a connection to port 81): nothing listens there"_s);
        QVERIFY_CONTAINS(problemOf(survey, "deployment/crash").text, "last with exit status 3"_L1);
        QVERIFY_CONTAINS(problemOf(survey, "deployment/web").text,
                         "Rollout of revision 2 is stuck: 1 pod cannot pull"_L1);
        QCOMPARE(problemOf(survey, "deployment/web").steps.value(0).action, Problem::Step::Action::RollBack);

        const auto lab =
            std::ranges::find(*survey.nodes, u"lab"_s, [](const Survey::Node &node) { return node.object.name; });
        QVERIFY(lab != survey.nodes->end() && lab->isReady && lab->cores > 0 && lab->memory > 0 && lab->pods > 0);
        QCOMPARE(survey.pods->finished, 2);
        QVERIFY(std::ranges::any_of(*survey.warnings, [](const Survey::Warning &each) {
            return each.object.text() == u"deployment/greedy" && each.reason == u"FailedScheduling" && each.count >= 3;
        }));
        QVERIFY(std::ranges::any_of(*survey.changes, [](const Survey::Change &each) {
            return each.object.name == u"web" && each.revision == 2;
        }));
    }

    void whatIsIdleOrFinishedIsAllClear()
    {
        const Outcome outcome = m_sandbox.cli({"problems", "-n", m_calm->name});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out, QByteArray());
        QVERIFY_CONTAINS(outcome.err, "No problems found in the namespace"_L1);
        QCOMPARE(QJsonDocument::fromJson(m_sandbox.cli({"problems", "-n", m_calm->name, "-o", "json"}).out),
                 QJsonDocument(QJsonArray()));
    }

    void theCommandPrintsTheSameList()
    {
        QTRY_COMPARE_WITH_TIMEOUT(keysIn(m_sandbox.cli({"problems", "-A", "-o", "json"})), m_expected, 2 * patience);
        const Outcome json = m_sandbox.cli({"problems", "-n", m_broken->name, "-o", "json"});
        const QJsonArray list = QJsonDocument::fromJson(json.out).array();
        QCOMPARE(list.first().toObject().keys(),
                 (QStringList{"kind", "name", "namespace", "reason", "severity", "text"}));
        QCOMPARE(list.first()[u"severity"].toString(), u"fault"_s);
        QCOMPARE(list.last()[u"severity"].toString(), u"warning"_s);
        QCOMPARE(json.err, QString());
        const QString table = QString::fromUtf8(m_sandbox.cli({"problems", "-n", m_broken->name}).out).simplified();
        QVERIFY(table.startsWith(u"SEVERITY OBJECT REASON CAUSE fault deployment/greedy Unschedulable 3 pods"));
    }

    void aRoleOfOneNamespaceGetsItsProblemsAndIsToldTheRest()
    {
        const QStringList arguments{"problems", "--context", "tenant", "-n", m_broken->name, "-o", "json"};
        Outcome outcome;
        QTRY_COMPARE_WITH_TIMEOUT(keysIn(outcome = m_sandbox.cli(arguments)), m_expected, 2 * patience);
        QCOMPARE(outcome.status, 0);
        QVERIFY_CONTAINS(outcome.err, "Not checked: Nodes."_L1);

        outcome = m_sandbox.cli(arguments + QStringList{"-A"});
        QVERIFY(keysIn(outcome).contains(u"job/report JobFailed"));
        QVERIFY_CONTAINS(outcome.err, "Not checked: Namespaces other than "_L1 + m_broken->name);

        outcome = m_sandbox.cli({"problems", "--context", "tenant", "-n", m_calm->name, "-o", "json"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.out, QByteArray());
    }

    void aMistypedNamespaceIsNotAllClear()
    {
        const Outcome outcome = m_sandbox.cli({"problems", "-n", "no-such-namespace"});
        QVERIFY_CONTAINS(outcome.err, "The namespace no-such-namespace. It does not exist."_L1);
        QVERIFY(!outcome.err.contains(u"No problems found in the namespace"));
    }

    void aStoppedSurveyHearsNothingAndCatchesUp()
    {
        ClusterSurvey live(m_cluster, {m_calm->name});
        live.start();
        QTRY_VERIFY_WITH_TIMEOUT(live.survey().isAllClear(), patience);
        live.stop();
        ClusterSurvey other(m_cluster, {m_calm->name});
        other.start();
        m_calm->kubectl(uR"(patch service idle -p {"spec":{"selector":{"app":"other"}}})"_s);
        QTRY_COMPARE_WITH_TIMEOUT(keysOf(other.survey()), QStringList{u"service/idle NoMatchingPods"_s}, patience);
        QVERIFY(live.survey().problems.isEmpty());
        live.start();
        QVERIFY(!live.survey().isAllClear());
        QTRY_COMPARE_WITH_TIMEOUT(live.survey().problems.size(), 1, patience);
        m_calm->kubectl(uR"(patch service idle -p {"spec":{"selector":{"app":"idle"}}})"_s);
        QTRY_VERIFY_WITH_TIMEOUT(live.survey().isAllClear(), patience);
    }

    void aLostRouteIsSaidAndRecoveredFrom()
    {
        std::optional<Lab::BadLink> link(std::in_place, QStringList());
        const int port = link->port();
        const Sandbox sandbox;
        const std::unique_ptr<Workspace> workspace = sandbox.workspace();
        Lab::assignProxy(*workspace, u"hidden"_s, link->proxyUrl());
        ClusterSurvey live(clusterOf(*workspace, u"hidden"_s), {m_calm->name});
        live.start();
        QTRY_VERIFY_WITH_TIMEOUT(live.survey().isAllClear(), patience);
        link.reset();
        QTRY_VERIFY_WITH_TIMEOUT(live.survey().failure.has_value(), patience);
        QVERIFY(!live.survey().isAllClear() && !live.survey().pods);
        link.emplace(QStringList(), port);
        QTRY_VERIFY_WITH_TIMEOUT(live.survey().isAllClear(), patience);
    }

    void aReleaseThatHelmCouldNotInstall()
    {
        const Lab::OwnNamespace space;
        QVERIFY(QDir().mkpath(m_sandbox.path(u"chart/templates"_s)));
        m_sandbox.write(u"chart/Chart.yaml"_s, "{apiVersion: v2, name: shop, version: 1.0.0}");
        m_sandbox.write(u"chart/templates/service.yaml"_s,
                        "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports:\n  - port: 700000\n");
        QVERIFY(m_sandbox.run(u"helm"_s, {"install", "shop", m_sandbox.path(u"chart"_s), "-n", space.name}).status
                != 0);
        const Result<Survey> survey = await(surveyOnce(m_cluster, {space.name}, nullptr));
        QVERIFY_OK(survey);
        QCOMPARE(keysOf(*survey), QStringList{u"release/shop ReleaseFailed"_s});
        QCOMPARE(survey->problems.first().steps.first().target.name, u"sh.helm.release.v1.shop.v1"_s);
    }

    void aClaimThatAPodHasFilled()
    {
        const auto text = [&] {
            const Result<Survey> survey = await(surveyOnce(m_cluster, {m_filled->name}, nullptr));
            return survey ? problemOf(*survey, "persistentvolumeclaim/data").text : survey.error().text();
        };
        QTRY_COMPARE_WITH_TIMEOUT(text(), u"94% of 8Mi used"_s, 2 * patience);
    }

    // The wait is five minutes, so the test runs the sweep and then the checks at a later time.
    void aCustomResourceThatItsFinalizerHolds()
    {
        const Lab::OwnNamespace space;
        const QString group = space.name + ".test";
        const auto cleanUp = qScopeGuard([&] {
            Lab::kubectl({"-n", space.name, "patch", "widgets." + group, "held", "--type=merge", "-p",
                          "{\"metadata\":{\"finalizers\":null}}"});
            Lab::kubectl({"delete", "crd", "widgets." + group});
        });
        space.create(
            {u"{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.%1}, "
             u"spec: {group: %1, scope: Namespaced, "
             u"names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}"_s
                 .arg(group)});
        Inventory inventory;
        QTRY_VERIFY_WITH_TIMEOUT(
            (inventory.kinds = *await(discoverKinds(m_cluster, nullptr))).named("widgets." + group), patience);
        const QString widget = u"{apiVersion: %1/v1, kind: Widget, metadata: {name: %2, finalizers: [%3]}}"_s;
        space.create({widget.arg(group, u"held"_s, u"shop.test/keep"_s), widget.arg(group, u"well"_s, QString())});
        space.kubectl(u"delete widgets.%1 held --wait=false"_s.arg(group));

        const auto sweep = [cluster = m_cluster, name = space.name, kinds = inventory.kinds](QObject *scope) {
            auto *job = new Job<QList<Shelf>>(scope);
            auto *work = new LeftoverSweep(cluster, {name}, false, job);
            connect(work, &LeftoverSweep::changed, job, [job, work] { job->finish(work->leftovers()); });
            work->start(kinds);
            return job;
        };
        inventory.leftovers = *await(runOnIoThread<QList<Shelf>>(nullptr, sweep));
        inventory.hasLists = true;
        const Assessment early = Assessment::of(inventory, QDateTime::currentSecsSinceEpoch());
        QVERIFY(early.survey.problems.isEmpty());
        const Survey later = Assessment::of(inventory, early.nextDue).survey;
        QCOMPARE(keysOf(later), QStringList{u"widget/held StuckTerminating"_s});
        QCOMPARE(later.problems.first().text, u"Stuck terminating: waiting for the finalizer shop.test/keep"_s);
    }

private:
    // The kubelet measures it while the other tests run.
    void fillAClaim()
    {
        const Lab::OwnNamespace &space = m_filled.emplace();
        const QString size = "accessModes: [ReadWriteOnce], storageClassName: " + space.name;
        space.create(
            {u"{apiVersion: v1, kind: PersistentVolume, metadata: {name: %1}, spec: {%2, capacity: {storage: 8Mi}, "
             u"local: {path: /run/small-volume}, "
             u"nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: Exists}]}]}}}}"_s
                 .arg(space.name, size),
             u"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {%1, resources: {requests: {storage: 8Mi}}}}"_s
                 .arg(size),
             pod("filler",
                 "volumeMounts: [{name: v, mountPath: /data}], command: [sh, -c, 'head -c 7900000 /dev/zero "
                 ">/data/filling; sleep 600']",
                 "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]")});
    }

    static QString podSpec(const QString &container, const QString &spec)
    {
        return u"{terminationGracePeriodSeconds: 0, dnsPolicy: Default, containers: [{name: main, image: "
               u"'lab.test/busybox:latest', "
               u"imagePullPolicy: Never, %1}], %2}"_s.arg(container, spec);
    }

    static QString pod(const QString &name, const QString &container, const QString &spec = {})
    {
        return u"{apiVersion: v1, kind: Pod, metadata: {name: %1}, spec: %2}"_s.arg(name, podSpec(container, spec));
    }

    static QString deployment(const QString &name, const QString &container = {}, const QString &spec = {},
                              const QString &fields = {})
    {
        return u"{apiVersion: apps/v1, kind: Deployment, metadata: {name: %1}, spec: {selector: {matchLabels: {app: "
               u"%1}}, "
               u"template: {metadata: {labels: {app: %1}}, spec: %2}, %3}}"_s.arg(name, podSpec(container, spec),
                                                                                  fields);
    }

    static QString job(const QString &name, const QString &command, const QString &fields = {})
    {
        return u"{apiVersion: batch/v1, kind: Job, metadata: {name: %1}, spec: {backoffLimit: 0, template: {spec: %2}, %3}}"_s
            .arg(name, podSpec(u"command: [%1]"_s.arg(command), u"restartPolicy: Never"_s), fields);
    }

    static QString service(const QString &name, const QString &fields)
    {
        return u"{apiVersion: v1, kind: Service, metadata: {name: %1}, spec: {ports: [{port: 80}], %2}}"_s.arg(name,
                                                                                                               fields);
    }

    static QStringList keysOf(const Survey &survey)
    {
        QStringList keys;
        for (const Problem &problem : survey.problems)
            keys << problem.object.text() + u' ' + problem.reason;
        keys.sort();
        return keys;
    }

    QStringList keysIn(const Outcome &outcome) const
    {
        QStringList keys;
        for (const QJsonValue each : QJsonDocument::fromJson(outcome.out).array()) {
            if (each[u"namespace"] == m_broken->name || each[u"namespace"] == m_calm->name)
                keys << u"%1/%2 %3"_s.arg(each[u"kind"].toString().toLower(), each[u"name"].toString(),
                                          each[u"reason"].toString());
        }
        keys.sort();
        return keys;
    }

    static Problem problemOf(const Survey &survey, const QString &object)
    {
        const auto found =
            std::ranges::find(survey.problems, object, [](const Problem &each) { return each.object.text(); });
        return found == survey.problems.end() ? Problem() : *found;
    }

    const QStringList m_expected{"deployment/crash CrashLoop",
                                 "deployment/greedy Unschedulable",
                                 "deployment/nobody CannotCreatePods",
                                 "deployment/web ImagePull",
                                 "ingress/door MissingService",
                                 "job/report JobFailed",
                                 "persistentvolumeclaim/data ClaimPending",
                                 "pod/probe ProbeFailing",
                                 "pod/variable MissingSecret",
                                 "pod/volume MissingConfigMap",
                                 "resourcequota/small QuotaExhausted",
                                 "service/web NoMatchingPods"};
    Sandbox m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
    ClusterPtr m_cluster;
    std::optional<Lab::OwnNamespace> m_broken;
    std::optional<Lab::OwnNamespace> m_calm;
    std::optional<Lab::OwnNamespace> m_filled;
};

const Suite<ProblemsTest> problemsSuite;

} // namespace Podhatch

#include "problemstest.moc"
