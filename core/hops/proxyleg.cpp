#include "core/hops/proxyleg.h"

#include "core/base/text.h"
#include "core/base/tr.h"

namespace Podhatch {

void ProxyLeg::whenPasswordMayGo(const std::function<void()> &send)
{
    if (m_pass) {
        send();
        return;
    }
    LoginGate::enter(proxy(), this)->then([this, send](const Result<std::shared_ptr<LoginGate::Pass>> &pass) {
        if (!pass) {
            fail(Step::ProxyLogin, pass.error());
        } else if (!isFinished()) {
            m_pass = *pass;
            send();
        }
    });
}

void ProxyLeg::follow(TunnelHandshake *handshake, QTcpSocket *socket)
{
    handshake->then([this, socket](const Result<TunnelAnswer> &answer) {
        if (isFinished()) // The deadline came first.
            return;
        if (!answer) {
            fail(Step::Tunnel, answer.error());
        } else if (answer->outcome != TunnelAnswer::Outcome::LoginWanted) {
            judge(*answer, socket);
        } else if (hop().isUnconfirmed) {
            fail(Step::ProxyLogin,
                 {Error::Kind::ProxyLogin,
                  Tr::tr("The proxy %1 wants a login (%2). It was discovered on this network (WPAD), where anyone can "
                         "name a proxy, so none was sent.")
                      .arg(proxy().address.text(), answer->detail),
                  hop().confirmationAdvice()});
        } else {
            loginWanted(*answer);
        }
    });
}

void ProxyLeg::judge(const TunnelAnswer &answer, QTcpSocket *socket)
{
    const bool isOpen = answer.outcome == TunnelAnswer::Outcome::Open;
    if (answer.loginAccepted) {
        if (m_pass)
            m_pass->accepted();
        reportAcceptedLogin();
    } else if (isOpen) {
        report(Step::ProxyLogin, Verdict::Passed, Tr::tr("The proxy asked for no login."));
    } else {
        report(Step::ProxyLogin, Verdict::Skipped, Tr::tr("The proxy did not object to the login."));
    }
    m_pass.reset();
    if (!isOpen) {
        Error error = refusal(answer);
        if (error.kind != Error::Kind::ProxyRefused) // The proxy works, and says that the next stop does not.
            error.failedStop = plan().position + 1;
        fail(Step::Tunnel, error);
        return;
    }
    report(Step::Tunnel, Verdict::Passed, Tr::tr("Open to %1 (%2).").arg(nextStop().text(), answer.detail));
    finish(socket);
}

Error ProxyLeg::refusal(const TunnelAnswer &answer) const
{
    const QString address = proxy().address.text();
    const Endpoint next = nextStop();
    if (answer.outcome == TunnelAnswer::Outcome::NotUnderstood) {
        return {Error::Kind::ProxyRefused, Tr::tr("The proxy %1 %2.").arg(address, answer.detail),
                Tr::tr("Check the proxy's type and port.")};
    }
    if (answer.outcome == TunnelAnswer::Outcome::Forbidden) {
        return {Error::Kind::ProxyRefused,
                Tr::tr("The proxy %1 forbids a tunnel to %2 (%3).").arg(address, next.text(), answer.detail),
                next.port == 443
                    ? Tr::tr("Ask the network team to allow this host.")
                    : Tr::tr("Many proxies allow only port 443: ask the network team to allow port %1 for this host.")
                          .arg(next.port)};
    }
    if (!isLast()) {
        return {Error::Kind::ProxyUnreachable,
                Tr::tr("Cannot reach the proxy %1, on the way to %2: the proxy %3 before it cannot connect to it (%4).")
                    .arg(next.text(), plan().target.text(), address, answer.detail),
                Tr::tr("Check its host and port, as the proxy before it knows them.")};
    }
    return {Error::Kind::Unreachable,
            Tr::tr("The proxy %1 answered, but it cannot reach %2 (%3).").arg(address, next.text(), answer.detail),
            Tr::tr("Check the server's address. If it is on your own network, add it to the bypass list.")};
}

void ProxyLeg::reportAcceptedLogin() const
{
    report(Step::ProxyLogin, Verdict::Passed, Tr::tr("Accepted as %1.").arg(printable(proxy().user)));
}

Error ProxyLeg::missingPassword(const QString &demand) const
{
    const QString address = proxy().address.text();
    if (!proxy().hasLogin()) {
        return {Error::Kind::ProxyLogin,
                Tr::tr("The proxy %1 wants a user name and password (%2).").arg(address, demand),
                Tr::tr("Enter your proxy login.")};
    }
    return {Error::Kind::ProxyLogin,
            Tr::tr("The proxy %1 wants the password for \"%2\", and none is stored (%3).")
                .arg(address, printable(proxy().user), demand),
            Tr::tr("Enter it, or set PODHATCH_PROXY_PASSWORD.")};
}

void ProxyLeg::passwordRejected(const QString &demand)
{
    const Error error(Error::Kind::ProxyLogin,
                      Tr::tr("The proxy %1 rejected the password for \"%2\" (%3).")
                          .arg(proxy().address.text(), printable(proxy().user), demand),
                      Tr::tr("Check the proxy user and password. So that the account does not lock, this password "
                             "is not sent again until you say so."));
    m_pass->rejected(error);
    fail(Step::ProxyLogin, error);
}

void ProxyLeg::fail(Step step, const Error &error)
{
    if (m_pass && error.kind == Error::Kind::ProxyUnreachable) {
        m_pass->unanswered(
            {Error::Kind::ProxyLogin,
             Tr::tr("The proxy %1 twice gave no answer to the password for \"%2\".")
                 .arg(proxy().address.text(), printable(proxy().user)),
             Tr::tr("It may be wrong. So that the account does not lock, it is not sent again until you say so.")});
    }
    m_pass.reset();
    Leg::fail(step, error);
}

} // namespace Podhatch
