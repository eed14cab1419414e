#include "core/forward/forwardconnection.h"

#include "core/cluster/objectref.h"
#include "core/forward/forwardcomplaint.h"
#include "core/transport/spdychannels.h"

using namespace std::chrono_literals;

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr char dataChannel = 0;
constexpr char errorChannel = 1;
constexpr qint64 forwardWindow = qint64(256) << 10;

int unopenedConnections = 0;

} // namespace

int ForwardConnection::descriptorsToCome()
{
    return unopenedConnections * (descriptors - 1);
}

Upgrade *ForwardConnection::upgrade(const ClusterPtr &cluster, const QString &namespaceName, const QString &pod,
                                    quint16 port, bool startsWithSpdy, QObject *owner)
{
    const QByteArray target =
        ObjectRef::pod(cluster, namespaceName, pod).target(u"portforward"_s, {{"ports", QByteArray::number(port)}});
    return new Upgrade(cluster, target, {{u"v4.channel.k8s.io"_s}, u"portforward.k8s.io"_s, startsWithSpdy}, owner);
}

ForwardConnection::ForwardConnection(qintptr descriptor, QObject *parent)
    : QObject(parent)
    , m_local(descriptor, nullptr)
{
    ++unopenedConnections;
    m_deadline.setSingleShot(true);
    m_deadline.callOnTimeout(this, [this] {
        if (m_local.backlog() > 0 || m_unsent > 0) // The silence is our own doing.
            m_deadline.start();
        else
            m_isRelaying ? m_local.finish() : deleteLater();
    });
    m_deadline.start(60s);
    connect(&m_local, &LocalConnection::finished, this, &QObject::deleteLater);
}

ForwardConnection::~ForwardConnection()
{
    if (!m_isRelaying)
        --unopenedConnections;
}

void ForwardConnection::take(Upgrade *upgrade, quint16 port)
{
    m_upgrade = upgrade;
    upgrade->setParent(this);
    connect(upgrade, &Upgrade::failed, this, &ForwardConnection::closed);
    connect(upgrade, &Upgrade::opened, this, [this, port](Duplex *carrier) { begin(carrier, port); });
    if (upgrade->connection())
        begin(upgrade->connection(), port);
}

void ForwardConnection::begin(Duplex *carrier, quint16 port)
{
    const auto headers = [port](const char *type) {
        return Headers{{"streamType", type}, {"port", QByteArray::number(port)}, {"requestID", "0"}};
    };
    m_isSpdy = SpdyChannels::areCarriedBy(*carrier);
    m_channels =
        m_isSpdy
            ? new SpdyChannels(carrier, {{errorChannel, headers("error"), true}, {dataChannel, headers("data"), true}})
            : carrier;
    connect(m_channels, &Duplex::received, this, &ForwardConnection::receive);
    connect(m_channels, &Duplex::closed, this, &ForwardConnection::closed);
    connect(m_channels, &Duplex::opened, this, &ForwardConnection::relay);
    if (!m_isSpdy) {
        m_announcing = {dataChannel, errorChannel};
        relay();
    }
}

void ForwardConnection::relay()
{
    if (std::exchange(m_isRelaying, true))
        return;
    --unopenedConnections;
    m_deadline.stop();
    connect(&m_local, &LocalConnection::received, m_channels, [this](const QByteArray &bytes) {
        m_local.setReading((m_unsent += bytes.size() + 1) < forwardWindow);
        m_channels->send(dataChannel + bytes);
        emit carried(bytes.size(), 0);
    });
    connect(m_channels, &Duplex::sent, this,
            [this](const QByteArray &message) { m_local.setReading((m_unsent -= message.size()) < forwardWindow); });
    connect(&m_local, &LocalConnection::written, m_channels,
            [this] { m_channels->setPaused(m_local.backlog() >= forwardWindow); });
    connect(&m_local, &LocalConnection::inputEnded, m_channels, [this] {
        if (m_isSpdy)
            m_channels->send(QByteArray(1, SpdyChannels::closeChannel) + dataChannel);
        else
            m_deadline.start(10s); // Of silence from the pod, which cannot be told.
    });
    m_local.setReading(true);
}

void ForwardConnection::receive(const QByteArray &message)
{
    if (message.size() < 2)
        return;
    if (m_deadline.isActive())
        m_deadline.start();
    const char channel = message.front();
    const QByteArrayView payload =
        QByteArrayView(message).sliced(std::min<qsizetype>(m_announcing.removeOne(channel) ? 3 : 1, message.size()));
    if (channel == dataChannel) {
        m_local.write(payload);
        m_channels->setPaused(m_local.backlog() >= forwardWindow);
        emit carried(0, payload.size());
    } else if (channel == errorChannel && m_complaint.size() < 2000) {
        m_complaint.append(payload);
    } else if (channel == SpdyChannels::closeChannel && payload.front() == dataChannel) {
        m_hasDataEnded = true;
    }
}

void ForwardConnection::closed(const Error &error)
{
    if (!m_isRelaying) {
        m_upgrade->disconnect(this);
        std::exchange(m_upgrade, nullptr)->deleteLater();
        emit notOpened(error);
        return;
    }
    m_deadline.stop();
    // The runtime also complains of a reset that follows a whole answer, so what has come is always handed on.
    if (!m_complaint.isEmpty())
        emit failed(readForwardComplaint(m_complaint));
    else if (m_isSpdy && !m_hasDataEnded)
        emit failed(error);
    if (m_isSpdy && !m_hasDataEnded)
        deleteLater();
    else
        m_local.finish();
}

} // namespace Podhatch
