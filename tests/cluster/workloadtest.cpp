#include "core/forward/portforward.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/podsof.h"
#include "tests/support/kubectluser.h"

#include <QTcpSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Workloads that share one selector, and exec, logs and port-forward as kubectl's users type them.
class WorkloadTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const QString workload =
            u"---\n{apiVersion: apps/v1, kind: %1, metadata: {name: %2}, spec: {selector: {matchLabels: {app: twin}}, template: %3}}\n"_s;
        const QString cronJob =
            u"---\n{apiVersion: batch/v1, kind: CronJob, metadata: {name: %1}, spec: {suspend: true, schedule: '@daily', jobTemplate: {spec: {template: %2}}}}\n"_s;
        const QString service =
            u"---\n{apiVersion: v1, kind: Service, metadata: {name: %1}, spec: {clusterIP: '%2', selector: {who: set}, ports: [{name: web, port: %3, targetPort: %4}]}}\n"_s;
        QString manifest =
            uR"({apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: narrow}, rules: [{apiGroups: ['', apps], resources: [pods, pods/log, pods/exec, deployments], verbs: [get, list, watch, create]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: narrow}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: narrow}, subjects: [{kind: User, name: viewer}]}
)"_s;
        for (const auto &[kind, name] : {std::pair(u"Deployment", u"trial"_s),
                                         {u"Deployment", u"trial-b"_s},
                                         {u"StatefulSet", u"set"_s},
                                         {u"DaemonSet", u"daemon"_s}})
            manifest += workload.arg(QStringView(kind), name, podTemplate(name, u"Always"_s));
        for (const QString &name : {u"nightly"_s, u"weekly"_s})
            manifest += cronJob.arg(name, podTemplate(name, u"Never"_s));
        manifest += service.arg(u"plain", u"", u"18765", u"http") + service.arg(u"headless", u"None", u"80", u"81");
        const Outcome applied = m_user.apply(manifest);
        QVERIFY2(applied.status == 0, qPrintable(applied.err));
        m_user.kubectl(u"create job first --from=cronjob/nightly"_s);
        m_user.kubectl(u"create job second --from=cronjob/weekly"_s);
        QTRY_COMPARE_WITH_TIMEOUT(m_user.kubectl(u"logs -l app=twin --tail=1"_s).out.count("I am"), 6, 2 * patience);
    }

    void usesOnlyItsOwnPods_data()
    {
        QTest::addColumn<QString>("operand");
        QTest::addColumn<QByteArray>("who");
        for (const auto &[operand, who] : {std::pair("deploy/trial", "trial"),
                                           {"Deployment.v1.apps/trial-b", "trial-b"},
                                           {"sts/set", "set"},
                                           {"daemonsets.apps/daemon", "daemon"},
                                           {"job/second", "weekly"},
                                           {"cj/nightly", "nightly"},
                                           {"cronjob/weekly", "weekly"}})
            QTest::newRow(operand) << operand << QByteArray(who);
    }

    void usesOnlyItsOwnPods()
    {
        QFETCH(QString, operand);
        QFETCH(QByteArray, who);
        QCOMPARE(m_user.cli(u"exec %1 -- cat /w/index.html"_s.arg(operand)).out, who + '\n');
        QCOMPARE(m_user.cli("logs --tail=1 --prefix=false "_L1 + operand).out, "I am " + who + '\n');
        QVERIFY(pageThrough(operand + " :80"_L1).endsWith('\n' + who + '\n'));
    }

    void aRoleNeedNotListReplicaSets()
    {
        for (const QString &name : {u"trial"_s, u"trial-b"_s}) {
            const QString operand = "--context viewer deploy/"_L1 + name;
            QCOMPARE(m_user.cli(u"exec %1 -- cat /w/index.html"_s.arg(operand)).out, name.toUtf8() + '\n');
            QCOMPARE(m_user.cli("logs --tail=1 --prefix=false "_L1 + operand).out, "I am " + name.toUtf8() + '\n');
        }
    }

    void choosesAServicesPortAsKubectlDoes()
    {
        QCOMPARE(m_user.cli(u"exec svc/plain -q -- cat /w/index.html"_s).out, "set\n"_ba);
        QVERIFY(pageThrough(u"svc/headless :80"_s).endsWith("\nset\n"));
        QVERIFY(pageThrough(u"svc/plain web"_s, u"127.0.0.1:18765"_s).endsWith("\nset\n"));
        QVERIFY(pageThrough(u"svc/plain 18765 --address 127.0.0.7"_s, u"127.0.0.7:18765"_s).endsWith("\nset\n"));
        QVERIFY_CONTAINS(m_user.cli(u"port-forward svc/plain web --address 0"_s).err, "takes IP addresses"_L1);
    }

    void printsLogsAsKubectlDoes()
    {
        for (const char *flags :
             {"-l app=twin", "-l app=twin --tail=-1 --prefix --max-log-requests 9", "-l none",
              "set-0 main --since=1.5h", "pods/set-0 --since 0s --limit-bytes 9",
              "set-0 --since-time 2001-01-01T00:00:00+02:00 --timestamps=T", "set-0 --since-time=2201-01-01T00:00:00Z",
              "svc/plain --all-pods --pod-running-timeout 1m30s", "set-0 --since=-1s", "set-0 -l app",
              "set-0 -p --ignore-errors"}) {
            const QString line = "logs "_L1 + QString::fromUtf8(flags);
            const Outcome ours = m_user.cli(line);
            const Outcome theirs = m_user.kubectl(line);
            QVERIFY2(ours.status == theirs.status, qPrintable(line + ours.err + theirs.err));
            if (line.contains("app=twin"_L1)) // kubectl takes the pods in no fixed order.
                QCOMPARE(sortedLines(ours.out), sortedLines(theirs.out));
            else if (!line.endsWith("--ignore-errors"_L1)) // kubectl prints the error among the results.
                QCOMPARE(ours.out, theirs.out);
        }
    }

    void aNamespaceMayBeNamedLikeAKind()
    {
        const QString pod =
            u"{apiVersion: v1, kind: Pod, metadata: {name: trial, namespace: deployments}, spec: {nodeName: lab, automountServiceAccountToken: false, terminationGracePeriodSeconds: 0, containers: [{name: c, image: 'lab.test/busybox:latest', imagePullPolicy: Never, command: [sleep, '999']}]}}"_s;
        Lab::kubectl({u"create"_s, u"namespace"_s, u"deployments"_s});
        const auto tidy = qScopeGuard([] { Lab::kubectl({u"delete"_s, u"pod"_s, u"trial"_s, u"-ndeployments"_s}); });
        const QString file = m_user.sandbox.write(u"pod.yaml"_s, "---\n" + pod.toUtf8());
        QTRY_COMPARE_WITH_TIMEOUT(Lab::kubectl({u"apply"_s, u"-f"_s, file}).status, 0, patience);
        QTRY_COMPARE_WITH_TIMEOUT(m_user.cli(u"exec deployments/trial -- hostname"_s).out, "trial\n"_ba, patience);
        QVERIFY(m_user.cli(u"exec deployments/trial-b -- hostname"_s).out.startsWith("trial-b-"));
    }

    void followsARolloutAndNeverTheTwin()
    {
        const auto workspace = m_user.sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        const ObjectRef trial{cluster, *kindsForPods().named(u"deploy"_s), m_user.space.name, u"trial"_s};
        ResourceModel pods;
        pods.watch(cluster, *await(fetchPodsOf(trial, nullptr)));
        QSet<QString> seen;
        connect(&pods, &ResourceModel::changed, this, [&] {
            for (int row = 0; row < pods.rowCount(); ++row)
                seen.insert(pods.row(row).name);
        });
        QTRY_COMPARE_WITH_TIMEOUT(pods.rowCount(), 1, patience);
        const QString first = pods.row(0).name;
        const PortForward forward({ObjectRef::pod(cluster, m_user.space.name, first), u"80"_s});
        QTRY_COMPARE_WITH_TIMEOUT(forward.status().pod, first, patience);

        m_user.kubectl(u"scale deploy/trial --replicas=0"_s);
        QTRY_COMPARE_WITH_TIMEOUT(forward.status().state.phase, WatchState::Phase::Retrying, patience);
        QVERIFY_CONTAINS(m_user.cli(u"exec deploy/trial --pod-running-timeout=1ms -- true"_s).err,
                         "has no running pod"_L1);
        QCOMPARE(forward.status().pod, first);

        m_user.kubectl(u"rollout restart deploy/trial-b deploy/trial"_s);
        m_user.kubectl(u"scale deploy/trial --replicas=1"_s);
        QCOMPARE(m_user.cli(u"exec deploy/trial -- echo waited"_s).out, "waited\n"_ba);
        QTRY_VERIFY_WITH_TIMEOUT(pods.rowCount() == 1 && pods.row(0).name == forward.status().pod, patience);
        QVERIFY(pods.row(0).name.section(u'-', 1, 1) != first.section(u'-', 1, 1));
        for (const QString &name : std::as_const(seen))
            QCOMPARE(name.section(u'-', 0, -3), u"trial"_s);
    }

private:
    static QByteArrayList sortedLines(const QByteArray &text)
    {
        QByteArrayList lines = text.split('\n');
        std::ranges::sort(lines);
        return lines;
    }

    static QString podTemplate(const QString &who, const QString &restartPolicy)
    {
        return u"{metadata: {labels: {app: twin, who: %1}}, spec: {restartPolicy: %2, terminationGracePeriodSeconds: "
               u"0, "
               u"containers: [{name: main, image: 'lab.test/busybox:latest', imagePullPolicy: Never, ports: [{name: "
               u"http, "
               u"containerPort: 80}], command: [sh, -c, 'mkdir /w; echo %1 >/w/index.html; httpd -h /w; seq 12; echo I "
               u"am %1; "
               u"sleep 999']}]}}"_s.arg(who, restartPolicy);
    }

    QByteArray pageThrough(const QString &operands, const QString &wantedAddress = {}) const
    {
        const auto program = m_user.start("port-forward "_L1 + operands);
        (void)QTest::qWaitFor([&] { return program->canReadLine() || program->state() == QProcess::NotRunning; },
                              patience);
        const QString address = QString::fromUtf8(program->readLine()).section(u' ', 2, 2);
        QTcpSocket client;
        if (!address.isEmpty() && address.endsWith(wantedAddress)) {
            client.connectToHost(address.section(u':', 0, 0), address.section(u':', 1).toUShort());
            client.write("GET / HTTP/1.0\r\n\r\n");
            (void)QTest::qWaitFor([&] { return client.state() == QAbstractSocket::UnconnectedState; }, patience);
        }
        program->terminate();
        finish(*program);
        return client.readAll();
    }

    Lab::KubectlUser m_user;
};

const Suite<WorkloadTest> workloadSuite;

} // namespace Podhatch

#include "workloadtest.moc"
