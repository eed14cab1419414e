#include "core/forward/portforward.h"

#include "core/base/text.h"
#include "core/cluster/recovery.h"
#include "core/forward/forwardconnection.h"
#include "core/forward/forwardtarget.h"
#include "core/platform/descriptors.h"
#include "core/transport/patientlistener.h"
#include "core/transport/spdychannels.h"

using namespace std::chrono_literals;

namespace Podhatch {

// The part on the I/O thread. One connection to the pod is kept open in reserve: it shows at once whether
// forwarding works, and spares the next client the handshakes.
class PortForward::Forwarder : public QObject
{
public:
    Forwarder(ForwardRequest request, std::function<void(const ForwardStatus &)> publish)
        : m_cluster(request.object.cluster)
        , m_request(std::move(request))
        , m_publish(std::move(publish))
    {
        m_retryTimer.setSingleShot(true);
        m_retryTimer.callOnTimeout(this, [this] { m_listeners.isEmpty() ? start() : findTarget(); });
        m_publishTimer.setSingleShot(true);
        m_publishTimer.callOnTimeout(this, [this] { m_publish(m_status); });
        connect(m_cluster.get(), &Cluster::reconnectWanted, this, [this] { start(); });
    }

    ~Forwarder() override
    {
        for (QObject *child : children())
            child->disconnect(this);
    }

    void start()
    {
        if (m_listeners.isEmpty() && !listen())
            return;
        dropReserve();
        m_backoff.reset();
        findTarget();
    }

private:
    bool listen()
    {
        quint16 port = m_request.localPort;
        const QList<QHostAddress> loopback{QHostAddress::LocalHost, QHostAddress::LocalHostIPv6};
        for (const QHostAddress &address : m_request.addresses.isEmpty() ? loopback : m_request.addresses) {
            auto listener = std::make_unique<PatientListener>([this](qintptr descriptor) { accept(descriptor); },
                                                              [this] { return hasRoom(); }, this);
            if (listener->listen(address, port)) {
                port = listener->serverPort();
                m_listeners.append(listener.release());
            } else if (m_listeners.isEmpty() || address != QHostAddress::LocalHostIPv6) {
                qDeleteAll(std::exchange(m_listeners, {}));
                cannotListen(PortForward::tr("Cannot listen on %1: %2.")
                                 .arg(hostAndPort(address.toString(), port), listener->errorString().toLower()));
                return false;
            }
        }
        m_status.localPort = port;
        return true;
    }

    void cannotListen(const QString &message)
    {
        if (!m_request.keepsTrying) {
            setState({WatchState::Phase::Stopped,
                      Error(Error::Kind::Invalid, message, PortForward::tr("Choose another local port."))});
            return;
        }
        setState({WatchState::Phase::Retrying,
                  Error(Error::Kind::Busy, message,
                        PortForward::tr("It starts when that port is free, or when you choose another."))});
        m_retryTimer.start(m_backoff.next());
    }

    void findTarget()
    {
        delete m_search;
        m_retryTimer.stop();
        m_search = ForwardTarget::find(m_request.object, m_request.port, m_target, this)
                       ->then([this](const Result<ForwardTarget> &target) {
                           m_search.clear();
                           if (!target) {
                               failed(target.error());
                               return;
                           }
                           if (std::exchange(m_target, *target) != *target || !m_watch) {
                               dropReserve();
                               watchPod();
                           }
                           if (!m_reserve)
                               openReserve();
                       });
    }

    void watchPod()
    {
        delete m_watch;
        m_watch = new TableWatch(m_cluster, ResourceQuery::pods(m_request.object.namespaceName).withName(m_target.pod));
        m_watch->setParent(this);
        connect(m_watch, &TableWatch::rowsChanged, this,
                [this, revision = std::optional<size_t>()](const QList<TableColumn> &,
                                                           const QList<TableRow> &rows) mutable {
                    const size_t now = rows.isEmpty() || rows.last().deleted ? 0 : rows.last().revision;
                    if (std::exchange(revision, now).value_or(now) != now)
                        m_retryTimer.start(0);
                });
        m_watch->start();
    }

    Upgrade *newUpgrade()
    {
        return ForwardConnection::upgrade(m_cluster, m_request.object.namespaceName, m_target.pod, m_target.port,
                                          m_isSpdy, this);
    }

    void openReserve()
    {
        Upgrade *upgrade = m_reserve = newUpgrade();
        connect(upgrade, &Upgrade::failed, this, [this](const Error &error) { failed(error); });
        connect(upgrade, &Upgrade::opened, this, [this](Duplex *carrier) {
            m_backoff.reset();
            m_longBackoff.reset();
            m_status.pod = m_target.pod;
            m_status.podPort = m_target.port;
            setState({WatchState::Phase::Live, {}});
            connect(carrier, &Duplex::pingDue, this, [carrier] { carrier->send(SpdyFrame::ping(1)); });
            connect(carrier, &Duplex::closed, this, [this] {
                dropReserve();
                m_retryTimer.start(m_backoff.next());
            });
            m_isSpdy = SpdyChannels::areCarriedBy(*carrier);
            if (!m_isSpdy)
                dropReserve();
            for (ForwardConnection *connection : findChildren<ForwardConnection *>(Qt::FindDirectChildrenOnly)) {
                if (connection->isWaiting())
                    serve(connection);
            }
        });
    }

    Upgrade *takeReserve()
    {
        if (m_reserve)
            m_reserve->disconnect(this);
        if (m_reserve && m_reserve->connection())
            m_reserve->connection()->disconnect(this);
        return std::exchange(m_reserve, nullptr);
    }

    void dropReserve()
    {
        if (Upgrade *reserve = takeReserve())
            reserve->deleteLater();
    }

    // A forward's first client needs little room, so that a crowded forward cannot shut out another.
    bool hasRoom() const
    {
        if (m_status.connections == 0)
            return Descriptors::areFree(Descriptors::forRequest + ForwardConnection::descriptors);
        return m_status.connections < maximumConnections
            && Descriptors::areFree(Descriptors::forForwardedClient() + ForwardConnection::descriptorsToCome());
    }

    void accept(qintptr descriptor)
    {
        auto *connection = new ForwardConnection(descriptor, this);
        count(1);
        connect(connection, &QObject::destroyed, this, [this] { count(-1); });
        connect(connection, &ForwardConnection::carried, this, [this](qint64 up, qint64 down) {
            m_status.bytesUp += up;
            m_status.bytesDown += down;
            if (down > 0)
                m_status.lastFailure.reset();
            publishSoon();
        });
        connect(connection, &ForwardConnection::notOpened, this, [this](const Error &error) { failed(error); });
        connect(connection, &ForwardConnection::failed, this, [this](const Error &error) {
            m_status.lastFailure = error;
            publishSoon();
        });
        if (m_status.state.phase == WatchState::Phase::Live)
            serve(connection);
        else if (m_status.state.phase == WatchState::Phase::Stopped)
            connection->deleteLater();
    }

    void serve(ForwardConnection *connection)
    {
        const bool hasReserve = m_reserve && m_reserve->connection();
        connection->take(hasReserve ? takeReserve() : newUpgrade(), m_target.port);
        if (hasReserve)
            openReserve();
    }

    void count(int change)
    {
        m_status.connections += change;
        for (PatientListener *listener : std::as_const(m_listeners))
            listener->lookForRoom();
        publishSoon();
    }

    void failed(const Error &error)
    {
        dropReserve();
        // Once it has worked, a pod that is missing or refuses is on its way out, and another may come.
        const bool mayPass = error.isTransient()
                          || (!m_status.pod.isEmpty()
                              && (error.kind == Error::Kind::NotFound || error.kind == Error::Kind::Upgrade
                                  || error.kind == Error::Kind::Rejected));
        // A login is never repeated unasked, since that could lock an account or open a browser.
        const bool isAwaited = m_request.keepsTrying
                            && (error.kind == Error::Kind::NotFound || error.kind == Error::Kind::Forbidden
                                || error.kind == Error::Kind::Invalid);
        setState({mayPass || isAwaited ? WatchState::Phase::Retrying : WatchState::Phase::Stopped, error});
        if (mayPass && !m_retryTimer.isActive())
            m_retryTimer.start(m_backoff.next());
        else if (isAwaited && !m_retryTimer.isActive())
            m_retryTimer.start(m_longBackoff.next());
        delete m_recovery;
        m_recovery = awaitRecovery(m_cluster, error, this)->then([this](const Result<Done> &) {
            if (m_status.state.error && !m_search && !m_reserve)
                findTarget();
        });
        for (ForwardConnection *connection : findChildren<ForwardConnection *>(Qt::FindDirectChildrenOnly)) {
            if (!mayPass && connection->isWaiting())
                connection->deleteLater();
        }
    }

    void setState(const WatchState &state)
    {
        m_status.state = state;
        m_publish(m_status);
    }

    void publishSoon()
    {
        if (!m_publishTimer.isActive())
            m_publishTimer.start(250ms);
    }

    ClusterPtr m_cluster;
    ForwardRequest m_request;
    std::function<void(const ForwardStatus &)> m_publish;
    ForwardStatus m_status;
    ForwardTarget m_target;
    QList<PatientListener *> m_listeners;
    QPointer<QObject> m_search;
    QPointer<QObject> m_recovery;
    QPointer<TableWatch> m_watch;
    Upgrade *m_reserve = nullptr;
    bool m_isSpdy = true;
    Backoff m_backoff{3s};
    Backoff m_longBackoff{15s}; // For what may take days.
    QTimer m_retryTimer{this};
    QTimer m_publishTimer{this};
};

PortForward::PortForward(const ForwardRequest &request, QObject *parent)
    : QObject(parent)
    , m_request(request)
    , m_forwarder(new Forwarder(request, [this, mailbox = m_mailbox](const ForwardStatus &status) {
        mailbox->post([this, status] {
            if (std::exchange(m_status, status) != status)
                emit changed();
        });
    }))
{
    m_forwarder->moveToThread(ioThread());
    retry();
}

PortForward::~PortForward()
{
    m_mailbox->close();
}

void PortForward::retry()
{
    QMetaObject::invokeMethod(
        m_forwarder.get(), [forwarder = m_forwarder.get()] { forwarder->start(); }, Qt::QueuedConnection);
}

} // namespace Podhatch
