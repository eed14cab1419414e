#pragma once

#include "core/transport/transport.h"

namespace Podhatch {

// As much of SPDY/3.1 as Kubernetes uses: no flow control, and no headers that a client must read.
struct SpdyFrame
{
    enum class Type { Data, Reply, Reset, Ping, Other };

    static QByteArray data(quint32 stream, QByteArrayView payload, bool isLast = false);
    // One zlib stream runs through the headers of a connection, so its first frame differs.
    static QByteArray opening(quint32 stream, const Headers &headers, bool isFirst);
    static QByteArray ping(quint32 number);

    Type type = Type::Other;
    quint32 stream = 0; // A ping's number.
    bool isLast = false;
    QByteArray payload;
};

// Data is handed on as it arrives, a large frame in pieces, so nothing is buffered whatever a frame claims.
class SpdyReader
{
public:
    Result<QList<SpdyFrame>> feed(QByteArrayView bytes);
    bool isInsideFrame() const { return !m_head.isEmpty(); }

private:
    QByteArray m_head; // With the first four bytes of a control frame's content.
    qsizetype m_remaining = 0;
};

} // namespace Podhatch
