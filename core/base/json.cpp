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

QJsonDocument parseJson(const QByteArray &json)
{
    // Past the document's own mark, valid JSON has these bytes only inside strings.
    QByteArray escaped = json.startsWith(utf8Mark) ? json.sliced(utf8Mark.size()) : json;
    return QJsonDocument::fromJson(escaped.replace(utf8Mark, QByteArrayView("\\ufeff")));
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
