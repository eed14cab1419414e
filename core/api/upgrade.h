#pragma once

#include "core/api/cluster.h"
#include "core/net/websocket.h"

namespace Podhatch {

// Opens an authenticated WebSocket, on the I/O thread. If the server refuses, it finds out why: Qt
// hides the answer, but a plain GET of the same URL gets the same one and starts nothing.
class Upgrade : public QObject
{
    Q_OBJECT

public:
    Upgrade(ClusterPtr cluster, const QByteArray &target, QStringList protocols, QObject *owner);

signals:
    void opened(Podhatch::WebSocket *socket); // The socket stays this object's child.
    void failed(const Podhatch::Error &error);

private:
    void open(const Link &link);
    void explain(const Link &link, int status);

    ClusterPtr m_cluster;
    HttpRequest m_request;
    QStringList m_protocols;
    bool m_renewedCredentials = false;
};

} // namespace Podhatch
