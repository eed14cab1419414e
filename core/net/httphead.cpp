#include "core/net/httphead.h"

#include <QIODevice>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

std::optional<HttpHead> HttpHead::take(QIODevice &device)
{
    const QByteArray data = device.peek(maximumSize);
    HttpHead head;
    for (qsizetype start = 0, end = 0; (end = data.indexOf('\n', start)) >= 0; start = end + 1) {
        const QByteArray line = data.sliced(start, end - start).trimmed();
        if (line.isEmpty()) {
            device.skip(end + 1);
            return head;
        }
        if (start == 0)
            head.firstLine = line;
        else if (const qsizetype colon = line.indexOf(':'); colon > 0)
            head.fields.append({line.first(colon).toLower(), line.sliced(colon + 1).trimmed()});
    }
    return {};
}

int HttpHead::status() const
{
    return firstLine.startsWith("HTTP/1.") ? firstLine.simplified().split(' ').value(1).toInt() : 0;
}

QByteArrayList HttpHead::values(QByteArrayView name) const
{
    QByteArrayList found;
    for (const auto &[field, value] : fields) {
        if (field.compare(name, Qt::CaseInsensitive) == 0)
            found.append(value);
    }
    return found;
}

QStringList HttpHead::offeredSchemes() const
{
    // One header may list several challenges. A scheme is a word after a comma that no "=" follows.
    static const QRegularExpression quotedText(uR"("(?:[^"\\]|\\.)*+")"_s);
    static const QRegularExpression scheme(uR"((?:^|,)\s*+([\w\-]{1,32}+)(?![\w\-]|\s*=))"_s);
    QStringList schemes;
    for (const QByteArray &value : values("proxy-authenticate")) {
        for (const auto &match : scheme.globalMatch(QString::fromLatin1(value).remove(quotedText)))
            schemes.append(match.captured(1));
    }
    schemes.removeDuplicates();
    return schemes;
}

} // namespace Podhatch
