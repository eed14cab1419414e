#pragma once

#include "core/transport/duplex.h"
#include "core/transport/pingpacer.h"
#include "core/transport/transport.h"

#include <QQueue>
#include <QTimer>

class QSslSocket;
class QWebSocket;

namespace Podhatch {

class ConnectionWatch;

// A WebSocket with flow control in both directions and pings. It works around QWebSocket's traps.
class WebSocket : public Duplex
{
    Q_OBJECT

public:
    WebSocket(std::shared_ptr<Transport> transport, const HttpRequest &request, const QStringList &protocols,
              QObject *owner);
    ~WebSocket() override;

    QString protocol() const override;
    void send(const QByteArray &message) override;
    void setPaused(bool paused) override;

private:
    void superviseSocket(bool isEncrypted);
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
    PingPacer m_pacer{m_transport->options().route.timeout};
    bool m_answered = false;
    bool m_open = false;
    bool m_paused = false;
    bool m_ended = false;
};

} // namespace Podhatch
