#include "core/hops/tunnelhandshake.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/hops/httphead.h"
#include "core/route/bypasslist.h"

#include <QTcpSocket>
#include <QtEndian>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Outcome = TunnelAnswer::Outcome;

class Handshake : public Job<TunnelAnswer>
{
public:
    Handshake(QTcpSocket *socket, ProxyServer proxy, Endpoint target, QObject *owner)
        : Job(owner)
        , m_socket(socket)
        , m_proxy(std::move(proxy))
        , m_target(std::move(target))
    {
        connect(socket, &QTcpSocket::readyRead, this, [this] {
            if (!isFinished())
                read();
        });
        connect(socket, &QTcpSocket::errorOccurred, this, [this] {
            if (!isFinished())
                read();
            hungUp();
            finish(Error(Error::Kind::ProxyUnreachable,
                         Tr::tr("The proxy %1 closed the connection without answering the request for %2.")
                             .arg(m_proxy.address.text(), m_target.text()),
                         Tr::tr("Check the proxy's type and port.")));
        });
    }

protected:
    virtual void read() = 0;
    virtual void hungUp() {}

    QByteArray user() const { return m_proxy.user.toUtf8(); }
    QByteArray password() const { return m_proxy.password.value_or(QString()).toUtf8(); }

    QTcpSocket *m_socket;
    ProxyServer m_proxy;
    Endpoint m_target;
};

class HttpHandshake : public Handshake
{
public:
    using Handshake::Handshake;

    Handshake *start(const QByteArray &authorization)
    {
        m_sentLogin = !authorization.isEmpty();
        const QByteArray target = m_target.text().toLatin1();
        QByteArray request =
            "CONNECT " + target + " HTTP/1.1\r\nHost: " + target + "\r\nUser-Agent: podhatch/" PODHATCH_VERSION "\r\n";
        if (m_sentLogin)
            request += "Proxy-Authorization: " + authorization + "\r\nProxy-Connection: keep-alive\r\n";
        m_socket->write(request + "\r\n");
        return this;
    }

private:
    // NTLM goes on over the same connection, so the page that comes with its challenge must be read first.
    void skipPage()
    {
        const QByteArray bytes = m_socket->peek(m_socket->bytesAvailable());
        const std::optional<HttpHead::Body> page = m_refusal->bodyIn(bytes);
        m_answer.mayAskAgain = page && m_socket->skip(page->size) == page->size;
        if (page || bytes.size() >= m_socket->readBufferSize())
            finish(m_answer);
    }

    void hungUp() override
    {
        if (m_refusal)
            finish(m_answer);
    }

    void read() override
    {
        if (m_refusal) {
            skipPage();
            return;
        }
        std::optional<HttpHead> head = HttpHead::take(*m_socket);
        while (head && head->status() / 100 == 1 && ++m_interimAnswers <= HttpHead::maximumInterim)
            head = HttpHead::take(*m_socket);
        if (!head && QByteArray("HTTP/").startsWith(m_socket->peek(5))
            && m_socket->bytesAvailable() < HttpHead::maximumSize)
            return;
        const int status = head ? head->status() : 0;
        if (status < 200) {
            finish(TunnelAnswer{
                Outcome::NotUnderstood,
                status < 100 ? Tr::tr("did not answer in HTTP")
                             : Tr::tr("sent more than the limit of %1 interim answers").arg(HttpHead::maximumInterim),
                {}});
            return;
        }

        TunnelAnswer answer{Outcome::Forbidden, printable(QString::fromLatin1(head->firstLine.mid(9, 120))),
                            Challenge::parse(head->values("proxy-authenticate"))};
        if (const QByteArray cause = head->values("x-squid-error").value(0); !cause.isEmpty() && status >= 500)
            answer.detail += ", "_L1 + printable(QString::fromLatin1(cause.left(60))).section(u' ', 0, 0);
        if (status / 100 == 2)
            answer.outcome = Outcome::Open;
        else if (status == 407 || status == 401) // tinyproxy answers a wrong password with 401.
            answer.outcome = Outcome::LoginWanted;
        else if (status >= 500 || status == 408 || status == 429)
            answer.outcome = Outcome::TargetUnreachable;
        else if (status <= 400 || status == 404 || status == 405)
            answer = {Outcome::NotUnderstood,
                      Tr::tr("answered as a web server would, not as a proxy (%1)").arg(answer.detail),
                      {}};
        answer.loginAccepted = m_sentLogin && answer.outcome == Outcome::Open;
        if (m_sentLogin && answer.outcome == Outcome::LoginWanted && head->keepsConnection()) {
            m_refusal = head;
            m_answer = answer;
            skipPage();
        } else {
            finish(answer);
        }
    }

    std::optional<HttpHead> m_refusal;
    TunnelAnswer m_answer;
    int m_interimAnswers = 0;
    bool m_sentLogin = false;
};

// RFC 1928, with the login of RFC 1929.
class SocksHandshake : public Handshake
{
public:
    using Handshake::Handshake;

    Handshake *start()
    {
        if (user().size() > 255 || password().size() > 255 || m_target.host.size() > 255)
            finish(Error(Error::Kind::Invalid,
                         Tr::tr("SOCKS5 allows at most 255 bytes for a user, a password or a host name.")));
        else
            m_socket->write(QByteArray::fromHex(m_proxy.hasLogin() ? "05020002" : "050100"));
        return this;
    }

private:
    enum class Awaiting { Method, LoginVerdict, Reply };

    static QByteArray counted(const QByteArray &bytes) { return char(bytes.size()) + bytes; }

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
        const qint64 size = 6 + (head[3] == 1 ? 4 : head[3] == 4 ? 16 : 1 + uchar(head[4]));
        if (m_socket->bytesAvailable() >= size) {
            m_socket->skip(size);
            answer(Outcome::Open, u"SOCKS5"_s);
        }
    }

    Awaiting m_awaiting = Awaiting::Method;
    bool m_loginAccepted = false;
};

} // namespace

Job<TunnelAnswer> *requestHttpTunnel(QTcpSocket *socket, const ProxyServer &proxy, const Endpoint &target,
                                     const QByteArray &authorization, QObject *owner)
{
    return (new HttpHandshake(socket, proxy, target, owner))->start(authorization);
}

Job<TunnelAnswer> *requestSocksTunnel(QTcpSocket *socket, const ProxyServer &proxy, const Endpoint &target,
                                      QObject *owner)
{
    return (new SocksHandshake(socket, proxy, target, owner))->start();
}

} // namespace Podhatch
