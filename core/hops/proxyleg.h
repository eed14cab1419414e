#pragma once

#include "core/hops/leg.h"
#include "core/hops/logingate.h"
#include "core/hops/tunnelhandshake.h"

namespace Podhatch {

// What the legs through HTTP and SOCKS proxies share: care for the password, and the words for each answer.
class ProxyLeg : public Leg
{
protected:
    using Leg::Leg;

    const ProxyServer &proxy() const { return hop().server; }

    // Calls `send` once the LoginGate allows the password to go.
    void whenPasswordMayGo(const std::function<void()> &send);
    // Ends the leg by the handshake's answer, unless that asks for a login.
    void follow(TunnelHandshake *handshake, QTcpSocket *socket);
    virtual void loginWanted(const TunnelAnswer &answer) = 0;
    virtual void reportAcceptedLogin() const;

    // `demand` is the proxy's words when it asked for a login.
    Error missingPassword(const QString &demand) const;
    void passwordRejected(const QString &demand);
    void fail(Step step, const Error &error) override;

private:
    void judge(const TunnelAnswer &answer, QTcpSocket *socket);
    Error refusal(const TunnelAnswer &answer) const;

    std::shared_ptr<LoginGate::Pass> m_pass;
};

} // namespace Podhatch
