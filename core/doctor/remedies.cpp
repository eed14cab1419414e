#include "core/doctor/remedies.h"

namespace Podhatch {

static QList<Finding::Remedy> remediesForProxyLogin(const Finding &finding, const Route &route)
{
    using enum Finding::Remedy;
    // A login typed in place is for the last hop.
    if (route.isDirect() || (finding.hop >= 0 && finding.hop + 1 < route.hops.size()))
        return {ProxySettings};
    return {route.lastHop().isUnconfirmed ? TrustProxy : ProxyPassword, ProxySettings};
}

QList<Finding::Remedy> remediesFor(const Error &error, const Finding &finding, const Route &route)
{
    using enum Finding::Remedy;
    switch (error.kind) {
    case Error::Kind::Invalid:
        return {KubeConfigs, ProxySettings};
    case Error::Kind::Unapproved:
        return {ReviewContext};
    case Error::Kind::ReadOnly:
        return {ContextSettings};
    case Error::Kind::Unreachable:
    case Error::Kind::ProxyUnreachable:
    case Error::Kind::ConnectionLost:
        return {ProxySettings};
    case Error::Kind::ProxyLogin:
        return remediesForProxyLogin(finding, route);
    case Error::Kind::ProxyRefused:
        return {PassOnReport, ProxySettings};
    case Error::Kind::Certificate:
        if (finding.step == Finding::Step::ProxyTls)
            return {ProxySettings};
        return route.isDirect() ? QList{KubeConfigs, ProxySettings} : QList{ProxySettings, KubeConfigs};
    case Error::Kind::Login:
    case Error::Kind::Unauthorized:
        return {LogInAgain, KubeConfigs};
    case Error::Kind::Forbidden:
    case Error::Kind::Upgrade:
        return {PassOnReport};
    default:
        return {};
    }
}

} // namespace Podhatch
