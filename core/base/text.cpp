#include "core/base/text.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStringList>

using namespace Qt::StringLiterals;

namespace Podhatch {

QString printable(QStringView text)
{
    QString safe;
    safe.reserve(text.size());
    for (const QChar character : text) {
        const char16_t code = character.unicode();
        const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
        const bool endsBlock = code == 0xfdd0 || code == 0xfdd1; // QTextDocument's marks for frames.
        if (character == u'\n')
            safe += "\\n"_L1;
        else if (character.category() == QChar::Other_Control)
            safe += u"\\x%1"_s.arg(uint(code), 2, 16, QChar(u'0'));
        else if (reorders || endsBlock)
            safe += u"\\u%1"_s.arg(uint(code), 4, 16, QChar(u'0'));
        else
            safe += character;
    }
    return safe;
}

QString withoutEscapes(const QByteArray &output)
{
    static const QRegularExpression escapes(uR"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*(?:\a|\x1b\\)|\r)"_s);
    QStringList lines = QString::fromUtf8(output).remove(escapes).replace(u'\t', u' ').split(u'\n');
    for (QString &line : lines)
        line = printable(line);
    return lines.join(u'\n').trimmed();
}

QString redacted(QString text)
{
    static const QRegularExpression login(uR"((?<=://)\S*@)"_s);
    return text.replace(login, u"***@"_s);
}

QString sentence(QString text)
{
    text = text.trimmed();
    if (!text.isEmpty() && !QStringView(u".!?").contains(text.back()))
        text += u'.';
    return text;
}

bool isSameSecret(const QByteArray &a, const QByteArray &b)
{
    return QCryptographicHash::hash(a, QCryptographicHash::Sha256)
        == QCryptographicHash::hash(b, QCryptographicHash::Sha256);
}

QString hostAndPort(const QString &host, int port)
{
    return (host.contains(u':') ? u'[' + host + u']' : host) + u':' + QString::number(port);
}

QByteArray randomToken(int bytes)
{
    QByteArray random(bytes, Qt::Uninitialized);
    for (char &byte : random)
        byte = char(QRandomGenerator::system()->generate());
    return random.toHex();
}

} // namespace Podhatch
