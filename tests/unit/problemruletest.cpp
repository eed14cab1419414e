#include "core/base/text.h"
#include "tests/support/sandbox.h"
#include "tests/unit/problemscene.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// The checks, on states that the lab cannot reach or would take minutes to. problemstest has those that it can.
class ProblemRuleTest : public QObject, private ProblemScene
{
    Q_OBJECT

private slots:
    void init() { m_now = QDateTime::currentSecsSinceEpoch(); }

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
        const QString waiting =
            pod("a", "ready: false, state: {running: {startedAt: @300}}",
                "readinessProbe: {httpGet: {path: /ready, port: 80}}", owner("apps/v1", "ReplicaSet", "web-2"));
        row("a slow rollout within its deadline",
            history
                + QStringList{deployment("replicas: 2", "replicas: 3, readyReplicas: 2, updatedReplicas: 1"), waiting},
            "warning Deployment/web ProbeFailing [Log] Cannot pass the readiness probe (GET /ready on port 80)");
        row("a slow rollout past its deadline",
            history + QStringList{deployment("replicas: 2", "readyReplicas: 2, " + overdue), waiting},
            "fault Deployment/web ProbeFailing [Roll back] Rollout of revision 2 is stuck: 1 pod cannot pass the "
            "readiness probe (GET /ready on port 80)");
        for (const char *strategy : {"type: OnDelete", "rollingUpdate: {partition: 2}"}) {
            const QString own = owner("apps/v1", "StatefulSet", "db");
            row(strategy,
                {object("StatefulSet", "db",
                        u"spec: {replicas: 3, updateStrategy: {%1}}, status: {currentRevision: db-aa, updateRevision: "
                        u"db-bb, updatedReplicas: 1}"_s.arg(QLatin1String(strategy))),
                 object("ControllerRevision", "db-aa", "revision: 1", own),
                 object("ControllerRevision", "db-bb", "revision: 2", own),
                 pod("a", crashing(), {}, own + ", labels: {controller-revision-hash: db-bb}")},
                "fault StatefulSet/db CrashLoop [Previous log] Restarted 7 times, last with exit status 3");
        }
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
        row("a selector of a replaced revision",
            {service("selector: {app: web, pod-template-hash: first}"), deployment("replicas: 1", {}),
             readyPod("a", {}, 500, "labels: {app: web, pod-template-hash: second}")},
            "fault Service/web NoMatchingPods [Open] No pod matches its selector app=web,pod-template-hash=first");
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

    void findsOtherCauses()
    {
        QFETCH(QStringList, objects);
        QFETCH(QString, expected);
        QCOMPARE(linesOf(assess(inventoryOf(objects))), expected);
    }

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
        row("a failed repetition, and then a good run",
            {cronJob, run("r1", "Failed", 300), job("r1-2", "Failed", 200, "annotations: {podhatch.app/rerun-of: r1}"),
             run("r2", "Complete", 100)});
        row("a failed repetition, and runs that are gone",
            {object("CronJob", "nightly", "status: {lastSuccessfulTime: @100}"),
             job("again", "Failed", 200, "annotations: {podhatch.app/rerun-of: nightly-29000000}")});
        row("a namespace that waits for a load balancer",
            {object("Namespace", "shop", {}, "deletionTimestamp: @200"),
             object("Service", "web", "spec: {type: LoadBalancer}", "deletionTimestamp: @190")});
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

    void aListThatFailedProvesNothing_data()
    {
        QTest::addColumn<int>("source");
        QTest::addColumn<QStringList>("objects");
        QTest::addColumn<QString>("named");
        const QStringList lonely{service("selector: {app: web}")};
        QTest::newRow("pods") << int(Source::Pods) << lonely << "Pods";
        QTest::newRow("deployments") << int(Source::Deployments) << lonely << "Deployments";
        QTest::newRow("cron jobs") << int(Source::CronJobs) << lonely << "CronJobs";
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

    void aClaimWithoutFiguresIsNotChecked()
    {
        const auto surveyFor = [this](const QString &mode) {
            Inventory inventory = inventoryOf(
                {object("PersistentVolumeClaim", "data", "status: {phase: Bound}, spec: {volumeMode: " + mode + '}'),
                 readyPod("a", {}, 500)
                     .replace("nodeName", "volumes: [{persistentVolumeClaim: {claimName: data}}], nodeName")});
            inventory.usage = std::make_shared<const UsageFigures>();
            return assess(inventory);
        };
        const Survey survey = surveyFor("Filesystem");
        QCOMPARE(survey.unchecked.size(), 1);
        QCOMPARE(survey.unchecked.first().what, u"How full the claim shop/data is"_s);
        QVERIFY(surveyFor("Block").isAllClear());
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
};

const Suite<ProblemRuleTest> problemRuleSuite;

} // namespace Podhatch

#include "problemruletest.moc"
