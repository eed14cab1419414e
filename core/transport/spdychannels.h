#pragma once

#include "core/transport/duplex.h"
#include "core/transport/spdyframes.h"

#include <QQueue>

namespace Podhatch {

// Makes SPDY streams look like Kubernetes' WebSocket channels: a message starts with its channel's
// number, and closeChannel with a number ends one direction of that channel.
class SpdyChannels : public Duplex
{
    Q_OBJECT

public:
    static constexpr char closeChannel = char(255);

    struct Stream
    {
        char channel;
        Headers headers;
        bool isRead; // When all such have ended, so has the whole.
        bool isAccepted = false;
    };

    static bool areCarriedBy(const Duplex &carrier);
    // The carrier is open, and becomes the parent.
    SpdyChannels(Duplex *carrier, QList<Stream> streams);

    QString protocol() const override { return m_carrier->protocol(); }
    void send(const QByteArray &message) override;
    void setPaused(bool paused) override { m_carrier->setPaused(paused); }

private:
    void transmit(const QByteArray &frame, const QByteArray &message = {});
    void read(const QByteArray &bytes);
    void take(const SpdyFrame &frame);
    void end(const Error &error);

    Duplex *m_carrier;
    QList<Stream> m_streams;
    SpdyReader m_reader;
    QByteArrayList m_early;
    QQueue<QByteArray> m_unsent; // The message for each frame in the carrier's queue.
    quint32 m_pings = 0;
    bool m_isOpen = false;
    bool m_hasEnded = false;
};

} // namespace Podhatch
