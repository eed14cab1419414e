#include "core/hops/firstleg.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/platform/sockets.h"

#include <QHostInfo>
#include <QNetworkProxy>
#include <QSslSocket>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class FirstLeg : public Leg
{
public:
    FirstLeg(const Plan &plan, Socket wanted, QHostAddress &address, QObject *owner)
        : Leg(plan, owner)
        , m_wanted(wanted)
        , m_address(address)
    {
        // A name's next address gets its turn early, so that a dead IPv6 route does not use up the deadline.
        m_stagger.setInterval(300);
        m_stagger.callOnTimeout(this, [this] { tryNextAddress(); });
        begin(Step::Dns, Tr::tr("no answer from DNS"));
        QMetaObject::invokeMethod(
            this, [this] { lookUp(); }, Qt::QueuedConnection);
    }

private:
    void lookUp()
    {
        if (!m_address.isNull()) {
            connectTo({m_address});
            return;
        }
        const QString host = nextStop().host;
        if (const QHostAddress literal(host); !literal.isNull()) {
            report(Step::Dns, Verdict::Passed, Tr::tr("%1 is an address; nothing to look up.").arg(host));
            connectTo({literal});
            return;
        }
        QHostInfo::lookupHost(host, this, [this, host](const QHostInfo &info) {
            if (info.addresses().isEmpty()) {
                fail(Step::Dns, unreachable(Tr::tr("its name was not found in DNS")));
                return;
            }
            QStringList addresses;
            for (const QHostAddress &address : info.addresses())
                addresses.append(address.toString());
            report(Step::Dns, Verdict::Passed, Tr::tr("%1 is %2.").arg(host, addresses.join(", "_L1)));
            connectTo(info.addresses());
        });
    }

    void connectTo(const QList<QHostAddress> &addresses)
    {
        begin(Step::Tcp, Tr::tr("no answer"));
        m_untried = addresses;
        m_stagger.start();
        tryNextAddress();
    }

    void tryNextAddress()
    {
        if (m_untried.isEmpty() || isFinished())
            return;
        auto *socket = m_wanted == Socket::ForTls ? new QSslSocket(this) : new QTcpSocket(this);
        m_attempts.append(socket);
        socket->setProxy(QNetworkProxy::NoProxy);
        connect(socket, &QTcpSocket::connected, this, [this, socket] { connected(socket); });
        connect(socket, &QTcpSocket::errorOccurred, this, [this, socket] {
            m_attempts.removeOne(socket);
            if (!m_untried.isEmpty())
                tryNextAddress();
            else if (m_attempts.isEmpty())
                fail(Step::Tcp, unreachable(socket->errorString().toLower()));
        });
        socket->connectToHost(m_untried.takeFirst(), nextStop().port);
    }

    void connected(QTcpSocket *socket)
    {
        m_stagger.stop();
        for (QTcpSocket *attempt : std::exchange(m_attempts, {})) {
            attempt->disconnect(this);
            if (attempt != socket)
                attempt->abort();
        }
        m_address = socket->peerAddress();
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        Sockets::keepAlive(socket->socketDescriptor());
        socket->setReadBufferSize(qint64(256) << 10);
        report(Step::Tcp, Verdict::Passed,
               Tr::tr("Connected to %1.").arg(hostAndPort(m_address.toString(), socket->peerPort())));
        finish(socket);
    }

    Socket m_wanted;
    QHostAddress &m_address;
    QTimer m_stagger;
    QList<QHostAddress> m_untried;
    QList<QTcpSocket *> m_attempts;
};

} // namespace

Leg *startFirstLeg(const Leg::Plan &plan, Leg::Socket wanted, QHostAddress &address, QObject *owner)
{
    return new FirstLeg(plan, wanted, address, owner);
}

} // namespace Podhatch
