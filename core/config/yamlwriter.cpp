#include "core/config/yamlwriter.h"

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

bool isBlock(const QJsonValue &value)
{
    return !value.toObject().isEmpty() || !value.toArray().isEmpty();
}

// The first line is already indented.
void writeValue(QString &out, const QJsonValue &value, const QString &indent)
{
    const QString deeper = indent + "  "_L1;
    QString lineStart;
    if (const QJsonObject object = value.toObject(); !object.isEmpty()) {
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            const QString key = oneLineScalar(entry.key());
            out += std::exchange(lineStart, u'\n' + indent);
            out += (key.size() > 330 ? "? "_L1 + key + lineStart : key) + u':'; // An unmarked key may have 1,024 bytes.
            out += isBlock(entry.value()) ? QString(u'\n' + deeper) : u" "_s;
            writeValue(out, entry.value(), deeper);
        }
    } else if (const QJsonArray array = value.toArray(); !array.isEmpty()) {
        for (const auto &item : array) {
            out += std::exchange(lineStart, u'\n' + indent) + "- "_L1;
            writeValue(out, item, deeper);
        }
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

QByteArray toYaml(const QJsonValue &value)
{
    QString out;
    writeValue(out, value, {});
    return out.toUtf8() + '\n';
}

} // namespace Podhatch
