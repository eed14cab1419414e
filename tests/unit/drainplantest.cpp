#include "core/maintenance/drainplan.h"
#include "core/config/yamlnode.h"
#include "tests/support/suite.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Which pods a drain evicts, and which budgets concern them.
class DrainPlanTest : public QObject
{
    Q_OBJECT

private slots:
    void aPodIsJudgedAsKubectlJudgesIt_data()
    {
        QTest::addColumn<QString>("fate");
        const auto row = [](const char *yaml, const char *fate) { QTest::newRow(yaml) << QString::fromLatin1(fate); };
        row("metadata: {ownerReferences: [{kind: ReplicaSet, controller: true}]}", "");
        row("metadata: {ownerReferences: [{kind: ReplicaSet}]}", "unmanaged");
        row("metadata: {ownerReferences: [{kind: DaemonSet, controller: true}]}, spec: {volumes: [{emptyDir: {}}]}",
            "skipped");
        row("metadata: {ownerReferences: [{kind: DaemonSet, controller: true}]}, status: {phase: Failed}", "");
        row("metadata: {annotations: {kubernetes.io/config.mirror: ''}}, status: {phase: Succeeded}", "skipped");
        row("spec: {volumes: [{secret: {}}, {emptyDir: {}}]}", "unmanaged data");
        row("spec: {volumes: [{emptyDir: {}}]}, status: {phase: Succeeded}", "");
    }

    void aPodIsJudgedAsKubectlJudgesIt()
    {
        const DrainPod pod = DrainPod::of({}, json(QTest::currentDataTag()));
        const QStringList fate{pod.step == DrainPod::Step::Skipped ? u"skipped"_s : QString(),
                               pod.isUnmanaged ? u"unmanaged"_s : QString(), pod.hasLocalData ? u"data"_s : QString()};
        QTEST(fate.join(u' ').trimmed(), "fate");
    }

    void aPodThatOutlivedItsDaemonSetNeedsConsent()
    {
        const DrainPod pod =
            DrainPod::of({}, json("metadata: {ownerReferences: [{kind: DaemonSet, controller: true}]}"), false);
        QVERIFY(pod.step == DrainPod::Step::Planned && pod.isUnmanaged);
    }

    void aBudgetWarnsOnlyThePodsThatItHolds_data()
    {
        QTest::addColumn<QString>("warning");
        const auto row = [](const char *yaml, const char *text) { QTest::newRow(yaml) << QString::fromLatin1(text); };
        const char *none = "The budget b allows no disruption now.";
        row("spec: {}", "");
        row("spec: {selector: {}}", none);
        row("spec: {selector: {}}, status: {disruptionsAllowed: 1}", "The budget b lets 1 of these 2 go at a time.");
        row("spec: {selector: {}}, status: {disruptionsAllowed: 2}", "");
        row("spec: {selector: {matchLabels: {app: db}}}", "");
        row("spec: {selector: {matchExpressions: [{key: app, operator: In, values: [db, web]}]}}", none);
        row("spec: {selector: {matchExpressions: [{key: app, operator: NotIn, values: [web]}]}}", "");
        row("spec: {selector: {matchExpressions: [{key: tier, operator: NotIn, values: [web]}]}}", none);
        row("spec: {selector: {matchExpressions: [{key: tier, operator: Exists}]}}", "");
        row("spec: {selector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}}", none);
    }

    void aBudgetWarnsOnlyThePodsThatItHolds()
    {
        const DrainPod web = DrainPod::of({}, json("metadata: {namespace: shop, labels: {app: web}}"));
        QList<DrainPod> pods{web, web, DrainPod::of({}, json("metadata: {namespace: other, labels: {app: web}}"))};
        warnOfBudgets(pods, {json("metadata: {name: b, namespace: shop}, "_ba + QTest::currentDataTag())});
        QTEST(pods.first().budgetWarning, "warning");
        QCOMPARE(pods.last().budgetWarning, QString());
    }

private:
    static QJsonObject json(const QByteArray &fields)
    {
        return YamlNode::parse('{' + fields + '}')->toJson().toObject();
    }
};

const Suite<DrainPlanTest> drainPlanSuite;

} // namespace Podhatch

#include "drainplantest.moc"
