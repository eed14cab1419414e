#include "core/config/yamlnode.h"
#include "core/kinds/objectreport.h"
#include "core/kinds/page/related.h"
#include "core/kinds/quantity.h"
#include "tests/support/suite.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

// What each kind's page says, given its object and the answers to its lookups.
class KindPageTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_cluster.clear();
        m_opened.clear();
    }

    void readsQuantities()
    {
        QCOMPARE(parseQuantity(u"250m").value_or(0), 0.25);
        QCOMPARE(parseQuantity(u"1.5Gi").value_or(0), 1610612736.0);
        QCOMPARE(parseQuantity(u"2k").value_or(0), 2000.0);
        QCOMPARE(parseQuantity(u"1e3").value_or(0), 1000.0);
        QVERIFY(!parseQuantity(u"") && !parseQuantity(u"Gi") && !parseQuantity(u"1Xi") && !parseQuantity(u"inf"));
    }

    void aFailedJobSaysSoOnce()
    {
        const ObjectReport report = ObjectReport::of(
            objectOf("apiVersion: batch/v1, kind: Job, status: {conditions: [{type: FailureTarget, status: 'True', "
                     "reason: Limit, "
                     "message: Enough}, {type: Failed, status: 'True', reason: Limit, message: Enough}]}"));
        QCOMPARE(report.troubles, QStringList{u"Failed is True (Limit). Enough."_s});
    }

    void aPortNamesNothingTwice()
    {
        const QString page = pageOf("apiVersion: v1, kind: Service, spec: {ports: [{name: http, port: 80, targetPort: "
                                    "http}, {name: dns, port: 53, targetPort: 53, protocol: UDP}, {name: web, port: "
                                    "81, targetPort: 8081}]}");
        QVERIFY_CONTAINS(page, u"Port|80 → http\nPort|53/UDP (dns)\nPort|81 → 8081 (web)\n"_s);
    }

    void anIngressSaysWhereItsPathBreaks()
    {
        const char *ingress = "apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {defaultBackend: {service: "
                              "{name: web, port: {number: 80}}}}";
        QVERIFY_CONTAINS(pageOf(ingress), "!The service web does not exist."_L1);
        put("services", "metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 81}]}");
        QVERIFY_CONTAINS(pageOf(ingress), "!The service web has no port 80."_L1);
        put("services", "metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}");
        QVERIFY_CONTAINS(pageOf(ingress), "!The service web selects app=web, and no pod has those labels."_L1);
        put("pods", "metadata: {name: one}, status: {phase: Pending}");
        QVERIFY_CONTAINS(pageOf(ingress), "!None of the pods behind the service web is ready."_L1);
        QVERIFY_CONTAINS(pageOf(ingress), "!The service web sends to the port named http"_L1);
        put("pods", "metadata: {name: one}, spec: {containers: [{ports: [{name: http}]}]}, status: {phase: Running, "
                    "conditions: [{type: Ready, status: 'True'}]}");
        QVERIFY_CONTAINS(pageOf(ingress), "app=web|1 of 1 ready\none|Ready"_L1);
        QVERIFY(!pageOf(ingress).contains(u'!'));
    }

    void aRouteIsJudgedByItsGateways()
    {
        const QString page = pageOf(
            "apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, spec: {parentRefs: [{name: edge}], rules: "
            "[{backendRefs: [{name: web, port: 80}]}]}, status: {parents: [{parentRef: {name: edge}, "
            "conditions: [{type: Accepted, status: 'False', reason: NotAllowedByListeners}]}]}");
        for (const char *part : {"!Accepted is False (NotAllowedByListeners)", "gateway/edge|refuses it",
                                 "!The service web does not exist."})
            QVERIFY_CONTAINS(page, QLatin1String(part));
    }

    void aLookupWithoutAnAnswerIsNeverNone()
    {
        const char *service = "apiVersion: v1, kind: Service, metadata: {namespace: a}, spec: {selector: {app: web}}";
        const char *claim = "apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: a}";
        QVERIFY_CONTAINS(pageOf(claim), "No pod or workload"_L1);
        const QList<std::pair<Result<Found>, QString>> cases{
            {Error(Error::Kind::Forbidden, u"No."_s), u"you may not read pods"_s},
            {Error(Error::Kind::Server, u"It broke."_s), u"pods could not be read. It broke."_s},
            {Found{{}, true}, u"Only the first 500 pods"_s}};
        for (const auto &[answer, words] : cases) {
            m_cluster.insert_or_assign(u"pods"_s, answer);
            for (const char *object : {service, claim}) {
                QVERIFY_CONTAINS(pageOf(object), words);
                QVERIFY(!pageOf(object).contains("no pod"_L1, Qt::CaseInsensitive));
            }
        }
        Related waiting{.isConnected = true};
        QVERIFY_CONTAINS(textOf(ObjectReport::of(objectOf(claim), waiting)), u"#Used by\nLoading…"_s);
    }

    void aClaimFromATemplateIsInUse()
    {
        const QByteArray claim = "apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: ";
        put("statefulsets",
            "metadata: {name: db}, spec: {replicas: 0, volumeClaimTemplates: [{metadata: {name: data}}]}");
        put("pods", "metadata: {name: one}, spec: {volumes: [{name: scratch, ephemeral: {volumeClaimTemplate: {}}}]}");
        QVERIFY_CONTAINS(pageOf(claim + "data-db-2}"), "statefulset/db|claim template"_L1);
        QVERIFY_CONTAINS(pageOf(claim + "one-scratch}"), "pod/one|claim template"_L1);
        QVERIFY_CONTAINS(pageOf(claim + "data-db-old}"), "No pod or workload"_L1);
    }

    void aSecretShowsAValueOnlyWhenRevealed()
    {
        const char *secret = "apiVersion: v1, kind: Secret, metadata: {name: db, annotations: {copy: aHVudGVyMg==}}, "
                             "data: {password: aHVudGVyMg==, blob: AP8=}";
        put("deployments", "metadata: {name: web}, spec: {template: {spec: {containers: [{env: [{name: P, valueFrom: "
                           "{secretKeyRef: {name: db}}}]}], volumes: [{configMap: {name: db}}]}}}");
        const QString hidden = pageOf(secret);
        QVERIFY(!hidden.contains("hunter2"_L1) && !hidden.contains("aHVudGVyMg"_L1));
        QVERIFY_CONTAINS(hidden, "deployment/web|variables\n"_L1);
        QVERIFY_CONTAINS(hidden, "\nCopy as Base64\n"_L1);
        m_opened = {u"key/password"_s};
        QVERIFY_CONTAINS(pageOf(secret), u"Hide · Copy · Edit\nhunter2"_s);
    }

    void aNodeSumsWhatTheSchedulerSetsAside()
    {
        const char *node = "apiVersion: v1, kind: Node, spec: {taints: [{key: gpu, value: big, effect: NoSchedule}]}, "
                           "status: {allocatable: {cpu: '4', memory: 8Gi, pods: '110'}}";
        put("pods",
            "spec: {overhead: {cpu: 100m}, initContainers: [{restartPolicy: Always, resources: {requests: {cpu: "
            "200m, memory: 1Gi}}}, {resources: {requests: {cpu: '1'}}}], containers: [{resources: {requests: "
            "{cpu: 500m, memory: 512Mi}}}]}");
        QVERIFY_CONTAINS(pageOf(node),
                         "CPU|1.3 of 4\nMemory|1.5Gi of 8Gi\nPods|1 of 110\n#Taints\ngpu=big|NoSchedule"_L1);
        m_cluster.insert_or_assign(u"pods"_s, Error(Error::Kind::Forbidden, {}));
        QVERIFY_CONTAINS(pageOf(node), "CPU|? of 4"_L1);
    }

    void anAutoscalerComparesItsTargets()
    {
        QVERIFY_CONTAINS(
            pageOf("apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {metrics: [{type: Resource, "
                   "resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}, {type: Pods, pods: "
                   "{metric: {name: hits}, target: {type: AverageValue, averageValue: 1k}}}]}, status: "
                   "{currentMetrics: [{type: Resource, resource: {name: cpu, current: {averageUtilization: 93}}}]}"),
            "cpu|93%, target 80%\nhits|not known, target 1k"_L1);
    }

    void anAccountHasTheRulesOfItsRoles()
    {
        const char *account = "apiVersion: v1, kind: ServiceAccount, metadata: {name: bot, namespace: shop}";
        put("roles",
            "metadata: {name: reader}, rules: [{apiGroups: [apps], resources: [deployments], verbs: [get, list]}]");
        put("rolebindings", "metadata: {name: b, namespace: shop}, roleRef: {kind: Role, name: reader}, subjects: "
                            "[{kind: ServiceAccount, name: bot, namespace: other}]");
        QVERIFY_CONTAINS(pageOf(account), "No role is bound to it."_L1);
        put("rolebindings", "metadata: {name: b, namespace: shop}, roleRef: {kind: Role, name: reader}, subjects: "
                            "[{kind: ServiceAccount, name: bot}]");
        QVERIFY_CONTAINS(pageOf(account), "#Allowed in shop\nRole|reader\nBinding|b\ndeployments (apps)|get, list"_L1);
        QCOMPARE(pageOf(account).count("#Allowed"_L1), 1);
    }

    void aCronJobSaysWhenItRunsNext()
    {
        const QByteArray start = "apiVersion: batch/v1, kind: CronJob, spec: {schedule: '30 2 * * *', ";
        QVERIFY_CONTAINS(pageOf(start + "timeZone: Asia/Tokyo}"), "02:30 Asia/Tokyo\nLast run|Never"_L1);
        QVERIFY_CONTAINS(pageOf(start + "suspend: false}"), "02:30, if the cluster keeps UTC"_L1);
        QVERIFY_CONTAINS(pageOf(start + "suspend: true}"), "Next run|None while it is suspended"_L1);
    }

    void aWorkloadHasItsOwnPodsAndTheEventsOfAnUnwellOne()
    {
        m_cluster.insert_or_assign(
            u"pods"_s, Found{{objectOf("metadata: {name: mine, ownerReferences: [{uid: u}]}, status: {phase: Pending}"),
                              objectOf("metadata: {name: stray}, status: {phase: Pending}")}});
        const QByteArray event = "involvedObject: {apiVersion: v1, kind: Pod, name: mine}, ";
        m_cluster.insert_or_assign(
            u"events"_s,
            Found{{objectOf(event + "reason: Old, lastTimestamp: '2020-01-01T00:00:00Z'"),
                   objectOf(event + "reason: New, series: {count: 7, lastObservedTime: '2021-01-01T00:00:00.5Z'}")}});
        const QString page = pageOf("apiVersion: apps/v1, kind: StatefulSet, metadata: {uid: u}, spec: {replicas: 1, "
                                    "selector: {matchLabels: {a: b}}}");
        QVERIFY_CONTAINS(page, QRegularExpression(u"(?s)mine.Pending.*New ×7 · pod/mine.*Old · pod/mine"_s));
        QVERIFY(!page.contains("stray"_L1));
    }

private:
    static QJsonObject objectOf(const QByteArray &fields)
    {
        return YamlNode::parse(QByteArray("{" + fields + '}'))->toJson().toObject();
    }

    static QString textOf(const ObjectReport &report)
    {
        QString text;
        for (const QString &trouble : report.troubles)
            text += u'!' + trouble + u'\n';
        for (const PageSection &section : report.sections) {
            text += u'#' + section.title + u'\n';
            for (const PageFact &fact : section.facts) {
                QString value;
                for (const PageSpan &span : fact.value)
                    value += span.text;
                QStringList parts{fact.label, value, fact.aside, fact.detail};
                parts.removeAll(QString());
                text += parts.join(u'|') + u'\n';
            }
        }
        return text;
    }

    void put(const char *resource, const QByteArray &fields)
    {
        m_cluster.insert_or_assign(QString::fromLatin1(resource), Found{{objectOf(fields)}});
    }

    // Answers lookups until the page wants no more.
    QString pageOf(const QByteArray &fields) const
    {
        Related related{.isConnected = true, .opened = m_opened};
        for (;;) {
            const ObjectReport report = ObjectReport::of(objectOf(fields), related);
            if (related.wanted.size() == related.answers.size())
                return textOf(report);
            for (const auto &[key, lookup] : related.wanted) {
                const auto answer = m_cluster.find(lookup.kind.resource);
                related.answers.emplace(key, answer == m_cluster.end() ? Found() : answer->second);
            }
        }
    }

    std::map<QString, Result<Found>> m_cluster; // By resource.
    QSet<QString> m_opened;
};

const Suite<KindPageTest> kindPageSuite;

} // namespace Podhatch

#include "kindpagetest.moc"
