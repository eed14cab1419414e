#pragma once

#include "core/hops/finding.h"
#include "core/hops/logingate.h"
#include "core/hops/tunnelhandshake.h"
#include "core/route/route.h"

#include <QElapsedTimer>
#include <QHostAddress>
#include <QTimer>

namespace Podhatch {

// Makes one connection to `target` along a route: name lookup, TCP, TLS to the proxy, its login and the
// tunnel. It has a deadline, and never falls back to another route. Lives on the I/O thread.
//
// The socket it gives is its child until the callback adopts it.
class Dialer : public Job<QTcpSocket *>
{
public:
    Dialer(Route route, Endpoint target, HopObserver observer, QObject *owner);

    const QStringList &offeredSchemes() const { return m_offeredSchemes; } // Known once the proxy has asked.

private:
    Endpoint firstStop() const { return m_route.proxy ? m_route.proxy->address : m_target; }
    void lookUp();
    void connectTo(const QList<QHostAddress> &addresses);
    void tryNextAddress();
    void connected(QTcpSocket *socket);
    void logIn();
    void askForTunnel(const QByteArray &authorization, bool withLogin);
    void judge(const TunnelAnswer &answer, bool sentLogin);
    void loginWanted(const TunnelAnswer &answer, bool sentLogin);
    void tryNextLogin();
    void reconnect();

    void report(Hop::Step step, Hop::Verdict verdict, const QString &detail, const QString &advice = {});
    void fail(Hop::Step step, const Error &error);
    Error unreachable(const QString &reason) const;
    void timedOut();

    Route m_route;
    Endpoint m_target;
    HopObserver m_observer;
    Hop::Step m_step = Hop::Step::Dns;
    QElapsedTimer m_stepTime;
    QTimer m_deadline;
    QTimer m_stagger;
    QList<QHostAddress> m_untried;
    QList<QTcpSocket *> m_attempts;
    QTcpSocket *m_socket = nullptr;
    QHostAddress m_address;
    QStringList m_offeredSchemes;
    QString m_demand; // The proxy's words when it asked for a login.
    std::shared_ptr<ProxyLogin> m_login;
    QByteArray m_authorization;
    QList<std::shared_ptr<ProxyLogin>> m_untriedLogins;
    std::optional<Error> m_ticketProblem;
    std::shared_ptr<LoginGate::Pass> m_pass;
};

} // namespace Podhatch
