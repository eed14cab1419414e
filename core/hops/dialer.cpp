#include "core/hops/dialer.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/hops/tls.h"

#include <QHostInfo>
#include <QNetworkProxy>
#include <QSslSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

using Step = Hop::Step;
using Verdict = Hop::Verdict;

Dialer::Dialer(Route route, Endpoint target, HopObserver observer, QObject *owner)
    : Job(owner)
    , m_route(std::move(route))
    , m_target(std::move(target))
    , m_observer(std::move(observer))
{
    m_deadline.setSingleShot(true);
    m_deadline.callOnTimeout(this, [this] { timedOut(); });
    m_deadline.start(m_route.timeout);
    // A name's next address gets its turn early, so that a dead IPv6 route does not use up the deadline.
    m_stagger.setInterval(300);
    m_stagger.callOnTimeout(this, [this] { tryNextAddress(); });
    m_stepTime.start();
    QMetaObject::invokeMethod(
        this, [this] { lookUp(); }, Qt::QueuedConnection);
}

void Dialer::lookUp()
{
    const QString host = firstStop().host;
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

void Dialer::connectTo(const QList<QHostAddress> &addresses)
{
    m_step = Step::Tcp;
    m_untried = addresses;
    m_stagger.start();
    tryNextAddress();
}

void Dialer::tryNextAddress()
{
    if (m_untried.isEmpty() || isFinished())
        return;
    const bool wantsTls = m_route.proxy && m_route.proxy->type == ProxyServer::Type::Https;
    auto *socket = wantsTls ? new QSslSocket(this) : new QTcpSocket(this);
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
    socket->connectToHost(m_untried.takeFirst(), firstStop().port);
}

void Dialer::connected(QTcpSocket *socket)
{
    m_stagger.stop();
    for (QTcpSocket *attempt : std::exchange(m_attempts, {})) {
        attempt->disconnect(this);
        if (attempt != socket)
            attempt->abort();
    }
    m_socket = socket;
    m_address = socket->peerAddress();
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    socket->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
    socket->setReadBufferSize(qint64(256) << 10);
    report(Step::Tcp, Verdict::Passed,
           Tr::tr("Connected to %1.").arg(hostAndPort(m_address.toString(), socket->peerPort())));

    auto *secure = qobject_cast<QSslSocket *>(socket);
    if (!m_route.proxy) {
        finish(socket);
    } else if (!secure) {
        logIn();
    } else {
        m_step = Step::ProxyTls;
        TlsSettings tls;
        tls.extraAuthorities = m_route.proxyAuthorities;
        tls.insecure = m_route.proxyIsUnverified;
        const TlsPeer peer{TlsPeer::Role::Proxy, firstStop().text(), firstStop().host};
        superviseHandshake(secure, tls, peer, this)->then([this, secure](const Result<Done> &handshake) {
            if (!handshake) {
                fail(Step::ProxyTls, handshake.error());
                return;
            }
            report(Step::ProxyTls, Verdict::Passed, describe(secure->peerCertificate()));
            logIn();
        });
        // Qt is not done with the connection until its signal returns.
        QMetaObject::invokeMethod(secure, &QSslSocket::startClientEncryption, Qt::QueuedConnection);
    }
}

void Dialer::logIn()
{
    if (isFinished())
        return;
    m_step = Step::Tunnel;
    const ProxyServer &proxy = *m_route.proxy;
    const bool sendsAtOnce = proxy.hasLogin() && proxy.password
                          && (proxy.auth == ProxyServer::Auth::Basic || proxy.type == ProxyServer::Type::Socks5);
    if (sendsAtOnce && !m_login) {
        m_login = ProxyLogin::basic(proxy);
        m_login->begin(this)->thenOrFail(this, [this](const QByteArray &authorization) {
            m_authorization = authorization;
            logIn();
        });
    } else if (!m_login || !m_login->usesPassword() || m_pass) {
        askForTunnel(m_authorization, m_login != nullptr);
    } else {
        LoginGate::enter(proxy, this)->then([this](const Result<std::shared_ptr<LoginGate::Pass>> &pass) {
            if (!pass) {
                fail(Step::ProxyLogin, pass.error());
            } else if (!isFinished()) {
                m_pass = *pass;
                askForTunnel(m_authorization, true);
            }
        });
    }
}

void Dialer::askForTunnel(const QByteArray &authorization, bool withLogin)
{
    ProxyServer proxy = *m_route.proxy;
    if (!withLogin)
        proxy.user.clear();
    (proxy.type == ProxyServer::Type::Socks5 ? requestSocksTunnel(m_socket, proxy, m_target, this)
                                             : requestHttpTunnel(m_socket, proxy, m_target, authorization, this))
        ->then([this, sentLogin = withLogin](const Result<TunnelAnswer> &answer) {
            if (isFinished()) // The deadline came first.
                return;
            if (answer)
                judge(*answer, sentLogin);
            else
                fail(Step::Tunnel, answer.error());
        });
}

void Dialer::judge(const TunnelAnswer &answer, bool sentLogin)
{
    const QString proxy = firstStop().text();
    const QString target = m_target.text();
    if (answer.loginAccepted) {
        if (m_pass)
            m_pass->accepted();
        const QString user = printable(m_route.proxy->user);
        report(Step::ProxyLogin, Verdict::Passed,
               !m_login->usesPassword() ? Tr::tr("Accepted with your Kerberos ticket.")
               : m_demand.isEmpty()     ? Tr::tr("Accepted as %1.").arg(user)
                                        : Tr::tr("Accepted as %1, by %2.").arg(user, m_login->scheme()),
               m_ticketProblem ? m_ticketProblem->message : QString());
    } else if (answer.outcome == TunnelAnswer::Outcome::Open) {
        report(Step::ProxyLogin, Verdict::Passed, Tr::tr("The proxy asked for no login."));
    } else if (answer.outcome != TunnelAnswer::Outcome::LoginWanted) {
        report(Step::ProxyLogin, Verdict::Skipped, Tr::tr("The proxy did not object to the login."));
    }

    switch (answer.outcome) {
    case TunnelAnswer::Outcome::Open:
        report(Step::Tunnel, Verdict::Passed, Tr::tr("Open to %1 (%2).").arg(target, answer.detail));
        m_pass.reset();
        finish(m_socket);
        break;
    case TunnelAnswer::Outcome::LoginWanted:
        loginWanted(answer, sentLogin);
        break;
    case TunnelAnswer::Outcome::Forbidden:
        fail(Step::Tunnel,
             {Error::Kind::ProxyRefused,
              Tr::tr("The proxy %1 forbids a tunnel to %2 (%3).").arg(proxy, target, answer.detail),
              m_target.port == 443
                  ? Tr::tr("Ask the network team to allow this host.")
                  : Tr::tr("Many proxies allow only port 443: ask the network team to allow port %1 for this host.")
                        .arg(m_target.port)});
        break;
    case TunnelAnswer::Outcome::TargetUnreachable:
        fail(Step::Tunnel,
             {Error::Kind::Unreachable,
              Tr::tr("The proxy %1 answered, but it cannot reach %2 (%3).").arg(proxy, target, answer.detail),
              Tr::tr("Check the server's address. If it is on your own network, add it to the bypass list.")});
        break;
    case TunnelAnswer::Outcome::NotUnderstood:
        fail(Step::Tunnel, {Error::Kind::ProxyRefused, Tr::tr("The proxy %1 %2.").arg(proxy, answer.detail),
                            Tr::tr("Check the proxy's type and port.")});
        break;
    }
}

void Dialer::loginWanted(const TunnelAnswer &answer, bool sentLogin)
{
    const ProxyServer &proxy = *m_route.proxy;
    if (m_route.proxyIsUnconfirmed) {
        fail(Step::ProxyLogin,
             {Error::Kind::ProxyLogin,
              Tr::tr("The proxy %1 wants a login (%2). It was discovered on this network (WPAD), where anyone can name "
                     "a proxy, so none was sent.")
                  .arg(proxy.address.text(), answer.detail),
              m_route.confirmationAdvice()});
        return;
    }
    if (const QByteArray next = sentLogin ? m_login->proceed(answer.challenges) : QByteArray(); !next.isEmpty()) {
        m_authorization = next;
        if (answer.mayAskAgain)
            askForTunnel(next, true);
        else if (m_login->scheme() == "Digest"_L1)
            reconnect();
        else
            fail(Step::ProxyLogin,
                 {Error::Kind::ProxyRefused, Tr::tr("The proxy %1 closes the connection halfway through an NTLM login.")
                                                 .arg(proxy.address.text())});
        return;
    }
    if (m_demand.isEmpty()) {
        for (const Challenge &challenge : answer.challenges)
            m_offeredSchemes.append(challenge.scheme);
        m_offeredSchemes.removeDuplicates();
        m_demand = m_offeredSchemes.isEmpty()
                     ? answer.detail
                     : Tr::tr("%1; it offers %2").arg(answer.detail, m_offeredSchemes.join(", "_L1));
        m_untriedLogins = answer.challenges.isEmpty() ? QList{ProxyLogin::basic(proxy)}
                                                      : ProxyLogin::candidates(answer.challenges, proxy, m_target);
    }
    const bool offersBasic = m_offeredSchemes.isEmpty() || m_offeredSchemes.contains("Basic"_L1, Qt::CaseInsensitive);
    if (m_untriedLogins.isEmpty() && !sentLogin && proxy.auth == ProxyServer::Auth::Auto) {
        fail(Step::ProxyLogin,
             {Error::Kind::ProxyRefused, Tr::tr("The proxy %1 wants a kind of login that Podhatch does not speak (%2).")
                                             .arg(proxy.address.text(), m_demand)});
    } else if (proxy.auth == ProxyServer::Auth::Basic && !offersBasic) {
        fail(Step::ProxyLogin,
             {Error::Kind::ProxyRefused,
              Tr::tr("The proxy %1 takes only %2 logins.").arg(proxy.address.text(), m_offeredSchemes.join(", "_L1)),
              Tr::tr("Use a proxy profile whose login is Automatic (--auth auto).")});
    } else if (sentLogin && m_login->usesPassword()) {
        // No weaker scheme is tried with it, as that would count against the account again.
        const Error error(Error::Kind::ProxyLogin,
                          Tr::tr("The proxy %1 rejected the password for \"%2\" (%3).")
                              .arg(proxy.address.text(), printable(proxy.user), m_demand),
                          Tr::tr("Check the proxy user and password. So that the account does not lock, this password "
                                 "is not sent again until you say so."));
        m_pass->rejected(error);
        fail(Step::ProxyLogin, error);
    } else {
        if (sentLogin)
            m_ticketProblem.emplace(Error::Kind::ProxyRefused, Tr::tr("It did not accept your Kerberos ticket."),
                                    Tr::tr("Check this computer's clock, and that the proxy goes by this name."));
        if (proxy.auth == ProxyServer::Auth::Basic)
            m_untriedLogins = {ProxyLogin::basic(proxy)};
        tryNextLogin();
    }
}

void Dialer::tryNextLogin()
{
    const ProxyServer &proxy = *m_route.proxy;
    const QString address = proxy.address.text();
    const QString ticket = m_ticketProblem ? u' ' + m_ticketProblem->message : QString();
    m_login = m_untriedLogins.isEmpty() ? nullptr : m_untriedLogins.takeFirst();
    if (!m_login) {
        fail(Step::ProxyLogin, {Error::Kind::ProxyRefused,
                                Tr::tr("The proxy %1 wants a Kerberos login (%2).").arg(address, m_demand) + ticket,
                                m_ticketProblem ? m_ticketProblem->advice : QString()});
    } else if (m_login->usesPassword() && !proxy.hasLogin()) {
        fail(Step::ProxyLogin,
             {Error::Kind::ProxyLogin,
              Tr::tr("The proxy %1 wants a user name and password (%2).").arg(address, m_demand) + ticket,
              Tr::tr("Enter your proxy login.")});
    } else if (m_login->usesPassword() && !proxy.password) {
        fail(Step::ProxyLogin, {Error::Kind::ProxyLogin,
                                Tr::tr("The proxy %1 wants the password for \"%2\", and none is stored (%3).")
                                        .arg(address, printable(proxy.user), m_demand)
                                    + ticket,
                                Tr::tr("Enter it, or set PODHATCH_PROXY_PASSWORD.")});
    } else {
        m_login->begin(this)->then([this](const Result<QByteArray> &authorization) {
            if (authorization) {
                m_authorization = *authorization;
                reconnect();
            } else {
                m_ticketProblem = authorization.error();
                tryNextLogin();
            }
        });
    }
}

// Many proxies close the connection after a challenge, so the answer goes on a new one.
void Dialer::reconnect()
{
    m_socket->abort();
    connectTo({m_address});
}

void Dialer::report(Step step, Verdict verdict, const QString &detail, const QString &advice)
{
    if (m_observer && !isFinished())
        m_observer({step, verdict, detail, advice, std::chrono::microseconds(m_stepTime.nsecsElapsed() / 1000)});
    m_stepTime.restart();
}

void Dialer::fail(Step step, const Error &error)
{
    report(step, Verdict::Failed, error.message, error.advice);
    if (m_pass && error.kind == Error::Kind::ProxyUnreachable) {
        m_pass->unanswered(
            {Error::Kind::ProxyLogin,
             Tr::tr("The proxy %1 twice gave no answer to the password for \"%2\".")
                 .arg(firstStop().text(), printable(m_route.proxy->user)),
             Tr::tr("It may be wrong. So that the account does not lock, it is not sent again until you say so.")});
    }
    m_pass.reset();
    finish(error);
}

Error Dialer::unreachable(const QString &reason) const
{
    if (m_route.proxy) {
        return {
            Error::Kind::ProxyUnreachable,
            Tr::tr("Cannot reach the proxy %1, on the way to %2: %3.").arg(firstStop().text(), m_target.text(), reason),
            m_route.reason + u' ' + Tr::tr("Check the proxy's host and port, and that you are on its network or VPN.")};
    }
    return {Error::Kind::Unreachable,
            Tr::tr("Cannot reach %1 by a direct connection: %2.").arg(m_target.text(), reason),
            m_route.hints.isEmpty()
                ? Tr::tr("Check the address and your VPN. If your network needs a proxy, choose a proxy profile.")
                : m_route.hints.join(u' ')};
}

void Dialer::timedOut()
{
    const QString awaited = m_step == Step::Dns      ? Tr::tr("no answer from DNS")
                          : m_step == Step::Tcp      ? Tr::tr("no answer")
                          : m_step == Step::ProxyTls ? Tr::tr("no TLS handshake")
                                                     : Tr::tr("it accepted the connection but opened no tunnel");
    fail(m_step, unreachable(Tr::tr("%1 within %2 s").arg(awaited).arg(m_route.timeout.count())));
}

} // namespace Podhatch
