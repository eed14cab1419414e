#include "core/base/json.h"
#include "core/cluster/discovery.h"
#include "core/operations/manifest.h"
#include "core/operations/proposal.h"
#include "tests/support/awkwardjson.h"
#include "tests/support/kubectluser.h"
#include "tests/support/permits.h"

#include <QRegularExpression>
#include <QTcpServer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Nothing here runs, so nothing changes between our answer and kubectl's.
constexpr QStringView gadgetDefinition = uR"(
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.NAMESPACE.test}
spec:
  group: NAMESPACE.test
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets, shortNames: [gdg], categories: [NAMESPACE]}
  versions:
  - name: v1
    served: true
    storage: true
    schema: &schema {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    additionalPrinterColumns:
    - {name: Maker, type: string, jsonPath: .spec.maker}
    - {name: 'N', type: integer, jsonPath: .spec.count}
    - {name: Size, type: string, jsonPath: .spec.size}
  - {name: v1beta1, served: true, storage: false, schema: *schema, deprecated: true, deprecationWarning: 'Say "v1", not a\b'}
)";

constexpr QStringView gadgets = uR"(
apiVersion: v1
kind: List
items:
- {apiVersion: NAMESPACE.test/v1, kind: Gadget, metadata: {name: g10, labels: {a.io/tier: x, a: b}}, spec: {maker: Acme, count: 3, size: 1Gi, parts: [{id: 1, of: tin}, {id: 2, of: oak}, {id: 3}]}}
- {apiVersion: NAMESPACE.test/v1, kind: Gadget, metadata: {name: g2, labels: {a: c}}, spec: {count: 20, size: 900Mi}}
- {apiVersion: NAMESPACE.test/v1, kind: Gadget, metadata: {name: g3}, spec: {maker: Zed, size: 2G}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: one, labels: {a: b}}, data: {k: v}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: two}}
- {apiVersion: v1, kind: Service, metadata: {name: one}, spec: {clusterIP: None}}
- {apiVersion: batch/v1, kind: CronJob, metadata: {name: one}, spec: {suspend: true, schedule: '@daily', jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: none}]}}}}}}
)";

} // namespace

// get, with kubectl as the referee.
class GetTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCOMPARE(m_user.apply(gadgetDefinition.toString()).status, 0);
        QTRY_COMPARE_WITH_TIMEOUT(m_user.apply(gadgets.toString()).status, 0, patience);
    }

    void cleanupTestCase() { m_user.kubectl(u"delete crd gadgets.NAMESPACE.test"_s); }

    void printsWhatKubectlPrints_data()
    {
        QTest::addColumn<QString>("line");
        for (
            const char *line :
            {"gadgets",
             "Gadget.v1.NAMESPACE.test g3 g2",
             "gdg.own --no-headers=1 --show-kind",
             "NAMESPACE -A -o name",
             "all -owide",
             "cm,svc,secrets,gadgets",
             "cm,svc one",
             "cm/one svc/one cm/two",
             "configmaps.v1. two none one",
             "cm none --ignore-not-found -o json",
             "cm,none",
             "ns NAMESPACE -A -o=name",
             "gadgets --show-labels -L a.io/tier -La,none",
             "cm,gadgets -l a=b --show_labels=false",
             "cm --field-selector metadata.name!=two --chunk-size=1",
             "gadgets --sort-by .spec.size",
             "gadgets --sort-by=spec.count -o name",
             ("gadgets --sort-by {.metadata.name} -o "
              "custom-columns=N:.metadata.name,M:spec.maker,P:.spec.parts[*].id,L:.metadata.labels"),
             "gadgets -o jsonpath={.items[*].metadata.name}:{.items[-1].spec}:{.items[0:2]['metadata.name','kind']}",
             R"(gadgets "-ojsonpath={range .items[*]}{.metadata.labels.a\.io/tier}{'\t'}{range .spec.parts[*]}{@.id},{end}{'\n'}{end}")",
             ("gadget g10 -o "
              "jsonpath={.spec.parts[?(@.of=='oak')].id}/{.spec.parts[?(@.id>=2)]}/{.spec.parts[?(@.of)].of}/{..of}"),
             "gadget g10 -o jsonpath-as-json={.spec.parts[::2].id}",
             "gadget g10 -o jsonpath={.spec.none}",
             "gadget g10 -o jsonpath={.spec.none} --allow-missing-template-keys=false",
             "gadget g10 -o jsonpath={.spec.parts[3]}",
             "--raw /api/v1/namespaces/NAMESPACE/configmaps/two",
             "cm --as nobody",
             "cm two --as jo --as-group dev --as-group system:masters --request-timeout 60",
             "gadgets.v1beta1.NAMESPACE.test -o name --warnings-as-errors"})
            QTest::newRow(line) << "get "_L1 + QString::fromUtf8(line);
    }

    void printsWhatKubectlPrints()
    {
        QFETCH(QString, line);
        const Outcome theirs = m_user.kubectl(line);
        const Outcome ours = m_user.cli(line);
        QVERIFY2(ours.status == theirs.status, qPrintable(ours.err + theirs.err));
        static const QRegularExpression age(uR"(\b(\d+[smh])+\b *| +(?=\n))"_s);
        QCOMPARE(QString::fromUtf8(ours.out).remove(age), QString::fromUtf8(theirs.out).remove(age));
    }

    void printsTheSameObjects()
    {
        for (const QString &line : {u"get cm,svc one -o json"_s, u"get cm/one cm/none -o json"_s,
                                    u"get gadget g2 -o JSON --show-managed-fields"_s, u"get secrets -o json"_s})
            QCOMPARE(parseJson(m_user.cli(line).out), parseJson(m_user.kubectl(line).out));
    }

    void showsEachWarningOnce()
    {
        const QString line = u"get gadgets.v1beta1.NAMESPACE.test g2 g3 "_s;
        QCOMPARE(m_user.kubectl(line).err, uR"(Warning: Say "v1", not a\b)"_s + u'\n');
        for (const QString &format : {QString(), u"-o yaml"_s})
            QCOMPARE(m_user.cli(line + format).err, m_user.kubectl(line + format).err);
    }

    void saysWhatItLeavesOut()
    {
        for (const auto &[line, reason] : {std::pair(u"get -f a.yaml"_s, "kubectl's flag -f. Name the object"_L1),
                                           {u"--token=hush get cm"_s, "kubectl's flag --token. Put it in"_L1},
                                           {u"--user u get cm"_s, "kubectl's flag --user"_L1},
                                           {u"get cm -o go-template={{.}}"_s, "Go templates"_L1},
                                           {u"get cm -o jsonpath={.a["_s, "not closed"_L1},
                                           {u"get cm one svc/one"_s, "several KIND/NAME"_L1},
                                           {u"get cm,svc -w"_s, "one kind"_L1},
                                           {u"get cm --as-group dev"_s, "need --as"_L1}}) {
            const Outcome outcome = m_user.cli(line);
            QCOMPARE(outcome.status, 1);
            QVERIFY_CONTAINS(outcome.err, reason);
        }
    }

    void takesTrustAndPatienceFromFlags()
    {
        Sandbox sandbox;
        const auto get = [&sandbox](const QString &flags) { return sandbox.cli(("get pod gnu " + flags).split(u' ')); };
        Lab::useKubeConfig(sandbox, u"server: 'https://10.88.0.1:6443'"_s, u"token: admin-token"_s);
        const QString authority = "--certificate-authority="_L1 + Lab::path(u"ca.crt"_s);
        QCOMPARE(get(u"--insecure-skip-tls-verify=false"_s).status, 1);
        QCOMPARE(get(u"--insecure-skip-tls-verify"_s).status, 0);
        QCOMPARE(get(authority).status, 0);
        QCOMPARE(get(authority + " --tls-server-name=other.test"_L1).status, 1);

        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        Lab::useKubeConfig(sandbox, u"server: 'https://127.0.0.1:%1'"_s.arg(silent.serverPort()), u"token: a"_s);
        QVERIFY_CONTAINS(get(u"--request-timeout=200ms"_s).err, "--request-timeout"_L1);
    }

    void watches()
    {
        const auto table = m_user.start(u"get cm -w -l watched --output-watch-events --no-headers"_s);
        const auto object = m_user.start(u"get cm two --watch -o jsonpath={.metadata.labels.watched};"_s);
        QTRY_COMPARE_WITH_TIMEOUT(object->peek(99), ";"_ba, patience);
        m_user.kubectl(u"label cm two watched=yes"_s);
        QTRY_VERIFY_WITH_TIMEOUT(table->peek(999).startsWith("ADDED      two"), patience);
        m_user.kubectl(u"label cm two watched-"_s);
        QTRY_VERIFY_WITH_TIMEOUT(table->peek(999).contains("\nDELETED    two"), patience);
        QTRY_COMPARE_WITH_TIMEOUT(object->peek(99), ";yes;;"_ba, patience);
        for (QProcess *process : {table.get(), object.get()}) {
            process->terminate();
            finish(*process);
        }
    }

    void aWatchMissesNothingInAnOutage()
    {
        auto link = std::make_unique<Lab::BadLink>(QStringList());
        const int port = link->port();
        m_user.sandbox.set(u"HTTPS_PROXY"_s, link->proxyUrl());
        const auto watch = m_user.start(u"get cm two --watch -o jsonpath={.metadata.labels.step};"_s);
        m_user.sandbox.environment.remove(u"HTTPS_PROXY"_s);
        QTRY_COMPARE_WITH_TIMEOUT(watch->peek(99), ";"_ba, patience);
        link.reset();
        m_user.kubectl(u"label cm two step=missed"_s);
        m_user.kubectl(u"label cm two step-"_s);
        link = std::make_unique<Lab::BadLink>(QStringList(), port);
        QTRY_COMPARE_WITH_TIMEOUT(watch->peek(99), ";missed;;"_ba, patience);

        link.reset();
        const Outcome outcome = finish(*watch);
        QCOMPARE(outcome.status, 1);
        QVERIFY_CONTAINS(outcome.err, "Reconnecting."_L1);
        QVERIFY_CONTAINS(outcome.err.section(u"Reconnecting."_s, -1), "Cannot reach the proxy"_L1);
    }

    void padsByTheWidthOnScreen()
    {
        const QString gadget =
            u"---\n{apiVersion: NAMESPACE.test/v1, kind: Gadget, metadata: {name: %1, labels: {wide: a}}, spec: {maker: %2, count: 1}}\n"_s;
        m_user.apply(gadget.arg(u"w1", u"日本語です") + gadget.arg(u"w2", u"e\u0301😀𝐀"));
        QCOMPARE(QString::fromUtf8(m_user.cli(u"get gadgets -l wide"_s).out),
                 u"NAME   MAKER        N     SIZE\nw1     日本語です   1\nw2     e\u0301😀𝐀         1\n"_s);
    }

    void anyValueSurvivesPrintingAndEditing()
    {
        const QJsonObject spec = awkwardJson(12, 1200);
        const QJsonObject gadget{{u"apiVersion"_s, QString(m_user.space.name + ".test/v1"_L1)},
                                 {u"kind"_s, u"Gadget"_s},
                                 {u"metadata"_s, QJsonObject{{u"name"_s, u"awkward"_s}}},
                                 {u"spec"_s, spec}};
        const Sandbox &sandbox = m_user.sandbox;
        const QString wanted = sandbox.write(u"wanted.json"_s, QJsonDocument(gadget).toJson());
        QCOMPARE(m_user.kubectl("create --validate=false -f "_L1 + wanted).status, 0);
        // Python is the judge, so that no fault of our own parser hides another.
        const auto differences = [&](const QByteArray &json) {
            const Outcome outcome = sandbox.run(
                u"python3"_s,
                {u"-c"_s,
                 u"import json, sys\na, b = (json.loads(f.read())['spec'] for f in (open(sys.argv[1], 'rb'), "
                 u"sys.stdin.buffer))\n"
                 u"print(ascii([(k, a.get(k), b.get(k)) for k in {*a, *b} if a.get(k) != b.get(k)][:3]), end='')"_s,
                 wanted},
                json);
            return QString(QString::fromUtf8(outcome.out) + outcome.err);
        };
        QCOMPARE(differences(m_user.cli(u"get gadget awkward -o json"_s).out), u"[]"_s);
        for (const QString &format : {u"json"_s, u"yaml"_s}) {
            const QString file = sandbox.write(u"printed"_s, m_user.cli("get gadget awkward -o "_L1 + format).out);
            QCOMPARE(differences(m_user.kubectl("create --dry-run=client --validate=false -o json -f "_L1 + file).out),
                     u"[]"_s);
        }

        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        const ObjectRef object{cluster, await(discoverKinds(cluster, nullptr))->inCategory(m_user.space.name).first(),
                               m_user.space.name, u"awkward"_s};
        const QJsonObject loaded = *await(fetchObject(object, nullptr));
        const QString text = manifestText(loaded, Secrets::Masked);
        const Proposal edit{text + "touched: true\n"_L1, {}, object, loaded};
        const Proposal copy{QString(text).replace("name: awkward"_L1, "name: copy"_L1), m_user.space.name};
        for (const Proposal &proposal : {edit, copy}) {
            const Result<QList<Proposal::Outcome>> outcomes = await(proposal.apply(permitFor(cluster), nullptr));
            QVERIFY_OK(outcomes);
            QVERIFY2(!outcomes->first().error, qPrintable(outcomes->first().error.value_or(notKubernetes()).text()));
        }
        QCOMPARE(differences(m_user.kubectl(u"get gadget awkward -o json"_s).out), u"[]"_s);
        QCOMPARE(differences(m_user.kubectl(u"get gadget copy -o json"_s).out), u"[]"_s);
    }

private:
    Lab::KubectlUser m_user;
};

const Suite<GetTest> getSuite;

} // namespace Podhatch

#include "gettest.moc"
