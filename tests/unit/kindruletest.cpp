#include "core/config/yamlnode.h"
#include "core/kinds/kindlist.h"
#include "core/kinds/objectreport.h"
#include "core/resources/podsof.h"
#include "core/resources/table.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

class KindRuleTest : public QObject
{
    Q_OBJECT

private slots:
    void theTableAndTheDetailsAgree_data()
    {
        using enum Health;
        QTest::addColumn<QJsonObject>("object");
        QTest::addColumn<int>("health");
        const char *kind = nullptr;
        const auto row = [&kind](Health health, const char *fields) {
            QTest::addRow("%s %s", kind, fields) << objectOf(kind, fields) << int(health);
        };

        kind = "v1 Node";
        row(Good, "status: {conditions: [Ready=True, KernelDeadlock=False, NeverHeardOf=False, OddFailure=True]}");
        row(Bad, "status: {conditions: [Ready=True, KernelDeadlock=True]}");
        row(Bad, "status: {conditions: [Ready=Unknown]}");
        row(Waiting, "status: {conditions: [Ready=True, DiskPressure=True]}");
        row(Done, "spec: {unschedulable: true}, status: {conditions: [Ready=True]}");
        row(Unknown, "status: {}");

        kind = "apps/v1 Deployment";
        row(Good, "status: {replicas: 1, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1}");
        row(Bad, "status: {replicas: 2, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1, "
                 "conditions: [Available=True, Progressing=False/ProgressDeadlineExceeded]}");
        row(Waiting, "status: {replicas: 2, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1}");
        row(Waiting,
            "status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1}");
        row(Bad, "status: {conditions: [ReplicaFailure=True/FailedCreate]}");
        row(Done, "spec: {replicas: 0}, status: {conditions: [Progressing=False/ProgressDeadlineExceeded]}");
        row(Done, "spec: {paused: true}, status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}");
        row(Waiting, "spec: {paused: true}, status: {replicas: 1}");

        kind = "apps/v1 StatefulSet";
        row(Waiting, "spec: {replicas: 3}, status: {replicas: 3, readyReplicas: 3, updatedReplicas: 1}");
        row(Good, "spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}}, "
                  "status: {replicas: 3, readyReplicas: 3, updatedReplicas: 1}");
        row(Good, "spec: {updateStrategy: {type: OnDelete}}, status: {replicas: 1, readyReplicas: 1}");
        kind = "apps/v1 DaemonSet";
        row(Waiting, "status: {observedGeneration: 2, desiredNumberScheduled: 1, currentNumberScheduled: 1}");
        row(Done, "status: {observedGeneration: 2, desiredNumberScheduled: 0}");
        for (const char *each : {"apps/v1 ReplicaSet", "v1 ReplicationController"}) {
            kind = each;
            row(Waiting, "status: {replicas: 1}");
            row(Done, "spec: {replicas: 0}");
        }

        kind = "batch/v1 Job";
        row(Bad, "status: {conditions: [Failed=True/BackoffLimitExceeded]}");
        row(Done, "status: {failed: 2, conditions: [Complete=True]}");
        row(Done, "spec: {suspend: true}, status: {conditions: [Suspended=True]}");
        row(Good, "status: {active: 1, ready: 1, conditions: [Suspended=False/JobResumed]}");
        row(Waiting, "status: {active: 1, ready: 0}");
        kind = "batch/v1 CronJob";
        row(Unknown, "status: {}");
        row(Good, "status: {lastScheduleTime: '2025-01-02T00:00:00Z', lastSuccessfulTime: '2025-01-02T00:00:09Z'}");
        row(Waiting, "status: {lastScheduleTime: '2025-01-02T00:00:00Z', lastSuccessfulTime: '2025-01-01T00:00:09Z'}");
        row(Done, "spec: {suspend: true}, status: {lastScheduleTime: '2025-01-02T00:00:00Z'}");

        kind = "autoscaling/v2 HorizontalPodAutoscaler";
        row(Good, "status: {conditions: [AbleToScale=True, ScalingActive=True, ScalingLimited=False]}");
        row(Good, "status: {conditions: [ScalingActive=True, ScalingLimited=True/TooFewReplicas]}");
        row(Waiting, "status: {conditions: [ScalingActive=True, ScalingLimited=True/TooManyReplicas]}");
        row(Bad, "status: {conditions: [ScalingActive=False/FailedGetResourceMetric]}");
        row(Done, "status: {conditions: [ScalingActive=False/ScalingDisabled]}");
        kind = "policy/v1 PodDisruptionBudget";
        row(Good, "status: {observedGeneration: 2, expectedPods: 1, currentHealthy: 1, desiredHealthy: 1, "
                  "conditions: [DisruptionAllowed=False/InsufficientPods]}");
        row(Waiting, "status: {observedGeneration: 2, expectedPods: 1, currentHealthy: 0, desiredHealthy: 1}");

        kind = "v1 PersistentVolumeClaim";
        row(Good, "status: {phase: Bound}");
        row(Bad, "status: {phase: Lost}");
        row(Waiting, "status: {phase: Bound, conditions: [FileSystemResizePending=True]}");
        row(Waiting, "metadata: {deletionTimestamp: '2025-01-02T00:00:00Z'}, status: {phase: Bound}");
        kind = "v1 PersistentVolume";
        row(Done, "status: {phase: Released}");
        kind = "v1 Service";
        row(Unknown, "spec: {type: ClusterIP}");
        row(Waiting, "spec: {type: LoadBalancer}");
        kind = "v1 Namespace";
        row(Bad, "status: {phase: Terminating, conditions: [NamespaceDeletionDiscoveryFailure=True]}");
        kind = "apiregistration.k8s.io/v1 APIService";
        row(Bad, "status: {conditions: [Available=False/MissingEndpoints]}");
        kind = "flowcontrol.apiserver.k8s.io/v1 FlowSchema";
        row(Good, "status: {conditions: [Dangling=False]}");
        kind = "certificates.k8s.io/v1 CertificateSigningRequest";
        row(Bad, "status: {conditions: [Denied=True]}");
        kind = "v1 ConfigMap";
        row(Unknown, "status: {conditions: [Ready=False]}");

        // A custom kind may have the name of a built-in one, and a group under k8s.io.
        for (const char *each : {"serving.example.org/v1 Service", "gateway.networking.k8s.io/v1 Gateway"}) {
            kind = each;
            row(Unknown, "status: {phase: Failed, conditions: [Degraded=True, Synced=False]}");
            row(Good, "status: {observedGeneration: 2, conditions: [Ready=True, Stalled=False]}");
            row(Good, "status: {observedGeneration: a3f9, conditions: [Ready=True]}");
            row(Waiting, "status: {observedGeneration: 1, conditions: [Ready=True]}");
            row(Waiting, "status: {conditions: [{type: Ready, status: 'True', observedGeneration: 1}]}");
            row(Waiting, "status: {conditions: [Ready=False]}");
            row(Waiting, "status: {conditions: [Ready=True, Reconciling=True]}");
            row(Bad, "status: {conditions: [Ready=False, Stalled=True]}");
            row(Unknown, "status: {conditions: 7}");
        }
    }

    void theTableAndTheDetailsAgree()
    {
        QFETCH(const QJsonObject, object);
        QFETCH(const int, health);
        const ObjectReport report = ObjectReport::of(object);
        QCOMPARE(int(report.health), health);
        QCOMPARE(report.troubles.isEmpty(), !isUnhealthy(report.health));
        const QJsonObject table{{u"kind"_s, u"Table"_s}, {u"rows"_s, QJsonArray{QJsonObject{{u"object"_s, object}}}}};
        QCOMPARE(int(Table::fromPage(QJsonDocument(table).toJson())->rows.first().health), health);
    }

    void aConditionMeansWhatItsKindSays()
    {
        using enum Health;
        QCOMPARE(dotsOf("v1 Node",
                        "status: {conditions: [KernelDeadlock=True, DiskPressure=False, LinkFailure=True, Odd=True]}"),
                 (QList{Bad, Good, Unknown, Unknown}));
        QCOMPARE(dotsOf("autoscaling/v2 HorizontalPodAutoscaler", "status: {conditions: [ScalingLimited=False]}"),
                 QList{Good});
        QCOMPARE(dotsOf("example.org/v1 Node", "status: {conditions: [KernelDeadlock=True, Stalled=False]}"),
                 (QList{Unknown, Good}));
        QCOMPARE(
            dotsOf(
                "v1 Pod",
                "status: {phase: Succeeded, conditions: [Ready=False/PodCompleted, PodReadyToStartContainers=False]}"),
            (QList{Done, Done}));
    }

    void eachKindIsDescribedOnce()
    {
        for (const KindDescription &each : describedKinds())
            QVERIFY2(&KindDescription::of(each.group, each.kind) == &each, qPrintable(each.kind.toString()));
    }

    void anUnknownKindGetsTheGeneralPageAndANeutralHealth()
    {
        const QString fields = u"metadata: {labels: {a: b}}, spec: {containers: [{name: c}]}, "
                               "status: {phase: Failed, conditions: [Odd=False]}"_s;
        for (const QString &kind : {u"v1 NeverHeardOf"_s, u"example.org/v1 Pod"_s}) {
            const ObjectReport report = ObjectReport::of(objectOf(kind, fields));
            QCOMPARE(report.health, Health::Unknown);
            QStringList titles;
            for (const ObjectReport::Section &section : report.sections)
                titles.append(section.title);
            QCOMPARE(titles, (QStringList{{}, u"Conditions"_s, u"Labels"_s}));
        }
        QVERIFY(!hasPods({u"example.org"_s, u"v1"_s, u"deployments"_s, u"Deployment"_s}));
    }

    void aKindSaysWhichPodsAreIts()
    {
        const QJsonObject json = objectOf(u"v1 Any"_s, u"metadata: {name: web}, spec: {selector: {app: web}}"_s);
        const auto podsFor = [&json](const ResourceKind &kind) { return *podsOf({{}, kind, {}, u"web"_s}, json); };
        const auto named = [](const QString &name) { return *kindsForPods().named(name); };

        const ResourceQuery ofService = podsFor(named(u"svc"_s));
        QCOMPARE(ofService.labelSelector, u"app=web"_s);
        QVERIFY(!ofService.ancestor);
        QVERIFY(podsFor(named(u"deploy"_s)).ancestor.value_or(Ancestor()).between == ResourceKind::replicaSets());
        QVERIFY(podsFor(named(u"cj"_s)).ancestor.value_or(Ancestor()).between == ResourceKind::jobs());
        QVERIFY(podsFor(named(u"sts"_s)).ancestor == (Ancestor{{u"StatefulSet.apps"_s, u"web"_s, {}}}));
        QCOMPARE(podsFor({{}, u"v1"_s, u"nodes"_s, u"Node"_s}).fieldSelector, u"spec.nodeName=web"_s);
        QVERIFY(!podsOf({{}, named(u"svc"_s), {}, u"web"_s}, {}));
        QVERIFY(!kindsForPods().named(u"nodes"_s));
    }

private:
    // Its generation is 2. A condition may be written TYPE=STATUS/REASON.
    static QJsonObject objectOf(const QString &versionAndKind, QString fields)
    {
        fields.replace(QRegularExpression(uR"((\w+)=(\w+)/?(\w*))"_s), uR"({type: \1, status: '\2', reason: '\3'})"_s);
        QJsonObject object = YamlNode::parse("{" + fields.toUtf8() + '}')->toJson().toObject();
        QJsonObject metadata = object.value(u"metadata").toObject();
        metadata.insert(u"generation", 2);
        object.insert(u"metadata", metadata);
        object.insert(u"apiVersion", versionAndKind.section(u' ', 0, 0));
        object.insert(u"kind", versionAndKind.section(u' ', 1));
        return object;
    }

    static QList<Health> dotsOf(const QString &versionAndKind, const QString &fields)
    {
        QList<Health> dots;
        for (const ObjectReport::Section &section : ObjectReport::of(objectOf(versionAndKind, fields)).sections) {
            for (const ObjectReport::Fact &fact :
                 section.title == "Conditions"_L1 ? section.facts : QList<ObjectReport::Fact>())
                dots.append(fact.health);
        }
        return dots;
    }
};

const Suite<KindRuleTest> kindRuleSuite;

} // namespace Podhatch

#include "kindruletest.moc"
