#pragma once

#include "core/base/job.h"
#include "core/route/proxyserver.h"

#include <QHash>

namespace Podhatch {

// One scheme from a Proxy-Authenticate header.
struct Challenge
{
    static QList<Challenge> parse(const QByteArrayList &headerValues);

    QString scheme;
    QByteArray token = {};                         // Still in base64.
    QHash<QByteArray, QByteArray> parameters = {}; // By lower-case name.
};

// One scheme's way to answer an HTTP proxy, for one tunnel.
class ProxyLogin
{
public:
    // The logins that could answer these challenges, strongest first: Negotiate, NTLM, Digest, Basic.
    static QList<std::shared_ptr<ProxyLogin>> candidates(const QList<Challenge> &challenges, const ProxyServer &proxy,
                                                         const Endpoint &target);
    static std::shared_ptr<ProxyLogin> basic(const ProxyServer &proxy);

    virtual ~ProxyLogin() = default;

    virtual QString scheme() const = 0;
    virtual bool usesPassword() const { return true; }
    // The value of Proxy-Authorization for the first request on a connection. It is a secret.
    virtual Job<QByteArray> *begin(QObject *owner) = 0;
    // The same for the next request on that connection, if the proxy's answer is a step and not a refusal.
    virtual QByteArray proceed(const QList<Challenge> &) { return {}; }
};

std::shared_ptr<ProxyLogin> negotiateLogin(const ProxyServer &proxy);
std::shared_ptr<ProxyLogin> ntlmLogin(const ProxyServer &proxy);
// For the strongest of the Digest challenges that Podhatch can answer; null if there is none.
std::shared_ptr<ProxyLogin> digestLogin(const ProxyServer &proxy, const Endpoint &target,
                                        const QList<Challenge> &challenges);

} // namespace Podhatch
