#pragma once

#include "core/net/transport.h"

#include <QQueue>
#include <QTimer>

class QSslSocket;
class QWebSocket;

namespace Podhatch {

class ConnectionWatch;

// A WebSocket with flow control in both directions and pings, and the one place that works around
// QWebSocket's traps.
class WebSocket : public QObject
{
    Q_OBJECT

public:
    // The server takes each frame for a message and would drop the rest, so a message must fit in one.
    static constexpr qsizetype maximumMessage = qsizetype(128) << 10;

    WebSocket(std::shared_ptr<Transport> transport, const HttpRequest &request, const QStringList &protocols,
              QObject *owner);
    ~WebSocket() override;

    QString protocol() const;
    void send(const QByteArray &message); // May be called before opened().
    void setPaused(bool paused);

signals:
    void opened();
    void received(const QByteArray &message);
    void sent(const QByteArray &message); // It has left our queue.

    // Exactly one of these two ends it. Even an orderly close has an Error, as only the protocol
    // above knows whether it was expected.
    void refused(int status); // The server answered without upgrading. The status is 0 if Qt hides it.
    void closed(const Podhatch::Error &error);

private:
    void flush();
    void failed();
    void end(const Error &error);

    std::shared_ptr<Transport> m_transport;
    QByteArray m_tag;
    ConnectionWatch *m_watch;
    QWebSocket *m_socket;
    QPointer<QTcpSocket> m_tcp;
    QQueue<QByteArray> m_queue;
    QTimer m_ping;
    bool m_answered = false;
    bool m_open = false;
    bool m_receiving = false; // Output has flowed since the last ping was due.
    bool m_paused = false;
    bool m_ended = false;
};

} // namespace Podhatch
