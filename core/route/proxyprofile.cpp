#include "core/route/proxyprofile.h"

#include "core/base/text.h"
#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

QString firstSetVariable(const QProcessEnvironment &environment, const QStringList &names)
{
    for (const QString &name : names) {
        if (!environment.value(name).isEmpty())
            return name;
    }
    return {};
}

Result<ProxyProfile> ProxyProfile::fromUrl(const QString &name, const QString &url)
{
    ProxyProfile profile;
    profile.name = name.trimmed();
    if (url.compare("system"_L1, Qt::CaseInsensitive) == 0) {
        profile.mode = Mode::System;
    } else if (url.compare("direct"_L1, Qt::CaseInsensitive) == 0) {
        profile.mode = Mode::Direct;
    } else {
        const Result<ProxyServer> server = ProxyServer::fromUrl(url, ProxyServer::Schemes::OfAnyHop);
        if (!server)
            return server.error();
        profile.server = *server;
    }
    return profile;
}

Result<ProxyProfile> ProxyProfile::fromEnvironment(const QProcessEnvironment &environment)
{
    const QString source = firstSetVariable(
        environment, {u"HTTPS_PROXY"_s, u"https_proxy"_s, u"HTTP_PROXY"_s, u"http_proxy"_s, u"K8S_AUTH_PROXY"_s});
    if (source.isEmpty())
        return Error(Error::Kind::NotFound, Tr::tr("None of HTTPS_PROXY, HTTP_PROXY and K8S_AUTH_PROXY is set."));
    Result<ProxyProfile> profile = fromUrl(Tr::tr("Environment"), environment.value(source));
    if (!profile)
        return Error(Error::Kind::Invalid, source + ": "_L1 + profile.error().message);
    if (const Result<ProxyServer> standard = ProxyServer::fromUrl(profile->url());
        !standard && profile->mode == Mode::Manual)
        return Error(Error::Kind::Invalid, source + ": "_L1 + standard.error().message);
    profile->bypass =
        environment.value(firstSetVariable(environment, {u"NO_PROXY"_s, u"no_proxy"_s, u"K8S_AUTH_NO_PROXY"_s}));

    // Ansible's login belongs to Ansible's proxy. It is plain text, not part of a URL.
    const QString login = environment.value(firstSetVariable(
        environment, {u"K8S_AUTH_PROXY_HEADERS_PROXY_BASIC_AUTH"_s, u"K8S_AUTH_PROXY_HEADERS_BASIC_AUTH"_s}));
    const Result<ProxyServer> ansible = ProxyServer::fromUrl(environment.value(u"K8S_AUTH_PROXY"_s));
    if (!login.isEmpty() && ansible && ansible->address == profile->server.address && !profile->server.password) {
        profile->server.user = login.section(u':', 0, 0);
        profile->server.password = login.section(u':', 1);
    }
    return profile;
}

Result<ProxyProfile> ProxyProfile::fromJson(const QJsonObject &json)
{
    Result<ProxyProfile> profile = fromUrl(json[u"name"].toString(), json[u"url"].toString());
    if (!profile)
        return Error(
            Error::Kind::Invalid,
            Tr::tr("Proxy profile \"%1\": %2").arg(printable(json[u"name"].toString()), profile.error().message));
    // A login scheme of the wrong type must not become Basic, nor a bypass list nothing.
    const QJsonObject usual = profile->toJson();
    for (auto field = usual.begin(); field != usual.end(); ++field) {
        const QJsonValue given = json[field.key()];
        if (!given.isUndefined() && !given.isNull() && given.type() != field.value().type())
            return Error(
                Error::Kind::Invalid,
                Tr::tr("Proxy profile \"%1\": %2 has the wrong type.").arg(printable(profile->name), field.key()));
    }
    profile->server.user = json[u"user"].toString(profile->server.user);
    profile->server.password.reset();
    profile->server.auth = json[u"auth"] == "auto"_L1 ? ProxyServer::Auth::Auto : ProxyServer::Auth::Basic;
    profile->bypass = json[u"noProxy"].toString();
    profile->proxyCaFile = json[u"proxyCaFile"].toString();
    profile->inspectionCaFile = json[u"inspectionCaFile"].toString();
    profile->sharePasswordWithPlugins = json[u"sharePasswordWithPlugins"].toBool();
    return profile;
}

QJsonObject ProxyProfile::toJson() const
{
    return {{u"name"_s, name},
            {u"url"_s, url()},
            {u"user"_s, server.user},
            {u"auth"_s, server.auth == ProxyServer::Auth::Auto ? u"auto"_s : u"basic"_s},
            {u"noProxy"_s, bypass},
            {u"proxyCaFile"_s, proxyCaFile},
            {u"inspectionCaFile"_s, inspectionCaFile},
            {u"sharePasswordWithPlugins"_s, sharePasswordWithPlugins}};
}

QString ProxyProfile::url() const
{
    if (mode == Mode::Manual)
        return server.url();
    return mode == Mode::System ? u"system"_s : u"direct"_s;
}

Result<Done> ProxyProfile::validate() const
{
    if (name.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("The profile needs a name."));
    if (name.contains("://"_L1) || (name.contains(u'@') && name.contains(u':')))
        return Error(Error::Kind::Invalid,
                     Tr::tr("The profile's name looks like a URL. The name comes first, then the URL."));
    if (name.size() > 200 || printable(name) != name)
        return Error(Error::Kind::Invalid,
                     Tr::tr("A profile's name has at most 200 characters, and no control characters."));
    if (mode == Mode::Manual && !isValidHost(server.address.host))
        return Error(Error::Kind::Invalid, Tr::tr("The profile \"%1\" needs the proxy's host name.").arg(name));
    return Done();
}

} // namespace Podhatch
