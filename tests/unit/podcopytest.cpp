#include "core/lease/podcopy.h"
#include "core/lease/helpertrouble.h"
#include "tests/support/sandbox.h"
#include "tests/unit/problemscene.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// What the copy of a pod looks like, why a helper does not start, and that the overview passes over helpers.
class PodCopyTest : public QObject, ProblemScene
{
    Q_OBJECT

private slots:
    void init() { m_now = QDateTime::currentSecsSinceEpoch(); }

    void aCopyLeavesOutWhatBelongsToTheOriginal()
    {
        const QJsonObject json =
            parsed(u"{nodeName: n1, serviceAccountName: shop, nodeSelector: {disk: fast}, tolerations: [{key: spot}], "
                   u"priority: 9, priorityClassName: high, readinessGates: [{conditionType: lb}], "
                   u"affinity: {podAntiAffinity: {a: b}, podAffinity: {c: d}}, ephemeralContainers: [{name: old}], "
                   u"volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], "
                   u"containers: [{name: proxy, ports: [{containerPort: 80, hostPort: 80}], livenessProbe: {a: b}}, "
                   u"{name: app, image: 'web:1', command: [serve], startupProbe: {a: b}, lifecycle: {a: b}, "
                   u"env: [{name: APP, valueFrom: {fieldRef: {fieldPath: \"metadata.labels['app']\"}}}, "
                   u"{name: KEY, valueFrom: {secretKeyRef: {name: keys, key: one}}}]}]}"_s);
        const QJsonObject wanted = parsed(
            u"{nodeName: n1, serviceAccountName: shop, nodeSelector: {disk: fast}, tolerations: [{key: spot}], "
            u"affinity: {podAffinity: {c: d}}, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], "
            u"initContainers: [], containers: [{name: app, image: 'web:1', command: [serve], "
            u"env: [{name: APP, value: web}, {name: KEY, valueFrom: {secretKeyRef: {name: keys, key: one}}}, "
            u"{name: PODHATCH_COMMAND, value: serve}]}, {name: proxy, env: []}]}"_s);
        QCOMPARE(specOfCopy(json, u"app"_s), wanted[u"spec"].toObject());
    }

    void aCopyOnlyPrefersANodeThatHoldsNoneOfItsVolumes()
    {
        const QJsonObject spec = specOfCopy(parsed(u"{nodeName: n1, containers: [{name: app}]}"_s), u"app"_s);
        QVERIFY(!spec.contains(u"nodeName"));
        const QJsonValue wishes =
            spec[u"affinity"][u"nodeAffinity"][u"preferredDuringSchedulingIgnoredDuringExecution"];
        QCOMPARE(wishes[0][u"preference"][u"matchFields"][0][u"values"][0].toString(), u"n1"_s);
    }

    void aCopySparesTheOriginalsPortsAndFileModes()
    {
        const QJsonObject spec = specOfCopy(
            parsed(u"{hostNetwork: true, securityContext: {fsGroup: 26}, containers: [{name: app}]}"_s), u"app"_s);
        QVERIFY(!spec.contains(u"hostNetwork"));
        QCOMPARE(spec[u"securityContext"].toObject(),
                 QJsonObject({{u"fsGroup"_s, 26}, {u"fsGroupChangePolicy"_s, u"OnRootMismatch"_s}}));
    }

    void anotherImageKeepsTheUser()
    {
        const QJsonObject json =
            parsed(u"{securityContext: {runAsNonRoot: true}, containers: [{name: a}, {name: b}]}"_s,
                   u"{containerStatuses: [{name: a, user: {linux: {uid: 1001, gid: 1002}}}]}"_s);
        const auto contextOf = [&json](const QString &name) {
            const QJsonObject spec = specOfCopy(json, name, u"busybox"_s);
            return spec[u"containers"][0][u"securityContext"].toObject();
        };
        QCOMPARE(contextOf(u"a"_s), QJsonObject({{u"runAsUser"_s, 1001}, {u"runAsGroup"_s, 1002}}));
        QCOMPARE(contextOf(u"b"_s), QJsonObject({{u"runAsUser"_s, 65532}}));
    }

    void theContainerThatCrashesIsChosen_data()
    {
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("chosen"); // And what runs beside it.
        const QString done = u"initContainerStatuses: [{name: first, state: {terminated: {exitCode: 0}}}], "_s;
        const QString ranAgain =
            done
            + u"containerStatuses: [{name: b, state: {running: {}}, lastState: {terminated: {finishedAt: '%1'}}}]"_s;
        const QDateTime now = QDateTime::currentDateTimeUtc();
        QTest::newRow("none") << done << "a first mesh second b";
        QTest::newRow("the second") << QString(done + u"containerStatuses: [{name: b, %1}]"_s.arg(crashing()))
                                    << "b first mesh second a";
        QTest::newRow("between crashes") << ranAgain.arg(now.toString(Qt::ISODate)) << "b first mesh second a";
        QTest::newRow("long ago") << ranAgain.arg(now.addDays(-1).toString(Qt::ISODate)) << "a first mesh second b";
        QTest::newRow("an init container")
            << u"initContainerStatuses: [{name: second, %1}]"_s.arg(crashing()) << "second first mesh";
        QTest::newRow("a sidecar") << u"initContainerStatuses: [{name: mesh, %1}]"_s.arg(crashing()) << "mesh first";
    }

    void theContainerThatCrashesIsChosen()
    {
        QFETCH(QString, status);
        const Pod original =
            Pod::fromJson(parsed(u"{initContainers: [{name: first}, {name: mesh, restartPolicy: Always}, "
                                 u"{name: second}], containers: [{name: a}, {name: b}]}"_s,
                                 u"{%1}"_s.arg(status)));
        QStringList names{containerToDebug(original)};
        for (const Pod::Container &container : companionsOf(original, names.first()))
            names.append(container.name);
        QTEST(names.join(u' '), "chosen");
    }

    void theCommandLineGivesTheArgumentsThatKubernetesWould()
    {
        const QJsonObject container{
            {u"env"_s, QJsonArray{QJsonObject{{u"name"_s, u"key"_s}}}},
            {u"command"_s, QJsonArray{u"printf"_s, u"<%s>"_s}},
            {u"args"_s, QJsonArray{u"it's \\ $HOME `id`"_s, QString(), u"two\nlines"_s, u"--key=$(key)!"_s,
                                   u"$$(key)"_s, u"$(FROM_MAP)"_s, u"$(UNSET_NAME)"_s, u"$(date)"_s}}};
        Sandbox sandbox;
        sandbox.set(u"key"_s, u"a ' b"_s);
        sandbox.set(u"FROM_MAP"_s, u"c"_s);
        QCOMPARE(sandbox.shell(commandLineOf(container).toUtf8()),
                 "<it's \\ $HOME `id`><><two\nlines><--key=a ' b!><$(key)><c><$(UNSET_NAME)><$(date)>"_ba);
    }

    void aHelperThatCannotStartSaysWhy_data()
    {
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("said");
        const QString waiting = u"containerStatuses: [{name: main, state: {waiting: {reason: %1, message: '%2'}}}]"_s;
        QTest::newRow("on its way") << waiting.arg(u"ContainerCreating"_s, QString()) << "";
        QTest::newRow("a sidecar that restarts")
            << u"initContainerStatuses: [{name: mesh, containerID: x, %1}]"_s.arg(crashing()) << "";
        QTest::newRow("CRI-O without sh")
            << waiting.arg(u"CreateContainerError"_s, u"create failed: executable file `sh` not found in $PATH"_s)
            << "The image web:1 has no sh.";
        QTest::newRow("no such tag") << waiting.arg(u"ErrImagePull"_s, u"manifest unknown"_s)
                                     << "The image web:1 cannot be pulled: the registry has no such name or tag.";
        QTest::newRow("a Secret") << waiting.arg(u"CreateContainerConfigError"_s, u"secret \"keys\" not found"_s)
                                  << "The helper pod cannot start: the Secret keys does not exist.";
        QTest::newRow("a full node")
            << "phase: Failed, reason: OutOfpods, message: No room"
            << "The helper pod cannot start: its node has turned it away (OutOfpods). No room.";
    }

    void aHelperThatCannotStartSaysWhy()
    {
        QFETCH(QString, status);
        const QJsonObject json = parsed(
            u"{initContainers: [{name: mesh, restartPolicy: Always}], containers: [{name: main, image: 'web:1'}]}"_s,
            u"{%1}"_s.arg(status));
        const std::optional<Error> failure = failureOfHelper(json, u"main"_s);
        QTEST(failure ? failure->message : QString(), "said");
    }

    void aHelperThatIsOverdueSaysWhatItWaitsFor()
    {
        const QJsonObject unplaced = parsed(u"{}"_s, u"{conditions: [{type: PodScheduled, message: '0/2 nodes are "
                                                     u"available: 2 Insufficient cpu.'}]}"_s);
        QVERIFY_CONTAINS(helperIsOverdue(unplaced, {}).text(), "no node has enough CPU free"_L1);
        QVERIFY_CONTAINS(helperIsOverdue(parsed(u"{nodeName: n1}"_s), {}).text(), "n1 has not taken it up"_L1);
        QVERIFY_CONTAINS(
            helperIsOverdue(parsed(u"{nodeName: n1}"_s, u"{containerStatuses: []}"_s), u"Multi-Attach error"_s).text(),
            "Multi-Attach error"_L1);
    }

    void theOverviewPassesOverHelpers()
    {
        const auto surveyOf = [this](const QString &name, const QString &labels) {
            return assess(inventoryOf({job(name, u"Failed"_s, 5, labels), pod(name + "-x"_L1, crashing(), {}, labels),
                                       warning(u"Job"_s, name, u"DeadlineExceeded"_s, u"Too long"_s)}));
        };
        const Survey users = surveyOf(u"report"_s, {});
        QCOMPARE(users.problems.size(), 2);
        QCOMPARE(users.warnings->size(), 1);
        const Survey ours = surveyOf(u"podhatch-helper-n1"_s, u"labels: {podhatch.app/helper: node}"_s);
        QCOMPARE(linesOf(ours), QString());
        QVERIFY(ours.warnings->isEmpty());
        QVERIFY(ours.changes->isEmpty());
    }

private:
    static QJsonObject parsed(const QString &spec, const QString &status = u"{}"_s)
    {
        const Result<QList<QJsonObject>> read = readManifests(
            u"---\n{apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: %1, status: %2}"_s.arg(
                spec, status));
        if (!read)
            qFatal("%s", qPrintable(read.error().text()));
        return read->first();
    }

    static QJsonObject specOfCopy(const QJsonObject &json, const QString &name, const QString &image = {})
    {
        const Pod original = Pod::fromJson(json);
        return copyOfPod(json, *original.find(name), image).spec;
    }
};

const Suite<PodCopyTest> podCopySuite;

} // namespace Podhatch

#include "podcopytest.moc"
