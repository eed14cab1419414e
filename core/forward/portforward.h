#pragma once

#include "core/cluster/objectref.h"
#include "core/resources/tablewatch.h"
#include "core/threads/threads.h"

#include <QHostAddress>

namespace Podhatch {

struct ForwardRequest
{
    ObjectRef object;                   // A pod, a service or a workload.
    QString port;                       // A number or a name.
    quint16 localPort = 0;              // 0 for any that is free.
    QList<QHostAddress> addresses = {}; // To listen on. If there are none: 127.0.0.1, and ::1 where there is one.
    bool keepsTrying = false; // It also waits for a local port that is taken, and for an object that is not there yet.
};

struct ForwardStatus
{
    WatchState state;
    quint16 localPort = 0; // Once it listens.
    QString pod;
    quint16 podPort = 0;
    int connections = 0;
    qint64 bytesUp = 0;
    qint64 bytesDown = 0;
    std::optional<Error> lastFailure; // Of one connection; it goes when another gets an answer.

    bool operator==(const ForwardStatus &) const = default;
};

// Listens on a local port and carries each connection to a pod. When the pod goes, it moves to the one that
// replaces it, and new connections wait meanwhile. Destroying it closes them all.
class PortForward : public QObject
{
    Q_OBJECT

public:
    static constexpr int maximumConnections = 200;

    explicit PortForward(const ForwardRequest &request, QObject *parent = nullptr);
    ~PortForward() override;

    const ForwardRequest &request() const { return m_request; }
    const ForwardStatus &status() const { return m_status; }
    void retry();

signals:
    void changed();

private:
    class Forwarder;

    ForwardRequest m_request;
    ForwardStatus m_status;
    std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>(this);
    LaterPtr<Forwarder> m_forwarder;
};

} // namespace Podhatch
