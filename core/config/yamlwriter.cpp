#include "core/config/yamlwriter.h"

#include "core/base/boundedtext.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QVariant>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// What a terminal would act on, what would hide or reorder text, and what an editor would not give back.
bool needsEscape(QChar character)
{
    const char16_t code = character.unicode();
    return code < 0x20 || (code >= 0x7f && code <= 0xa0) || (code >= 0x2028 && code <= 0x202e)
        || (code >= 0x2066 && code <= 0x2069) || (code >= 0xfdd0 && code <= 0xfdef) || code == 0xfeff || code >= 0xfffc;
}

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
QString foldedScalar(const QString &text, const QString &indent)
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
        const bool isSpelled = (spellsOut && code >= 0x300) || (startsLine && code == U' ');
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

bool isBlock(const QJsonValue &value)
{
    return !value.toObject().isEmpty() || !value.toArray().isEmpty();
}

// The first line is already indented.
void writeValue(QString &out, const QJsonValue &value, const QString &indent, YamlUse use)
{
    const auto folds = [use](const QString &text) { return use == YamlUse::Editor && isHardToLayOut(text); };
    const QString deeper = indent + "  "_L1;
    QString lineStart;
    if (const QJsonObject object = value.toObject(); !object.isEmpty()) {
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            const QString key = folds(entry.key()) ? foldedScalar(entry.key(), deeper) : oneLineScalar(entry.key());
            out += std::exchange(lineStart, u'\n' + indent);
            out += (key.size() > 330 || key.contains(u'\n') ? "? "_L1 + key + lineStart : key)
                 + u':'; // An unmarked key may have 1,024 bytes.
            out += isBlock(entry.value()) ? QString(u'\n' + deeper) : u" "_s;
            writeValue(out, entry.value(), deeper, use);
        }
    } else if (const QJsonArray array = value.toArray(); !array.isEmpty()) {
        for (const auto &item : array) {
            out += std::exchange(lineStart, u'\n' + indent) + "- "_L1;
            writeValue(out, item, deeper, use);
        }
    } else if (folds(value.toString())) {
        out += foldedScalar(value.toString(), indent.isEmpty() ? deeper : indent);
    } else if (value.isString()) {
        writeString(out, value.toString(), indent.isEmpty() ? deeper : indent);
    } else {
        out += value.isObject() ? u"{}"_s
             : value.isArray()  ? u"[]"_s
             : value.isNull()   ? u"~"_s
                                : value.toVariant().toString();
    }
}

} // namespace

bool looksLikeAnotherType(const QString &text)
{
    static const QRegularExpression other(
        uR"(^(|~|null|y|n|yes|no|on|off|true|false|[-+.]*\d[\w:.+\- ]*|[-+]?\.(inf|nan)|<<|=)$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return other.match(text).hasMatch();
}

QByteArray toYaml(const QJsonValue &value, YamlUse use)
{
    QString out;
    writeValue(out, value, {}, use);
    return out.toUtf8() + '\n';
}

} // namespace Podhatch
