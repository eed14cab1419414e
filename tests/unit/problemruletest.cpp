#include "core/base/text.h"
#include "core/operations/manifest.h"
#include "core/problems/assessment.h"
#include "core/problems/plainwords.h"
#include "tests/support/sandbox.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The checks, on states that the lab cannot reach or would take minutes to. problemstest has those that it can.
//
// Objects are YAML in flow style, in the namespace "shop". "@90" is the time 90 seconds ago. A name is also the UID.
class ProblemRuleTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_now = QDateTime::currentSecsSinceEpoch(); }

    void findsThePodsCause_data()
    {
        QTest::addColumn<QStringList>("objects");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const QStringList &objects, const QString &expected) {
            QTest::newRow(name) << objects << expected;
        };
        const QString probe = "readinessProbe: {httpGet: {path: /ready, port: 80}}";
        const QString creating = "state: {waiting: {reason: ContainerCreating}}";
        row("crash loop", {pod("a", crashing())},
            "fault Pod/a CrashLoop [Previous log] Restarted 7 times, last with exit status 3");
        row("between crashes",
            {readyPod("a", "restartCount: 4, lastState: {terminated: {exitCode: 1, startedAt: @50, finishedAt: @45}}",
                      5)},
            "fault Pod/a CrashLoop [Previous log] Restarted 4 times, last with exit status 1");
        row("out of memory",
            {pod("a", crashing("exitCode: 137, reason: OOMKilled"), "resources: {limits: {memory: 256Mi}}")},
            "fault Pod/a OOMKilled [Previous log] Restarted 7 times, last for passing its memory limit of 256Mi");
        row("out of memory a while ago",
            {readyPod("a",
                      "restartCount: 1, lastState: {terminated: {exitCode: 137, reason: OOMKilled, startedAt: @8000, "
                      "finishedAt: @900}}",
                      899)},
            "warning Pod/a OOMKilled [Previous log] Restarted once, for lack of memory on the node");
        row("image",
            {pod("a", "state: {waiting: {reason: ImagePullBackOff, message: 'Back-off pulling image \"denied:1\"'}}"),
             warning("Pod", "a", "Failed", "Failed to pull image \"web:1\": code = NotFound desc = web:1: not found")},
            "fault Pod/a ImagePull [Open] Cannot pull the image web:1: the registry has no such name or tag");
        row("variable",
            {pod("a", "state: {waiting: {reason: CreateContainerConfigError, message: 'secret \"db\" not found'}}")},
            "fault Pod/a MissingSecret [Open] Cannot start: the Secret db does not exist");
        row("key",
            {pod("a", "state: {waiting: {reason: CreateContainerConfigError, message: \"couldn't find key url in "
                      "ConfigMap shop/db\"}}")},
            "fault Pod/a MissingConfigMap [Open] Cannot start: the ConfigMap db has no key url");
        row("volume", {pendingPod("a", creating, 30, "volumes: [{projected: {sources: [{configMap: {name: site}}]}}]")},
            "fault Pod/a MissingConfigMap [Open] Cannot start: the ConfigMap site does not exist");
        row("attaching",
            {pendingPod("a", creating, 150), warning("Pod", "a", "FailedAttachVolume", "Multi-Attach error")},
            "warning Pod/a StuckStarting [Open] Cannot start: Multi-Attach error");
        row("readiness",
            {pod("a", "ready: false, state: {running: {startedAt: @300}}", probe),
             warning("Pod", "a", "Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 503")},
            "warning Pod/a ProbeFailing [Log] Cannot pass the readiness probe (GET /ready on port 80): status 503");
        row("liveness",
            {pod("a", crashing("exitCode: 137"), "livenessProbe: {tcpSocket: {port: 80}}"),
             warning("Pod", "a", "Unhealthy", "Liveness probe failed: dial tcp: connect: connection refused")},
            "fault Pod/a ProbeFailing [Previous log] Restarted for failing the liveness probe: nothing listens there");
        row("no room", {unplacedPod("Unschedulable", 60)},
            "warning Pod/a Unschedulable [Open] Cannot be placed: no node has 8Gi of memory free");
        row("failed", {failedPod("a", {})}, "warning Pod/a PodFailed [Log] Failed with exit status 2");
        row("a custom controller", {pod("a", crashing(), {}, owner("db.test/v1", "Database", "orders"))},
            "fault Database/orders CrashLoop [Previous log] Restarted 7 times, last with exit status 3");
        row("a static pod", {pod("a", crashing(), {}, owner("v1", "Node", "n1"))},
            "fault Pod/a CrashLoop [Previous log] Restarted 7 times, last with exit status 3");
    }

    void findsThePodsCause()
    {
        QFETCH(QStringList, objects);
        QFETCH(QString, expected);
        QCOMPARE(linesOf(assess(inventoryOf(objects))), expected);
    }

    void findsOtherCauses_data()
    {
        QTest::addColumn<QStringList>("objects");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const QStringList &objects, const QString &expected) {
            QTest::newRow(name) << objects << expected;
        };
        const QStringList history{replicaSet("web-1", 1), replicaSet("web-2", 2)};
        const QString overdue = "conditions: [{type: Progressing, status: 'False', reason: ProgressDeadlineExceeded}]";
        row("a rollout and its crash are one",
            history + QStringList{deployment("replicas: 2", overdue), podOf("a", "web-2", crashing())},
            "fault Deployment/web CrashLoop [Roll back] Rollout of revision 2 is stuck: 1 pod restarted 7 times, last "
            "with exit status 3");
        row("the old revision crashes too",
            history
                + QStringList{deployment("replicas: 2", overdue), podOf("a", "web-2", crashing()),
                              podOf("b", "web-1", crashing())},
            "fault Deployment/web CrashLoop [Previous log] 2 pods restarted 7 times, last with exit status 3");
        row("a rollout long ago is not to blame",
            history + QStringList{deployment("replicas: 1", {}), podOf("a", "web-2", crashing())},
            "fault Deployment/web CrashLoop [Previous log] Restarted 7 times, last with exit status 3");
        row("a paused one cannot be undone",
            history + QStringList{deployment("paused: true", overdue), podOf("a", "web-2", crashing())},
            "fault Deployment/web CrashLoop [Previous log] Restarted 7 times, last with exit status 3");
        row("a rollout with no cause in sight", history + QStringList{deployment("replicas: 2", overdue)},
            "fault Deployment/web RolloutStuck [Roll back] Its rollout is stuck past its deadline, with 0 of 2 pods "
            "updated and 0 available");
        for (const QString &kind : {u"StatefulSet"_s, u"DaemonSet"_s}) {
            const QString own = owner("apps/v1", kind, "db");
            row(qPrintable(kind),
                {object(kind, "db",
                        "status: {currentRevision: db-aa, updateRevision: db-bb, desiredNumberScheduled: 2}"),
                 object("ControllerRevision", "db-aa", "revision: 1", own),
                 object("ControllerRevision", "db-bb", "revision: 2", own),
                 pod("a", crashing(), {},
                     own
                         + u", labels: {controller-revision-hash: %1}"_s.arg(kind == u"DaemonSet" ? u"bb"_s
                                                                                                  : u"db-bb"_s))},
                u"fault %1/db CrashLoop [Roll back] Rollout of revision 2 is stuck: 1 pod restarted 7 times, last with exit status 3"_s
                    .arg(kind));
        }
        row("refused pods",
            {deployment("replicas: 2", "conditions: [{type: ReplicaFailure, status: 'True', reason: FailedCreate, "
                                       "lastTransitionTime: @60, message: "
                                       "'pods \"a\" is forbidden: exceeded quota: small, requested: pods=1, used: "
                                       "pods=1, limited: pods=1'}]")},
            "fault Deployment/web CannotCreatePods [Open] Cannot create pods: the quota small allows only pods=1");
        row("a failed job", {job("report", "Failed", 100), failedPod("a", owner("batch/v1", "Job", "report"))},
            "fault Job/report JobFailed [Log] Failed with exit status 2, after 3 attempts");
        row("the last run",
            {object("CronJob", "nightly", "spec: {}"), run("r1", "Failed", 300), run("r2", "Complete", 200),
             run("r3", "Failed", 100)},
            "fault CronJob/nightly JobFailed [Open] Its last run, r3, failed in every attempt");
        row("a mistyped selector",
            {service("selector: {app: payment}"), readyPod("a", {}, 500, "labels: {app: payments}")},
            "fault Service/web NoMatchingPods [Open] No pod matches its selector app=payment; some have app=payments");
        row("each label on another pod",
            {service("selector: {app: web, tier: front}"), readyPod("a", {}, 500, "labels: {app: web}"),
             readyPod("b", {}, 500, "labels: {tier: front}")},
            "fault Service/web NoMatchingPods [Open] No pod matches its selector app=web,tier=front");
        row("an ingress", {ingress("service: {name: gone, port: {number: 80}}")},
            "fault Ingress/door MissingService [Open] It routes to the Service gone, which does not exist");
        row("a port",
            {ingress("service: {name: web, port: {name: admin}}"), service("ports: [{name: http, port: 80}]")},
            "fault Ingress/door MissingServicePort [Open] It routes to port admin of the Service web, which has no "
            "such port");
        row("a gateway's route",
            {object("HTTPRoute", "door", "spec: {rules: [{backendRefs: [{name: gone, namespace: other}]}]}")},
            "fault HTTPRoute/door MissingService [Open] It routes to the Service other/gone, which does not exist");
        row("a claim's class", {claim("fast")},
            "warning PersistentVolumeClaim/data ClaimPending [Open] Has no volume: the storage class fast does not "
            "exist");
        row("a provisioner", {claim("fast"), storageClass("Immediate")},
            "warning PersistentVolumeClaim/data ClaimPending [Open] Has no volume: the provisioner disks.test has not "
            "made one");
        row("a lost node speaks for its pods",
            {node("{type: Ready, status: Unknown}"), deployment("replicas: 2", overdue), replicaSet("web-1", 1),
             podOf("a", "web-1", crashing()), readyPod("b", {}, 500, "deletionTimestamp: @400")},
            "fault Node/n1 NodeNotReady [Open] Not ready: its kubelet has stopped reporting; 2 pods are on it");
        row("pressure", {node("{type: Ready, status: 'True'}, {type: DiskPressure, status: 'True'}")},
            "warning Node/n1 NodeUnwell [Open] Short of disk space, so it evicts pods");
        row("a finalizer", {object("ConfigMap", "old", {}, "deletionTimestamp: @90, finalizers: [shop.test/keep]")},
            "warning ConfigMap/old StuckTerminating [Open] Stuck terminating: waiting for the finalizer "
            "shop.test/keep");
        row("a namespace",
            {object("Namespace", "shop",
                    "status: {conditions: [{type: NamespaceFinalizersRemaining, status: 'True', message: 'Left: "
                    "a.test/b'}]}",
                    "deletionTimestamp: @900"),
             service("selector: {app: gone}")},
            "warning Namespace/shop StuckTerminating [Open] Stuck terminating: Left: a.test/b");
        row("a quota",
            {quota("pods: '4', requests.cpu: '1', requests.memory: 1Gi",
                   "pods: '2', requests.cpu: 1000m, requests.memory: 1000Mi")},
            "warning ResourceQuota/small QuotaExhausted [Open] Used up: requests.cpu (1000m of 1)");
        row("a release", {release(9, "deployed", 500), release(10, "failed", 100)},
            "fault Release/shop ReleaseFailed [History] Revision 10 failed");
        row("an interrupted release", {release(1, "pending-install", 2000)},
            "warning Release/shop ReleaseStuck [History] Revision 1 has been pending-install for over half an hour, so "
            "helm was probably interrupted");
    }

    void findsOtherCauses() { findsThePodsCause(); }

    void raisesNoFalseAlarm_data()
    {
        QTest::addColumn<QStringList>("objects");
        const auto row = [](const char *name, const QStringList &objects) { QTest::newRow(name) << objects; };
        const QString creating = "state: {waiting: {reason: ContainerCreating}}";
        const QString ofJob = owner("batch/v1", "Job", "report");
        const QString overdue = "conditions: [{type: Progressing, status: 'False', reason: ProgressDeadlineExceeded}]";
        const QString cronJob = object("CronJob", "nightly", "spec: {}");
        row("starting", {pendingPod("a", creating, 100)});
        row("an optional volume",
            {pendingPod("a", creating, 100, "volumes: [{configMap: {name: site, optional: true}}]")});
        row("a volume that has come since",
            {pendingPod("a", creating, 200, "volumes: [{secret: {secretName: tls}}]"), object("Secret", "tls", {}),
             warning("Pod", "a", "FailedMount",
                     "MountVolume.SetUp failed for volume \"v\" : secret \"tls\" not found")});
        row("within the probe's delay", {pod("a", "ready: false, state: {running: {startedAt: @400}}",
                                             "readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 600}")});
        row("within the startup probe",
            {pod("a", "started: false, state: {running: {startedAt: @900}}",
                 "startupProbe: {tcpSocket: {port: 80}}, readinessProbe: {tcpSocket: {port: 80}}")});
        row("waiting for room a moment", {unplacedPod("Unschedulable", 3)});
        row("gated", {unplacedPod("SchedulingGated", 5000)});
        row("a placeholder", {unplacedPod("Unschedulable", 5000, "priority: -10")});
        row("in another scheduler's queue",
            {object("Pod", "a", "spec: {schedulerName: batch}, status: {phase: Pending}")});
        row("old restarts", {readyPod("a",
                                      "restartCount: 40, lastState: {terminated: {exitCode: 137, reason: OOMKilled, "
                                      "startedAt: @8010, finishedAt: @8000}}",
                                      7990)});
        row("recovered",
            {readyPod("a", "restartCount: 3, lastState: {terminated: {exitCode: 1, startedAt: @205, finishedAt: @200}}",
                      180)});
        row("one restart after weeks",
            {readyPod("a",
                      "restartCount: 5, lastState: {terminated: {exitCode: 1, startedAt: @900000, finishedAt: @20}}",
                      19)});
        row("terminating in time", {pod("a", crashing(), {}, "deletionTimestamp: @-20")});
        row("completed", {object("Pod", "a", "status: {phase: Succeeded}")});
        row("evicted and replaced",
            {object("Pod", "a", "status: {phase: Failed, reason: Evicted}", owner("apps/v1", "ReplicaSet", "web-1"))});
        row("scaled to zero, with its service", {deployment("replicas: 0", overdue), service("selector: {app: web}")});
        row("paused", {deployment("paused: true", overdue)});
        row("a rollout in progress",
            {deployment("replicas: 3", "conditions: [{type: Progressing, status: 'True', reason: ReplicaSetUpdated}, "
                                       "{type: Available, status: 'False', lastTransitionTime: @900}]")});
        row("a deadline of an earlier generation",
            {object("Deployment", "web", "spec: {}, status: {observedGeneration: 2, " + overdue + '}',
                    "generation: 3")});
        row("a job that tries again",
            {object("Job", "report", "status: {failed: 2, active: 1}"), failedPod("a", ofJob),
             pod("b", "restartCount: 2, state: {waiting: {reason: CrashLoopBackOff}}", {}, ofJob)});
        row("a job that succeeded at last", {job("report", "Complete", 100), failedPod("a", ofJob)});
        row("a later run succeeded", {cronJob, run("r1", "Failed", 300), run("r2", "Complete", 200)});
        row("a later run succeeded and is gone",
            {object("CronJob", "nightly", "status: {lastSuccessfulTime: @100}"), run("r1", "Failed", 300)});
        row("suspended", {object("CronJob", "nightly", "spec: {suspend: true}"), run("r1", "Failed", 300)});
        row("run again", {job("report", "Failed", 300),
                          job("report-2", "Complete", 100, "annotations: {podhatch.app/rerun-of: report}")});
        row("a run that was repeated", {cronJob, run("r1", "Failed", 300),
                                        job("r1-2", "Complete", 100, "annotations: {podhatch.app/rerun-of: r1}")});
        row("no selector", {service("ports: [{port: 80}]")});
        row("an external name",
            {service("type: ExternalName, selector: {app: web}"), ingress("service: {name: web, port: {number: 1}}")});
        row("an operator's service",
            {object("Service", "db-ro", "spec: {selector: {role: replica}}", owner("db.test/v1", "Database", "db"))});
        row("the service of a cron job",
            {service("selector: {app: web}"),
             object("CronJob", "c", "spec: {jobTemplate: {spec: {template: {metadata: {labels: {app: web}}}}}}")});
        row("the service of one replica", {service("selector: {statefulset.kubernetes.io/pod-name: db-2}"),
                                           object("StatefulSet", "db", "spec: {replicas: 1}")});
        row("a service before its workload",
            {object("Service", "web", "spec: {selector: {app: web}}", "creationTimestamp: @1")});
        row("a resource backend", {ingress("resource: {kind: Bucket, name: files}")});
        row("an action of the load balancer", {ingress("service: {name: redirect, port: {name: use-annotation}}")});
        row("backends that are not services",
            {object("HTTPRoute", "door",
                    "spec: {rules: [{backendRefs: [{name: a, weight: 0}, {name: b, kind: Bucket, group: x.test}]}]}")});
        row("a claim that waits for a pod", {claim("fast"), storageClass("WaitForFirstConsumer")});
        row("cordoned", {object("Node", "n1",
                                "spec: {unschedulable: true}, status: {conditions: [{type: Ready, status: 'True'}]}")});
        row("an add-on's condition",
            {node(
                "{type: Ready, status: 'True'}, {type: EtcdIsVoter, status: 'True'}, {type: Other, status: 'False'}")});
        row("joining",
            {object("Node", "n1",
                    "status: {conditions: [{type: Ready, status: 'False', message: cni plugin not initialized}]}",
                    "creationTimestamp: @20")});
        row("a namespace that waits for a slow pod", {object("Namespace", "shop", {}, "deletionTimestamp: @900"),
                                                      readyPod("a", {}, 5000, "deletionTimestamp: @-2000")});
        row("a quota that forbids", {quota("services.nodeports: '0', count/resourcequotas: '1'",
                                           "services.nodeports: '0', count/resourcequotas: '1'")});
        row("a release that was repaired", {release(9, "failed", 500), release(10, "deployed", 100)});
        row("a release under way", {release(1, "pending-upgrade", 100)});
        row("an uninstalled release", {release(1, "uninstalled", 9000)});
    }

    void raisesNoFalseAlarm()
    {
        QFETCH(QStringList, objects);
        const Survey survey = assess(inventoryOf(objects));
        QCOMPARE(linesOf(survey), QString());
        QVERIFY(survey.isAllClear());
    }

    void fiftyPodsAreOneProblemAndRankFirst()
    {
        QStringList objects{deployment("replicas: 50", "readyReplicas: 1"), replicaSet("web-1", 1),
                            quota("pods: '1'", "pods: '1'"), pod("alone", crashing()),
                            podOf("other", "web-1", "state: {waiting: {reason: ErrImageNeverPull}}")};
        for (int number = 0; number < 50; ++number) {
            objects << podOf(u"web-%1"_s.arg(number + 10), "web-1", crashing());
            objects << warning("Pod", u"web-%1"_s.arg(number + 10), "BackOff", "Back-off restarting");
        }
        const Survey survey = assess(inventoryOf(objects));
        QStringList keys;
        for (const Problem &problem : survey.problems)
            keys << problem.object.name + u' ' + problem.reason;
        QCOMPARE(keys, (QStringList{"web CrashLoop", "alone CrashLoop", "web ImagePull", "small QuotaExhausted"}));
        QCOMPARE(survey.problems.first().pods, 50);
        QCOMPARE(survey.problems.first().steps.first().target.name, u"web-10"_s);
        QCOMPARE(survey.problems.first().steps.first().container, u"main"_s);
        QCOMPARE(survey.pods->fault, 52);
        QCOMPARE(survey.warnings->size(), 1);
        QCOMPARE(survey.warnings->first().object.text(), u"deployment/web"_s);
        QCOMPARE(survey.warnings->first().count, 150);
        QCOMPARE(survey.changes->first().text, u"revision 1"_s);
    }

    void theStepReadsTheRunThatCrashed()
    {
        const auto stepFor = [this](const QString &status) {
            return assess(inventoryOf({pod("a", status)})).problems.value(0).steps.value(0);
        };
        QCOMPARE(stepFor(crashing()).action, Problem::Step::Action::PreviousLog);
        const Problem::Step early = stepFor("restartCount: 3, state: {terminated: {exitCode: 1}}");
        QCOMPARE(early.action, Problem::Step::Action::Log);
        QCOMPARE(early.text(), u"Previous log"_s);
    }

    void itSaysWhenTimeAloneWillChangeIt()
    {
        const Inventory inventory = inventoryOf({unplacedPod("Unschedulable", 3)});
        const qint64 due = Assessment::of(inventory, m_now).nextDue;
        QVERIFY(due > m_now);
        QCOMPARE(Assessment::of(inventory, due - 1).survey.problems.size(), 0);
        QCOMPARE(Assessment::of(inventory, due).survey.problems.size(), 1);
    }

    void aListThatFailedProvesNothing_data()
    {
        QTest::addColumn<int>("source");
        QTest::addColumn<QStringList>("objects");
        QTest::addColumn<QString>("named");
        const QStringList lonely{service("selector: {app: web}")};
        QTest::newRow("pods") << int(Source::Pods) << lonely << "Pods";
        QTest::newRow("deployments") << int(Source::Deployments) << lonely << "Deployments";
        QTest::newRow("services") << int(Source::Services) << QStringList{ingress("service: {name: web}")}
                                  << "Services";
        QTest::newRow("secrets") << int(Source::Secrets)
                                 << QStringList{pendingPod("a", "state: {waiting: {reason: ContainerCreating}}", 60,
                                                           "volumes: [{secret: {secretName: tls}}]")}
                                 << "Secrets and Helm releases";
        QTest::newRow("classes") << int(Source::StorageClasses) << QStringList{claim("fast")}
                                 << "Whether pending claims only wait for their first pod";
    }

    void aListThatFailedProvesNothing()
    {
        QFETCH(int, source);
        QFETCH(QStringList, objects);
        QFETCH(QString, named);
        Inventory inventory = inventoryOf(objects);
        QCOMPARE(assess(inventory).problems.size(), 1);
        for (Shelf &shelf : inventory.shelves) {
            if (int(shelf.source) == source)
                shelf.error = Error(Error::Kind::Forbidden, u"No."_s);
        }
        const Survey survey = assess(inventory);
        QCOMPARE(linesOf(survey), QString());
        QVERIFY(!survey.isAllClear() && !survey.failure);
        QCOMPARE(survey.unchecked.first().what, named);
    }

    void aClaimIsNearlyFullOfBytesOrOfFiles()
    {
        Inventory inventory = inventoryOf({object("PersistentVolumeClaim", "data", "status: {phase: Bound}")});
        const auto linesFor = [&](const ClaimUsage &usage) {
            UsageFigures figures;
            figures.claims.insert({u"shop"_s, u"data"_s}, usage);
            inventory.usage = std::make_shared<const UsageFigures>(figures);
            return linesOf(assess(inventory));
        };
        QCOMPARE(linesFor({800, 1024, 5, 100}), QString());
        QCOMPARE(linesFor({963, 1024, 5, 100}),
                 u"warning PersistentVolumeClaim/data ClaimNearlyFull [Open] 94% of 1Ki used"_s);
        QCOMPARE(
            linesFor({10, 1024, 100, 100}),
            u"fault PersistentVolumeClaim/data ClaimNearlyFull [Open] 100% of its inodes used, so it can hold few more files"_s);
    }

    void theSchedulersWordsBecomePlain_data()
    {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("plain");
        QTest::newRow("two for all")
            << "0/1 nodes are available: 1 Insufficient cpu, 1 Insufficient memory. no new claims to deallocate, "
               "preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
            << "no node has 500m CPU free, and no node has enough memory free";
        QTest::newRow("mixed")
            << "0/5 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 3 "
               "Insufficient nvidia.com/gpu, 1 node(s) were unschedulable. preemption: 0/5"
            << "none of 5 nodes fits (3 without enough nvidia.com/gpu free, 1 tainted "
               "node-role.kubernetes.io/control-plane, 1 cordoned)";
        QTest::newRow("selector") << "0/2 nodes are available: 2 node(s) didn't match Pod's node affinity/selector."
                                  << "no node matches the node selector or affinity";
        QTest::newRow("zone") << "0/2 nodes are available: 2 node(s) had volume node affinity conflict."
                              << "no node can reach the volume";
        QTest::newRow("claim") << "0/1 nodes are available: persistentvolumeclaim \"data\" not found. preemption: 0/1"
                               << "the claim data does not exist";
        QTest::newRow("unbound")
            << "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found"
            << "a claim has no volume yet";
        QTest::newRow("unknown") << "gang is not complete"
                                 << "gang is not complete";
    }

    void theSchedulersWordsBecomePlain()
    {
        QFETCH(QString, message);
        QFETCH(QString, plain);
        QCOMPARE(whyUnschedulable(message, 0.5, 0), plain);
    }

    void hostileTextIsOneShortPrintableLine()
    {
        const QString message = "\\e[31m\\n\\u202e" + QString(100'000, u'x');
        const Survey survey =
            assess(inventoryOf({pod("a", "state: {waiting: {reason: Odd, message: \"" + message.left(900) + "\"}}"),
                                node("{type: Ready, status: 'True'}, {type: KernelDeadlock, status: 'True', message: \""
                                     + message + "\"}")}));
        QCOMPARE(survey.problems.size(), 2);
        for (const Problem &problem : survey.problems)
            QVERIFY(problem.text.size() <= 400 && printable(problem.text) == problem.text);
        QVERIFY(!ItemBatch::fromPage(Source::Pods, "<html>Please log in</html>"));
        QVERIFY(!ItemBatch::fromEvent(Source::Pods, QByteArray(100'000, '[')));
        QCOMPARE(ItemBatch::fromEvent(Source::Pods, R"({"type":"ERROR","object":{"kind":"Status","code":410}})")
                     .error()
                     .kind,
                 Error::Kind::Expired);
    }

private:
    static QString object(const QString &kind, const QString &name, const QString &fields, const QString &metadata = {})
    {
        return u"{apiVersion: v1, kind: %1, metadata: {name: %2, uid: %2, %3}, %4}"_s.arg(kind, name, metadata, fields);
    }

    static QString owner(const QString &version, const QString &kind, const QString &name)
    {
        return u"ownerReferences: [{apiVersion: %1, kind: %2, name: %3, uid: %3, controller: true}]"_s.arg(version,
                                                                                                           kind, name);
    }

    static QString crashing(const QString &ending = u"exitCode: 3"_s)
    {
        return u"restartCount: 7, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {%1}}"_s.arg(
            ending);
    }

    static QString pod(const QString &name, const QString &status, const QString &container = {},
                       const QString &metadata = {})
    {
        return object("Pod", name,
                      u"spec: {nodeName: n1, containers: [{name: main, image: 'web:1', %1}]}, status: {phase: Running, "
                      u"startTime: @1000, "
                      u"conditions: [{type: Ready, status: 'False'}], containerStatuses: [{name: main, %2}]}"_s.arg(
                          container, status),
                      metadata);
    }

    static QString podOf(const QString &name, const QString &set, const QString &status)
    {
        return pod(name, status, {}, owner("apps/v1", "ReplicaSet", set));
    }

    static QString readyPod(const QString &name, const QString &status, int age, const QString &metadata = {})
    {
        return pod(name, u"ready: true, state: {running: {startedAt: @%1}}, "_s.arg(age) + status, {}, metadata)
            .replace("'False'", "'True'");
    }

    static QString pendingPod(const QString &name, const QString &status, int age,
                              const QString &spec = u"volumes: []"_s)
    {
        return pod(name, status)
            .replace("Running, startTime: @1000", u"Pending, startTime: @%1"_s.arg(age))
            .replace("nodeName", spec + ", nodeName");
    }

    static QString failedPod(const QString &name, const QString &metadata)
    {
        return pod(name, "state: {terminated: {exitCode: 2, finishedAt: @100}}", {}, metadata)
            .replace("Running", "Failed");
    }

    static QString unplacedPod(const QString &reason, int age, const QString &spec = {})
    {
        return object("Pod", "a",
                      u"spec: {containers: [{name: main, resources: {requests: {memory: 8Gi}}}], %1}, status: {phase: "
                      u"Pending, conditions: "
                      u"[{type: PodScheduled, status: 'False', reason: %2, lastTransitionTime: @%3, message: '0/3 "
                      u"nodes are available: 3 "
                      u"Insufficient memory.'}]}"_s.arg(spec, reason, QString::number(age)));
    }

    static QString warning(const QString &kind, const QString &name, const QString &reason, const QString &message)
    {
        return object(
            "Event", name + reason,
            u"involvedObject: {kind: %1, name: %2, uid: %2}, reason: %3, message: '%4', count: 3, lastTimestamp: @10"_s
                .arg(kind, name, reason, message));
    }

    static QString deployment(const QString &spec, const QString &status)
    {
        return object("Deployment", "web",
                      u"spec: {template: {metadata: {labels: {app: web}}}, %1}, status: {%2}"_s.arg(spec, status));
    }

    static QString replicaSet(const QString &name, int revision)
    {
        return object("ReplicaSet", name, {},
                      owner("apps/v1", "Deployment", "web")
                          + u", annotations: {deployment.kubernetes.io/revision: '%1'}"_s.arg(revision));
    }

    static QString job(const QString &name, const QString &end, int age, const QString &metadata = {})
    {
        return object(
            "Job", name,
            u"status: {failed: 3, conditions: [{type: %1, status: 'True', reason: BackoffLimitExceeded, lastTransitionTime: @%2}]}"_s
                .arg(end)
                .arg(age),
            u"creationTimestamp: @%1, "_s.arg(age + 10) + metadata);
    }

    static QString run(const QString &name, const QString &end, int age)
    {
        return job(name, end, age, owner("batch/v1", "CronJob", "nightly"));
    }
    static QString service(const QString &spec) { return object("Service", "web", "spec: {" + spec + '}'); }
    static QString node(const QString &conditions)
    {
        return object("Node", "n1", "status: {conditions: [" + conditions + "]}");
    }

    static QString ingress(const QString &backend)
    {
        return object("Ingress", "door", "spec: {rules: [{http: {paths: [{backend: {" + backend + "}}]}}]}");
    }

    static QString claim(const QString &className)
    {
        return object("PersistentVolumeClaim", "data",
                      "status: {phase: Pending}, spec: {storageClassName: " + className + '}');
    }

    static QString storageClass(const QString &mode)
    {
        return object("StorageClass", "fast", "provisioner: disks.test, volumeBindingMode: " + mode);
    }

    static QString quota(const QString &hard, const QString &used)
    {
        return object("ResourceQuota", "small", u"status: {hard: {%1}, used: {%2}}"_s.arg(hard, used));
    }

    static QString release(int number, const QString &status, int age)
    {
        return object("Secret", u"sh.helm.release.v1.shop.v%1"_s.arg(number), {},
                      u"creationTimestamp: @%1, labels: {owner: helm, name: shop, version: '%2', status: %3}"_s.arg(age)
                          .arg(number)
                          .arg(status));
    }

    QString timeAgo(qint64 seconds) const
    {
        return QDateTime::fromSecsSinceEpoch(m_now - seconds, Qt::UTC).toString(Qt::ISODate);
    }

    Inventory inventoryOf(const QStringList &objects) const
    {
        static const QRegularExpression ago(uR"(@(-?\d+))"_s);
        QString text = objects.join("\n---\n");
        for (QRegularExpressionMatch match; (match = ago.match(text)).hasMatch();)
            text.replace(match.capturedStart(), match.capturedLength(),
                         u"'%1'"_s.arg(timeAgo(match.captured(1).toInt())));
        const Result<QList<QJsonObject>> read = readManifests(text);
        if (!read)
            qFatal("%s", qPrintable(read.error().text() + text));

        Inventory inventory;
        inventory.hasLists = inventory.hasUsage = inventory.hasLeftovers = true;
        for (const SourceDescription &source : SourceDescription::all()) {
            QJsonArray items;
            for (QJsonObject each : *read) {
                QJsonObject metadata = each.value(u"metadata").toObject();
                if (source.kind.isNamespaced)
                    metadata.insert(u"namespace", u"shop"_s);
                if (!metadata.contains(u"creationTimestamp"))
                    metadata.insert(u"creationTimestamp", timeAgo(9000));
                each.insert(u"metadata", metadata);
                if (each.value(u"kind") == source.kind.kind)
                    items.append(each);
            }
            const QByteArray page = QJsonDocument(QJsonObject{{"kind", "List"}, {"items", items}}).toJson();
            const Result<ItemBatch> batch = ItemBatch::fromPage(source.source, page);
            Shelf shelf{source.source, source.kind, {}, true};
            for (const ItemPtr &item : batch->items)
                shelf.items.insert({item->namespaceName, item->name}, item);
            inventory.shelves.append(shelf);
        }
        return inventory;
    }

    Survey assess(const Inventory &inventory) const { return Assessment::of(inventory, m_now).survey; }

    static QString linesOf(const Survey &survey)
    {
        QStringList lines;
        for (const Problem &problem : survey.problems)
            lines << u"%1 %2/%3 %4 [%5] %6"_s.arg(problem.health() == Health::Bad ? u"fault"_s : u"warning"_s,
                                                  problem.object.kind.kind, problem.object.name, problem.reason,
                                                  problem.steps.first().text(), problem.text);
        return lines.join(u'\n');
    }

    qint64 m_now = 0;
};

const Suite<ProblemRuleTest> problemRuleSuite;

} // namespace Podhatch

#include "problemruletest.moc"
