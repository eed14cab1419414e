#pragma once

#include "core/base/error.h"

#include <QObject>

namespace Podhatch {

// An upgraded connection that carries messages both ways, with flow control. Lives on the I/O thread.
class Duplex : public QObject
{
    Q_OBJECT

public:
    // The server takes each WebSocket frame for a message and would drop the rest, so a message must fit in one.
    static constexpr qsizetype maximumMessage = qsizetype(128) << 10;
    static constexpr qsizetype maximumPayload = maximumMessage - 16; // Leaves room for any framing.

    using QObject::QObject;

    virtual QString protocol() const = 0;
    virtual void send(const QByteArray &message) = 0; // May be called before opened().
    virtual void setPaused(bool paused) = 0;

signals:
    void opened();
    void received(const QByteArray &message);
    void sent(const QByteArray &message); // It has left our queue.
    void pingDue();                       // From one that has no pings of its own.
    // Exactly one of these two ends it. Even an orderly close has an Error, as only the protocol
    // above knows whether it was expected.
    void refused(int status, const QByteArray &body); // Qt may hide either. 101: an upgrade that is not usable.
    void closed(const Podhatch::Error &error);
};

// A message that starts with its channel's number.
inline QByteArray onChannel(char channel, QByteArrayView bytes)
{
    QByteArray message;
    message.reserve(bytes.size() + 1);
    message.append(channel).append(bytes);
    return message;
}

} // namespace Podhatch
