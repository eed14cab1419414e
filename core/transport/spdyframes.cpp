#include "core/transport/spdyframes.h"

#include "core/base/tr.h"

#include <QtEndian>

namespace Podhatch {

namespace {

constexpr quint32 controlMark = 0x80030000; // The control bit, and version 3.
constexpr quint32 lastFlag = 1U << 24;
enum ControlType : quint32 { SynStream = 1, SynReply = 2, RstStream = 3, Ping = 6 };

SpdyFrame::Type frameTypeOf(quint32 controlType)
{
    switch (controlType) {
    case SynReply:
        return SpdyFrame::Type::Reply;
    case RstStream:
        return SpdyFrame::Type::Reset;
    case Ping:
        return SpdyFrame::Type::Ping;
    default:
        return SpdyFrame::Type::Other;
    }
}

QByteArray word(qint64 value)
{
    QByteArray bytes(4, Qt::Uninitialized);
    qToBigEndian(quint32(value), bytes.data());
    return bytes;
}

// Deflate's form for bytes that are not compressed. So SPDY's dictionary is not needed.
QByteArray storedBlock(const QByteArray &bytes)
{
    QByteArray head(5, '\0');
    qToLittleEndian(quint16(bytes.size()), head.data() + 1);
    qToLittleEndian(quint16(~bytes.size()), head.data() + 3);
    return head + bytes;
}

} // namespace

QByteArray SpdyFrame::data(quint32 stream, QByteArrayView payload, bool isLast)
{
    return word(stream).append(word((isLast ? lastFlag : 0) | payload.size())).append(payload);
}

QByteArray SpdyFrame::opening(quint32 stream, const Headers &headers, bool isFirst)
{
    QByteArray block = word(headers.size());
    for (const auto &[name, value] : headers)
        block += word(name.size()) + name.toLower() + word(value.size()) + value;
    // No associated stream, the highest priority, and an empty block that flushes the one before it.
    const QByteArray content =
        word(stream) + QByteArray(6, '\0') + (isFirst ? "\x78\x01" : "") + storedBlock(block) + storedBlock({});
    return word(controlMark | SynStream) + word(content.size()) + content;
}

QByteArray SpdyFrame::ping(quint32 number)
{
    return word(controlMark | Ping) + word(4) + word(number);
}

Result<QList<SpdyFrame>> SpdyReader::feed(QByteArrayView bytes)
{
    const auto take = [&bytes](qsizetype most) {
        const QByteArrayView taken = bytes.first(std::min(most, bytes.size()));
        bytes = bytes.sliced(taken.size());
        return taken;
    };
    const auto wordAt = [this](qsizetype at) {
        return m_head.size() < at + 4 ? 0 : qFromBigEndian<quint32>(m_head.constData() + at);
    };
    QList<SpdyFrame> frames;
    while (!bytes.isEmpty()) {
        if (m_head.size() < 8) {
            if (m_head.append(take(8 - m_head.size())).size() < 8)
                break;
            m_remaining = wordAt(4) & 0xffffff;
        }
        const bool isControl = (wordAt(0) >> 31) != 0;
        if (isControl && (wordAt(0) & 0xffff0000) != controlMark)
            return Error(Error::Kind::Server, Tr::tr("The server's stream is not SPDY/3.1."));
        const QByteArrayView piece = take(m_remaining);
        m_remaining -= piece.size();
        const bool isLast = m_remaining == 0 && (wordAt(4) & lastFlag) != 0;
        if (isControl)
            m_head.append(piece.first(std::min(piece.size(), 12 - m_head.size())));
        else if (!piece.isEmpty() || isLast)
            frames.append({SpdyFrame::Type::Data, wordAt(0), isLast, piece.toByteArray()});
        if (m_remaining > 0)
            break;
        if (isControl)
            frames.append({frameTypeOf(wordAt(0) & 0xffff), wordAt(8), isLast, {}});
        m_head.clear();
    }
    return frames;
}

} // namespace Podhatch
