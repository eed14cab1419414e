#include "core/hops/httphead.h"

#include <QIODevice>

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

bool HttpHead::keepsConnection() const
{
    const QByteArray wish = (values("connection") + values("proxy-connection")).join(',').toLower();
    return (!values("content-length").isEmpty() || !values("transfer-encoding").isEmpty()) && !wish.contains("close")
        && (firstLine.startsWith("HTTP/1.1") || wish.contains("keep-alive"));
}

std::optional<HttpHead::Body> HttpHead::bodyIn(const QByteArray &bytes) const
{
    bool isNumber = false;
    if (values("transfer-encoding").isEmpty()) {
        const qsizetype size = values("content-length").value(0).toUInt(&isNumber);
        return isNumber && size <= bytes.size() ? std::optional(Body{bytes.first(size), size}) : std::nullopt;
    }
    Body body;
    for (qsizetype end = 0; (end = bytes.indexOf('\n', body.size)) >= 0;) {
        const qsizetype size =
            bytes.sliced(body.size, end - body.size).split(';').first().trimmed().toUInt(&isNumber, 16);
        body.size = end + 1 + size + 2;
        if (!isNumber || body.size > bytes.size())
            break;
        if (size == 0)
            return body;
        body.content += bytes.sliced(end + 1, size);
    }
    return {};
}

} // namespace Podhatch
