#pragma once

#include "core/stream/execwire.h"

namespace Podhatch {

class WebSocket;

// Exec over a WebSocket, in v5.channel.k8s.io or v4: each message starts with its channel's number.
class ChannelWire : public ExecWire
{
public:
    ChannelWire(ClusterPtr cluster, ExecRequest request);

    void start() override;
    void write(const QByteArray &bytes) override;
    void closeInput() override;
    void resize(QSize cells) override;
    void setPaused(bool paused) override;

private:
    void open(bool offersV5);
    void opened(WebSocket *socket);
    void send(const QByteArray &message);
    void receive(const QByteArray &message);
    void flushOutput();
    bool reportStatus();

    ClusterPtr m_cluster;
    ExecRequest m_request;
    WebSocket *m_socket = nullptr;
    QByteArrayList m_early;
    QByteArray m_output;
    QByteArray m_status;
    bool m_paused = false;
    bool m_ended = false;
};

} // namespace Podhatch
