#include "core/doctor/remedies.h"

namespace Podhatch {

static QList<Finding::Remedy> remediesForProxyLogin(const Finding &finding, const Route &route)
{
    using enum Finding::Remedy;
    if (route.isDirect())
        return {ProxySettings};
    return {route.upTo(finding.hop).lastHop().isUnconfirmed ? TrustProxy : ProxyPassword, ProxySettings};
}

QList<Finding::Remedy> remediesFor(const Error &error, const Finding &finding, const Route &route)
{
    using enum Finding::Remedy;
    if (finding.step == Finding::Step::SshLogin || finding.step == Finding::Step::Command)
        return error.kind == Error::Kind::Login ? QList{LogInAgain, ProxySettings} : QList{ProxySettings};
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
