#pragma once

#include "core/exec/execwire.h"

namespace Podhatch {

class Duplex;

// Exec in v5.channel.k8s.io or v4, over a WebSocket or SPDY: each message starts with its channel's number.
class ChannelWire : public ExecWire
{
public:
    ChannelWire(ClusterPtr cluster, ExecRequest request);

    void start() override;
    void carryOver(Duplex *socket); // start() comes to this once it has a connection.
    void write(const QByteArray &bytes) override;
    void closeInput() override;
    void resize(QSize cells) override;
    void setPaused(bool paused) override;

private:
    void open(bool offersV5, bool isLastTry);

    Duplex *channelsOver(Duplex *spdy) const;
    void send(const QByteArray &message);
    void receive(const QByteArray &message);
    bool withholds(const QByteArray &message);
    void stopWithholding();
    void takeOutput(const QByteArray &message);
    void flushOutput();
    void reportExit(int status);
    Error missingProgram() const;
    bool reportStatus();

    ClusterPtr m_cluster;
    ExecRequest m_request;
    Duplex *m_socket = nullptr;
    QByteArrayList m_early;
    QByteArrayList m_output; // Messages.
    QByteArray m_status;
    std::optional<QByteArray> m_opening; // All output so far, while it may be the runtime's and not the command's.
    QByteArrayList m_withheld;           // Messages that read like the runtime's, until the exit status tells.
    bool m_canCloseInput = false;
    bool m_paused = false;
    bool m_ended = false;
};

} // namespace Podhatch
