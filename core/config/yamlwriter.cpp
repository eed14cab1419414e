#include "core/config/yamlwriter.h"

#include "core/base/boundedtext.h"
#include "core/base/json.h"
#include "core/config/yamlnode.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QVariant>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// YamlNode refuses a flood of brackets or commas before it parses, so it counts those inside strings too. A string
// that would take the count too far has them escaped.
class Punctuation
{
public:
    static bool includes(char32_t code) { return code == U',' || code == U'[' || code == U'{'; }

    bool admits(const QString &text)
    {
        Punctuation after = *this;
        for (const QChar character : text) {
            after.m_commas += character == u',';
            after.m_open += character == u'[' || character == u'{';
            after.m_open -= (character == u']' || character == u'}') && after.m_open > 0;
            if (after.m_open > 5'000 || after.m_commas > YamlNode::maximumNodes / 2)
                return false;
        }
        *this = after;
        return true;
    }

private:
    qint64 m_open = 0;
    qint64 m_commas = 0;
};

QString quotedScalar(const QString &text)
{
    QString quoted(u'"');
    for (const QChar character : text) {
        if (const qsizetype known = QStringView(u"\"\\\n\r\t").indexOf(character); known >= 0)
            quoted += u'\\' + QString(QStringView(u"\"\\nrt").at(known));
        else if (needsEscape(character))
            quoted += u"\\u%1"_s.arg(uint(character.unicode()), 4, 16, QChar(u'0'));
        else
            quoted += character;
    }
    return quoted + u'"';
}

QString oneLineScalar(const QString &text)
{
    static const QRegularExpression syntax(uR"(^([\s,\[\]{}#&*!|>'"%@`]|[-?:](\s|$)|---|\.\.\.)|:(\s|$)|\s#|\s$)"_s);
    const bool isPlain =
        !looksLikeAnotherType(text) && !text.contains(syntax) && std::ranges::none_of(text, needsEscape);
    return isPlain ? text : quotedScalar(text);
}

// A file inside a ConfigMap reads as the file. Where white space at either end would be in doubt, it is quoted.
void writeString(QString &out, const QString &text, const QString &indent)
{
    const QString body = text.endsWith(u'\n') ? text.chopped(1) : text;
    if (!body.contains(u'\n') || body.front().isSpace() || body.back().isSpace() || body.contains(" \n"_L1)
        || std::ranges::any_of(body, [](QChar each) { return each != u'\n' && each != u'\t' && needsEscape(each); })
        || body.contains("\n\t"_L1)) {
        out += oneLineScalar(text);
        return;
    }
    out += text.endsWith(u'\n') ? "|"_L1 : "|-"_L1;
    for (const QString &line : body.split(u'\n'))
        out += u'\n' + (line.isEmpty() ? line : QString(indent + line));
}

bool isHardToLayOut(const QString &text)
{
    constexpr qsizetype longestLine = 10'000;
    // A text of short lines is written as one line too, if it must be quoted.
    QString written;
    if (text.size() > longestLine / 6)
        writeString(written, text, {});
    return hasExcessAccents(text) || std::ranges::any_of(QStringView(written).split(u'\n'), [](QStringView line) {
               return line.size() > longestLine;
           });
}

// A backslash at the end of a line joins the next one to it.
QString foldedScalar(const QString &text, const QString &indent, bool spellsPunctuation)
{
    constexpr qsizetype width = 120;
    const bool spellsOut = hasExcessAccents(text);
    QString folded(u'"');
    qsizetype lineStart = 0;
    for (const char32_t code : text.toUcs4()) {
        const bool startsLine = folded.size() - lineStart >= width || folded.endsWith("\\n"_L1);
        if (startsLine) {
            folded += "\\\n"_L1 + indent;
            lineStart = folded.size();
        }
        const bool isSpelled = (spellsOut && code >= 0x300) || (startsLine && code == U' ')
                            || (spellsPunctuation && Punctuation::includes(code));
        if (isSpelled && code > 0xffff)
            folded += u"\\U%1"_s.arg(uint(code), 8, 16, QChar(u'0'));
        else if (isSpelled)
            folded += u"\\u%1"_s.arg(uint(code), 4, 16, QChar(u'0'));
        else if (code > 0xffff || (code != U'"' && code != U'\\' && !needsEscape(QChar(code))))
            folded += QChar::fromUcs4(code);
        else
            folded += quotedScalar(QChar(code)).sliced(1).chopped(1);
    }
    return folded + u'"';
}

// Of anything that is neither a string nor a block.
QString simpleText(const QJsonValue &value)
{
    if (value.isObject() || value.isArray())
        return value.isObject() ? u"{}"_s : u"[]"_s;
    if (value.isNull())
        return u"~"_s;
    // In YAML 1.1, 1e+21 is text and 1.0e+21 is a number.
    QString text = value.toVariant().toString();
    return value.isDouble() && !text.contains(u'.') ? text.replace(u'e', ".0e"_L1) : text;
}

bool isBlock(const QJsonValue &value)
{
    return !value.toObject().isEmpty() || !value.toArray().isEmpty();
}

// The first line is already indented.
void writeValue(QString &out, const QJsonValue &value, const QString &indent, YamlUse use, Punctuation &punctuation)
{
    const QString deeper = indent + "  "_L1;
    // Empty if the text can be written as it is.
    const auto foldedIfNeeded = [&](const QString &text, const QString &at) {
        const bool isFlood = !punctuation.admits(text);
        return isFlood || (use == YamlUse::Editor && isHardToLayOut(text)) ? foldedScalar(text, at, isFlood)
                                                                           : QString();
    };
    QString lineStart;
    if (const QJsonObject object = value.toObject(); !object.isEmpty()) {
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            const QString folded = foldedIfNeeded(entry.key(), deeper);
            const QString key = folded.isEmpty() ? oneLineScalar(entry.key()) : folded;
            out += std::exchange(lineStart, u'\n' + indent);
            out += (key.size() > 330 || key.contains(u'\n') ? "? "_L1 + key + lineStart : key)
                 + u':'; // An unmarked key may have 1,024 bytes.
            out += isBlock(entry.value()) ? QString(u'\n' + deeper) : u" "_s;
            writeValue(out, entry.value(), deeper, use, punctuation);
        }
    } else if (const QJsonArray array = value.toArray(); !array.isEmpty()) {
        for (const auto &item : array) {
            out += std::exchange(lineStart, u'\n' + indent) + "- "_L1;
            writeValue(out, item, deeper, use, punctuation);
        }
    } else if (value.isString()) {
        const QString &at = indent.isEmpty() ? deeper : indent;
        if (const QString folded = foldedIfNeeded(value.toString(), at); !folded.isEmpty())
            out += folded;
        else
            writeString(out, value.toString(), at);
    } else {
        out += simpleText(value);
    }
}

} // namespace

bool looksLikeAnotherType(const QString &text)
{
    static const QRegularExpression other(
        uR"(^(|~|null|y|n|yes|no|on|off|true|false|[-+._]*\d[\w:.,+\- ]*|[-+]?\._[._]*|[-+]?\.(inf|nan)|<<|=)$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return other.match(text).hasMatch();
}

QByteArray toYaml(const QJsonValue &value, YamlUse use)
{
    QString out;
    Punctuation punctuation;
    writeValue(out, value, {}, use, punctuation);
    return out.toUtf8() + '\n';
}

} // namespace Podhatch
