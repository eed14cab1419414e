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
    // As far as that hop, and as if its profile were the chosen one. It is the whole route if there is no such hop.
    Route upTo(qsizetype position) const;
    QList<QSslCertificate> inspectionAuthorities() const; // Of all hops.

    bool operator==(const Route &) const = default;

    Rule rule = Rule::None;
    QString reason; // The rule as a sentence.
    QString profileId;
    QStringList hints;     // Settings that may not do what the user thinks.
    bool isBypass = false; // A proxy is set, and a bypass rule sends this server around it.
    QString choice;        // "no answer from Office". Empty unless it was chosen among several.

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

    // Blocks: it reads CA files, and may run the desktop's proxy script. There is at least one route. A later one is
    // for when the first hops of all before it do not answer.
    Result<QList<Route>> routesTo(const QUrl &target, DesktopProxy::Fetch fetch) const;
    QList<ProxyProfile *> profiles(); // The first choice and then the second, each from the server backwards.
    // The policy for servers other than the cluster, which proxy-url does not cover.
    RoutePolicy beyondCluster() const;
    // What a login plugin should run with, so that it takes the same way out.
    QProcessEnvironment pluginEnvironment(const QUrl &server, DesktopProxy::Fetch fetch) const;

    bool operator==(const RoutePolicy &) const = default;

    std::optional<ProxyProfile> profile;  // With its password, if known.
    std::optional<ProxyProfile> fallback; // For when that one does not answer.
    QList<ProxyProfile> earlierProfiles;  // Those that either of them goes through.
    std::optional<Route> chosen;          // To the cluster, if there was a choice. Login plugins follow it.
    Route::Rule profileRule = Route::Rule::Assigned;
    QString proxyUrl;
    QString proxyUrlOrigin;
    QProcessEnvironment environment;
    QHash<QString, Login> typedLogins; // By proxy address, for routes that have no profile.
};

} // namespace Podhatch
