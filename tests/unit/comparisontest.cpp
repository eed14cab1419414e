#include "core/operations/comparison.h"

#include "core/config/yamlnode.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ComparisonTest : public QObject
{
    Q_OBJECT

private slots:
    void whatEachServerMakesUpIsLeftOut()
    {
        const QJsonObject left = objectOf(
            "{apiVersion: v1, kind: Service, metadata: {name: a, namespace: n, uid: u1, resourceVersion: '1', "
            "creationTimestamp: t1, managedFields: [{manager: m}], ownerReferences: [{name: o, uid: o1}], annotations: "
            "{kubectl.kubernetes.io/last-applied-configuration: x}}, spec: {clusterIP: 10.0.0.1}, status: {a: 1}}");
        const QJsonObject right =
            objectOf("{apiVersion: v1, kind: Service, metadata: {name: b, namespace: m, uid: u2, resourceVersion: '2', "
                     "creationTimestamp: t2, ownerReferences: [{name: o, uid: o2}]}, spec: {clusterIP: 10.0.0.2}}");
        QCOMPARE(changesIn(Comparison::of(left, right, {})), QString());
        QCOMPARE(changesIn(Comparison::of(left, right, {.withStatus = true})),
                 u"-clusterIP: \"10.0.0.1\"|-status:|-a: 1|+clusterIP: \"10.0.0.2\""_s);
    }

    void aHeadlessServiceDiffersFromOneWithAnAddress()
    {
        const QByteArray service = "{apiVersion: v1, kind: Service, spec: {type: ClusterIP, clusterIP: ";
        QCOMPARE(changesIn(Comparison::of(objectOf(service + "None}}"), objectOf(service + "10.0.0.1}}"), {})),
                 u"-clusterIP: None"_s);
    }

    void aSecretsValuesAreComparedWithoutBeingShown()
    {
        using enum Comparison::Key::Verdict;
        const QByteArray head = "{apiVersion: v1, kind: Secret, metadata: {annotations: "
                                "{kubectl.kubernetes.io/last-applied-configuration: hunter2}}, data: ";
        const QJsonObject left = objectOf(head + "{a: c2FtZQ==, b: aHVudGVyMg==, c: bGVmdA==}}");
        const QJsonObject right = objectOf(head + "{a: c2FtZQ==, b: aHVudGVyMw==, d: cmlnaHQ=}}");
        QCOMPARE(
            Comparison::of(left, right, {}).keys,
            (QList<Comparison::Key>{{u"a"_s, Same}, {u"b"_s, Different}, {u"c"_s, OnlyLeft}, {u"d"_s, OnlyRight}}));
        for (const auto &[one, other] : {std::pair(left, right), {left, {}}, {{}, right}}) {
            const Comparison masked = Comparison::of(one, other, {.withStatus = true});
            QVERIFY(!masked.lines.isEmpty());
            for (const DiffLine &line : masked.lines)
                QVERIFY2(!line.text.contains(QRegularExpression(u"hunter|aHVud|c2Ft|same|bGVm|cmln"_s)),
                         qPrintable(line.text));
        }
        QCOMPARE(changesIn(Comparison::of(left, right, {.secrets = Secrets::Shown})),
                 u"-b: hunter2|-c: left|+b: hunter3|+d: right"_s);
    }

private:
    static QJsonObject objectOf(const QByteArray &yaml)
    {
        return YamlNode::parseAll(yaml)->first().toJson().toObject();
    }

    static QString changesIn(const Comparison &comparison)
    {
        QStringList changes;
        for (const DiffLine::Kind kind : {DiffLine::Kind::Removed, DiffLine::Kind::Added}) {
            for (const DiffLine &line : comparison.lines) {
                if (line.kind == kind)
                    changes.append((kind == DiffLine::Kind::Added ? u'+' : u'-') + line.text.trimmed());
            }
        }
        return changes.join(u'|');
    }
};

const Suite<ComparisonTest> comparisonSuite;

} // namespace Podhatch

#include "comparisontest.moc"
