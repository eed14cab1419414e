#include "core/base/json.h"
#include "core/config/yamlwriter.h"
#include "core/operations/manifest.h"
#include "core/operations/mergepatch.h"
#include "tests/support/awkwardjson.h"
#include "tests/support/suite.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Whatever an object holds comes back from its JSON and from its YAML.
class RoundTripTest : public QObject
{
    Q_OBJECT

private slots:
    void seededValuesSurvive()
    {
        for (quint32 seed = 0; seed < 1000; ++seed) {
            const QJsonObject object = objectWith(u"Gadget"_s, awkwardJson(seed, 8));
            const QByteArray json = QJsonDocument(object).toJson();
            const QJsonObject parsed = parseJson(json).object();
            QCOMPARE(QJsonDocument(parsed).toJson(), json);
            QCOMPARE(parseJson(toJson(QJsonDocument(parsed))).toJson(), json);
            QByteArrayList texts{manifestText(parsed, Secrets::Shown).toUtf8()};
            // A JSON file is read as YAML, which has no room for an unmarked key of more than 1,024 characters.
            if (!texts.first().contains(" ? "))
                texts.append(toJson(QJsonDocument(parsed)));
            for (const QByteArray &text : std::as_const(texts)) {
                const Result<QList<QJsonObject>> read = readManifests(QString::fromUtf8(text), parsed);
                QVERIFY2(read, text);
                QCOMPARE(QJsonDocument(read->first()).toJson(), json);
                QCOMPARE(patchBetween(parsed, read->first()), QJsonObject());
            }
        }
    }

    void everyCharacterSurvivesInEveryPosition()
    {
        for (char32_t first = 0; first < 0x10400; first += 0x400) {
            QJsonObject data;
            for (char32_t code = first; code < first + 0x400; ++code) {
                const QString character = QStringView(QChar::fromUcs4(code)).toString();
                if (!QChar::isSurrogate(code) && !QChar::isLetter(code)
                    && QChar::category(code) != QChar::Other_PrivateUse)
                    data.insert(character, QString(character + "a\n"_L1 + character + "\nb"_L1 + character));
            }
            const QJsonObject object = objectWith(u"ConfigMap"_s, data);
            const QByteArray json = QJsonDocument(object).toJson();
            const Result<QList<QJsonObject>> read =
                readManifests(manifestText(parseJson(json).object(), Secrets::Shown));
            QVERIFY_OK(read);
            QCOMPARE(QJsonDocument(read->first()).toJson(), json);
        }
    }

    void aFloodOfPunctuationIsOnlyText()
    {
        const QJsonObject object = objectWith(u"ConfigMap"_s, {{u"colours"_s, u"[31m red\n"_s.repeated(20'000)},
                                                               {u"commas"_s, QString(1'040'000, u',')}});
        const Result<QList<QJsonObject>> read = readManifests(manifestText(object, Secrets::Shown), object);
        QVERIFY_OK(read);
        QVERIFY(read->first() == object);
    }

    void aSecretKeepsItsByteOrderMark()
    {
        const QJsonObject secret =
            objectWith(u"Secret"_s, {{u"file"_s, QString::fromLatin1("\xef\xbb\xbftext"_ba.toBase64())}});
        QCOMPARE(readManifests(manifestText(secret, Secrets::Shown), secret)->first(), secret);
    }

    void readsTheEscapesThatKubectlWrites()
    {
        const Result<QList<QJsonObject>> read = readManifests(
            uR"({apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: "\uFEFF\N\_à…\L\P\0\e\x85\U0001F600"}})"_s);
        QVERIFY_OK(read);
        QCOMPARE(read->first()[u"data"][u"k"].toString(), u"\uFEFF\x85\xa0à…\u2028\u2029\0\x1b\x85\U0001F600"_s);
    }

private:
    static QJsonObject objectWith(const QString &kind, const QJsonObject &data)
    {
        return {{u"apiVersion"_s, u"v1"_s},
                {u"kind"_s, kind},
                {u"metadata"_s, QJsonObject{{u"name"_s, u"a"_s}}},
                {u"data"_s, data}};
    }
};

const Suite<RoundTripTest> roundTripSuite;

} // namespace Podhatch

#include "roundtriptest.moc"
