#pragma once

#include "core/cluster/cluster.h"
#include "core/transport/duplex.h"

namespace Podhatch {

// Opens an authenticated stream, on the I/O thread: a WebSocket, or SPDY where a role or a gateway
// allows only that. What worked last is tried first. The other follows only a refusal, when nothing has
// started in the pod, so a command never runs twice.
class Upgrade : public QObject
{
    Q_OBJECT

public:
    struct Protocols
    {
        QStringList overWebSocket;
        QString overSpdy = {};                   // Empty if it is not to be tried.
        std::optional<bool> startsWithSpdy = {}; // For a caller that keeps its own memory of what works.
        bool isSpdyOnly = false;
    };

    Upgrade(ClusterPtr cluster, const QByteArray &target, Protocols protocols, QObject *owner);

    Duplex *connection() const { return m_connection; } // Once it has opened. It stays this object's child.

signals:
    void opened(Podhatch::Duplex *connection);
    void failed(const Podhatch::Error &error);

private:
    void open(const Link &link);
    void explainWebSocket(const Link &link, int status);
    void explainSpdy(const Link &link, int status, const QByteArray &body);
    void retryIfRenewed(const Link &link, const Error &otherwise);
    void refused(const Link &link, const Error &error);

    ClusterPtr m_cluster;
    HttpRequest m_request;
    Protocols m_protocols;
    Duplex *m_connection = nullptr;
    std::optional<Error> m_firstRefusal;
    bool m_usesSpdy;
    bool m_renewedCredentials = false;
};

} // namespace Podhatch
