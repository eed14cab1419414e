#pragma once

#include "core/cluster/upgrade.h"
#include "core/platform/localconnection.h"

#include <QTimer>

namespace Podhatch {

// One local connection and its own connection to the pod, so that a slow one holds up no other.
// Lives on the I/O thread, and deletes itself when it is over.
class ForwardConnection : public QObject
{
    Q_OBJECT

public:
    static constexpr int descriptors = 4; // The client, both ends of the relay's tunnel, and the server.
    static int descriptorsToCome();       // For the connections of all forwards that have not reached their pod yet.

    // SPDY dials the pod only when asked, can end one direction, and tells an end from a cut. The
    // WebSocket protocol does none of that, and is for gateways that pass nothing else.
    static Upgrade *upgrade(const ClusterPtr &cluster, const QString &namespaceName, const QString &pod, quint16 port,
                            bool startsWithSpdy, QObject *owner);

    ForwardConnection(qintptr descriptor, QObject *parent);
    ~ForwardConnection() override;

    void take(Upgrade *upgrade, quint16 port); // It may be open already.
    bool isWaiting() const { return !m_upgrade; }

signals:
    void carried(qint64 up, qint64 down);
    void notOpened(const Podhatch::Error &error); // Nothing has been sent, so take() may be called again.
    void failed(const Podhatch::Error &error);

private:
    void begin(Duplex *carrier, quint16 port);
    void relay();
    void receive(const QByteArray &message);
    void closed(const Error &error);

    LocalConnection m_local;
    QPointer<Upgrade> m_upgrade;
    Duplex *m_channels = nullptr;
    QTimer m_deadline;
    QByteArray m_complaint;
    QList<char> m_announcing; // Channels whose first message, the port's number, has not come yet.
    qint64 m_unsent = 0;
    bool m_isSpdy = false;
    bool m_isRelaying = false;
    bool m_hasDataEnded = false;
};

} // namespace Podhatch
