#pragma once

#include "core/route/desktopproxy.h"
#include "core/route/hop.h"
#include "core/route/proxyprofile.h"

#include <QHash>
#include <QUrl>

#include <chrono>

namespace Podhatch {

// How to reach one server, and why that way.
struct Route
{
    enum class Rule { Flag, Trial, Assigned, ProxyUrl, Default, Environment, None };

    QString summary() const; // "via Office (proxy.test:3128) as alice", or "direct".

    bool isDirect() const { return hops.isEmpty(); }
    // The one that the profile or the rule names. Any others lead to it. Empty for a direct route.
    Hop lastHop() const { return hops.value(hops.size() - 1); }
    QList<QSslCertificate> inspectionAuthorities() const; // Of all hops.

    bool operator==(const Route &) const = default;

    Rule rule = Rule::None;
    QString reason; // The rule as a sentence.
    QString profileId;
    QStringList hints;     // Settings that may not do what the user thinks.
    bool isBypass = false; // A proxy is set, and a bypass rule sends this server around it.

    QList<Hop> hops;                  // From this computer towards the server.
    std::chrono::seconds timeout{20}; // For each attempt to connect.
};

// Everything that choosing a route depends on. The first that applies wins: the profile from the flag or
// assigned to the context; the cluster's proxy-url; the default profile; the environment; direct.
struct RoutePolicy
{
    struct Login
    {
        QString user;
        QString password;
        bool operator==(const Login &) const = default;
    };

    // Blocks: it reads CA files, and may run the desktop's proxy script.
    Result<Route> routeTo(const QUrl &target, DesktopProxy::Fetch fetch) const;
    // The policy for servers other than the cluster, which proxy-url does not cover.
    RoutePolicy beyondCluster() const;
    // What a login plugin should run with, so that it takes the same way out.
    QProcessEnvironment pluginEnvironment(const QUrl &server, DesktopProxy::Fetch fetch) const;

    bool operator==(const RoutePolicy &) const = default;

    std::optional<ProxyProfile> profile; // With its password, if known.
    QList<Hop> hopsBeforeProfile;        // The way to the profile's proxy.
    Route::Rule profileRule = Route::Rule::Assigned;
    QStringList confirmedProxies; // The addresses of discovered proxies that may have the profile's login.
    QString proxyUrl;
    QString proxyUrlOrigin;
    QProcessEnvironment environment;
    QHash<QString, Login> typedLogins; // By proxy address, for routes that have no profile.
};

} // namespace Podhatch
