#include "core/route/route.h"

#include "core/base/tr.h"
#include "core/config/pem.h"
#include "core/route/bypasslist.h"
#include "core/route/sshsettings.h"
#include "core/threads/threads.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

bool isLoopback(const QString &host)
{
    return host == "localhost"_L1 || BypassList::literalAddress(host).isLoopback();
}

// Returns whether `list` sends the target around the proxy, and says so in the route.
bool bypasses(const QString &list, const QString &listName, const QUrl &target, Route &route)
{
    const BypassList bypass(list);
    const QString entry = bypass.match(Endpoint::of(target));
    if (!entry.isEmpty()) {
        route.hints.append(Tr::tr("The entry \"%1\" in %2 matches %3, so the proxy is not used. Remove it if this "
                                  "server needs the proxy.")
                               .arg(entry, listName, target.host()));
    }
    route.hints += bypass.warnings();
    route.isBypass = !entry.isEmpty();
    return route.isBypass;
}

// kubectl's rules, except that a value it would drop in silence is an error here.
Result<Route> fromEnvironment(const QProcessEnvironment &environment, const QUrl &target, Route route)
{
    const QString scheme = target.scheme();
    const QString source = firstSetVariable(environment, {scheme.toUpper() + "_PROXY"_L1, scheme + "_proxy"_L1});
    if (source.isEmpty()) {
        const QString unused =
            firstSetVariable(environment, {u"HTTP_PROXY"_s, u"http_proxy"_s, u"ALL_PROXY"_s, u"all_proxy"_s});
        if (!unused.isEmpty() && !isLoopback(target.host())) {
            route.hints.append(Tr::tr("%1 is set, but an %2 server uses only %3_PROXY or %2_proxy. Set that too, or "
                                      "create a proxy profile.")
                                   .arg(unused, scheme, scheme.toUpper()));
        }
        return route;
    }

    if (route.profileId.isEmpty()) {
        route.rule = Route::Rule::Environment;
        route.reason = Tr::tr("%1 is set in the environment.").arg(source);
    }
    const QString list = firstSetVariable(environment, {u"NO_PROXY"_s, u"no_proxy"_s});
    if (isLoopback(target.host())) {
        route.hints.append(Tr::tr("%1 never applies to this computer's own addresses.").arg(source));
        route.isBypass = true;
    } else if (!bypasses(environment.value(list), list, target, route)) {
        const Result<ProxyServer> proxy = ProxyServer::fromUrl(environment.value(source));
        if (!proxy)
            return Error(Error::Kind::Invalid, source + ": "_L1 + proxy.error().message);
        route.hops = {{*proxy}};
    }
    return route;
}

using Routes = QList<Route>;

Result<Routes> fromSystem(const QProcessEnvironment &environment, const QUrl &target, const Route &base,
                          DesktopProxy::Fetch fetch)
{
    const Result<Route> named = fromEnvironment(environment, target, base);
    if (!named)
        return named.error();
    if (!named->isDirect() || !firstSetVariable(environment, {u"HTTPS_PROXY"_s, u"https_proxy"_s}).isEmpty())
        return Routes{*named};
    const Result<DesktopProxy> desktop = DesktopProxy::find(target, environment, base.timeout, fetch);
    if (!desktop)
        return desktop.error();
    Routes routes;
    for (const std::optional<ProxyServer> &proxy : desktop->choices) {
        Route &route = routes.emplaceBack(proxy ? base : *named);
        if (proxy) {
            route.hops = {{.server = *proxy, .isUnconfirmed = desktop->isDiscovered}};
            route.reason += u' ' + Tr::tr("%1 chose the proxy.").arg(desktop->origin);
        } else if (routes.size() > 1) {
            route.reason += u' ' + Tr::tr("%1 lists DIRECT after its proxies.").arg(desktop->origin);
        } else {
            route.hints.append(
                Tr::tr("The system's settings name no proxy for this server (%1).").arg(desktop->origin));
        }
    }
    return routes;
}

QString reasonFor(Route::Rule profileRule)
{
    switch (profileRule) {
    case Route::Rule::Flag:
        return Tr::tr("The profile \"%1\" was chosen with --proxy-profile.");
    case Route::Rule::Trial:
        return Tr::tr("The profile \"%1\" is being tried.");
    case Route::Rule::Default:
        return Tr::tr("\"%1\" is the default profile.");
    default:
        return Tr::tr("The profile \"%1\" is assigned to this context.");
    }
}

// Gives the last hop what its profile holds.
Result<Done> equip(Route &route, const ProxyProfile &profile, const QProcessEnvironment &environment)
{
    Hop &hop = route.hops.last();
    hop.profileName = profile.name;
    hop.profileId = profile.id;
    if (profile.confirmedProxies.contains(hop.server.address.text()))
        hop.isUnconfirmed = false;
    if (hop.isUnconfirmed) {
        hop.server = ProxyServer{hop.server.scheme, hop.server.address};
        route.reason += u' ' + Tr::tr("You have not confirmed that proxy, so it gets no login.");
    } else {
        if (profile.server.hasLogin()) {
            hop.server.user = profile.server.user;
            hop.server.password = profile.server.password;
        }
        hop.server.auth = profile.server.auth;
    }
    if (!hop.server.isProxy()) {
        if (profile.awaitsApproval)
            return Error(
                Error::Kind::Invalid,
                Tr::tr("The profile \"%1\" was imported and would run a program, which you have not allowed yet.")
                    .arg(printable(profile.name)),
                Tr::tr("Read it in the window, under Proxy settings."));
        hop.command = profile.command;
        hop.sshConfigFile = profile.sshConfigFile;
        hop.environment = environment;
        hop.environment.remove(u"PODHATCH_PROXY_PASSWORD"_s);
        return profile.validate(); // The settings may have been edited by hand.
    }

    for (const auto &[file, authorities] : {std::pair(profile.proxyCaFile, &hop.authorities),
                                            std::pair(profile.inspectionCaFile, &hop.inspectionAuthorities)}) {
        const auto certificates =
            loadCertificates({{}, file, Tr::tr("Proxy profile \"%1\": the CA file").arg(profile.name)});
        if (!certificates)
            return certificates.error();
        *authorities = *certificates;
    }
    return Done();
}

// The ways through one profile alone.
Result<Routes> throughProfile(const ProxyProfile &profile, const RoutePolicy &policy, const QUrl &target,
                              const Route &base, DesktopProxy::Fetch fetch)
{
    Result<Routes> routes = Routes{base};
    if (profile.mode == ProxyProfile::Mode::System)
        routes = fromSystem(policy.environment, target, base, fetch);
    else
        routes->first().hops = {{profile.server}};
    if (!routes)
        return routes;
    for (Route &route : *routes) {
        if (const Result<Done> equipped = route.isDirect() ? Done() : equip(route, profile, policy.environment);
            !equipped)
            return equipped.error();
    }
    return routes;
}

// What the system's settings are asked about. A bastion's name may be an alias, which they would not know.
Result<QUrl> urlForSystem(const Hop &hop)
{
    Endpoint address = hop.server.address;
    if (hop.server.isBastion()) {
        const Result<Ssh::Settings> settings = Worker().await(
            runOnIoThread<Ssh::Settings>(nullptr, [hop](QObject *scope) { return Ssh::settingsOf(hop, scope); }));
        if (!settings)
            return settings.error();
        address = settings->address;
    }
    QUrl url(u"https://"_s);
    url.setHost(address.host);
    url.setPort(address.port);
    return url;
}

// Only the bypass list of the last profile counts. Another's would skip a hop that the user has asked for.
Result<Routes> fromProfile(const ProxyProfile &profile, const RoutePolicy &policy, const QUrl &target, Route base,
                           DesktopProxy::Fetch fetch)
{
    base.profileId = profile.id;
    if (profile.mode == ProxyProfile::Mode::Direct
        || bypasses(profile.bypass, Tr::tr("the profile's bypass list"), target, base))
        return Routes{base};
    Result<QList<ProxyProfile>> before = profile.profilesBefore(policy.earlierProfiles);
    Result<Routes> routes = before ? throughProfile(profile, policy, target, base, fetch) : before.error();
    // Only the first of a chain can be a System profile, so until then there is one route.
    while (routes && !before->isEmpty()) {
        const Route rest = routes->first();
        const ProxyProfile earlier = before->takeLast();
        const Result<QUrl> stop = earlier.mode == ProxyProfile::Mode::System ? urlForSystem(rest.hops.first()) : QUrl();
        Route lead = rest;
        lead.hops.clear();
        routes = stop ? throughProfile(earlier, policy, *stop, lead, fetch) : stop.error();
        for (qsizetype index = 0; routes && index < routes->size(); ++index)
            (*routes)[index].hops += rest.hops;
    }
    return routes;
}

// Either profile may depend on a PAC script that can be fetched only on its own network.
Result<Routes> withSecondChoice(Result<Routes> first, const RoutePolicy &policy, const QUrl &target, Route base,
                                DesktopProxy::Fetch fetch)
{
    if (first ? first->last().isDirect() : first.error().kind != Error::Kind::ProxyUnreachable)
        return first;
    base.reason = Tr::tr("The profile \"%1\" is this context's second choice.").arg(policy.fallback->name);
    if (!first) {
        base.choice = Tr::tr("no answer from %1").arg(policy.profile->name);
        base.reason += u' ' + first.error().message;
    }
    Result<Routes> second = fromProfile(*policy.fallback, policy, target, base, fetch);
    if (!first)
        return second ? second : Error(first.error().kind, first.error().message + u' ' + second.error().message);
    if (second)
        return *first + *second;
    for (Route &route : *first) {
        route.choice = Tr::tr("%1 cannot be used").arg(policy.fallback->name);
        route.reason += u' ' + Tr::tr("The second choice cannot be used: %1").arg(second.error().message);
    }
    return first;
}

} // namespace

QString Route::summary() const
{
    if (isDirect())
        return Tr::tr("direct");
    QStringList stops;
    for (const Hop &hop : hops)
        stops.append(hop.summary());
    return Tr::tr("via %1").arg(stops.join(Tr::tr(", then ")));
}

Route Route::upTo(qsizetype position) const
{
    Route part = *this;
    if (position >= 0 && position + 1 < hops.size()) {
        part.hops.resize(position + 1);
        part.profileId = part.hops.last().profileId;
    }
    return part;
}

QList<QSslCertificate> Route::inspectionAuthorities() const
{
    QList<QSslCertificate> authorities;
    for (const Hop &hop : hops)
        authorities += hop.inspectionAuthorities;
    return authorities;
}

Result<QList<Route>> RoutePolicy::routesTo(const QUrl &target, DesktopProxy::Fetch fetch) const
{
    Route base;
    base.reason = Tr::tr("No proxy is set for this server.");
    if (const int seconds = environment.value(u"PODHATCH_TIMEOUT"_s).toInt(); seconds > 0)
        base.timeout = std::chrono::seconds(std::min(seconds, 3600));

    if (profile && (profileRule != Route::Rule::Default || proxyUrl.isEmpty())) {
        base.rule = profileRule;
        base.reason = reasonFor(base.rule).arg(profile->name);
        const Result<Routes> routes = fromProfile(*profile, *this, target, base, fetch);
        return fallback ? withSecondChoice(routes, *this, target, base, fetch) : routes;
    }

    Result<Route> route = base;
    if (proxyUrl.isEmpty()) {
        route = fromEnvironment(environment, target, base);
    } else if (const Result<ProxyServer> proxy = ProxyServer::fromUrl(proxyUrl)) {
        route->rule = Route::Rule::ProxyUrl;
        route->reason = Tr::tr("The cluster has a proxy-url in the kubeconfig.");
        route->hops = {{*proxy}};
    } else {
        return Error(Error::Kind::Invalid, proxyUrlOrigin + ": "_L1 + proxy.error().message);
    }
    if (route && !route->isDirect()) {
        ProxyServer &proxy = route->hops.last().server;
        const Login login = typedLogins.value(proxy.address.text(), {proxy.user, proxy.password.value_or(QString())});
        proxy.user = login.user;
        proxy.password = login.password;
    }
    return route ? Result(Routes{*route}) : route.error();
}

QList<ProxyProfile *> RoutePolicy::profiles()
{
    QList<ProxyProfile *> all;
    for (std::optional<ProxyProfile> *named : {&profile, &fallback}) {
        for (ProxyProfile *link = *named ? &**named : nullptr; link && !all.contains(link);) {
            all.append(link);
            const auto before = std::ranges::find(earlierProfiles, link->via, &ProxyProfile::id);
            link = before == earlierProfiles.end() ? nullptr : &*before;
        }
    }
    return all;
}

RoutePolicy RoutePolicy::beyondCluster() const
{
    RoutePolicy policy = *this;
    policy.proxyUrl.clear();
    return policy;
}

QProcessEnvironment RoutePolicy::pluginEnvironment(const QUrl &server, DesktopProxy::Fetch fetch) const
{
    QProcessEnvironment result = environment;
    result.remove(u"PODHATCH_PROXY_PASSWORD"_s);
    if (!profile)
        return result;

    // A plugin knows only proxies, and can reach only the first of a chain. Past a bastion or a tunnel command, it
    // takes the way that it would take in a terminal.
    const ProxyProfile &used = chosen && fallback && chosen->profileId == fallback->id ? *fallback : *profile;
    const Result<QList<ProxyProfile>> before = used.profilesBefore(earlierProfiles);
    const ProxyProfile first = before ? before->value(0, used) : used;
    std::optional<ProxyServer> proxy;
    if (first.mode == ProxyProfile::Mode::Manual) {
        proxy = first.server;
    } else if (first.mode == ProxyProfile::Mode::System) {
        const Result<QList<Route>> routes = chosen ? QList{*chosen} : beyondCluster().routesTo(server, fetch);
        if (!routes || routes->first().hops.value(0).profileId != first.id)
            return result;
        proxy = routes->first().hops.first().server;
    }
    if (proxy && !proxy->isProxy())
        return result;
    const auto set = [&result](const QString &name, const QString &value) {
        for (const QString &spelling : {name, name.toLower()}) {
            if (value.isEmpty())
                result.remove(spelling);
            else
                result.insert(spelling, value);
        }
    };
    QString url;
    if (proxy)
        url = first.sharePasswordWithPlugins ? proxy->urlWithLogin() : proxy->url();
    set(u"HTTPS_PROXY"_s, url);
    set(u"HTTP_PROXY"_s, url);
    set(u"ALL_PROXY"_s, {});
    if (first.mode != ProxyProfile::Mode::System || !first.bypass.isEmpty())
        set(u"NO_PROXY"_s, QString(first.bypass).remove(u' '));
    return result;
}

} // namespace Podhatch
