// A SOCKS5 proxy.

#include "core/base/tr.h"
#include "core/hops/proxyleg.h"
#include "core/route/bypasslist.h"

#include <QTcpSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// RFC 1928, with the login of RFC 1929.
class SocksHandshake : public TunnelHandshake
{
public:
    // With the login, if `proxy` has one.
    SocksHandshake(QTcpSocket *socket, const ProxyServer &proxy, const Endpoint &next, QObject *owner)
        : TunnelHandshake(socket, proxy, next, owner)
    {
        if (user().size() > 255 || password().size() > 255 || m_target.host.size() > 255)
            finish(Error(Error::Kind::Invalid,
                         Tr::tr("SOCKS5 allows at most 255 bytes for a user, a password or a host name.")));
        else
            m_socket->write(QByteArray::fromHex(m_proxy.hasLogin() ? "05020002" : "050100"));
    }

private:
    enum class Awaiting { Method, LoginVerdict, Reply };

    QByteArray user() const { return m_proxy.user.toUtf8(); }
    QByteArray password() const { return m_proxy.password.value_or(QString()).toUtf8(); }
    static QByteArray counted(const QByteArray &bytes) { return char(bytes.size()) + bytes; }

    static int addressSize(char type, uchar firstByte)
    {
        if (type == 1)
            return 4;
        return type == 4 ? 16 : 1 + firstByte;
    }

    void answer(Outcome outcome, const QString &detail) { finish(TunnelAnswer{outcome, detail, {}, m_loginAccepted}); }

    void read() override
    {
        const QByteArray head = m_socket->peek(5);
        if (head.size() < 2)
            return;
        if (m_awaiting != Awaiting::LoginVerdict && head[0] != 5) {
            answer(Outcome::NotUnderstood, Tr::tr("did not answer in SOCKS5"));
        } else if (m_awaiting == Awaiting::Reply) {
            readReply(head);
        } else if (m_socket->skip(2); head[1] == 0) {
            m_loginAccepted = m_awaiting == Awaiting::LoginVerdict;
            sendRequest();
        } else if (m_awaiting == Awaiting::Method && head[1] == 2 && m_proxy.hasLogin()) {
            m_awaiting = Awaiting::LoginVerdict;
            m_socket->write('\x01' + counted(user()) + counted(password()));
        } else if (m_awaiting == Awaiting::Method && m_proxy.hasLogin()) {
            answer(Outcome::Forbidden, Tr::tr("it takes no login by user and password"));
        } else {
            answer(Outcome::LoginWanted, u"SOCKS5"_s);
        }
    }

    void hungUp() override
    {
        if (m_awaiting == Awaiting::LoginVerdict)
            answer(Outcome::LoginWanted, u"SOCKS5"_s);
    }

    void sendRequest()
    {
        QByteArray request = QByteArray::fromHex("050100");
        const QHostAddress address = BypassList::literalAddress(m_target.host);
        const Q_IPV6ADDR wide = address.toIPv6Address(); // Ends in the IPv4 address, if it is one.
        const QByteArray bytes(reinterpret_cast<const char *>(wide.c), 16);
        if (address.isNull())
            request += '\x03' + counted(m_target.host.toLatin1());
        else if (address.protocol() == QAbstractSocket::IPv4Protocol)
            request += '\x01' + bytes.last(4);
        else
            request += '\x04' + bytes;
        m_socket->write(request + char(m_target.port >> 8) + char(m_target.port & 0xff));
        m_awaiting = Awaiting::Reply;
    }

    void readReply(const QByteArray &head)
    {
        const QStringList failures{{},
                                   Tr::tr("general failure"),
                                   Tr::tr("not allowed by its rules"),
                                   Tr::tr("network unreachable"),
                                   Tr::tr("host unreachable"),
                                   Tr::tr("connection refused"),
                                   Tr::tr("timed out")};
        if (const uchar code = uchar(head[1]); code != 0) {
            answer(code == 2 || code > 6 ? Outcome::Forbidden : Outcome::TargetUnreachable,
                   failures.value(code, Tr::tr("request not supported")));
            return;
        }
        if (head.size() < 5)
            return;
        const qint64 size = 6 + addressSize(head[3], uchar(head[4]));
        if (m_socket->bytesAvailable() >= size) {
            m_socket->skip(size);
            answer(Outcome::Open, u"SOCKS5"_s);
        }
    }

    Awaiting m_awaiting = Awaiting::Method;
    bool m_loginAccepted = false;
};

class SocksLeg : public ProxyLeg
{
public:
    SocksLeg(const Plan &plan, QObject *owner)
        : ProxyLeg(plan, owner)
    {
        connectToHop(Socket::Plain, [this](QTcpSocket *socket) {
            if (hasPassword())
                whenPasswordMayGo([this, socket] { ask(socket, proxy()); });
            else
                ask(socket, {proxy().scheme, proxy().address});
        });
    }

private:
    bool hasPassword() const { return proxy().hasLogin() && proxy().password; }

    void ask(QTcpSocket *socket, const ProxyServer &server)
    {
        follow(new SocksHandshake(socket, server, nextStop(), this), socket);
    }

    void loginWanted(const TunnelAnswer &answer) override
    {
        if (hasPassword())
            passwordRejected(answer.detail);
        else
            fail(Step::ProxyLogin, missingPassword(answer.detail));
    }
};

} // namespace

HopKind socksHop()
{
    return {.scheme = u"socks5"_s,
            .defaultPort = 1080,
            .steps = {Finding::Step::ProxyLogin, Finding::Step::Tunnel},
            .start = [](const Leg::Plan &plan, QObject *owner) -> Leg * { return new SocksLeg(plan, owner); }};
}

} // namespace Podhatch
