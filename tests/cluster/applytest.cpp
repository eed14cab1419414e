#include "tests/support/kubectluser.h"
#include "tests/support/tenant.h"

#include <QStringEncoder>

using namespace Qt::StringLiterals;

namespace Podhatch {

// podhatch-cli apply, with kubectl as the referee.
class ApplyTest : public QObject
{
    Q_OBJECT

private slots:
    // One object only ever meets kubectl, and the others meet both tools in turn. After each file all must be the same.
    void theToolsCanTakeTurns()
    {
        Lab::grantTenant(m_user.space.name);
        const QStringList specs{
            u"strategy: {rollingUpdate: {maxSurge: 2}}, minReadySeconds: 3, POD volumes: [{name: v, emptyDir: {}}], "
            u"containers: [{name: a, image: one, args: ['<a&b>'], env: [{name: A, value: é}, {name: B, value: b}]}, "
            u"{name: b, image: one, ports: [{containerPort: 80}]}]"_s,
            u"strategy: {type: Recreate}, POD volumes: [{name: v, configMap: {name: c}}], containers: [{name: a, "
            u"image: "
            u"two, env: [{name: C, value: c}, {name: A, value: é}]}, {name: b, image: one, ports: [{containerPort: 81}]}]"_s,
            u"strategy: {type: Recreate}, POD volumes: [{name: v, configMap: {name: c}}], containers: [{name: a, "
            u"image: "
            u"two, env: [{name: C, value: c}, {name: A, value: é}]}, {name: b, image: one, ports: [{containerPort: 81}]}]"_s,
            u"POD containers: [{name: a, image: two, env: [{name: A, value: é}]}]"_s};
        const QStringList words{u"created"_s, u"configured"_s, u"unchanged"_s, u"configured"_s};
        for (qsizetype round = 0; round < specs.size(); ++round) {
            QStringList seen;
            for (const QString &name : {u"only-kubectl"_s, u"ours-first"_s, u"ours-second"_s}) {
                const QString file =
                    write(u"web.yaml"_s, u"{apiVersion: apps/v1, kind: Deployment, metadata: {name: %1, finalizers: "
                                         u"[%2]}, spec: {paused: true, "
                                         u"selector: {matchLabels: {a: b}}, %3}}}}"_s
                                             .arg(name, round == 0 ? u"example.com/one"_s : QString(), specs[round])
                                             .replace("POD"_L1, "template: {metadata: {labels: {a: b}}, spec: {"_L1));
                const bool isOurs = name == (round % 2 == 0 ? "ours-first"_L1 : "ours-second"_L1);
                const QString line = "apply --context tenant -f "_L1 + file;
                const Outcome outcome = isOurs ? m_user.cli(line) : m_user.kubectl(line);
                QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
                if (isOurs)
                    QVERIFY_CONTAINS(outcome.out, words[round]);
                seen.append(
                    get("deploy/"_L1 + name, u"{.spec}{.metadata.finalizers}"_s + record).replace(name, "NAME"_L1));
                if (round == 0) // Someone else takes one field over, and adds another.
                    m_user.space.kubectl(u"set env deploy/%1 -c a B=mine THEIRS=x"_s.arg(name));
            }
            QCOMPARE(seen[1], seen[0]);
            QCOMPARE(seen[2], seen[0]);
        }
        QCOMPARE(get(u"deploy/ours-first"_s, u"{..env[*].name}"_s), u"THEIRS A"_s);
    }

    void onePortForTwoProtocolsSurvives()
    {
        const QString service =
            u"{apiVersion: v1, kind: Service, metadata: {name: dns}, spec: {ports: [{name: t, port: "
            u"53}, {name: u, port: 53, protocol: UDP, targetPort: %1}]}}"_s;
        QCOMPARE(apply(service.arg(53)).out, "service/dns created\n");
        QCOMPARE(apply(service.arg(53)).out, "service/dns unchanged\n");
        QCOMPARE(apply(service.arg(54)).out, "service/dns configured\n");
        QCOMPARE(get(u"svc/dns"_s, u"{..protocol}{..targetPort}"_s), u"TCP UDP53 54"_s);
    }

    void whatWindowsSavesReadsLikeACleanFile()
    {
        const QString text =
            u"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: saved\ndata:\n  a: |\n    é\n    b\n"_s;
        QCOMPARE(apply(text).out, "configmap/saved created\n");
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            QStringEncoder encoder(encoding, QStringEncoder::Flag::WriteBom);
            const QByteArray bytes = encoder(QString(text).replace(u'\n', "\r\n"_L1));
            QCOMPARE(m_user.cli("apply -f "_L1 + m_user.sandbox.write(u"saved.yaml"_s, bytes)).out,
                     "configmap/saved unchanged\n");
            QCOMPARE(m_user.sandbox.cli({u"apply"_s, u"-n"_s, m_user.space.name, u"-f"_s, u"-"_s}, bytes).out,
                     "configmap/saved unchanged\n");
        }
    }

    void everyFileIsReadBeforeAnythingChanges()
    {
        const QString map = u"{apiVersion: v1, kind: ConfigMap, metadata: {name: %1}}"_s;
        write(u"set/a.yaml"_s, map.arg(u"set-a"_s));
        write(u"set/empty.yml"_s, u"---\n# Nothing here.\n"_s);
        write(u"set/notes.txt"_s, u"}{"_s);
        write(u"set/inner/b.json"_s, u"{\n\"kind\": ["_s);
        const QString line = "apply -f "_L1 + m_user.sandbox.path(u"set"_s);
        const Outcome broken = m_user.cli(line + " -R"_L1);
        QCOMPARE(broken.status, 1);
        QVERIFY_CONTAINS(broken.err, "inner/b.json: line "_L1);
        QCOMPARE(m_user.cli(line + " --dry-run=server"_L1).out, "configmap/set-a created (server dry run)\n");
        QCOMPARE(m_user.cli(line + " --dry-run=client"_L1).status, 1);
        QVERIFY_CONTAINS(apply(map.arg(u"x, namespace: elsewhere"_s)).err, "does not match -n"_L1);
        QCOMPARE(m_user.cli(line).out, "configmap/set-a created\n");
        write(u"set/inner/b.json"_s, map.arg(u"set-b"_s));
        QCOMPARE(m_user.cli(line + " -R"_L1).out, "configmap/set-a unchanged\nconfigmap/set-b created\n");
    }

    void aNamespaceAndAKindServeTheSameInput()
    {
        const QString name = m_user.space.name + "-new"_L1;
        const auto tidy = qScopeGuard([&name] {
            Lab::kubectl({u"delete"_s, "ns/"_L1 + name, u"crd/toys.%1.test"_s.arg(name), u"--wait=false"_s});
        });
        const QString text =
            u"{apiVersion: v1, kind: Namespace, metadata: {name: %1}}\n---\n"
            u"{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: toys.%1.test}, "
            u"spec: "
            u"{group: %1.test, scope: Namespaced, names: {plural: toys, kind: Toy}, versions: [{name: v1, served: "
            u"true, "
            u"storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: "
            u"true}}}]}}\n---\n"
            u"{apiVersion: %1.test/v1, kind: Toy, metadata: {name: ball, namespace: %1}, spec: {%2}}"_s;
        // Through Squid, to a server that only Squid can find.
        Sandbox sandbox;
        sandbox.set(u"HTTPS_PROXY"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        const auto run = [&](const QString &fields, const QString &flag) {
            return sandbox.cli({u"--context=hidden"_s, u"apply"_s, u"-f-"_s, flag}, text.arg(name, fields).toUtf8());
        };
        QCOMPARE(run(u"a: 1, b: 2"_s, u"--dry-run"_s).out.count("created (server dry run)"), 3);
        QCOMPARE(run(u"a: 1, b: 2"_s, u"--dry-run=none"_s).out.count("created\n"), 3);
        QVERIFY_CONTAINS(run(u"a: 1"_s, u"--yes"_s).out, u"toy.%1.test/ball configured"_s.arg(name));
        QCOMPARE(Lab::kubectl({u"-n"_s, name, u"get"_s, u"toys.%1.test/ball"_s.arg(name), u"-ojsonpath={.spec}"_s}).out,
                 R"({"a":1})");
    }

    void aSecretLosesItsKeyAndKeepsItsValuesOutOfErrors()
    {
        const QString secret = u"{apiVersion: v1, kind: Secret, metadata: {name: login}, %1}"_s;
        QCOMPARE(m_user.apply(secret.arg(u"stringData: {a: hunter2-live, b: other}"_s)).status, 0);
        m_user.space.kubectl(uR"(patch secret login -p {"stringData":{"theirs":"x"}})"_s);
        const QString shorter = secret.arg(u"stringData: {a: hunter2-live}"_s);
        QCOMPARE(apply(shorter).out, "secret/login configured\n");
        const QString ours = get(u"secret/login"_s, record);
        QCOMPARE(m_user.apply(shorter).status, 0);
        QCOMPARE(get(u"secret/login"_s, record), ours);
        QCOMPARE(get(u"secret/login"_s, u"{.data.b}{.data.theirs}"_s), u"eA=="_s);
        for (const QString &fields :
             {u"stringData: {a: hunter2-new}, misspelt: x"_s, u"data: {a: 'hunter2 !'}"_s,
              u"stringData: {a: hunter2-new}, immutable: maybe"_s, u"stringData: {a: [hunter2]}"_s,
              u"stringData: {a: \"hunter2}"_s, u"stringData: {'bad key': hunter2}"_s}) {
            const Outcome outcome = apply(secret.arg(fields), u" -v=9"_s);
            QCOMPARE(outcome.status, 1);
            QVERIFY2(!outcome.err.contains("hunter2"_L1) && !outcome.err.contains("aHVudGVy"_L1),
                     qPrintable(outcome.err));
        }
    }

private:
    static constexpr QLatin1String record{
        R"({.metadata.annotations.kubectl\.kubernetes\.io/last-applied-configuration})"};

    QString write(const QString &name, const QString &text) const { return m_user.sandbox.write(name, text.toUtf8()); }
    Outcome apply(const QString &text, const QString &flags = {}) const
    {
        return m_user.cli("apply -f "_L1 + write(u"one.yaml"_s, text) + flags);
    }
    QString get(const QString &object, const QString &path) const
    {
        return m_user.space.kubectl(u"get %1 -o jsonpath=%2"_s.arg(object, path));
    }

    Lab::KubectlUser m_user;
};

const Suite<ApplyTest> applySuite;

} // namespace Podhatch

#include "applytest.moc"
