#pragma once

#include "core/base/silencetimer.h"
#include "core/hops/httphead.h"
#include "core/transport/duplex.h"
#include "core/transport/pingpacer.h"
#include "core/transport/transport.h"

#include <QQueue>
#include <QTimer>

namespace Podhatch {

// A POST upgraded to SPDY/3.1. It carries plain bytes, and leaves the frames to its user.
class SpdySocket : public Duplex
{
    Q_OBJECT

public:
    static constexpr QStringView prefix = u"SPDY/3.1+"; // Of protocol().

    SpdySocket(std::shared_ptr<Transport> transport, const HttpRequest &request, const QString &protocol,
               QObject *owner);
    ~SpdySocket() override;

    QString protocol() const override { return m_protocol; }
    void send(const QByteArray &message) override;
    void setPaused(bool paused) override;

private:
    void ask(QTcpSocket *socket, const HttpRequest &request, const QString &protocol);
    void read();
    void heard();
    void readRefusal();
    void flush();
    void end(const QString &reason);

    std::shared_ptr<Transport> m_transport;
    QTcpSocket *m_socket = nullptr;
    std::optional<HttpHead> m_head;
    QString m_protocol;
    QQueue<QByteArray> m_queue;
    SilenceTimer m_silence;
    QTimer m_ping;
    PingPacer m_pacer{m_transport->options().route.timeout};
    int m_interimAnswers = 0;
    bool m_isOpen = false;
    bool m_isPaused = false;
    bool m_hasEnded = false;
};

} // namespace Podhatch
