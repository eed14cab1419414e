#include "core/kinds/kinddescription.h"
#include "core/rollout/rolloutstatus.h"
#include "core/rollout/steering.h"
#include "core/rollout/timelinewatch.h"
#include "tests/support/kubectluser.h"
#include "tests/support/permits.h"
#include "tests/support/rolloutlab.h"
#include "tests/support/tenant.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Rollouts, with kubectl as the referee.
class RolloutTest : public QObject
{
    Q_OBJECT

private slots:
    // Two namespaces hold the same objects. kubectl works on one, and Podhatch on the other.
    void eachOperationLeavesWhatKubectlLeaves()
    {
        const Lab::KubectlUser theirs;
        const Lab::KubectlUser ours;
        for (const Lab::KubectlUser *user : {&theirs, &ours}) {
            QCOMPARE(user->apply(allKinds({}, u"{kubernetes.io/change-cause: first, early: 'yes'}"_s)).status, 0);
            settle(*user);
        }
        const auto both = [&](const QString &line) {
            const Outcome expected = theirs.kubectl(QString(line).replace("ALL"_L1, m_all));
            const Outcome found = ours.cli(QString(line).replace("ALL"_L1, m_all));
            QVERIFY2(found.status == expected.status, qPrintable(line + u'\n' + found.err + expected.err));
            QCOMPARE(found.out, expected.out);
            if (!line.startsWith("rollout history"_L1) && !line.startsWith("rollout status"_L1))
                QTRY_COMPARE_WITH_TIMEOUT(objectsOf(ours), objectsOf(theirs), patience);
        };
        both(u"rollout undo ALL"_s);
        for (const Lab::KubectlUser *user : {&theirs, &ours}) {
            QCOMPARE(user->apply(allKinds(u"env: [{name: ADDED, value: later}]"_s, u"{late: 'yes'}"_s)).status, 0);
            settle(*user);
        }
        both(u"rollout undo ALL"_s);
        QVERIFY(!ours.kubectl(u"get %1 -o jsonpath={..spec}"_s.arg(m_all)).out.contains("ADDED"));
        for (const QString &line :
             {u"rollout undo ALL --to-revision=2"_s, u"rollout undo ALL --to-revision=4"_s,
              u"rollout undo ALL --to-revision=99"_s, u"set image ALL cronjob/nightly main=web:2 prepare=web:3"_s,
              u"set image ALL cronjob/nightly *=web:3"_s, u"set image deployment web main=web:3"_s,
              u"set image deployment/web nobody=web:4"_s, u"rollout history ALL"_s, u"rollout status ALL"_s,
              u"rollout pause deployment web"_s, u"rollout pause deploy/web"_s, u"rollout undo ALL"_s,
              u"rollout restart deploy/web"_s, u"rollout resume deploy/web"_s, u"rollout resume deploy/web"_s}) {
            both(line);
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(line));
        }

        // The time of a restart differs, and with it the names of the revisions.
        QCOMPARE(ours.cli("rollout restart "_L1 + m_all).out, theirs.kubectl("rollout restart "_L1 + m_all).out);
        const auto specsOf = [this](const Lab::KubectlUser &user) {
            return QString::fromUtf8(user.kubectl(u"get %1 -o jsonpath={.items[*].spec}"_s.arg(m_all)).out)
                .replace(QRegularExpression(u"restartedAt\":\"[^\"]+"_s), u"restartedAt"_s);
        };
        const QString specs = specsOf(ours);
        QCOMPARE(specs, specsOf(theirs));
        QCOMPARE(specs.count("restartedAt"_L1), 3);

        const QByteArray diff = ours.cli(u"rollout history sts/db --revision 4 --diff"_s).out;
        QVERIFY_CONTAINS(diff, QRegularExpression(u"variable ADDED added(?s).*\n\\+ +value: later\n"_s));
        QVERIFY_CONTAINS(ours.cli(u"rollout history ds/agent --revision 4"_s).out, "name: ADDED"_L1);
    }

    void aStatusSaysWhatKubectlSays()
    {
        const Lab::KubectlUser user;
        const QString unready = u"readinessProbe: {exec: {command: ['false']}}"_s;
        user.space.create(
            {Lab::rolloutManifest(u"Deployment"_s, u"web"_s, 1, unready),
             Lab::rolloutManifest(u"StatefulSet"_s, u"db"_s, 1, unready),
             Lab::rolloutManifest(u"DaemonSet"_s, u"agent"_s, 1, unready),
             Lab::rolloutManifest(u"Deployment"_s, u"late"_s, 1, unready, u"progressDeadlineSeconds: 1"_s),
             Lab::rolloutManifest(u"DaemonSet"_s, u"manual"_s, 0, {}, u"updateStrategy: {type: OnDelete}"_s)});
        const QString once = u"rollout status --watch=false "_s + m_all;
        QTRY_COMPARE_WITH_TIMEOUT(user.kubectl(once).out.count("are available..."), 2, patience);
        const Outcome glance = user.cli(once);
        QCOMPARE(glance.out, user.kubectl(once).out);
        QCOMPARE(glance.status, 0);
        for (const QString &rest :
             {u"deploy/late"_s, u"ds/manual"_s, u"deploy/web --revision 7"_s, u"sts/db --timeout 1s"_s}) {
            const Outcome expected = user.kubectl("rollout status "_L1 + rest);
            const Outcome found = user.cli("rollout status "_L1 + rest);
            QCOMPARE(found.status, expected.status);
            QCOMPARE(found.err.section(u' ', 1), expected.err.section(u' ', 1));
        }

        const auto waiting = user.start(u"rollout status deploy/web"_s);
        QTRY_VERIFY_WITH_TIMEOUT(waiting->bytesAvailable() > 0, patience);
        user.kubectl(u"delete deploy/web"_s);
        const Outcome ended = finish(*waiting);
        QCOMPARE(ended.status, 1);
        QVERIFY_CONTAINS(ended.err, "has been deleted"_L1);
    }

    void aWaitOutlastsItsConnection()
    {
        const Lab::KubectlUser user;
        user.space.create({Lab::rolloutManifest(u"Deployment"_s, u"web"_s, 1, u"command: [missing]"_s)});
        auto link = std::make_unique<Lab::BadLink>(QStringList());
        const auto workspace = user.sandbox.workspace();
        Lab::assignProxy(*workspace, u"hidden"_s, link->proxyUrl());
        const ObjectRef web = refTo(clusterOf(*workspace, u"hidden"_s), user, u"deploy/web"_s);
        QStringList lines;
        std::optional<Result<Done>> done;
        QObject owner;
        awaitRollout(
            web, 0, Following::Yes, [&lines](const RolloutStatus &status) { lines << status.line; }, &owner)
            ->then([&done](const Result<Done> &result) { done = result; });
        QTRY_VERIFY_WITH_TIMEOUT(!lines.isEmpty(), patience);
        const int port = link->port();
        link.reset();
        user.kubectl(u"scale deploy/web --replicas 0"_s);
        QCOMPARE(user.kubectl(u"rollout status deploy/web"_s).status, 0);
        QVERIFY(!done);
        link = std::make_unique<Lab::BadLink>(QStringList(), port);
        QTRY_VERIFY_WITH_TIMEOUT(done.has_value(), 2 * patience);
        QVERIFY_OK(*done);
        QCOMPARE(lines.last(), u"deployment \"web\" successfully rolled out"_s);
    }

    void aPausedSetKeepsItsPodsAndGetsItsStrategyBack()
    {
        const Lab::KubectlUser user;
        user.space.create(
            {Lab::rolloutManifest(u"StatefulSet"_s, u"db"_s, 1),
             Lab::rolloutManifest(u"DaemonSet"_s, u"agent"_s, 1, {},
                                  u"updateStrategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 30%}}"_s)});
        const QString sets = u"sts/db ds/agent"_s;
        const QString shape = u"get %1 -o jsonpath={.items[*].spec.updateStrategy}"_s.arg(sets);
        const QString pods = u"get pods -o jsonpath={.items[*].metadata.uid}"_s;
        QCOMPARE(user.cli("rollout status "_L1 + sets).status, 0);
        const QByteArray strategies = user.kubectl(shape).out;
        const QByteArray running = user.kubectl(pods).out;

        QCOMPARE(user.cli("rollout pause "_L1 + sets).out, "statefulset.apps/db paused\ndaemonset.apps/agent paused\n");
        QCOMPARE(user.cli("rollout pause "_L1 + sets).status, 1);
        const QJsonObject paused = QJsonDocument::fromJson(user.kubectl(u"get sts/db -o json"_s).out).object();
        QCOMPARE(RolloutStatus::of(paused).phase, RolloutStatus::Phase::Paused);
        QVERIFY_CONTAINS(user.cli(u"set image %1 main=lab.test/gnu:latest"_s.arg(sets)).err, "deleted returns"_L1);
        const QString once = u"rollout status --watch=false "_s + sets;
        Outcome status;
        QTRY_VERIFY_WITH_TIMEOUT(!(status = user.cli(once)).out.contains("observed"), patience);
        QVERIFY_CONTAINS(status.out, "0 out of 1 new pods have been updated"_L1);
        QVERIFY_CONTAINS(status.err, "statefulset/db is paused"_L1);
        for (const QString &action : {u"undo"_s, u"restart"_s})
            QCOMPARE(user.cli(u"rollout %1 %2"_s.arg(action, sets)).err.count("is paused"_L1), 2);
        QCOMPARE(user.kubectl(pods).out, running);

        QCOMPARE(user.cli("rollout resume "_L1 + sets).status, 0);
        QCOMPARE(user.kubectl(shape).out, strategies);
        QVERIFY(
            !user.kubectl(u"get %1 -o jsonpath={.items[*].metadata.annotations}"_s.arg(sets)).out.contains("podhatch"));
        QCOMPARE(user.cli("rollout status "_L1 + sets).status, 0);
        QTRY_COMPARE_WITH_TIMEOUT(user.kubectl(u"get pods -o jsonpath={.items[*].spec.containers[*].image}"_s).out,
                                  "lab.test/gnu:latest lab.test/gnu:latest", patience);
    }

    void aPauseHarmsNoStrategyOfTheUsers()
    {
        const Lab::KubectlUser user;
        user.space.create(
            {Lab::rolloutManifest(u"StatefulSet"_s, u"db"_s, 0, {}, u"updateStrategy: {type: OnDelete}"_s)});
        QVERIFY_CONTAINS(user.cli(u"rollout pause sts/db"_s).err, "no rollout to pause"_L1);
        QVERIFY_CONTAINS(user.cli(u"rollout resume sts/db"_s).err, "not paused"_L1);
        QVERIFY_CONTAINS(user.cli(u"set image sts/db main=web:2"_s).err, "only once it is deleted"_L1);
        user.kubectl(u"annotate sts/db podhatch.app/paused-update-strategy=damaged"_s);
        QVERIFY_CONTAINS(user.cli(u"rollout resume sts/db"_s).err, "holds no update strategy"_L1);

        // Someone sets another strategy during the pause.
        user.space.kubectl(
            u"patch sts/db -p {\"spec\":{\"updateStrategy\":{\"type\":\"RollingUpdate\",\"rollingUpdate\":{\"partition\":7}}}}"_s);
        QVERIFY_CONTAINS(user.cli(u"rollout resume sts/db"_s).err, "not paused"_L1);
        QVERIFY_CONTAINS(user.cli(u"rollout pause sts/db"_s).err, "has a partition"_L1);
        QCOMPARE(user.kubectl(u"get sts/db -o jsonpath={.metadata.annotations}{..partition}"_s).out, "7");
    }

    void whatWasReviewedIsWhatIsApplied()
    {
        const Lab::KubectlUser user;
        const auto workspace = user.sandbox.workspace();
        const ObjectRef web = refTo(clusterOf(*workspace), user, u"deploy/web"_s);
        const auto review = [&] {
            user.kubectl(u"set image deploy/web main=web:2"_s);
            user.kubectl(u"rollout status deploy/web"_s);
            return Undo::plan(web, *await(fetchHistory(web, nullptr)), 0);
        };
        const auto carryOut = [&web](const Result<Undo> &undo) {
            return allDone(await(undoEachAsReviewed(
                permitFor(steeringOf({web})), [undo](const ObjectRef &) { return undo; }, nullptr)));
        };
        const auto create = [&user] {
            user.space.create({Lab::rolloutManifest(u"Deployment"_s, u"web"_s, 0)});
            user.kubectl(u"rollout status deploy/web"_s);
        };
        const QString image = u"get deploy/web -o jsonpath={..image}"_s;
        create();
        const Result<Undo> first = review();
        QVERIFY_OK(first);
        user.kubectl(u"set image deploy/web main=web:3"_s);
        QCOMPARE(carryOut(first).error().kind, Error::Kind::Changed);
        QCOMPARE(user.kubectl(image).out, "web:3");

        user.kubectl(u"delete deploy/web"_s);
        create();
        const Result<Undo> second = review();
        QCOMPARE(carryOut(first).error().kind, Error::Kind::Changed);
        user.kubectl(u"annotate deploy/web harmless=change"_s);
        const Result<Done> done = carryOut(second);
        QVERIFY_OK(done);
        QCOMPARE(user.kubectl(image).out, "lab.test/busybox:latest");
    }

    void aTenantWorksThroughSquidAndTheGuard()
    {
        Lab::KubectlUser user;
        user.sandbox.set(u"PODHATCH_PROXY_PASSWORD"_s, u"demo"_s);
        user.space.create({Lab::rolloutManifest(u"StatefulSet"_s, u"db"_s, 0)});
        QVERIFY_CONTAINS(user.cli(u"--context tenant rollout pause sts/db"_s).err, "You may not change"_L1);
        Lab::grantTenant(user.space.name);
        const auto workspace = user.sandbox.workspace();
        Lab::assignProxy(*workspace, u"tenant"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        const auto mark = [&workspace](const ContextMarks &marks) {
            marks.store(workspace->settings(), idOf(*workspace, u"tenant"_s));
            std::ignore = workspace->settings().flush();
        };
        const auto tenant = [&user](const QString &line) { return user.cli("--context tenant "_L1 + line); };
        const Lab::SquidLog squid;
        mark({{}, false, true});
        for (const QString &line :
             {u"set image sts/db main=web:2"_s, u"rollout undo sts/db"_s, u"rollout pause sts/db"_s,
              u"rollout resume sts/db"_s, u"rollout restart sts/db"_s}) {
            QVERIFY_CONTAINS(tenant(line).err, "--yes"_L1);
            const Outcome outcome = tenant(line + " --yes"_L1);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
            QCOMPARE(tenant(u"rollout status sts/db"_s).status, 0);
        }
        QTRY_VERIFY_WITH_TIMEOUT(!squid.lines(u"CONNECT"_s).isEmpty(), patience);
        mark({{}, true, false});
        QVERIFY_CONTAINS(tenant(u"rollout undo sts/db --yes"_s).err, "read-only"_L1);
        QCOMPARE(tenant(u"rollout history sts/db"_s).out.count("<none>"), 3);
    }

    void aWrongLineIsRefused_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("answer");
        QTest::newRow("no action") << "rollout deploy/web"
                                   << "rollout takes";
        QTest::newRow("another action's flag") << "rollout undo deploy/web --revision 2"
                                               << "does not take --revision";
        QTest::newRow("not a revision") << "rollout undo deploy/web --to-revision=-1"
                                        << "number of a revision";
        QTest::newRow("another kind") << "rollout history pod/busybox"
                                      << "has no rollouts";
        QTest::newRow("no object") << "rollout status deploy/nothing"
                                   << "not found";
        QTest::newRow("no pair") << "set image deploy/web"
                                 << "CONTAINER=IMAGE";
        QTest::newRow("no image") << "set image deploy/web main="
                                  << "needs an image";
        QTest::newRow("a space") << "set image deploy/web \"main=web:2 \""
                                 << "has a space";
    }

    void aWrongLineIsRefused()
    {
        QFETCH(QString, line);
        QFETCH(QString, answer);
        const Outcome outcome = Sandbox().cli(QProcess::splitCommand(line));
        QCOMPARE(outcome.status, 1);
        QVERIFY_CONTAINS(outcome.err, answer);
    }

    void aTimelineNamesWhatARoleMayNotRead()
    {
        const Lab::KubectlUser user;
        user.space.create({Lab::rolloutManifest(u"DaemonSet"_s, u"agent"_s, 1, u"command: [sh, -c, 'exit 3']"_s),
                           Lab::rolloutManifest(u"Deployment"_s, u"agent-b"_s, 1, u"command: [sh, -c, 'exit 4']"_s)});
        user.space.kubectl(u"create role narrow --verb get,list,watch --resource daemonsets"_s);
        user.space.kubectl(u"create rolebinding narrow --role narrow --user viewer"_s);
        Lab::grantTenant(user.space.name);
        const auto workspace = user.sandbox.workspace();
        const TimelineWatch whole(refTo(clusterOf(*workspace, u"tenant"_s), user, u"ds/agent"_s));
        const auto text = [&whole] {
            QStringList lines;
            for (const TimelineEntry &entry : whole.state().entries)
                lines << u"%1: %2 %3"_s.arg(entry.title, entry.text, entry.source);
            return lines.join(u'\n');
        };
        for (const char *part : {"Revision 1: created", "SuccessfulCreate: Created pod",
                                 "Scheduled: ", "main restarted: Ended with exit status 3."})
            QTRY_VERIFY2_WITH_TIMEOUT(text().contains(QLatin1String(part)), qPrintable(text()), patience);
        QVERIFY2(!text().contains("agent-b"_L1), qPrintable(text()));
        QCOMPARE(whole.state().gaps, QStringList());

        const TimelineWatch narrow(refTo(clusterOf(*workspace, u"viewer"_s), user, u"ds/agent"_s));
        QTRY_VERIFY_WITH_TIMEOUT(!narrow.state().isLoading, patience);
        QVERIFY(!narrow.state().error);
        QVERIFY_CONTAINS(narrow.state().gaps.join(u' '), QRegularExpression(u"controllerrevisions.*events.*pods"_s));

        user.kubectl(u"delete ds/agent"_s);
        QTRY_VERIFY_WITH_TIMEOUT(whole.state().error.has_value(), patience);
        QCOMPARE(whole.state().error->kind, Error::Kind::NotFound);
        QVERIFY_CONTAINS(text(), "main restarted"_L1);
    }

private:
    static ObjectRef refTo(const ClusterPtr &cluster, const Lab::KubectlUser &user, const QString &kindAndName)
    {
        return {cluster, *kindsForPods().named(kindAndName.section(u'/', 0, 0)), user.space.name,
                kindAndName.section(u'/', 1)};
    }

    static QString allKinds(const QString &containerFields, const QString &annotations)
    {
        QStringList objects;
        for (const auto &[kind, name] :
             {std::pair(u"Deployment"_s, u"web"_s), {u"StatefulSet"_s, u"db"_s}, {u"DaemonSet"_s, u"agent"_s}})
            objects << Lab::rolloutManifest(kind, name, 0, containerFields)
                           .replace("metadata: {name"_L1, u"metadata: {annotations: %1, name"_s.arg(annotations));
        objects << u"{apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly}, spec: {suspend: true, schedule: "
                   u"'@daily', jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, "
                   u"image: web}]}}}}}}"_s;
        return objects.join("\n---\n"_L1)
            .replace("containers: ["_L1, "initContainers: [{name: prepare, image: web}], containers: ["_L1);
    }

    void settle(const Lab::KubectlUser &user) const { user.kubectl("rollout status --timeout 30s "_L1 + m_all); }

    // Without what differs from one namespace to another. Until the controllers have caught up, no two are equal.
    static QStringList objectsOf(const Lab::KubectlUser &user)
    {
        const QByteArray list = user.kubectl(u"get deploy,rs,sts,ds,controllerrevisions,cronjobs -o json"_s).out;
        QStringList objects;
        for (const QJsonValue item : QJsonDocument::fromJson(list).object().value(u"items").toArray()) {
            QJsonObject object = item.toObject();
            const QJsonValue metadata = object.take(u"metadata");
            const QJsonValue status = object.take(u"status");
            const bool isWorkload = object.value(u"spec")[u"selector"].isObject();
            if (isWorkload && status[u"observedGeneration"] != metadata[u"generation"])
                objects << user.space.name;
            for (const QString &kept : {u"name"_s, u"labels"_s, u"annotations"_s})
                object.insert(kept, metadata[kept]);
            objects << QString::fromUtf8(QJsonDocument(object).toJson()).remove(user.space.name).split(u'\n');
        }
        return objects;
    }

    const QString m_all = u"deploy/web sts/db ds/agent"_s;
};

const Suite<RolloutTest> rolloutSuite;

} // namespace Podhatch

#include "rollouttest.moc"
