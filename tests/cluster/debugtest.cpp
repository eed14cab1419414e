#include "core/base/text.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/exec/debugcontainer.h"
#include "tests/support/lab.h"
#include "tests/support/permits.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Debug containers under each level of Pod Security.
class DebugTest : public QObject
{
    Q_OBJECT

private slots:
    void asksForNoMoreThanItNeeds_data()
    {
        QTest::addColumn<QString>("level");
        QTest::addColumn<QString>("container");
        QTest::addColumn<QString>("added"); // Each one's user, with a plus if it has SYS_PTRACE.
        QTest::addColumn<QString>("refusal");
        const QString distroless = u"image: 'lab.test/distroless:latest'"_s;
        const QString confined = distroless
                               + u", securityContext: {runAsNonRoot: true, runAsUser: 1000, allowPrivilegeEscalation: "
                                 u"false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}"_s;
        // The pod does not tell this user. A program that its user cannot read is closed to that user's processes too.
        const QString asApp = u"image: 'lab.test/busybox:latest', command: [sh, -c, 'cp /bin/busybox /tmp/sleep; chmod "
                              u"%1 /tmp/sleep; exec su app -c \"exec /tmp/sleep 9999\"'], readinessProbe: {exec: "
                              u"{command: [grep, -q, ^/tmp/sleep, /proc/1/cmdline]}, periodSeconds: 1}"_s;
        QTest::newRow("root") << "privileged" << distroless << "image"
                              << "";
        QTest::newRow("restricted") << "restricted" << confined << "1000"
                                    << "";
        QTest::newRow("an untold user") << "baseline" << asApp.arg(755) << "image 1000"
                                        << "";
        QTest::newRow("guarded") << "privileged" << asApp.arg(711) << "image 0+"
                                 << "";
        QTest::newRow("guarded, baseline") << "baseline" << asApp.arg(711) << "image"
                                           << "SYS_PTRACE, which the cluster refuses";
    }

    void asksForNoMoreThanItNeeds()
    {
        QFETCH(QString, level);
        QFETCH(QString, container);
        QFETCH(QString, refusal);
        const Sandbox sandbox;
        const QString space = "debug-"_L1 + QLatin1String(randomToken(3));
        const QString manifest =
            u"---\n{apiVersion: v1, kind: Namespace, metadata: {name: %1, labels: {pod-security.kubernetes.io/enforce: "
            u"%2}}}\n---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}\n"
            u"---\n{apiVersion: v1, kind: Pod, metadata: {name: target}, spec: {nodeName: lab, "
            u"terminationGracePeriodSeconds: 0, containers: [{name: main, imagePullPolicy: Never, %3}]}}\n"_s.arg(
                space, level, container);
        const auto kubectl = [&space](const QStringList &words) {
            return Lab::kubectl(QStringList{u"-n"_s, space} + words);
        };
        const auto cleanUp = qScopeGuard([&] { kubectl({u"delete"_s, u"namespace"_s, space, u"--wait=false"_s}); });
        kubectl({u"create"_s, u"-f"_s, sandbox.write(u"pod.yaml"_s, manifest.toUtf8())});
        QCOMPARE(kubectl({u"wait"_s, u"pod/target"_s, u"--for=condition=Ready"_s}).err, QString());
        kubectl({u"exec"_s, u"target"_s, u"--"_s, u"rm"_s, u"/bin/sh"_s});

        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        const ContainerRef target{space, u"target"_s, u"main"_s};
        const QString image = u"lab.test/busybox:latest"_s;
        const Result<Done> added = await(addDebugContainer(permitFor(cluster), target, image, nullptr));
        if (refusal.isEmpty()) {
            QVERIFY_OK(added);
            const Outcome listing = sandbox.cli({u"ls"_s, u"-n"_s, space, u"target:/etc"_s});
            QVERIFY2(listing.out.contains("passwd"), qPrintable(listing.err));
        } else {
            QVERIFY(!added);
            QVERIFY_CONTAINS(added.error().text(), refusal);
            QVERIFY_CONTAINS(added.error().text(), "PodSecurity"_L1);
        }
        // Asking again adds none, and a shell does not need the files.
        QVERIFY(await(addDebugContainer(permitFor(cluster), target, image, nullptr, DebugPurpose::Shell)));

        QStringList users;
        const Result<Pod> pod = await(Pod::fetch(cluster, space, target.pod, nullptr));
        for (const Pod::Container &debugger : pod->debuggers) {
            const QJsonValue user = debugger.securityContext[u"runAsUser"];
            users.append(user.isDouble() ? QString::number(user.toInt()) : u"image"_s);
            if (QJsonDocument(debugger.securityContext).toJson().contains("SYS_PTRACE"))
                users.last() += u'+';
        }
        QTEST(users.join(u' '), "added");
    }
};

const Suite<DebugTest> debugSuite;

} // namespace Podhatch

#include "debugtest.moc"
