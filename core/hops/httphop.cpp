// An HTTP proxy: CONNECT, with the strongest login that both sides can do.

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/hops/httphead.h"
#include "core/hops/proxyleg.h"

#include <QTcpSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class HttpHandshake : public TunnelHandshake
{
public:
    HttpHandshake(QTcpSocket *socket, const ProxyServer &proxy, const Endpoint &next, const QByteArray &authorization,
                  QObject *owner)
        : TunnelHandshake(socket, proxy, next, owner)
        , m_sentLogin(!authorization.isEmpty())
    {
        const QByteArray target = m_target.text().toLatin1();
        QByteArray request =
            "CONNECT " + target + " HTTP/1.1\r\nHost: " + target + "\r\nUser-Agent: podhatch/" PODHATCH_VERSION "\r\n";
        if (m_sentLogin)
            request += "Proxy-Authorization: " + authorization + "\r\nProxy-Connection: keep-alive\r\n";
        m_socket->write(request + "\r\n");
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
    bool m_sentLogin;
};

class HttpLeg : public ProxyLeg
{
public:
    HttpLeg(const Plan &plan, QObject *owner)
        : ProxyLeg(plan, owner)
    {
        if (proxy().hasLogin() && proxy().password && proxy().auth == ProxyServer::Auth::Basic)
            tryLogin(ProxyLogin::basic(proxy()));
        else
            askOnNewConnection();
    }

private:
    void tryLogin(const std::shared_ptr<ProxyLogin> &login)
    {
        m_login = login;
        qCInfo(Log::dial).noquote() << "Logging in at" << proxy().address.text() << "by" << login->scheme();
        login->begin(this)->then([this](const Result<QByteArray> &authorization) {
            if (authorization) {
                m_authorization = *authorization;
                askOnNewConnection(); // Many proxies close the connection after a challenge.
            } else {
                m_ticketProblem = authorization.error();
                tryNextLogin();
            }
        });
    }

    void askOnNewConnection()
    {
        if (isFinished())
            return;
        if (m_socket)
            m_socket->abort();
        connectToHop(Socket::Plain, [this](QTcpSocket *socket) {
            m_socket = socket;
            if (m_login && m_login->usesPassword())
                whenPasswordMayGo([this] { ask(); });
            else
                ask();
        });
    }

    void ask() { follow(new HttpHandshake(m_socket, proxy(), nextStop(), m_authorization, this), m_socket); }

    void loginWanted(const TunnelAnswer &answer) override
    {
        if (const QByteArray next = m_login ? m_login->proceed(answer.challenges) : QByteArray(); !next.isEmpty()) {
            continueLogin(next, answer.mayAskAgain);
            return;
        }
        if (m_demand.isEmpty())
            noteDemand(answer);
        const QString address = proxy().address.text();
        const bool isBasicOnly = proxy().auth == ProxyServer::Auth::Basic;
        if (m_untriedLogins.isEmpty() && !m_login && !isBasicOnly) {
            fail(Step::ProxyLogin, {Error::Kind::ProxyRefused,
                                    Tr::tr("The proxy %1 wants a kind of login that Podhatch does not speak (%2).")
                                        .arg(address, m_demand)});
        } else if (isBasicOnly && !m_offeredLogins.isEmpty()
                   && !m_offeredLogins.contains("Basic"_L1, Qt::CaseInsensitive)) {
            fail(Step::ProxyLogin,
                 {Error::Kind::ProxyRefused,
                  Tr::tr("The proxy %1 takes only %2 logins.").arg(address, m_offeredLogins.join(", "_L1)),
                  Tr::tr("Use a proxy profile whose login is Automatic (--auth auto).")});
        } else if (m_login && m_login->usesPassword()) {
            // No weaker scheme is tried with it, as that would count against the account again.
            passwordRejected(m_demand);
        } else {
            if (m_login)
                m_ticketProblem.emplace(Error::Kind::ProxyRefused, Tr::tr("It did not accept your Kerberos ticket."),
                                        Tr::tr("Check this computer's clock, and that the proxy goes by this name."));
            if (isBasicOnly)
                m_untriedLogins = {ProxyLogin::basic(proxy())};
            tryNextLogin();
        }
    }

    void continueLogin(const QByteArray &authorization, bool isConnectionKept)
    {
        m_authorization = authorization;
        if (isConnectionKept)
            ask();
        else if (m_login->scheme() == "Digest"_L1)
            askOnNewConnection();
        else
            fail(Step::ProxyLogin,
                 {Error::Kind::ProxyRefused, Tr::tr("The proxy %1 closes the connection halfway through an NTLM login.")
                                                 .arg(proxy().address.text())});
    }

    void noteDemand(const TunnelAnswer &answer)
    {
        for (const Challenge &challenge : answer.challenges)
            m_offeredLogins.append(challenge.scheme);
        m_offeredLogins.removeDuplicates();
        if (answer.challenges.isEmpty()) {
            m_demand = answer.detail;
            m_untriedLogins = {ProxyLogin::basic(proxy())};
        } else {
            m_demand = Tr::tr("%1; it offers %2").arg(answer.detail, m_offeredLogins.join(", "_L1));
            m_untriedLogins = ProxyLogin::candidates(answer.challenges, proxy(), nextStop());
        }
    }

    void tryNextLogin()
    {
        const QString ticket = m_ticketProblem ? u' ' + m_ticketProblem->message : QString();
        if (m_untriedLogins.isEmpty()) {
            fail(Step::ProxyLogin,
                 {Error::Kind::ProxyRefused,
                  Tr::tr("The proxy %1 wants a Kerberos login (%2).").arg(proxy().address.text(), m_demand) + ticket,
                  m_ticketProblem ? m_ticketProblem->advice : QString()});
        } else if (m_untriedLogins.first()->usesPassword() && (!proxy().hasLogin() || !proxy().password)) {
            Error missing = missingPassword(m_demand);
            missing.message += ticket;
            fail(Step::ProxyLogin, missing);
        } else {
            tryLogin(m_untriedLogins.takeFirst());
        }
    }

    void reportAcceptedLogin() const override
    {
        const QString remark = m_ticketProblem ? m_ticketProblem->message : QString();
        if (!m_login->usesPassword())
            report(Step::ProxyLogin, Verdict::Passed, Tr::tr("Accepted with your Kerberos ticket."), remark);
        else if (m_demand.isEmpty())
            ProxyLeg::reportAcceptedLogin();
        else
            report(Step::ProxyLogin, Verdict::Passed,
                   Tr::tr("Accepted as %1, by %2.").arg(printable(proxy().user), m_login->scheme()), remark);
    }

    QTcpSocket *m_socket = nullptr;
    QString m_demand; // The proxy's words when it first asked for a login.
    std::shared_ptr<ProxyLogin> m_login;
    QByteArray m_authorization;
    QList<std::shared_ptr<ProxyLogin>> m_untriedLogins;
    std::optional<Error> m_ticketProblem;
};

} // namespace

HopKind httpHop()
{
    return {.scheme = u"http"_s,
            .defaultPort = 80,
            .steps = {Finding::Step::ProxyLogin, Finding::Step::Tunnel},
            .start = [](const Leg::Plan &plan, QObject *owner) -> Leg * { return new HttpLeg(plan, owner); },
            .namesItsLogins = true};
}

} // namespace Podhatch
