#include "core/helm/concealer.h"
#include "core/helm/helmtexts.h"
#include "tests/support/helmuser.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

class HelmRecordTest : public QObject
{
    Q_OBJECT

private slots:
    void aBadRecordIsRefusedWithItsCause_data()
    {
        QTest::addColumn<QByteArray>("field");
        QTest::addColumn<QString>("cause");
        const QByteArray good = Lab::packedRelease("{\"name\":\"hunter2\",\"info\":{}}");
        QTest::newRow("nothing") << QByteArray() << "holds no release";
        QTest::newRow("not base64") << "hunter2 !"_ba
                                    << "not base64";
        QTest::newRow("cut short") << QByteArray::fromBase64(good).chopped(9).toBase64() << "cut short";
        QTest::newRow("not JSON") << Lab::packedRelease("{hunter2") << "not JSON";
        QTest::newRow("no release") << Lab::packedRelease("[\"hunter2\"]") << "does not describe a release";
        QTest::newRow("a bomb") << Lab::compressionBomb() << "limit of 32 MiB";
        QTest::newRow("deep") << Lab::deeplyNestedRelease() << "limit of 100 levels";
        QTest::newRow("a flood") << Lab::packedRelease('[' + "0,"_ba.repeated(600'000) + "0]") << "values";
    }

    void aBadRecordIsRefusedWithItsCause()
    {
        QFETCH(QByteArray, field);
        QFETCH(QString, cause);
        const Result<HelmRecord> record = HelmRecord::decode(field);
        QVERIFY(!record);
        QCOMPARE(record.error().kind, Error::Kind::Damaged);
        QVERIFY_CONTAINS(record.error().text(), cause);
        QVERIFY(!record.error().text().contains("hunter2"_L1));
    }

    void bracketsInTextAreNotNesting()
    {
        const QString notes = u"\\\"[{"_s.repeated(500);
        const QJsonObject json{{u"name"_s, u"web"_s}, {u"info"_s, QJsonObject{{u"notes"_s, notes}}}};
        const Result<HelmRecord> record = HelmRecord::decode(QJsonDocument(json).toJson().toBase64());
        QVERIFY_OK(record);
        QCOMPARE(record->notes, notes);
    }

    void theLabelsTellTheLatestRevisionAndItsHealth()
    {
        const auto revision = [](const QString &name, int number, const QString &status) {
            TableRow row;
            row.created = 1000;
            row.labels = u"\nchartname=x\nname=%1\nowner=helm\nstatus=%2\nversion=%3\n"_s.arg(name, status).arg(number);
            return HelmRevision::fromRow(HelmRevision::Storage::Secret, row).value();
        };
        const QList<HelmRevision> latest =
            latestRevisions({revision(u"web"_s, 9, u"failed"_s), revision(u"web"_s, 10, u"deployed"_s),
                             revision(u"db"_s, 1, u"pending-install"_s)});
        QCOMPARE(latest.size(), 2);
        QCOMPARE(latest[1].number, 10);
        QCOMPARE(latest[1].verdict(1000).health, Health::Good);
        QCOMPARE(latest[0].verdict(1060).health, Health::Waiting);
        QCOMPARE(latest[0].verdict(9000).health, Health::Bad);
        QVERIFY(!HelmRevision::fromRow(HelmRevision::Storage::Secret, {}));
        TableRow mislabelled;
        mislabelled.name = u"sh.helm.release.v1.a.v2.v13"_s;
        mislabelled.labels = u"\nowner=helm\nversion=soon\n"_s;
        const HelmRevision named = HelmRevision::fromRow(HelmRevision::Storage::Secret, mislabelled).value();
        QCOMPARE(named.release, u"a.v2"_s);
        QCOMPARE(named.number, 13);
        QCOMPARE(named.verdict(0).health, Health::Unknown);
    }

    void noFormOfASecretShowsInTheManifest_data()
    {
        QTest::addColumn<QString>("manifest");
        const QString head = u"apiVersion: v1\nmetadata: {name: x}\n"_s;
        QTest::newRow("data") << head + "kind: Secret\ndata: {a: aHVudGVyMg==}";
        QTest::newRow("stringData") << head + "kind: Secret\nstringData: {a: hunter2}";
        QTest::newRow("data that is no map") << head + "kind: Secret\ndata: hunter2";
        QTest::newRow("in a list") << "{kind: List, items: [{kind: Secret, stringData: {a: hunter2}}]}";
        QTest::newRow("on the separator's line") << "a: b\n--- {kind: Secret, stringData: {a: hunter2}}";
        QTest::newRow("after an end mark") << "a: b\n...\nkind: Secret\nstringData: {a: hunter2}";
        QTest::newRow("with CRLF") << "a: b\r\n---\r\nkind: Secret\r\nstringData: {a: hunter2}\r\n";
        QTest::newRow("a Secret's comment") << head + "kind: Secret\n# hunter2\nstringData: {a: b}";
        QTest::newRow("a variable") << head + "kind: Pod\nenv: [{name: P, value: 'db://u:swordfish@db'}]";
        QTest::newRow("an encoded value") << head + "kind: ConfigMap\ndata: {a: c3dvcmRmaXNo}";
        QTest::newRow("a comment") << head + "kind: ConfigMap # swordfish";
        QTest::newRow("a number") << head + "kind: ConfigMap\ndata: {a: 20242024}";
        QTest::newRow("a copy of a Secret")
            << head + "kind: Secret\nstringData: {token: hunter2}\n---\nargs: [-p=hunter2]";
    }

    void noFormOfASecretShowsInTheManifest()
    {
        QFETCH(QString, manifest);
        static const QRegularExpression secrets(u"hunter2|aHVudGVyMg|swordfish|c3dvcmRmaXNo|20242024"_s);
        for (const bool isHook : {false, true}) {
            HelmRecord record;
            record.suppliedValues = {{u"db"_s, QJsonObject{{u"password"_s, u"swordfish"_s}, {u"apiKey"_s, 20242024}}}};
            if (isHook)
                record.hooks.append({u"hook.yaml"_s, manifest, {}, {}});
            else
                record.manifest = manifest;
            const Result<QString> hidden = HelmTexts::manifest(record, Secrets::Masked);
            QVERIFY_OK(hidden);
            QVERIFY2(!hidden->contains(secrets), qPrintable(*hidden));
            QVERIFY(HelmTexts::manifest(record, Secrets::Shown)->contains(secrets));
            for (const QString &diff : {diffOf({}, record), diffOf(record, {})})
                QVERIFY2(!diff.contains(secrets), qPrintable(diff));
        }
    }

    void aPasswordStaysHiddenWhenAChartReshapesIt()
    {
        HelmRecord record;
        record.suppliedValues = {{u"password"_s, u"leak-trimmed\n"_s},
                                 {u"privateKey"_s, u"leak-first-line\nleak-second-line\n"_s},
                                 {u"brokers"_s, u"amqp://u:leak-one@a,amqp://u:leak-two@b"_s},
                                 {u"dsn"_s, u"postgres://u:leak-three@db/shop"_s}};
        record.manifest = u"kind: ConfigMap\ndata:\n  a: leak-trimmed\n  b: |\n    key:\n      leak-first-line\n"
                          u"      leak-second-line\n  c: amqp://u:leak-one@a,amqp://u:leak-two@b\n  d: leak-three\n"_s;
        const Result<QString> hidden = HelmTexts::manifest(record, Secrets::Masked);
        QVERIFY_OK(hidden);
        QVERIFY_CONTAINS(*hidden, "amqp://u:"_L1);
        for (const QString &text : {*hidden, diffOf({}, record)})
            QVERIFY2(!text.contains("leak"_L1), qPrintable(text));
    }

    void whatHoldsNoSecretStaysAsItWasWritten()
    {
        HelmRecord record;
        record.manifest = u"---\n# Source: a.yaml\nkind: Pod # Mine.\nimage: postgres:15\nvolume: db-login\n"_s;
        record.suppliedValues = {{u"user"_s, u"postgres"_s}, {u"existingSecret"_s, u"db-login"_s}};
        QCOMPARE(*HelmTexts::manifest(record, Secrets::Masked), record.manifest);
    }

    void aManifestThatCannotBeReadStaysHidden()
    {
        HelmRecord record;
        record.manifest = u"kind: Secret\nstringData: {a: hunter2\n"_s;
        record.description = u"It says hunter2"_s;
        const Result<QString> hidden = HelmTexts::manifest(record, Secrets::Masked);
        QVERIFY(!hidden && !hidden.error().text().contains("hunter2"_L1));
        QCOMPARE(HelmTexts::description(record, Secrets::Masked), Concealer::mask);
        record.manifest = u"---\na: b\n"_s.repeated(HelmManifest::maximumObjects + 2);
        QVERIFY_CONTAINS(HelmManifest::of(record).error().message, "limit"_L1);
    }

    void aDescriptionKeepsItsCauseAndLosesTheValues()
    {
        HelmRecord record;
        const QString key = u"-----BEGIN\n"_s + QString::fromLatin1(randomBytes(900).toBase64());
        record.suppliedValues = {{u"anything"_s, u"say \"when\""_s}, {u"pem"_s, key}};
        record.description =
            u"Upgrade failed: got \"say \\\"when\\\"\" and %1; Invalid value: \"older\": is immutable; "
            u"patch {\"a\":{\"b\":\"made\"}} failed"_s.arg(key);
        QCOMPARE(HelmTexts::description(record, Secrets::Masked),
                 u"Upgrade failed: got \"%1\" and %1; Invalid value: %1: is immutable; patch %1 failed"_s.arg(
                     Concealer::mask));
        QVERIFY_CONTAINS(HelmTexts::description(record, Secrets::Shown), "older"_L1);

        record.manifest = u"---\nkind: Pod\n---\nstringData: {a: generated}\nkind: Secret\n---\nkind: Job\n"_s;
        record.hooks.append({{}, u"{kind: 'Secret', data: {a: aHVudGVyMg==}}"_s, {}, {}});
        record.description = u"Not generated nor hunter2"_s;
        QCOMPARE(HelmTexts::description(record, Secrets::Masked), u"Not %1 nor %1"_s.arg(Concealer::mask));
    }

    void aHiddenChangeIsStillAChange()
    {
        const auto recordWith = [](const QString &password) {
            HelmRecord record;
            record.suppliedValues = {{u"password"_s, password}, {u"same"_s, 1}};
            record.manifest = u"kind: Secret\nstringData: {a: %1}\n---\nkind: Pod\nargs: [-p=%1]\n"_s.arg(password);
            return record;
        };
        const QString diff = diffOf(recordWith(u"hunter2"_s), recordWith(u"swordfish"_s));
        QCOMPARE(diff.count("(changed)"_L1), 3);
        QVERIFY2(!diff.contains("hunter2"_L1) && !diff.contains("swordfish"_L1), qPrintable(diff));
        QCOMPARE(diffOf(recordWith(u"hunter2"_s), recordWith(u"hunter2"_s)), QString());
    }

    void textIsPrintableAndBounded()
    {
        HelmRecord record;
        record.notes = u"\x1b[2J\n"_s + QString(100'000, u'x') + u"\n."_s.repeated(HelmTexts::mostLines);
        const QString notes = HelmTexts::notes(record);
        QVERIFY(notes.startsWith("\\x1b[2J\n"_L1) && notes.endsWith("Lines not shown: 2"_L1));
        QVERIFY(notes.count(u'x') < 11'000);
    }

private:
    static QString diffOf(const HelmRecord &before, const HelmRecord &after)
    {
        const auto changes = HelmTexts::changes(before, after, Secrets::Masked);
        QString text;
        for (const HelmTexts::Change &change : *changes) {
            for (const DiffLine &line : change.lines)
                text += line.text + u'\n';
        }
        return text;
    }
};

const Suite<HelmRecordTest> helmRecordSuite;

} // namespace Podhatch

#include "helmrecordtest.moc"
