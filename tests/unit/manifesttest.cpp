#include "core/operations/manifest.h"
#include "core/cluster/apicall.h"
#include "core/config/yamlnode.h"
#include "core/config/yamlwriter.h"
#include "core/kinds/podtrouble.h"
#include "core/operations/linediff.h"
#include "core/operations/mergepatch.h"
#include "tests/support/lab.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ManifestTest : public QObject
{
    Q_OBJECT

private slots:
    void anyStringSurvivesYaml()
    {
        const QStringList pieces =
            u"a|0|1e3|no|null|~| |\n|\n|\t|\r|:|: |#| #|-|- |\"|'|\\|>|{|[|,|&|*|!|%|---|ü|😀|\u00a0|\u2028|\x01|\x7f"_s
                .split(u'|')
            << u"|"_s;
        QRandomGenerator random(1);
        for (int round = 0; round < 20'000; ++round) {
            QString text;
            for (int count = random.bounded(6); count > 0; --count)
                text += pieces[random.bounded(pieces.size())];
            const QJsonObject object{{text, QJsonArray{text, QJsonObject{{u"k"_s, text}}}}, {u"zz"_s, text}};
            const Result<YamlNode> read = YamlNode::parse(toYaml(object));
            QVERIFY2(read && read->toJson() == object, toYaml(object));
        }
    }

    void whatMustBeAStringStaysOne()
    {
        const QJsonObject map = readOne(
            u"{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {a.b/c: 1.10}}, data: {port: 08080, on: yes}}"_s);
        QCOMPARE(map[u"data"], jsonOf("{port: '08080', 'on': 'yes'}"));
        QCOMPARE(map[u"metadata"][u"labels"][u"a.b/c"], u"1.10"_s);
        const QString custom =
            u"{apiVersion: a/v1, kind: A, metadata: {name: a}, data: {n: 1}, spec: {tag: 1.20, surge: 1, mode: 0644, containers: [{args: [1], env: [{value: true}]}]}}"_s;
        const QJsonObject typed = readOne(custom, jsonOf("{spec: {tag: '1.19', surge: 25%}}"));
        QCOMPARE(typed[u"data"][u"n"], 1);
        QCOMPARE(typed[u"spec"],
                 jsonOf("{tag: '1.20', surge: 1, mode: 420, containers: [{args: ['1'], env: [{value: 'true'}]}]}"));
    }

    void anUntouchedValueKeepsItsType()
    {
        const QJsonObject original =
            jsonOf("{apiVersion: a/v1, kind: A, metadata: {name: a}, spec: {nodeSelector: {enabled: true}}}");
        QCOMPARE(readOne(manifestText(original, Secrets::Masked), original), original);
    }

    void badTextNamesItsCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("no object") << "# nothing\n---\n";
        QTest::newRow("line 3: this object has no kind") << "---\n---\napiVersion: v1\n";
        QTest::newRow("indent with spaces") << "a:\n\tb: 1\n";
        QTest::newRow("not valid YAML") << ",\n";
        QTest::newRow("is only a mask")
            << "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {renamed: ••••••••}}";
    }

    void badTextNamesItsCause()
    {
        QFETCH(QString, text);
        QVERIFY_CONTAINS(readManifests(text).error().message, QLatin1String(QTest::currentDataTag()));
    }

    void secretsStayHiddenAndComeBackWhole()
    {
        const QJsonObject secret = jsonOf(
            "{apiVersion: v1, kind: Secret, data: {word: aHVudGVyMg==, raw: /wA=}, metadata: {name: a, annotations: "
            "{kubectl.kubernetes.io/last-applied-configuration: hunter2}}}");
        const QString masked = manifestText(secret, Secrets::Masked);
        QVERIFY(!masked.contains("hunter2"_L1) && !masked.contains("aHVud"_L1));
        QCOMPARE(readOne(masked, secret), secret);
        const QString shown = manifestText(secret, Secrets::Shown);
        QVERIFY_CONTAINS(shown, "stringData:\n  word: hunter2\n"_L1);
        QCOMPARE(readOne(shown, secret), secret);

        const QJsonObject changed = readOne(QString(shown).replace("word: hunter2"_L1, "word: 1234"_L1), secret);
        QCOMPARE(patchBetween(secret, changed), jsonOf("{data: {word: MTIzNA==}}"));
        const auto [before, after] = comparableTexts(secret, changed, Secrets::Masked);
        QVERIFY(after.contains("(changed)"_L1) && !after.contains("MTIz"_L1) && !before.contains("aHVud"_L1));

        const Error refusal = statusError(
            422, "{\"kind\": \"Status\", \"message\": \"patch: Invalid value: \\\"{aHVud}\\\": unknown field\"}");
        QCOMPARE(refusal.message, u"The server answered with HTTP 422: patch: unknown field."_s);
    }

    void onlyChangesToTheSameFieldCollide()
    {
        const QJsonObject original = jsonOf("{a: {b: 1, c: 1, d: 1, e: 1}, list: [1]}");
        const QJsonObject patch = patchBetween(original, jsonOf("{a: {b: 2, c: 1, e: 2}, list: [1]}"));
        QCOMPARE(patch, jsonOf("{a: {b: 2, d: null, e: 2}}"));
        QCOMPARE(collisions(patch, original, jsonOf("{a: {b: 3, c: 3, e: 2}, list: [2]}")), QStringList{u"a.b"_s});
    }

    void aDiffRemovesAndAddsWhatDiffers()
    {
        QRandomGenerator random(2);
        for (int round = 0; round < 2000; ++round) {
            // So few lines that all of them are shown.
            std::array<QString, 2> texts;
            for (QString &text : texts) {
                for (int count = random.bounded(round == 0 ? 1 : 5); count > 0; --count)
                    text += QString::number(random.bounded(3)) + u'\n';
            }
            if (round == 0)
                texts = {u"a\n"_s.repeated(30'000), u"b\n"_s.repeated(30'000)};
            std::array<QString, 2> rebuilt;
            for (const DiffLine &line : diffLines(texts[0], texts[1])) {
                rebuilt[0] += line.kind == DiffLine::Kind::Added ? QString() : line.text + u'\n';
                rebuilt[1] += line.kind == DiffLine::Kind::Removed ? QString() : line.text + u'\n';
            }
            QVERIFY(texts[0] == texts[1] ? rebuilt[0].isEmpty() : rebuilt == texts);
        }
        const QString same = u"x\n"_s.repeated(20);
        QCOMPARE(diffLines(same + "a\n"_L1 + same + "c\n"_L1, same + "b\n"_L1 + same).size(), 8 + 1 + 4);
    }

    void saysWhyAPodIsNotReady_data()
    {
        QTest::addColumn<QByteArray>("status");
        QTest::newRow("memory limit of 64Mi")
            << "{name: a, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: OOMKilled}}}"_ba;
        QTest::newRow("ends without an error") << "{name: a, restartCount: 3, state: {terminated: {exitCode: 0}}}"_ba;
        QTest::newRow("cannot get its image, shop:9") << "{name: a, state: {waiting: {reason: ImagePullBackOff}}}"_ba;
        QTest::newRow("secret x not found")
            << "{name: a, state: {waiting: {reason: CreateContainerConfigError, message: secret x not found}}}"_ba;
        QTest::newRow("readiness probe (GET /up on port 80)") << "{name: a, state: {running: {}}}"_ba;
        QTest::newRow("Its node, n, has not reported") << "{name: a, ready: true, state: {running: {}}}"_ba;
    }

    void saysWhyAPodIsNotReady()
    {
        QFETCH(QByteArray, status);
        const QJsonObject pod = jsonOf(
            "{spec: {nodeName: 'n', containers: [{name: a, image: 'shop:9', resources: {limits: {memory: 64Mi}}, "
            "readinessProbe: {httpGet: {path: /up, port: 80}}}]}, status: {containerStatuses: ["
            + status + "]}}");
        QVERIFY_CONTAINS(whyNotReady(pod).join(u' '), QLatin1String(QTest::currentDataTag()));
    }

private:
    static QJsonObject jsonOf(const QByteArray &yaml) { return YamlNode::parse(yaml)->toJson().toObject(); }
    static QJsonObject readOne(const QString &text, const QJsonObject &original = {})
    {
        return readManifests(text, original)->first();
    }
};

const Suite<ManifestTest> manifestSuite;

} // namespace Podhatch

#include "manifesttest.moc"
