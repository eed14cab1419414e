#include "core/route/proxyprofile.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/route/tunnelcommand.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

// A release that knows no chains would skip the hops before a profile. With this before its URL, it cannot read it.
static constexpr QLatin1String chainedPrefix("via+");
static constexpr qsizetype longestChain = 8;

static Result<Done> validateProgramHop(const ProxyProfile &profile)
{
    // ssh may put the user and the host into a command of its configuration, which a shell reads.
    static const QRegularExpression plainUser(uR"(\A(?!-)[\w.@+=/\\-]*(?<!\\)\z)"_s,
                                              QRegularExpression::UseUnicodePropertiesOption);
    const ProxyServer &server = profile.server;
    if (server.isCommand() && !profile.via.isEmpty())
        return Error(Error::Kind::Invalid,
                     Tr::tr("A tunnel command makes its own connection, so it cannot go through another profile."));
    if (server.isCommand()) {
        const Result<QStringList> words = TunnelCommand::split(profile.command);
        return words ? Result(Done()) : words.error();
    }
    if (!isValidHost(server.address.host) || server.address.host.startsWith(u'-'))
        return Error(Error::Kind::Invalid,
                     Tr::tr("The profile \"%1\" needs the bastion's host name.").arg(profile.name));
    if (!plainUser.match(server.user).hasMatch())
        return Error(Error::Kind::Invalid,
                     Tr::tr("The bastion's user starts with a dash, or has a character that ssh does not allow."));
    if (server.password)
        return Error(Error::Kind::Invalid,
                     Tr::tr("A bastion's profile holds no password. Podhatch asks when ssh wants one."));
    return Done();
}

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
    } else if (url == ProxyServer::commandScheme || url.startsWith("command://"_L1)) {
        profile.setCommand({});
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
    const QString url = json[u"url"].toString();
    const bool isChained = url.startsWith(chainedPrefix);
    // To a release without tunnel commands, the bare word was a proxy's host name. It stays one in what is stored.
    Result<ProxyProfile> profile =
        fromUrl(json[u"name"].toString(),
                url == ProxyServer::commandScheme ? "http://"_L1 + url : url.mid(isChained ? chainedPrefix.size() : 0));
    if (!profile)
        return Error(
            Error::Kind::Invalid,
            Tr::tr("Proxy profile \"%1\": %2").arg(printable(json[u"name"].toString()), profile.error().message));
    // A login scheme of the wrong type must not become Basic, nor a bypass list nothing.
    QJsonObject usual = profile->toJson();
    usual.insert(u"via", QString());
    usual.insert(u"sshConfigFile", QString());
    usual.insert(u"awaitsApproval", false);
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
    profile->via = json[u"via"].toString();
    if (profile->via.isEmpty() ? isChained : profile->mode != Mode::Manual)
        return Error(Error::Kind::Invalid,
                     Tr::tr("Proxy profile \"%1\" is not a sound link of a chain.").arg(printable(profile->name)));
    if (profile->server.isCommand())
        profile->setCommand(json[u"command"].toString());
    if (profile->server.isBastion())
        profile->sshConfigFile = json[u"sshConfigFile"].toString();
    profile->awaitsApproval = profile->runsOwnChoice() && json[u"awaitsApproval"].toBool();
    return profile;
}

QJsonObject ProxyProfile::toJson() const
{
    QJsonObject json{{u"name"_s, name},
                     {u"url"_s, via.isEmpty() ? url() : chainedPrefix + url()},
                     {u"user"_s, server.user},
                     {u"auth"_s, server.auth == ProxyServer::Auth::Auto ? u"auto"_s : u"basic"_s},
                     {u"noProxy"_s, bypass},
                     {u"proxyCaFile"_s, proxyCaFile},
                     {u"inspectionCaFile"_s, inspectionCaFile},
                     {u"sharePasswordWithPlugins"_s, sharePasswordWithPlugins}};
    if (!via.isEmpty())
        json.insert(u"via", via);
    if (server.isCommand())
        json.insert(u"command", command);
    if (server.isBastion())
        json.insert(u"sshConfigFile", sshConfigFile);
    if (!server.isProxy())
        json.insert(u"awaitsApproval", awaitsApproval);
    return json;
}

void ProxyProfile::setCommand(const QString &text)
{
    const Result<QStringList> words = TunnelCommand::split(text);
    command = text;
    server = {ProxyServer::commandScheme.toString(), {words ? words->first().section(u'/', -1) : QString()}};
}

Result<QList<ProxyProfile>> ProxyProfile::profilesBefore(const QList<ProxyProfile> &all) const
{
    QList<ProxyProfile> chain{*this};
    while (!chain.first().via.isEmpty()) {
        const QString wanted = chain.first().via;
        if (const auto again = std::ranges::find(std::as_const(chain), wanted, &ProxyProfile::id);
            again != chain.cend()) {
            QStringList names;
            for (const ProxyProfile &each : std::as_const(chain))
                names.prepend(each.name);
            return Error(Error::Kind::Invalid,
                         printable(Tr::tr("These profiles would go through each other in a loop: %1, %2.")
                                       .arg(names.join(", "_L1), again->name)));
        }
        const auto found = std::ranges::find(all, wanted, &ProxyProfile::id);
        if (found == all.end() || found->mode == Mode::Direct)
            return Error(Error::Kind::Invalid,
                         Tr::tr("The profile \"%1\" goes through one that is missing, or that names no hop.")
                             .arg(printable(chain.first().name)));
        if (chain.size() == longestChain)
            return Error(Error::Kind::Invalid, Tr::tr("A chain has at most %1 profiles.").arg(longestChain));
        chain.prepend(*found);
    }
    return chain.first(chain.size() - 1);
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
    if (mode != Mode::Manual && !via.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("Only a proxy or a bastion can go through another profile."));
    if (mode == Mode::Manual && !server.isProxy())
        return validateProgramHop(*this);
    if (mode == Mode::Manual && !isValidHost(server.address.host))
        return Error(Error::Kind::Invalid, Tr::tr("The profile \"%1\" needs the proxy's host name.").arg(name));
    return Done();
}

} // namespace Podhatch
