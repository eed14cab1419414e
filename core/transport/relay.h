#pragma once

#include "core/base/job.h"
#include "core/route/proxyserver.h"
#include "core/transport/patientlistener.h"

#include <QNetworkProxy>
#include <QTcpSocket>

namespace Podhatch {

// Qt's HTTP and WebSocket classes cannot adopt a connected socket, so they reach the Dialer through this
// CONNECT proxy on loopback. It serves only callers that know its secret, and only one destination. TLS
// passes through unopened.
//
// A caller may tag its tunnels, to hear about them and to control them.
class Relay : public QObject
{
    Q_OBJECT

public:
    using Dial = std::function<Job<QTcpSocket *> *(const QByteArray &tag, QObject *owner)>;

    Relay(Endpoint destination, Dial dial, QObject *parent);

    QNetworkProxy proxy(const QByteArray &tag) const;
    // Adds header lines to the first request of each tunnel, which must then be plain HTTP.
    void insertHeaders(const QByteArray &lines) { m_insertedHeaders = lines; }

    // Stops reading from the server, so that a full consumer holds back the sender and no one else.
    void setPaused(const QByteArray &tag, bool paused);
    void closeTunnels(const QByteArray &tag);

signals:
    void tunnelOpened(const QByteArray &tag);
    void dialFailed(const QByteArray &tag, const Podhatch::Error &error);
    void tunnelFailed(const QByteArray &tag, const Podhatch::Error &error); // It seemed open, but never carried a byte.

private:
    class Tunnel;

    void accept(qintptr descriptor);

    Endpoint m_destination;
    Dial m_dial;
    QByteArray m_secret;
    QByteArray m_insertedHeaders;
    PatientListener m_server;
};

} // namespace Podhatch
