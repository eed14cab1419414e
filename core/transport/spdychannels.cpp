#include "core/transport/spdychannels.h"

#include "core/transport/spdysocket.h"

#include <algorithm>

namespace Podhatch {

bool SpdyChannels::areCarriedBy(const Duplex &carrier)
{
    return carrier.protocol().startsWith(SpdySocket::prefix);
}

// A client's streams and pings have odd numbers.
SpdyChannels::SpdyChannels(Duplex *carrier, QList<Stream> streams)
    : Duplex(carrier)
    , m_carrier(carrier)
    , m_streams(std::move(streams))
{
    connect(carrier, &Duplex::received, this, &SpdyChannels::read);
    connect(carrier, &Duplex::closed, this, &SpdyChannels::end);
    connect(carrier, &Duplex::pingDue, this, [this] {
        // The rest of a frame is held up on the way. If the server has finished, a ping would make it discard that.
        if (!m_reader.isInsideFrame())
            transmit(SpdyFrame::ping(2 * m_pings++ + 1));
    });
    connect(carrier, &Duplex::sent, this, [this] {
        if (const QByteArray message = m_unsent.isEmpty() ? QByteArray() : m_unsent.dequeue(); !message.isEmpty())
            emit sent(message);
    });
    for (qsizetype i = 0; i < m_streams.size(); ++i)
        transmit(SpdyFrame::opening(quint32(2 * i + 1), m_streams[i].headers, i == 0));
}

void SpdyChannels::transmit(const QByteArray &frame, const QByteArray &message)
{
    m_unsent.enqueue(message);
    m_carrier->send(frame);
}

void SpdyChannels::send(const QByteArray &message)
{
    const bool closes = message.front() == closeChannel;
    const auto stream = std::ranges::find(m_streams, closes ? message.back() : message.front(), &Stream::channel);
    if (!m_isOpen)
        m_early.append(message);
    else if (stream != m_streams.end())
        transmit(SpdyFrame::data(quint32(2 * (stream - m_streams.begin()) + 1),
                                 QByteArrayView(message).sliced(closes ? 2 : 1), closes),
                 message);
}

void SpdyChannels::read(const QByteArray &bytes)
{
    const Result<QList<SpdyFrame>> frames = m_reader.feed(bytes);
    if (!frames) {
        end(frames.error());
        return;
    }
    for (const SpdyFrame &frame : *frames) {
        if (!m_hasEnded)
            take(frame);
    }
}

void SpdyChannels::take(const SpdyFrame &frame)
{
    if (frame.type == SpdyFrame::Type::Ping && frame.stream % 2 == 0 && m_unsent.size() < 1000)
        transmit(SpdyFrame::ping(frame.stream));
    if (frame.type == SpdyFrame::Type::Ping || frame.type == SpdyFrame::Type::Other || frame.stream % 2 == 0
        || frame.stream / 2 >= m_streams.size())
        return;
    Stream &stream = m_streams[frame.stream / 2];
    if (frame.type == SpdyFrame::Type::Reset && !stream.isAccepted) {
        end({Error::Kind::Server, tr("The server refused a SPDY stream.")});
        return;
    }
    stream.isAccepted = true;
    if (!m_isOpen && std::ranges::all_of(m_streams, &Stream::isAccepted)) {
        m_isOpen = true;
        for (const QByteArray &message : std::exchange(m_early, {}))
            send(message);
        emit opened();
    }
    if (!frame.payload.isEmpty())
        emit received(onChannel(stream.channel, frame.payload));
    if ((frame.isLast || frame.type == SpdyFrame::Type::Reset) && std::exchange(stream.isRead, false)) {
        emit received(QByteArray(1, closeChannel) + stream.channel);
        if (std::ranges::none_of(m_streams, &Stream::isRead))
            end({Error::Kind::ConnectionLost, tr("The server ended the stream.")});
    }
}

void SpdyChannels::end(const Error &error)
{
    if (!std::exchange(m_hasEnded, true))
        emit closed(error);
}

} // namespace Podhatch
