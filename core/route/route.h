#pragma once

#include "core/route/proxyprofile.h"

#include <QHash>
#include <QSslCertificate>
#include <QUrl>

#include <chrono>

namespace Podhatch {

// How to reach one server, and why that way.
struct Route
{
    enum class Rule { Flag, Trial, Assigned, ProxyUrl, Default, Environment, None };

    QString summary() const; // "via Office (proxy.test:3128) as alice", or "direct".

    QString confirmationAdvice() const; // For a proxy that is unconfirmed.

    bool operator==(const Route &) const = default;

    Rule rule = Rule::None;
    QString reason; // The rule as a sentence.
    QString profileId;
    QString profileName;
    QStringList hints; // Settings that may not do what the user thinks.

    std::optional<ProxyServer> proxy;
    bool proxyIsUnconfirmed = false;         // The network named it, as by WPAD, so it gets no login of any kind.
    QList<QSslCertificate> proxyAuthorities; // Trusted for an https proxy, besides the system's.
    bool proxyIsUnverified = false;
    QList<QSslCertificate> inspectionAuthorities;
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
    Result<Route> routeTo(const QUrl &target) const;
    // The policy for servers other than the cluster, which proxy-url does not cover.
    RoutePolicy beyondCluster() const;
    // What a login plugin should run with, so that it takes the same way out.
    QProcessEnvironment pluginEnvironment(const QUrl &server) const;

    bool operator==(const RoutePolicy &) const = default;

    std::optional<ProxyProfile> profile; // With its password, if known.
    Route::Rule profileRule = Route::Rule::Assigned;
    QStringList confirmedProxies; // The addresses of discovered proxies that may have the profile's login.
    QString proxyUrl;
    QString proxyUrlOrigin;
    QProcessEnvironment environment;
    QHash<QString, Login> typedLogins; // By proxy address, for routes that have no profile.
};

} // namespace Podhatch
