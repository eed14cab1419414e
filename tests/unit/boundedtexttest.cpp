#include "core/base/boundedtext.h"
#include "core/config/yamlnode.h"
#include "core/config/yamlwriter.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QTextBoundaryFinder>

using namespace Qt::StringLiterals;

namespace Podhatch {

class BoundedTextTest : public QObject
{
    Q_OBJECT

private slots:
    void leavesOrdinaryTextAlone()
    {
        for (const QString &text : {QString(), u"web-0\nin  shop "_s, u"Vie\u0323\u0302t हिन्दी བསྒྲུབས 한국어"_s,
                                    u"👩🏽‍❤️‍💋‍👨🏿 🇩🇪🇫🇷"_s}) {
            QCOMPARE(bounded(text, 100), text);
            QCOMPARE(boundedProse(text, 100), text);
            QCOMPARE(withExcessAccentsMasked(text), text);
        }
    }

    void keepsTheSentenceAroundALongWord()
    {
        const QString shown = boundedProse(u"Delete role/%1 in shop?"_s.arg(QString(20'000, u'x')), 600);
        QVERIFY(shown.startsWith("Delete role/x"_L1) && shown.endsWith(" in shop?"_L1) && shown.contains(u'…'));
        QVERIFY(!shown.contains(QString(81, u'x')));
    }

    void theEditorsYamlHasShortLinesAndReadsBackTheSame()
    {
        const QStringList parts{u"a"_s,  u" "_s,      u"\n"_s,         u"\t"_s, u"\\n"_s,
                                u"\""_s, u"\u0301"_s, u"\U000e0100"_s, u"😀"_s,  u"# -"_s};
        QRandomGenerator random(12);
        for (int round = 0; round < 40; ++round) {
            QString text;
            for (int count = 0; count < 5; ++count)
                text += parts[random.bounded(parts.size())].repeated(1 << random.bounded(14));
            const QJsonObject object{{u"list"_s, QJsonArray{text, QJsonObject{{text.left(100), text}}}}};
            const QByteArray yaml = toYaml(object, YamlUse::Editor);
            QVERIFY(hasFewAccents(QString::fromUtf8(yaml)));
            for (const QString &line : QString::fromUtf8(yaml).split(u'\n'))
                QVERIFY(line.size() < 11'000);
            const Result<YamlNode> read = YamlNode::parse(yaml);
            QVERIFY_OK(read);
            QVERIFY(read->toJson() == object);
        }
    }

    void boundsAnyText()
    {
        const QStringList parts{u"a"_s,          u" "_s,       u"\u0301"_s, u"\u20dd"_s,
                                u"\U000e0100"_s, u"👩\u200d"_s, u"\u1100"_s, u"😀"_s};
        QRandomGenerator random(12);
        for (int round = 0; round < 300; ++round) {
            QString text;
            for (int count = random.bounded(6); count > 0; --count)
                text += parts[random.bounded(parts.size())].repeated(1 << random.bounded(12));
            const int most = random.bounded(10, 700);
            const QString shown = bounded(text, most);
            QVERIFY(shown.size() <= most && shown.isValidUtf16() && hasFewAccents(shown));
            const QString prose = boundedProse(text, most);
            QVERIFY(prose.size() <= most + most / 10 && prose.isValidUtf16() && hasFewAccents(prose));
            const QString masked = withExcessAccentsMasked(text);
            QVERIFY(masked.size() == text.size() && masked.isValidUtf16() && hasFewAccents(masked));
        }
        QVERIFY(hasExcessAccents(QString(u'e' + QString(longestCharacter, QChar(0x301)))));
    }

private:
    // Accents that began a text may come to sit on a quote, a space or an ellipsis.
    static bool hasFewAccents(const QString &text)
    {
        QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, text);
        for (qsizetype start = 0, end = 0; (end = characters.toNextBoundary()) > 0; start = end) {
            if (end - start > longestCharacter + 1)
                return false;
        }
        return true;
    }
};

const Suite<BoundedTextTest> boundedTextSuite;

} // namespace Podhatch

#include "boundedtexttest.moc"
