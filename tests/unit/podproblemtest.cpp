#include "tests/support/sandbox.h"
#include "tests/unit/problemscene.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// What is said to be wrong with pods. problemruletest has the other kinds, and the false alarms.
class PodProblemTest : public QObject, private ProblemScene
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
        row("a slow loop",
            {readyPod("a",
                      "restartCount: 200, lastState: {terminated: {exitCode: 1, startedAt: @960, finishedAt: @300}}",
                      299)},
            "warning Pod/a CrashLoop [Previous log] Restarted 200 times, last with exit status 1");
        row("a sidecar that was stopped",
            {failedPod("a", {})
                 .replace("nodeName", "initContainers: [{name: mesh, restartPolicy: Always}], nodeName")
                 .replace("phase:",
                          "initContainerStatuses: [{name: mesh, state: {terminated: {exitCode: 143}}}], phase:")},
            "warning Pod/a PodFailed [Log] Failed with exit status 2");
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
};

const Suite<PodProblemTest> podProblemSuite;

} // namespace Podhatch

#include "podproblemtest.moc"
