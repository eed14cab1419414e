#include "tests/support/kubectluser.h"
#include "tests/support/ownnode.h"
#include "tests/support/tenant.h"
#include "tests/support/volumes.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The files of claims and nodes, on the command line.
class ClaimTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_user.emplace();
        m_volumes.emplace(m_user->space);
    }

    void cleanupTestCase()
    {
        m_volumes.reset();
        m_user.reset();
    }

    void aRunningPodServesOnlyTheVolume()
    {
        m_volumes->add(u"used"_s, u"mkdir sub; echo kept >sub/file; ln -s /etc out; ln -s ../../etc/passwd sub/up; "
                                  u"ln -s /sub/file inside; ln -s /etc/passwd l0; "
                                  u"for n in $(seq 41); do ln -s l$((n - 1)) l$n; done"_s);
        m_volumes->addPod(u"app"_s, u"used"_s);
        for (const QString &agent : {u" --agent off"_s, u" --agent on"_s}) {
            const Outcome listed = m_user->cli("ls NAMESPACE/pvc/used:/../sub"_L1 + agent);
            QCOMPARE(listed.err, QString());
            QVERIFY_CONTAINS(listed.out, "up -> ../../etc/passwd"_L1);
            QCOMPARE(m_user->cli("cp pvc/used:inside got"_L1 + agent).err, QString());
            QCOMPARE(m_user->sandbox.shell("cat got; rm got"), "kept\n"_ba);
            for (const char *path : {"../etc/passwd", "out/passwd", "sub/up", "l40"})
                QCOMPARE(m_user->cli(u"cp pvc/used:%1 got"_s.arg(QLatin1String(path)) + agent).status, 1);
            m_user->sandbox.write(u"new"_s, "new\n");
            QVERIFY_CONTAINS(m_user->cli("cp new pvc/used:out/new"_L1 + agent).err, "There is no folder"_L1);
            const Outcome sent = m_user->cli("cp new pvc/used:/sub/"_L1 + agent);
            QCOMPARE(sent.out.contains("xxHash"), agent.endsWith("on"_L1));
            QCOMPARE(m_volumes->run(u"used"_s, u"cat sub/new; rm sub/new"_s), "new\n"_ba);
        }
        QCOMPARE(helpers(), QString());
    }

    void aSyncSeesThatTwoPlacesShowOneVolume()
    {
        m_volumes->add(u"twice"_s, u"mkdir -p old/backup/a; echo kept >old/backup/a/file"_s);
        m_volumes->addPod(u"both"_s, u"twice"_s);
        for (const char *ends : {"pvc/twice:/old/backup both:/data --delete", "both:/data pvc/twice:/old/backup",
                                 "both:/data/old pvc/twice:/old/new"}) {
            const Outcome outcome = m_user->cli("sync "_L1 + QLatin1String(ends));
            QVERIFY_CONTAINS(outcome.err, "One of the two folders is inside the other"_L1);
        }
        QCOMPARE(m_volumes->run(u"twice"_s, u"find . | sort | xargs"_s),
                 ". ./old ./old/backup ./old/backup/a ./old/backup/a/file\n"_ba);
        QCOMPARE(m_user->cli(u"sync pvc/twice:/old/backup both:/data/new --delete"_s).status, 0);
        QCOMPARE(m_volumes->run(u"twice"_s, u"cat new/a/file"_s), "kept\n"_ba);
    }

    void lostAndFoundIsTheVolumesOwn()
    {
        m_volumes->add(u"disk"_s, u"chmod 777 .; mkdir -m 700 lost+found; echo rows >table"_s);
        const Outcome down = m_user->cli("sync pvc/disk:/ disk"_L1 + m_image);
        QVERIFY2(down.status == 0, qPrintable(down.err));
        QVERIFY_CONTAINS(down.err, "Only root can look into lost+found"_L1);
        m_user->sandbox.shell("rmdir disk/lost+found; mv disk/table disk/renamed");
        const Outcome up = m_user->cli("sync disk pvc/disk:/ --delete"_L1 + m_image);
        QVERIFY2(up.status == 0, qPrintable(up.err));
        QCOMPARE(m_volumes->run(u"disk"_s, u"ls -A"_s), "lost+found\nrenamed\n"_ba);
        QTRY_COMPARE_WITH_TIMEOUT(helpers(), QString(), patience);
    }

    void aTenantsHelperRunsAsTheOwnerUnderRestricted()
    {
        Lab::KubectlUser tenant;
        const Lab::Volumes volumes(tenant.space);
        volumes.add(u"data"_s, u"mkdir -m 700 db; echo rows >db/table; chown -R 999:998 db"_s);
        tenant.space.kubectl(
            u"label namespace %1 pod-security.kubernetes.io/enforce=restricted"_s.arg(tenant.space.name));
        tenant.space.kubectl(u"create quota strict --hard limits.memory=2Gi"_s);
        QTRY_VERIFY_WITH_TIMEOUT(
            tenant.kubectl(u"run trial --image none --dry-run=server"_s).err.contains("violates"_L1), patience);
        tenant.space.kubectl(u"wait quota/strict --for jsonpath={.status.used} --timeout 120s"_s);
        Lab::grantTenant(tenant.space.name);
        const auto workspace = tenant.sandbox.workspace();
        Lab::assignProxy(*workspace, u"tenant"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        QVERIFY(workspace->settings().flush());
        tenant.sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);

        tenant.sandbox.write(u"site/page"_s, "page\n");
        const Outcome outcome = tenant.cli("--context tenant sync site pvc/data:db"_L1 + m_image);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QVERIFY_CONTAINS(outcome.err, "No running pod mounts all of the claim data. Starting a helper pod"_L1);
        QCOMPARE(outcome.err.count("No running pod"_L1), 1);
        QCOMPARE(volumes.run(u"data"_s, u"stat -c '%n %u:%g' . db db/*; ls -A"_s),
                 ". 0:0\ndb 999:998\ndb/page 999:998\ndb/table 999:998\ndb\n"_ba);
        QTRY_COMPARE_WITH_TIMEOUT(tenant.space.kubectl(u"get jobs -o name"_s), QString(), patience);
    }

    void aCopyBetweenClaimsResumesThroughNewHelpers()
    {
        m_volumes->add(u"from"_s, u"head -c 6000000 /dev/urandom >file"_s);
        m_volumes->add(u"to"_s, u"chmod 777 ."_s);
        const QString command = "cp pvc/from:file pvc/to:"_L1 + m_image;
        const auto slow = m_user->start(command + " --bwlimit 300K"_L1);
        QTRY_VERIFY_WITH_TIMEOUT(!m_volumes->run(u"to"_s, u"find . -name file -size +200k"_s).isEmpty(), 2 * patience);
        slow->kill();
        finish(*slow);
        const QJsonDocument pods =
            QJsonDocument::fromJson(m_user->space.kubectl(u"get pods -l podhatch.app/helper=claim -o json"_s).toUtf8());
        QCOMPARE(pods[u"items"].toArray().size(), 2);
        for (const QJsonValue pod : pods[u"items"].toArray()) {
            QCOMPARE(pod[u"spec"][u"securityContext"][u"runAsNonRoot"], QJsonValue(true));
            QVERIFY(pod[u"spec"][u"securityContext"][u"fsGroup"].isUndefined());
            const bool isSource = pod[u"metadata"][u"name"].toString().contains("-from-"_L1);
            QCOMPARE(pod[u"spec"][u"containers"][0][u"volumeMounts"][0][u"readOnly"].toBool(), isSource);
        }
        m_user->space.kubectl(u"delete jobs --all"_s);
        const QByteArray partial = m_volumes->run(u"to"_s, u"stat -c %i .podhatch-*/file"_s);
        QVERIFY(!partial.isEmpty());

        const Outcome outcome = m_user->cli(command + " --helper-user 65534"_L1); // Another way to the same copy.
        QVERIFY2(outcome.out.contains("verified by"), qPrintable(outcome.err));
        QCOMPARE(m_volumes->run(u"to"_s, u"stat -c %i file; md5sum <file; ls -A"_s),
                 QByteArray(partial + m_volumes->run(u"from"_s, u"md5sum <file"_s) + "file\n"));
        QTRY_COMPARE_WITH_TIMEOUT(helpers(), QString(), patience);
    }

    void rootsFilesOnAClaimForOnePodNeedRoot()
    {
        m_volumes->add(u"single"_s, u"echo secret >key; chmod 600 key"_s, u"ReadWriteOncePod"_s);
        const Outcome outcome = m_user->cli("cp pvc/single:key key"_L1 + m_image);
        QVERIFY_CONTAINS(outcome.err, "again, as root"_L1);
        QCOMPARE(contentOf(m_user->sandbox.path(u"key"_s)), "secret\n"_ba);
        QTRY_COMPARE_WITH_TIMEOUT(helpers(), QString(), patience);
    }

    void aClaimThatCannotBeReachedSaysWhy()
    {
        const QString claim =
            u"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %1}, spec: {%2 "
            u"storageClassName: none, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}"_s;
        m_user->space.create({claim.arg(u"unbound"_s, QString()), claim.arg(u"raw"_s, u"volumeMode: Block,"_s)});
        m_volumes->add(u"taken"_s, {}, u"ReadWriteOncePod"_s);
        m_volumes->addPod(u"bare"_s, u"taken"_s, u"distroless"_s);
        m_volumes->add(u"far"_s);
        const Lab::OwnNode node(m_user->space);
        node.addPod(u"away"_s, true, u"volumes: [{name: data, persistentVolumeClaim: {claimName: far}}]"_s);

        const auto refusalOf = [this](const char *name) {
            return m_user->cli(u"ls pvc/%1:"_s.arg(QLatin1String(name)) + m_image).err;
        };
        QVERIFY_CONTAINS(refusalOf("absent"), "has no claim absent"_L1);
        QVERIFY_CONTAINS(refusalOf("unbound"), "is not bound to a volume"_L1);
        QVERIFY_CONTAINS(refusalOf("raw"), "raw block device"_L1);
        QVERIFY_CONTAINS(
            refusalOf("taken"),
            "has no shell or too few tools. The claim taken is ReadWriteOncePod and the pod bare has it"_L1);
        QVERIFY_CONTAINS(refusalOf("far"), u"The pod away holds the claim far on the node %1"_s.arg(node.name));
        QCOMPARE(helpers(), QString());
    }

    void theMarksGuardAHelper()
    {
        m_volumes->add(u"idle"_s);
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const auto errorOf = [&](const QString &line) {
            return sandbox.cli(QString(u"-n %1 "_s.arg(m_user->space.name) + line + m_image).split(u' ')).err;
        };
        ContextMarks{.isProduction = true}.store(workspace->settings(), idOf(*workspace));
        QVERIFY(workspace->settings().flush());
        QVERIFY_CONTAINS(errorOf(u"ls pvc/idle:"_s), "Add --yes"_L1);
        QVERIFY_CONTAINS(errorOf(u"ls pvc/used: --helper-user 1000"_s), "Add --yes"_L1);
        QVERIFY_CONTAINS(errorOf(u"cp node/lab:/run/passwd ."_s), "Add --yes"_L1);
        ContextMarks{.isReadOnly = true}.store(workspace->settings(), idOf(*workspace));
        QVERIFY(workspace->settings().flush());
        QVERIFY_CONTAINS(errorOf(u"ls pvc/idle: --yes"_s), "is marked read-only"_L1);
        QCOMPARE(helpers(), QString());
    }

    void aPodInTheNamespacePvcComesFirst()
    {
        const QString pod = m_user->space.name;
        Lab::kubectl(u"create namespace pvc"_s.split(u' '));
        QCOMPARE(Lab::kubectl(
                     u"-n pvc run %1 --image none --overrides={\"spec\":{\"schedulerName\":\"none\"}}"_s.arg(pod).split(
                         u' '))
                     .status,
                 0);
        const Outcome outcome = m_user->cli(u"ls pvc/%1:"_s.arg(pod));
        Lab::kubectl(u"delete namespace pvc --wait=false"_s.split(u' '));
        QVERIFY_CONTAINS(outcome.err, u"The container %1/%1 is not running"_s.arg(pod));
    }

    void aNodesLinksAreItsOwn()
    {
        m_volumes->run(u"node"_s, u"mkdir real; ln -s /run/%1/node/real link"_s.arg(m_user->space.name));
        m_user->sandbox.write(u"note"_s, "note\n");
        const Outcome outcome = m_user->cli("cp note node/lab:/run/NAMESPACE/node/link/"_L1 + m_image);
        QVERIFY_CONTAINS(outcome.err, "Starting a privileged helper pod on lab"_L1);
        QCOMPARE(m_volumes->run(u"node"_s, u"cat real/note"_s), "note\n"_ba);
        QTRY_COMPARE_WITH_TIMEOUT(helpers(), QString(), patience);
    }

    void withoutTheAgentACopyGoesOnAndSaysWhyOnce()
    {
        const Outcome outcome = m_user->cli(u"cp --agent on default/catonly:/etc/passwd users"_s);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.err.count("served without the agent"_L1), 1);
        QVERIFY_CONTAINS(m_user->cli(u"ls --agent maybe default/gnu:"_s).err, "--agent takes on or off"_L1);
    }

private:
    QString helpers() const { return m_user->space.kubectl(u"get jobs -o name"_s); }

    const QString m_image = u" --debug-image lab.test/busybox:latest"_s;
    std::optional<Lab::KubectlUser> m_user;
    std::optional<Lab::Volumes> m_volumes;
};

const Suite<ClaimTest> claimSuite;

} // namespace Podhatch

#include "claimtest.moc"
