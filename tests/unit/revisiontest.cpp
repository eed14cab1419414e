#include "core/rollout/rolloutstatus.h"
#include "core/rollout/timeline.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTimeZone>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What is made of a workload's revisions and events, without a cluster.
class RevisionTest : public QObject
{
    Q_OBJECT

private slots:
    void aChangeIsSummedUp_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("summary");
        const auto row = [](const char *name, const char *before, const char *after, const char *summary) {
            const QString form = u"{'spec': {'containers': [{'name': 'web', %1}]}}"_s;
            QTest::newRow(name) << form.arg(QLatin1String(before)) << form.arg(QLatin1String(after)) << summary;
        };
        row("nothing", "'image': 'a'", "'image': 'a'", "");
        row("a tag and memory", "'image': 'r:5000/web:4.1', 'resources': {'requests': {'memory': '2Gi'}}",
            "'image': 'r:5000/web:4.2', 'resources': {'requests': {'memory': '8Gi'}}",
            "image 4.1 → 4.2, memory 2Gi → 8Gi");
        row("no tag", "'image': 'r:5000/web'", "'image': 'r:5000/web:2'", "image latest → 2");
        row("a digest", "'image': 'web@sha256:0123456789abcdef'", "'image': 'web@sha256:fedcba9876543210'",
            "image 0123456789ab → fedcba987654");
        row("another registry", "'image': 'a/web:1'", "'image': 'b/web:1'", "image a/web:1 → b/web:1");
        row("a new limit", "'image': 'a'", "'image': 'a', 'resources': {'limits': {'cpu': '1'}}", "CPU limit none → 1");
        row("no values", "'env': [{'name': 'KEY', 'value': 'hush'}], 'args': ['hush']",
            "'env': [{'name': 'KEY', 'value': 'psst'}], 'args': ['psst']", "variable KEY changed, args changed");
        row("many", "'image': 'a'", "'image': 'a', 'env': [{'name': 'A'}, {'name': 'B'}, {'name': 'C'}, {'name': 'D'}]",
            "variable A added, variable B added, variable C added, and 1 more");
        QTest::newRow("a restart") << "{}"
                                   << "{'metadata': {'annotations': {'kubectl.kubernetes.io/restartedAt': '2030'}}}"
                                   << "restarted";
        QTest::newRow("several containers")
            << "{'spec': {'containers': [{'name': 'a', 'image': 'a:1'}, {'name': 'old'}]}}"
            << "{'spec': {'containers': [{'name': 'a', 'image': 'a:2'}, {'name': 'new'}]}}"
            << "a image 1 → 2, container new added, container old removed";
    }

    void aChangeIsSummedUp()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, summary);
        QCOMPARE(summaryOfChange(json(before), json(after)), summary);
    }

    void aSummaryIsSafeAndShort()
    {
        const QString form = u"{'spec': {'containers': [{'name': 'web', 'image': 'web:%1'}]}}"_s;
        const QString summary =
            summaryOfChange(json(form.arg(u'1')), json(form.arg("\\u001b[2J"_L1 + QString(100'000, u'x'))));
        QVERIFY(summary.size() < 200 && !summary.contains(u'\x1b'));
    }

    void aRollbackKeepsTheOrderOfRevisions()
    {
        const RolloutHistory history = RolloutHistory::of(
            deployment(), {replicaSet(3, 1, 10, u"1"_s), replicaSet(2, 2, 20), replicaSet(9, 9, 30, {}, u"other"_s)});
        QCOMPARE(history.revisions.size(), 2);
        QCOMPARE(history.current()->number, 3);
        QCOMPARE(history.previous()->number, 2);
        QVERIFY(history.current()->time >= history.previous()->time);
        QCOMPARE(linesOf({history}), (QStringList{u"Revision 3: rolled back: image 2 → 1"_s,
                                                  u"Revision 2: image 1 → 2"_s, u"Revision 1: created"_s}));
    }

    void fiftyLikePodsAreOneEntry()
    {
        TimelineFacts facts{RolloutHistory::of(deployment(), {replicaSet(1, 1, 10)})};
        for (int index = 0; index < 50; ++index) {
            const QString pod = u"web-hash1-bcd%1"_s.arg(index + 10);
            facts.events << warning(pod, u"BackOff"_s, u"Back-off in pod %1_shop(12ab-%2)"_s.arg(pod).arg(index), 20);
            facts.restartedPods << json(
                u"{'metadata': {'name': '%1'}, 'spec': {'containers': [{'name': 'web', 'resources': {'limits': "
                u"{'memory': '64Mi'}}}]}, 'status': {'containerStatuses': [{'name': 'web', 'restartCount': 2, "
                u"'lastState': {'terminated': {'reason': 'OOMKilled', 'finishedAt': '2030-01-01T00:00:30Z'}}}]}}"_s.arg(
                    pod));
        }
        facts.events << warning(u"web-hash1-bcd10"_s, u"Unhealthy"_s, u"Readiness probe failed"_s, 21)
                     << warning(u"web-hash1-bcd10"_s, u"Unhealthy"_s, u"Liveness probe failed"_s, 22)
                     << warning(u"web-canary-hash1-bcd10"_s, u"BackOff"_s, u"Of a namesake"_s, 23)
                     << warning(u"web-hash1-bcd10"_s, u"BackOff"_s, u"Of an earlier workload"_s, 1);
        const QList<TimelineEntry> entries = timelineOf(facts);
        QCOMPARE(linesOf(facts),
                 (QStringList{u"web restarted: Killed for passing its memory limit of 64Mi."_s,
                              u"Unhealthy: Liveness probe failed"_s, u"Unhealthy: Readiness probe failed"_s,
                              u"BackOff: Back-off in pod web-hash1-bcd10_shop(12ab-0)"_s, u"Revision 1: created"_s}));
        QCOMPARE(entries[0].count, 100);
        QCOMPARE(entries[3].count, 50);
        QCOMPARE(entries[3].source, u"50 pods"_s);
    }

    // The states that last too briefly for a test against kubectl.
    void aStatusHasKubectlsWords_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("ending");
        QTest::newRow("unobserved") << "Deployment"
                                    << "'observedGeneration': 1"
                                    << "spec update to be observed...";
        QTest::newRow("updating") << "Deployment"
                                  << "'observedGeneration': 2, 'updatedReplicas': 1"
                                  << "1 out of 3 new replicas have been updated...";
        QTest::newRow("old pods") << "Deployment"
                                  << "'observedGeneration': 2, 'updatedReplicas': 3, 'replicas': 4"
                                  << "1 old replicas are pending termination...";
        QTest::newRow("daemons") << "DaemonSet"
                                 << "'observedGeneration': 2, 'desiredNumberScheduled': 5"
                                 << "0 out of 5 new pods have been updated...";
        QTest::newRow("partition") << "StatefulSet"
                                   << "'observedGeneration': 2, 'readyReplicas': 3, 'updatedReplicas': 1"
                                   << "1 out of 2 new pods have been updated...";
    }

    void aStatusHasKubectlsWords()
    {
        QFETCH(QString, kind);
        QFETCH(QString, status);
        QFETCH(QString, ending);
        const RolloutStatus found = RolloutStatus::of(
            json(u"{'kind': '%1', 'metadata': {'generation': 2}, 'spec': {'replicas': 3, 'updateStrategy': "
                 u"{'rollingUpdate': {'partition': 1}}}, 'status': {%2}}"_s.arg(kind, status)));
        QVERIFY2(found.line.endsWith(ending), qPrintable(found.line));
        QVERIFY(!found.isDone);
    }

private:
    static QJsonObject json(QString text)
    {
        return QJsonDocument::fromJson(text.replace(u'\'', u'"').toUtf8()).object();
    }

    static QJsonObject deployment()
    {
        return json(u"{'kind': 'Deployment', 'metadata': {'name': 'web', 'uid': 'own', 'creationTimestamp': "
                    u"'2030-01-01T00:00:10Z'}, 'spec': {'template': {'metadata': {}, 'spec': {'containers': [{'name': "
                    u"'web', 'image': 'web:1'}]}}}}"_s);
    }

    static QJsonObject replicaSet(int number, int tag, int second, const QString &former = {},
                                  const QString &owner = u"own"_s)
    {
        return json(u"{'metadata': {'name': 'web-hash%2', 'uid': 'set%2', 'creationTimestamp': '2030-01-01T00:00:%3Z', "
                    u"'ownerReferences': [{'controller': true, 'uid': '%5'}], 'annotations': "
                    u"{'deployment.kubernetes.io/revision': '%1', 'deployment.kubernetes.io/revision-history': '%4'}}, "
                    u"'spec': {'template': {'metadata': {'labels': {'pod-template-hash': 'hash%2'}}, 'spec': "
                    u"{'containers': [{'name': 'web', 'image': 'web:%2'}]}}}}"_s.arg(number)
                        .arg(tag)
                        .arg(second)
                        .arg(former, owner));
    }

    static ObjectEvent warning(const QString &pod, const QString &reason, const QString &message, int second)
    {
        const QDateTime time(QDate(2030, 1, 1), QTime(0, 0, second), QTimeZone::utc());
        return {u"Pod"_s, pod, "uid of "_L1 + pod, true, reason, message, {}, time, time};
    }

    static QStringList linesOf(const TimelineFacts &facts)
    {
        QStringList lines;
        for (const TimelineEntry &entry : timelineOf(facts))
            lines << u"%1: %2"_s.arg(entry.title, entry.text);
        return lines;
    }
};

const Suite<RevisionTest> revisionSuite;

} // namespace Podhatch

#include "revisiontest.moc"
