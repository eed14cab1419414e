#include "core/base/json.h"

#include <QStringDecoder>

using namespace Qt::StringLiterals;

namespace Podhatch {

static constexpr QByteArrayView utf8Mark = "\xef\xbb\xbf";

QString exactText(QByteArrayView utf8)
{
    if (!utf8.startsWith(utf8Mark))
        return QString::fromUtf8(utf8);
    return QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom).decode(utf8);
}

// Qt keeps a string that has an escape as UTF-16, and any other as UTF-8. Only the second kind loses U+FEFF, and the
// two kinds sort differently from U+E000 on, which would hide keys from a lookup. So these characters become escapes.
QJsonDocument parseJson(const QByteArray &json)
{
    const auto startsHighCharacter = [](char byte) { return uchar(byte) >= 0xee; };
    if (std::ranges::none_of(json, startsHighCharacter))
        return QJsonDocument::fromJson(json);
    QByteArray escaped;
    escaped.reserve(json.size());
    for (qsizetype at = json.startsWith(utf8Mark) ? utf8Mark.size() : 0; at < json.size(); ++at) {
        if (!startsHighCharacter(json[at])) {
            escaped += json[at];
            continue;
        }
        const QByteArray bytes = json.mid(at, uchar(json[at]) >= 0xf0 ? 4 : 3);
        if (!bytes.isValidUtf8())
            return {};
        for (const QChar unit : exactText(bytes))
            escaped += "\\u" + QByteArray::number(unit.unicode(), 16);
        at += bytes.size() - 1;
    }
    return QJsonDocument::fromJson(escaped);
}

bool needsEscape(QChar character)
{
    const char16_t code = character.unicode();
    return code < 0x20 || (code >= 0x7f && code <= 0xa0) || (code >= 0x2028 && code <= 0x202e)
        || (code >= 0x2066 && code <= 0x2069) || (code >= 0xfdd0 && code <= 0xfdef) || code == 0xfeff || code >= 0xfffc;
}

QByteArray toJson(const QJsonDocument &document, QJsonDocument::JsonFormat format)
{
    QByteArray json = document.toJson(format);
    if (std::ranges::all_of(json, [](char byte) { return uchar(byte) < 0x7f; }))
        return json;
    QString text;
    text.reserve(json.size());
    for (const QChar character : QString::fromUtf8(json)) {
        if (character.unicode() >= 0x7f && needsEscape(character))
            text += u"\\u%1"_s.arg(uint(character.unicode()), 4, 16, QChar(u'0'));
        else
            text += character;
    }
    return text.toUtf8();
}

} // namespace Podhatch
