#include "ui/kit/highlighter.h"

#include "ui/kit/theme.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

#ifdef PODHATCH_HAS_KSYNTAXHIGHLIGHTING
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>
#include <QGuiApplication>
#endif

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype longestHighlightedLine = 4000;

#ifdef PODHATCH_HAS_KSYNTAXHIGHLIGHTING

class SyntaxHighlighter : public Highlighter, private KSyntaxHighlighting::SyntaxHighlighter
{
public:
    static constexpr auto name = "KSyntaxHighlighting";

    SyntaxHighlighter(QTextDocument *document, const QString &fileName)
        : KSyntaxHighlighting::SyntaxHighlighter(document)
    {
        chooseTheme();
        setDefinition(repository().definitionForFileName(fileName));
    }

    QString language() const override { return definition().isValid() ? definition().translatedName() : QString(); }

    void followPalette() override
    {
        chooseTheme();
        rehighlight();
    }

private:
    static KSyntaxHighlighting::Repository &repository()
    {
        static auto *const shared = new KSyntaxHighlighting::Repository;
        return *shared;
    }

    void chooseTheme()
    {
        // The default light theme has strings in the red of errors, and escapes too pale to read.
        const KSyntaxHighlighting::Theme chosen = repository().theme(isDark() ? u"GitHub Dark"_s : u"GitHub Light"_s);
        setTheme(chosen.isValid() ? chosen : repository().themeForPalette(QGuiApplication::palette()));
    }

    void highlightBlock(const QString &text) override
    {
        KSyntaxHighlighting::SyntaxHighlighter::highlightBlock(text.size() > longestHighlightedLine ? QString() : text);
    }
};

#else

QString builtInLanguageOf(const QString &fileName)
{
    if (fileName.endsWith(".json"_L1))
        return u"JSON"_s;
    if (fileName.endsWith(".yaml"_L1) || fileName.endsWith(".yml"_L1))
        return u"YAML"_s;
    return {};
}

class SyntaxHighlighter : public Highlighter, private QSyntaxHighlighter
{
public:
    static constexpr auto name = "built-in";

    SyntaxHighlighter(QTextDocument *document, const QString &fileName)
        : QSyntaxHighlighter(document)
        , m_language(builtInLanguageOf(fileName))
    {
    }

    QString language() const override { return m_language; }
    void followPalette() override { rehighlight(); }

private:
    void highlightBlock(const QString &text) override
    {
        // A key, a string, a comment or a constant.
        static const QRegularExpression token(
            uR"re(((?:"(?:[^"\\]|\\.)*+"|(?<![^\s{,])[\w./\-]++)(?=\s*:(?:\s|$))|"(?:[^"\\]|\\.)*+"(?=:)))re"
            uR"re(|((?<!\w)(?:"(?:[^"\\]|\\.)*+"|'[^']*+'))|((?<!\S)#.*))re"
            uR"re(|((?<![^\s\[,:])(?:-?\d[\d.]*+|true|false|null)(?![^\s\],}])))re"_s);
        if (m_language.isEmpty() || text.size() > longestHighlightedLine)
            return;
        for (const QRegularExpressionMatch &match : token.globalMatch(text)) {
            const Tone tone = std::array{Tone::Accent, Tone::Good, Tone::Muted, Tone::Warning}.at(
                size_t(match.lastCapturedIndex() - 1));
            setFormat(int(match.capturedStart()), int(match.capturedLength()), colourOf(tone));
        }
    }

    QString m_language;
};

#endif

} // namespace

std::unique_ptr<Highlighter> Highlighter::create(QTextDocument *document, const QString &fileName)
{
    return std::make_unique<SyntaxHighlighter>(document, fileName);
}

QString Highlighter::engine()
{
    return QLatin1String(SyntaxHighlighter::name);
}

} // namespace Podhatch
