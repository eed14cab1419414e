#include "core/lease/copylease.h"
#include "core/lease/helperpod.h"
#include "core/lease/nodelease.h"
#include "tests/support/kubectluser.h"
#include "tests/support/ownnode.h"
#include "tests/support/permits.h"
#include "tests/support/tenant.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Helper pods: a node's shell, and the copy of a pod.
// The lab's node has this computer's files, so its shell keeps no history.
class LeaseTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_user.emplace();
        m_workspace = m_user->sandbox.workspace();
    }

    void cleanup()
    {
        m_workspace.reset();
        m_user.reset();
    }

    void aTenantEntersTheNodeThroughSquid()
    {
        Lab::grantTenant(space());
        Lab::assignProxy(*m_workspace, u"tenant"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        m_user->sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        QVERIFY(m_workspace->settings().flush());
        const Outcome outcome = m_user->sandbox.cli(
            u"--context tenant -n %1 shell node/lab --debug-image %2"_s.arg(space(), m_busybox).split(u' '),
            "unset HISTFILE; for kind in mnt uts ipc net pid; do "
            "[ $(readlink /proc/1/ns/$kind) = $(readlink /proc/$$/ns/$kind) ] && same=$same$kind,; done; "
            "echo $same $(uname -n) $(id -u) $PWD $(ls -d /run/small-v*); exit 7\n");
        QVERIFY2(outcome.status == 7, qPrintable(outcome.err));
        QVERIFY_CONTAINS(outcome.out, "mnt,uts,ipc,net,pid, lab 0 /run/root /run/small-volume"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(listed(u"jobs,pods"_s), QString(), patience);
    }

    void withoutAWayInTheNodesFilesAreAtHost()
    {
        Result<LeasePtr> lease = acquire(nodeLease(permit(), u"lab"_s, space(), u"lab.test/gnu:latest"_s));
        QVERIFY_OK(lease);
        QVERIFY_CONTAINS((*lease)->remark, "no nsenter"_L1);
        QCOMPARE(typeInto(**lease, "pwd; ls -d run/small-volume"), "/host\nrun/small-volume\n"_ba);
        const QJsonValue spec = objectNamed("pod/"_L1 + (*lease)->container.pod)[u"spec"];
        QCOMPARE(spec[u"automountServiceAccountToken"], QJsonValue(false));
        QCOMPARE(spec[u"tolerations"][0].toObject(), QJsonObject({{u"operator"_s, u"Exists"_s}}));
        lease->reset();
        QTRY_COMPARE_WITH_TIMEOUT(listed(u"jobs,pods"_s), QString(), patience);
    }

    void theHelperOfAKilledProgramEndsByItself()
    {
        const qint64 start = QDateTime::currentSecsSinceEpoch();
        const auto shell = m_user->start("shell node/lab --debug-image "_L1 + m_busybox);
        shell->write("unset HISTFILE; echo is-$((6 * 7))\n");
        QTRY_VERIFY_WITH_TIMEOUT(shell->peek(4096).contains("is-42"), 2 * patience);
        shell->kill();
        finish(*shell);
        const QString job = listed(u"jobs"_s);
        const QJsonValue spec = objectNamed(job)[u"spec"];
        const qint64 age = QDateTime::currentSecsSinceEpoch() - start + 1;
        QVERIFY(spec[u"activeDeadlineSeconds"].toInt() >= 180);
        QVERIFY(spec[u"activeDeadlineSeconds"].toInt() <= 180 + age);
        QCOMPARE(spec[u"ttlSecondsAfterFinished"].toInt(), 30);
        QCOMPARE(spec[u"template"][u"spec"][u"activeDeadlineSeconds"].toInt(), 86'400);

        // As if that time had passed.
        m_user->space.kubectl(
            uR"(patch %1 -p {"spec":{"activeDeadlineSeconds":1,"ttlSecondsAfterFinished":0}})"_s.arg(job));
        QTRY_COMPARE_WITH_TIMEOUT(listed(u"jobs,pods"_s), QString(), 2 * patience);
    }

    void theDeadlineMovesOnAfterADrop()
    {
        std::optional<Lab::BadLink> link(std::in_place, QStringList());
        Lab::assignProxy(*m_workspace, u"hidden"_s, link->proxyUrl());
        const QJsonObject container{
            {u"name"_s, u"main"_s}, {u"image"_s, u"lab.test/catonly:latest"_s}, {u"imagePullPolicy"_s, u"Never"_s}};
        const HelperPod helper{.namespaceName = space(),
                               .purpose = u"test"_s,
                               .about = u"A.name_that-is-far-too-long.for-a-job.or-for-its-pod.example.test"_s,
                               .spec = {{u"containers"_s, QJsonArray{container}}},
                               .container = u"main"_s,
                               .renewal = std::chrono::milliseconds(200)};
        const auto start = [helper, given = permit(u"hidden"_s)](Worker &worker) {
            return startHelper(given, helper, worker);
        };
        Result<LeasePtr> lease = await(runOnWorker<LeasePtr>(nullptr, start));
        QVERIFY_OK(lease);
        const QString job = listed(u"jobs"_s);
        const auto deadline = [&] { return objectNamed(job)[u"spec"][u"activeDeadlineSeconds"].toInt(); };
        QTRY_VERIFY_WITH_TIMEOUT(deadline() > 180, patience);

        const int port = link->port();
        link.reset();
        const int before = deadline();
        link.emplace(QStringList(), port);
        QTRY_VERIFY_WITH_TIMEOUT(deadline() > before + 1, patience);
        lease->reset();
        QTRY_COMPARE_WITH_TIMEOUT(listed(u"jobs"_s), QString(), patience);
    }

    void givingUpDeletesTheHelper()
    {
        const Lab::OwnNode node(m_user->space); // Nothing ever starts there.
        setStatus(node, uR"({"conditions":[{"type":"Ready","status":"True"}]})"_s);
        std::unique_ptr<QObject> job(nodeLease(permit(), node.name, space(), m_busybox).acquire(nullptr));
        QTRY_COMPARE_WITH_TIMEOUT(node.pods().size(), 1, patience);
        job.reset();
        QTRY_COMPARE_WITH_TIMEOUT(listed(u"jobs"_s), QString(), patience);

        const auto shell = m_user->start("shell node/"_L1 + node.name);
        QTRY_VERIFY_WITH_TIMEOUT(!listed(u"jobs"_s).isEmpty(), patience);
        shell->terminate();
        QVERIFY(finish(*shell).status != 0);
        QTRY_COMPARE_WITH_TIMEOUT(listed(u"jobs"_s), QString(), patience);
    }

    void podSecurityIsExplained()
    {
        m_user->space.kubectl(u"label namespace %1 pod-security.kubernetes.io/enforce=baseline"_s.arg(space()));
        // Admission learns of a label a moment later.
        const QString trial = u"run trial --image none --privileged --dry-run=server"_s;
        QTRY_VERIFY_WITH_TIMEOUT(m_user->kubectl(trial).err.contains("violates"_L1), patience);
        const QString said = refusalOf(nodeLease(permit(), u"lab"_s, space(), m_busybox));
        QVERIFY_CONTAINS(said, u"the namespace %1 enforces the level \"baseline\""_s.arg(space()));
        QVERIFY_CONTAINS(said, "It objects to: host namespaces, hostPath volumes, privileged. "_L1);
        QVERIFY_CONTAINS(said, "pod-security.kubernetes.io/enforce=privileged"_L1);
        QVERIFY(!m_user->space.kubectl(u"get events"_s).contains("FailedCreate"_L1));

        // A role that may not try the pod itself hears it from the Job.
        m_user->space.kubectl(u"create role jobs --verb create,patch,delete --resource jobs,pods/exec"_s);
        m_user->space.kubectl(u"create role reader --verb list --resource pods,events"_s);
        for (const QString &role : {u"jobs"_s, u"reader"_s})
            m_user->space.kubectl(u"create rolebinding %1 --role %1 --user tenant"_s.arg(role));
        QTRY_COMPARE_WITH_TIMEOUT(m_user->kubectl(u"--context tenant auth can-i list events"_s).status, 0, patience);
        QCOMPARE(refusalOf(nodeLease(permit(u"tenant"_s), u"lab"_s, space(), m_busybox)), said);
        QTRY_COMPARE_WITH_TIMEOUT(listed(u"jobs"_s), QString(), patience);
    }

    void otherRefusalsAreExplained()
    {
        const auto refusalFor = [this](const QString &node, const QString &context = {}) {
            return refusalOf(nodeLease(permit(context), node, space(), m_busybox));
        };
        QVERIFY_CONTAINS(refusalFor(u"absent"_s), "has no node absent"_L1);
        QVERIFY_CONTAINS(refusalFor(u"lab"_s, u"viewer"_s),
                         "It lacks: create jobs, create pods/exec, delete jobs, list pods, patch jobs."_L1);
        const Lab::OwnNode node(m_user->space);
        setStatus(node, uR"({"conditions":[{"type":"Ready","status":"Unknown"}]})"_s);
        QVERIFY_CONTAINS(refusalFor(node.name), "its kubelet does not report"_L1);
        setStatus(node, uR"({"nodeInfo":{"operatingSystem":"windows"}})"_s);
        QVERIFY_CONTAINS(refusalFor(node.name), "runs Windows"_L1);

        m_user->space.kubectl(u"create quota small --hard pods=0"_s);
        const QString trial = u"run trial --image none --dry-run=server"_s;
        QTRY_VERIFY_WITH_TIMEOUT(m_user->kubectl(trial).err.contains("exceeded quota"_L1), patience);
        QVERIFY_CONTAINS(refusalFor(u"lab"_s), "its quota small allows only pods=0."_L1);
        QCOMPARE(listed(u"jobs"_s), QString());
    }

    void theGuardComesFirst()
    {
        const Permit given = permit();
        const ClusterPtr &cluster = given.cluster();
        QVERIFY(!acquire(nodeLease(*Guard::permit(cluster, Risk::None), u"lab"_s, space(), m_busybox)));
        cluster->setMarks({.isReadOnly = true});
        QVERIFY_CONTAINS(refusalOf(nodeLease(given, u"lab"_s, space(), m_busybox)), "read-only"_L1);

        ContextMarks{.isProduction = true}.store(m_workspace->settings(), cluster->id());
        QVERIFY(m_workspace->settings().flush());
        QVERIFY_CONTAINS(m_user->cli(u"shell node/lab"_s).err, "--yes"_L1);
        QCOMPARE(listed(u"jobs"_s), QString());
    }

    void anImageThatCannotBePulledIsExplained()
    {
        QVERIFY_CONTAINS(refusalOf(nodeLease(permit(), u"lab"_s, space(), u"127.0.0.1:1/absent"_s)),
                         "The image 127.0.0.1:1/absent cannot be pulled: the node cannot reach the registry."_L1);
        QTRY_COMPARE_WITH_TIMEOUT(listed(u"jobs"_s), QString(), patience);
    }

    void aCopyHasWhatTheOriginalHas()
    {
        Lab::grantTenant(space());
        m_user->space.kubectl(u"create secret generic keys --from-literal key=hunter2"_s);
        m_user->space.create(
            {u"{apiVersion: v1, kind: Pod, metadata: {name: crash, labels: {app: crash}}, spec: {"
             u"terminationGracePeriodSeconds: 0, securityContext: {runAsUser: 1000}, volumes: [{name: work, emptyDir: "
             u"{}}], "
             u"initContainers: [{name: setup, %1, command: [sh, -c, 'echo made >/work/note']}], "
             u"containers: [{name: app, %1, command: [sh, -c], args: ['echo with $(KEY); exit 3'], "
             u"env: [{name: KEY, valueFrom: {secretKeyRef: {name: keys, key: key}}}], "
             u"livenessProbe: {exec: {command: ['false']}}}]}}"_s.arg(
                 u"image: '%1', imagePullPolicy: Never, volumeMounts: [{name: work, mountPath: /work}]"_s.arg(
                     m_busybox))});
        QTRY_VERIFY_WITH_TIMEOUT(objectNamed(u"pod/crash"_s)[u"spec"][u"nodeName"].isString(), patience);
        const QJsonValue before = objectNamed(u"pod/crash"_s)[u"spec"];

        const auto shell = m_user->start(u"--context tenant shell crash --copy -c app"_s);
        shell->write("echo $(id -u; cat /work/note; eval \"$PODHATCH_COMMAND\"; echo status $?)\n");
        QTRY_VERIFY_WITH_TIMEOUT(shell->peek(4096).contains("status 3"), 2 * patience);
        QCOMPARE(m_user->space.kubectl(u"get pods -l app -o name"_s), u"pod/crash\n"_s);
        shell->write("exit\n");
        const Outcome outcome = finish(*shell);
        QVERIFY_CONTAINS(outcome.out, "1000 made with hunter2 status 3"_L1);
        QVERIFY_CONTAINS(outcome.err, "sh -c 'echo with '\"$KEY\"'; exit 3'"_L1);
        QTRY_COMPARE_WITH_TIMEOUT(listed(u"jobs,pods"_s), u"pod/crash"_s, patience);
        QCOMPARE(objectNamed(u"pod/crash"_s)[u"spec"], before);
    }

    void anInitContainerThatCrashesGetsTheShell()
    {
        m_user->space.create(
            {u"{apiVersion: v1, kind: Pod, metadata: {name: stuck}, spec: {terminationGracePeriodSeconds: 0, "
             u"restartPolicy: Never, initContainers: [{name: migrate, %1, command: ['false'], env: [{name: STEP, "
             u"value: "
             u"migrate}]}], containers: [{name: app, %1}]}}"_s.arg(
                 u"image: '%1', imagePullPolicy: Never"_s.arg(m_busybox))});
        QTRY_COMPARE_WITH_TIMEOUT(objectNamed(u"pod/stuck"_s)[u"status"][u"phase"].toString(), u"Failed"_s, patience);
        QVERIFY_CONTAINS(refusalOf(copyLease(permit(), {space(), u"stuck"_s, u"web"_s})), "It has: migrate, app."_L1);
        QVERIFY_CONTAINS(refusalOf(copyLease(permit(), {space(), u"stuck"_s, u"app"_s})),
                         "its init container migrate ended with exit status 1"_L1);
        const Result<LeasePtr> lease = acquire(copyLease(permit(), {space(), u"stuck"_s, {}}));
        QVERIFY_OK(lease);
        QCOMPARE(typeInto(**lease, "echo $STEP"), "migrate\n"_ba);
    }

    void aClaimForOnePodIsExplained()
    {
        m_user->space.create(
            {u"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: none, "
             u"accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Mi}}}}"_s,
             u"{apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [{name: db, image: none}], "
             u"volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}}"_s});
        QVERIFY_CONTAINS(refusalOf(copyLease(permit(), {space(), u"db"_s, {}})), "ReadWriteOncePod"_L1);
    }

private:
    QString space() const { return m_user->space.name; }
    Permit permit(const QString &context = {}) const { return permitFor(clusterOf(*m_workspace, context)); }
    QString listed(const QString &kinds) const
    {
        return m_user->space.kubectl(u"get %1 -o name"_s.arg(kinds)).trimmed();
    }

    QJsonValue objectNamed(const QString &kindAndName) const
    {
        return QJsonDocument::fromJson(m_user->space.kubectl(u"get %1 -o json"_s.arg(kindAndName)).toUtf8()).object();
    }

    void setStatus(const Lab::OwnNode &node, const QString &status) const
    {
        m_user->space.kubectl(uR"(patch node %1 --subresource status -p {"status":%2})"_s.arg(node.name, status));
    }

    static Result<LeasePtr> acquire(const LeaseOffer &offer) { return await(offer.acquire(nullptr)); }

    static QString refusalOf(const LeaseOffer &offer)
    {
        const Result<LeasePtr> lease = acquire(offer);
        return lease ? u"It was not refused."_s : lease.error().text();
    }

    QByteArray typeInto(const Lease &lease, const QByteArray &line) const
    {
        const QString command = lease.command.isEmpty() ? u"sh"_s : lease.command;
        const QStringList exec = u"-n %1 exec -i %2 -- sh -c"_s.arg(space(), lease.container.pod).split(u' ');
        return m_user->sandbox.run(u"kubectl"_s, exec + QStringList{command}, line + '\n').out;
    }

    const QString m_busybox = u"lab.test/busybox:latest"_s;
    std::optional<Lab::KubectlUser> m_user;
    std::unique_ptr<Workspace> m_workspace;
};

const Suite<LeaseTest> leaseSuite;

} // namespace Podhatch

#include "leasetest.moc"
