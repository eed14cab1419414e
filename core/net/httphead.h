#pragma once

#include <QByteArrayList>
#include <QStringList>

#include <optional>

class QIODevice;

namespace Podhatch {

// The first line and the headers of an HTTP/1 message.
struct HttpHead
{
    static constexpr qsizetype maximumSize = qsizetype(64) << 10;

    // Takes a whole head from `device` and leaves what follows. Returns nothing until it has all arrived.
    static std::optional<HttpHead> take(QIODevice &device);

    int status() const; // Of a reply; 0 if this is not one.
    QByteArrayList values(QByteArrayView name) const;
    QStringList offeredSchemes() const; // From every Proxy-Authenticate header.

    QByteArray firstLine;
    QList<std::pair<QByteArray, QByteArray>> fields;
};

} // namespace Podhatch
