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
    static constexpr int maximumInterim = 100; // Replies such as "100 Continue", before the one that counts.

    // Takes a whole head from `device` and leaves what follows. Returns nothing until it has all arrived.
    static std::optional<HttpHead> take(QIODevice &device);

    int status() const; // Of a reply; 0 if this is not one.
    QByteArrayList values(QByteArrayView name) const;
    bool keepsConnection() const; // Whether another request may follow this reply and its body.

    struct Body
    {
        QByteArray content;
        qsizetype size = 0; // As it was sent.
    };
    // The body at the start of `bytes`, once it is all there. One that ends with the connection never is.
    std::optional<Body> bodyIn(const QByteArray &bytes) const;

    QByteArray firstLine;
    QList<std::pair<QByteArray, QByteArray>> fields;
};

} // namespace Podhatch
