#include "core/kinds/page/related.h"
#include "core/maintenance/eviction.h"
#include "core/maintenance/jobruns.h"
#include "core/operations/changes.h"
#include "tests/support/kubectluser.h"
#include "tests/support/ownnode.h"
#include "tests/support/permits.h"
#include "tests/support/tenant.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Jobs, evictions, delete and scale. What is not typed goes through Squid, or with a role for one namespace.
class MaintenanceTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        Lab::grantTenant(m_user.space.name);
        m_workspace = m_user.sandbox.workspace();
        Lab::assignProxy(*m_workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        m_user.space.create(
            {u"{apiVersion: batch/v1, kind: CronJob, metadata: {name: %1}, spec: {schedule: '0 0 29 2 *', "
             u"jobTemplate: {metadata: {labels: {a: b}, annotations: {c: d}}, spec: {template: {spec: "
             u"{restartPolicy: Never, %2}}}}}}"_s.arg(m_longName, idle)});
    }

    void aTriggeredJobIsKubectls()
    {
        const Outcome ours = m_user.cli("trigger --context tenant cronjob/"_L1 + m_longName);
        QVERIFY2(ours.status == 0 && ours.out.endsWith(" created\n"), qPrintable(ours.err));
        const QString name = QString::fromUtf8(ours.out).section(u' ', 0, 0).section(u'/', 1);
        QVERIFY(name.size() <= 63);
        m_user.space.kubectl("create job theirs --from cronjob/"_L1 + m_longName);
        QCOMPARE(shapeOfJob(name), shapeOfJob(u"theirs"_s));
        QVERIFY_CONTAINS(m_user.cli("trigger --context viewer "_L1 + m_longName).err, "\"create\" on jobs"_L1);
        QVERIFY_CONTAINS(m_user.cli(u"trigger job/theirs"_s).err, "is not a cronjob"_L1);
    }

    void aJobRunsAgainUnderANewName()
    {
        const QString first(63, u'j');
        m_user.space.create({u"{apiVersion: batch/v1, kind: Job, metadata: {name: %1, labels: {team: x}}, spec: "
                             u"{backoffLimit: 2, template: {spec: {restartPolicy: Never, %2}}}}"_s.arg(first, idle)});
        QString name = first;
        for (const QString &context : {u"hidden"_s, u"tenant"_s}) {
            const Result<ChangeResults> results =
                await(runEach(permitFor(runOf({object(u"Job", name, context)})), nullptr));
            QVERIFY_OK(allDone(results));
            name = results->first().effect->made->name;
            QCOMPARE(name.count("-again-"_L1), 1);
            QCOMPARE(m_user.space.kubectl(uR"(get job %1 -o jsonpath={.spec.backoffLimit}{.metadata.labels.team})"
                                          uR"({.metadata.annotations.podhatch\.app/rerun-of})"_s.arg(name)),
                     QString("2x"_L1 + first));
            QTRY_VERIFY_WITH_TIMEOUT(!m_user.space.kubectl("get pods -o name -l job-name="_L1 + name).isEmpty(),
                                     patience);
        }
    }

    void aScheduleIsSuspendedAndResumed()
    {
        const Permit permit = permitFor(suspensionOf({object(u"CronJob", m_longName, u"hidden"_s)}));
        const auto suspension = [this] {
            return m_user.space.kubectl(u"get cronjob %1 -o jsonpath={.spec.suspend}"_s.arg(m_longName));
        };
        QVERIFY(await(suspendEach(permit, nullptr))->first().effect->isChanged);
        QCOMPARE(suspension(), u"true"_s);
        QVERIFY(!await(suspendEach(permit, nullptr))->first().effect->isChanged);
        QVERIFY_OK(allDone(await(unsuspendEach(permit, nullptr))));
        QCOMPARE(suspension(), u"false"_s);
        QVERIFY(!await(runEach(permit, nullptr)));
    }

    void eachEvictionHasItsOwnResult()
    {
        const Lab::OwnNode node(m_user.space);
        for (const QString &name : {u"kept"_s, u"free"_s, u"namesake"_s})
            node.addPod(name);
        node.addBudget(u"kept"_s);
        QList<ObjectRef> pods;
        for (const QString &name : {u"kept"_s, u"free"_s, u"namesake"_s, u"missing"_s})
            pods.append(object(u"Pod", name, u"tenant"_s));
        pods[2].uid = u"another"_s;
        const ChangeResults results = *await(evictEach(permitFor(evictionOf(pods)), nullptr));
        QVERIFY_CONTAINS(results[0].effect.error().text(), "budget keep-kept"_L1);
        QCOMPARE(results[1].effect->word, u"evicted"_s);
        QCOMPARE(results[2].effect.error().kind, Error::Kind::Changed);
        QVERIFY(!results[3].effect->isChanged);
        QCOMPARE(node.pods(), (QStringList{u"kept"_s, u"namesake"_s}));

        // The same pod through another context is not the permit's.
        const ObjectRef elsewhere = object(u"Pod", u"namesake"_s, u"hidden"_s);
        QVERIFY(!await(
            evictPod(permitFor(evictionOf({object(u"Pod", u"namesake"_s, u"tenant"_s)})), elsewhere, {}, nullptr)));
        QVERIFY(!await(Guard::judge(evictionOf({pods[0], elsewhere}), Consent::none(), nullptr)));
        const auto refusals = await(Guard::refusals(evictionOf({object(u"Pod", u"kept"_s, u"viewer"_s)}), nullptr));
        QVERIFY_CONTAINS(refusals->first().error.message, "\"create\" on pods/eviction"_L1);
    }

    void aForcedDeletionNamesTheFinalizersThatRemain()
    {
        const Lab::OwnNode node(m_user.space);
        node.addPod(u"stuck"_s, true, u"terminationGracePeriodSeconds: 600"_s);
        node.addPod(u"held"_s, true, {}, u"finalizers: [example.com/hold]"_s);
        QVERIFY_CONTAINS(m_user.cli(u"delete pod stuck --grace-period 0 --timeout 1s"_s).err, "is still there"_L1);
        const Outcome forced = m_user.cli(u"delete pod stuck held --force --wait=false"_s);
        QCOMPARE(forced.out.count("force deleted"), 2);
        QCOMPARE(forced.err.count("is still there"_L1), 1);
        QVERIFY_CONTAINS(forced.err, "pod/held is still there, because these finalizers keep it: example.com/hold"_L1);
        QCOMPARE(node.pods(), QStringList{u"held"_s});
    }

    void deleteAndScaleSayAndLeaveWhatKubectlDoes_data()
    {
        QTest::addColumn<QString>("line");
        for (const char *line :
             {"delete cm one", "delete cm/one deploy/one", "delete cm missing one",
              "delete cm missing one --ignore-not-found", "delete cm one --force", "delete cm",
              "delete cm one --force --grace-period 5", "scale deploy/one --replicas 2",
              "scale deploy one missing --replicas=0", "scale deploy/one", "scale cm/one --replicas 1"})
            QTest::newRow(line) << QString::fromLatin1(line);
    }

    void deleteAndScaleSayAndLeaveWhatKubectlDoes()
    {
        QFETCH(QString, line);
        QByteArrayList seen;
        for (const auto tool : {&Lab::KubectlUser::kubectl, &Lab::KubectlUser::cli}) {
            m_user.apply(
                u"{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: one}}, "
                u"{apiVersion: apps/v1, kind: Deployment, metadata: {name: one}, spec: {replicas: 1, paused: "
                u"true, selector: {matchLabels: {d: e}}, template: {metadata: {labels: {d: e}}, spec: {%1}}}}]}"_s.arg(
                    idle));
            const Outcome outcome = (m_user.*tool)(line + " --context tenant"_L1);
            seen.append(
                QByteArray::number(outcome.status) + outcome.out
                + m_user.kubectl(u"get cm,deploy one --ignore-not-found -o custom-columns=:kind,:spec.replicas"_s).out);
        }
        QCOMPARE(seen.last(), seen.first());
    }

    void productionWantsYesAndReadOnlyRefuses()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const QString file = sandbox.write(u"mark.yaml"_s, "{apiVersion: v1, kind: ConfigMap, metadata: {name: mark}}");
        const QList<QStringList> lines{
            {u"apply"_s, u"-f"_s, file}, {u"trigger"_s, m_longName}, {u"delete"_s, u"cm/mark"_s}};
        for (const bool isReadOnly : {true, false}) {
            ContextMarks{.isReadOnly = isReadOnly, .isProduction = true}.store(workspace->settings(), idOf(*workspace));
            QVERIFY(workspace->settings().flush());
            for (QStringList line : lines) {
                line << u"-n"_s << m_user.space.name;
                QVERIFY_CONTAINS(sandbox.cli(line).err, isReadOnly ? "read-only"_L1 : "Add --yes"_L1);
                QCOMPARE(sandbox.cli(line << u"--yes"_s).status, isReadOnly ? 1 : 0);
            }
        }
    }

    void aFlagBeforeItsCommandKeepsItsMeaning()
    {
        QVERIFY_CONTAINS(m_user.sandbox.cli({u"-f"_s, u"logs"_s, u"nowhere"_s}).err, "\"nowhere\" not found"_L1);
        QVERIFY_CONTAINS(m_user.sandbox.cli(u"-f -n apply logs nowhere"_s.split(u' ')).err, "not found"_L1);
        QVERIFY_CONTAINS(m_user.sandbox.cli({u"-f"_s, u"nowhere"_s, u"apply"_s}).err, "Cannot read nowhere"_L1);
    }

private:
    static constexpr QLatin1String idle{"schedulerName: none, containers: [{name: main, image: none}]"};

    ObjectRef object(QStringView kind, const QString &name, const QString &context) const
    {
        return {clusterOf(*m_workspace, context), wellKnownKind(kind), m_user.space.name, name};
    }

    QString shapeOfJob(const QString &name) const
    {
        const QString get = "get job "_L1 + name + " -o jsonpath="_L1;
        return m_user.space
            .kubectl(get + "{.metadata.labels}{.metadata.annotations}{.metadata.ownerReferences}{.spec}"_L1)
            .replace(m_user.space.kubectl(get + "{.metadata.uid}"_L1), "UID"_L1)
            .replace(name, "NAME"_L1);
    }

    const QString m_longName = QString(52, QChar(u'c'));
    Lab::KubectlUser m_user;
    std::unique_ptr<Workspace> m_workspace;
};

const Suite<MaintenanceTest> maintenanceSuite;

} // namespace Podhatch

#include "maintenancetest.moc"
