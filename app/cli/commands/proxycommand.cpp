#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/route/bypasslist.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<QString> checkedCaFile(const Arguments &arguments, const char *flag)
{
    if (!arguments.has(flag))
        return QString();
    const QString path = QFileInfo(arguments.value(flag)).absoluteFilePath();
    if (const auto certificates = loadCertificates({{}, path, "--"_L1 + QLatin1String(flag)}); !certificates)
        return certificates.error();
    return path;
}

Result<Done> describeProgram(const Arguments &arguments, ProxyProfile &profile)
{
    if (profile.server.isCommand() != arguments.has("command"))
        return usageError(Tr::tr("A tunnel command is added with: proxy add NAME command --command 'PROGRAM %h %p'"));
    if (arguments.has("ssh-config") && !profile.server.isBastion())
        return usageError(Tr::tr("--ssh-config is for a URL that starts with ssh://."));
    for (const char *flag : {"password-stdin", "auth", "plugin-password", "ca-file", "inspection-ca-file"}) {
        if (arguments.has(flag) && !profile.server.isProxy())
            return usageError(Tr::tr("--%1 is only for a proxy.").arg(QLatin1String(flag)));
    }
    if (profile.server.isCommand())
        profile.setCommand(arguments.value("command"));
    if (const QFileInfo file(arguments.value("ssh-config")); arguments.has("ssh-config")) {
        if (!file.isFile() || !file.isReadable())
            return Error(Error::Kind::Invalid,
                         Tr::tr("--ssh-config: %1 is not a file that can be read.").arg(printable(file.filePath())));
        profile.sshConfigFile = file.absoluteFilePath();
    }
    return Done();
}

Result<ProxyProfile> describedProfile(const Arguments &arguments, const QString &name, const QString &url)
{
    Result<ProxyProfile> profile = ProxyProfile::fromUrl(name, url);
    if (!profile)
        return profile;
    ProxyServer &server = profile->server;
    if (const Result<Done> described = describeProgram(arguments, *profile); !described)
        return described.error();
    if (arguments.has("user"))
        server.user = arguments.value("user");
    if (const QString auth = arguments.value("auth"); auth == "auto"_L1)
        server.auth = ProxyServer::Auth::Auto;
    else if (arguments.has("auth") && auth != "basic"_L1)
        return usageError(Tr::tr("--auth takes basic or auto."));
    profile->bypass = arguments.value("no-proxy");
    profile->sharePasswordWithPlugins = arguments.has("plugin-password");

    // A proxy that speaks no TLS of its own can need a CA only because it inspects TLS.
    const Result<QString> caFile = checkedCaFile(arguments, "ca-file");
    const Result<QString> inspectionCaFile = checkedCaFile(arguments, "inspection-ca-file");
    if (!caFile || !inspectionCaFile)
        return (caFile ? inspectionCaFile : caFile).error();
    (server.scheme == u"https" ? profile->proxyCaFile : profile->inspectionCaFile) = *caFile;
    if (!inspectionCaFile->isEmpty())
        profile->inspectionCaFile = *inspectionCaFile;

    if (arguments.has("password-stdin")) {
        if (!server.hasLogin())
            return usageError(Tr::tr("--password-stdin needs --user."));
        server.password = Console::askPassword(Tr::tr("Proxy password: "));
        if (!server.password)
            return Error(Error::Kind::Invalid, Tr::tr("--password-stdin found nothing on standard input."));
    }
    return profile;
}

// What a command finds in the settings stays true while it holds this.
Result<std::shared_ptr<QLockFile>> takeTurn(Invocation &run)
{
    Settings &settings = run.workspace().settings();
    auto turn = settings.takeTurn();
    if (turn && (settings.state() == Settings::State::Lost || settings.state() == Settings::State::Newer))
        return *settings.problem();
    return turn;
}

Result<int> add(Invocation &run, const QString &name, const QString &url)
{
    ProxyProfiles &profiles = run.workspace().profiles();
    Result<ProxyProfile> profile = describedProfile(run.arguments(), name, url);
    if (!profile)
        return profile.error();
    // Until the password is stored too, so that the profile never ends up with another command's.
    const auto turn = takeTurn(run);
    if (!turn)
        return turn.error();
    // Replacing keeps the assignments. The old password is not for another proxy or another user.
    const Result<ProxyProfile> old = profiles.byName(profile->name);
    const bool replaces = old && old->id != ProxyProfile::directId;
    if (replaces)
        profile->id = old->id;
    if (run.arguments().has("via")) {
        const Result<ProxyProfile> before = profiles.byName(run.arguments().value("via"));
        if (!before)
            return before.error();
        profile->via = before->id;
    }
    const Result<QString> id = profiles.save(*profile);
    const Result<Done> saved = id ? run.workspace().settings().flush() : id.error();
    if (!saved)
        return saved.error();

    const BypassList bypass(profile->bypass);
    for (const QString &warning : bypass.warnings())
        Console::note(Tr::tr("warning: %1").arg(warning));
    if (replaces && !profile->mayKeepPasswordOf(*old))
        (void)run.await(profiles.forgetPassword(*id));
    if (const std::optional<QString> &password = profile->server.password; password && profile->needsPassword()) {
        if (const Result<Done> stored = run.await(profiles.setPassword(*id, *password)); !stored)
            Console::note(Tr::tr("warning: the password was not stored. %1 Supply it with PODHATCH_PROXY_PASSWORD.")
                              .arg(stored.error().message));
    }
    Console::print(
        (replaces ? Tr::tr("Replaced the proxy profile \"%1\".\n") : Tr::tr("Added the proxy profile \"%1\".\n"))
            .arg(profile->name)
            .toUtf8());
    return 0;
}

Result<int> list(Invocation &run)
{
    const Result<QString> format = run.outputFormat();
    if (!format)
        return format.error();
    if (const Settings &settings = run.workspace().settings(); settings.state() == Settings::State::Lost)
        return *settings.problem();
    const ProxyProfiles &profiles = run.workspace().profiles();
    QList<QStringList> rows{{u"DEFAULT"_s, u"NAME"_s, u"URL"_s, u"USER"_s, u"AUTH"_s, u"NO-PROXY"_s}};
    QJsonArray all;
    for (const ProxyProfile &profile : profiles.all()) {
        const bool isDefault = profile.id == profiles.defaultId();
        QJsonObject json = profile.toJson();
        json.insert(u"default", isDefault);
        json.insert(u"url", profile.url());
        QString where = printable(profile.url());
        if (!profile.via.isEmpty()) {
            const QString before = profiles.byId(profile.via).value_or(ProxyProfile()).name;
            json.insert(u"via", before);
            where = Tr::tr("%1 via %2").arg(where, printable(before));
        }
        if (const QStringList confirmed = profiles.confirmedProxies(profile.id); !confirmed.isEmpty())
            json.insert(u"trusted", QJsonArray::fromStringList(confirmed));
        all.append(json);
        rows.append({isDefault ? u"*"_s : QString(), printable(profile.name), where, printable(profile.server.user),
                     json[u"auth"].toString(), printable(profile.bypass)});
    }
    if (format->isEmpty())
        Console::printTable(rows);
    else
        Console::print(QJsonDocument(all).toJson());
    return 0;
}

Result<QString> use(Invocation &run, const ProxyProfile &profile)
{
    const bool hasFallback = run.arguments().has("otherwise");
    if (run.arguments().has("default")) {
        if (hasFallback)
            return usageError(Tr::tr("--otherwise is for one context, so it does not go with --default."));
        run.workspace().profiles().setDefault(profile.id);
        return Tr::tr("\"%1\" is now the default proxy profile.\n").arg(profile.name);
    }
    const Result<ProxyProfile> fallback =
        hasFallback ? run.workspace().profiles().byName(run.arguments().value("otherwise")) : ProxyProfile();
    const Result<Context> context = fallback ? run.context() : fallback.error();
    if (!context)
        return context.error();
    if (hasFallback && (!profile.canBeTried() || fallback->id == profile.id))
        return usageError(
            Tr::tr("--otherwise needs a first profile with a proxy or a bastion to try, and another as the second."));
    run.workspace().chooseProfile(context->id, profile.id, fallback->id);
    if (hasFallback)
        return Tr::tr("The context \"%1\" now uses the proxy profile \"%2\" when that answers, and otherwise \"%3\".\n")
            .arg(printable(context->id.name), profile.name, fallback->name);
    return Tr::tr("The context \"%1\" now uses the proxy profile \"%2\".\n")
        .arg(printable(context->id.name), profile.name);
}

Result<QString> remove(Invocation &run, const ProxyProfile &profile)
{
    if (profile.id == ProxyProfile::directId)
        return Error(Error::Kind::Invalid, Tr::tr("The profile \"%1\" is built in.").arg(profile.name));
    for (const ProxyProfile &other : run.workspace().profiles().all()) {
        if (other.via == profile.id)
            return Error(Error::Kind::Invalid,
                         Tr::tr("The profile \"%1\" goes through \"%2\".").arg(printable(other.name), profile.name),
                         Tr::tr("Remove or replace that one first."));
    }
    (void)run.await(run.workspace().profiles().remove(profile.id)); // It fails if no password was stored.
    return Tr::tr("Removed the proxy profile \"%1\".\n").arg(profile.name);
}

Result<QString> setTrusted(Invocation &run, const ProxyProfile &profile, const QString &address, bool isTrusted)
{
    if (profile.mode != ProxyProfile::Mode::System)
        return Error(Error::Kind::Invalid,
                     Tr::tr("\"%1\" is not a System profile, so it discovers no proxy.").arg(profile.name));
    const Result<ProxyServer> proxy = ProxyServer::fromUrl(address);
    if (!proxy)
        return proxy.error();
    run.workspace().profiles().setConfirmed(profile.id, proxy->address, isTrusted);
    return (isTrusted ? Tr::tr("When %1 is discovered, it gets the login of \"%2\".\n")
                      : Tr::tr("When %1 is discovered, it does not get the login of \"%2\".\n"))
        .arg(proxy->address.text(), profile.name);
}

Result<QString> actOn(Invocation &run, const ProxyProfile &profile, const QStringList &operands)
{
    if (operands[0] == "use"_L1)
        return use(run, profile);
    if (operands[0] == "remove"_L1)
        return remove(run, profile);
    return setTrusted(run, profile, operands[2], operands[0] == "trust"_L1);
}

Result<int> runProxy(Invocation &run)
{
    QStringList operands;
    for (const QByteArray &operand : run.operands() + run.arguments().afterDashes)
        operands.append(QString::fromUtf8(operand));
    const QString action = operands.value(0);
    if (action == "add"_L1 && operands.size() == 3)
        return add(run, operands[1], operands[2]);
    if (action == "list"_L1 && operands.size() == 1)
        return list(run);
    const QHash<QString, qsizetype> wordsFor{{u"use"_s, 2}, {u"remove"_s, 2}, {u"trust"_s, 3}, {u"distrust"_s, 3}};
    if (operands.size() != wordsFor.value(action, -1))
        return usageError(Tr::tr("proxy takes: add NAME URL, list, remove NAME, use NAME, trust NAME HOST:PORT or "
                                 "distrust NAME HOST:PORT."));

    const auto turn = takeTurn(run);
    if (!turn)
        return turn.error();
    const Result<ProxyProfile> profile = run.workspace().profiles().byName(operands[1]);
    if (!profile)
        return profile.error();
    const Result<QString> message = actOn(run, *profile, operands);
    const Result<Done> saved = message ? run.workspace().settings().flush() : message.error();
    if (!saved)
        return saved.error();
    Console::print(message->toUtf8());
    return 0;
}

Subcommand proxyCommand()
{
    const QList<Flag> flags{
        {"--user USER", Tr::tr("For add: log in to the proxy as this user.")},
        {"--password-stdin", Tr::tr("For add: read the password from the input, and keep it in the keychain.")},
        {"--auth basic|auto",
         Tr::tr("For add: with auto, use the strongest of Negotiate, NTLM, Digest and Basic that the proxy offers."),
         QStringList{u"basic"_s, u"auto"_s}},
        {"--no-proxy LIST", Tr::tr("For add: reach these hosts directly.")},
        {"--ca-file FILE", Tr::tr("For add: the CA of an https:// proxy, or the inspection CA of any other."),
         Names::Files},
        {"--inspection-ca-file FILE", Tr::tr("For add: the CA with which the proxy inspects TLS."), Names::Files},
        {"--plugin-password", Tr::tr("For add: give the password to login plugins too.")},
        {"--via PROFILE", Tr::tr("For add: reach this proxy or bastion through that profile."), Names::SavedProfiles},
        {"--ssh-config FILE", Tr::tr("For add: have ssh read this file in place of ~/.ssh/config."), Names::Files},
        {"--command COMMAND", Tr::tr("For add: the tunnel command, with %h for the host and %p for the port.")},
        {"--otherwise PROFILE", Tr::tr("For use: take that profile whenever the first does not answer."),
         Names::Profiles},
        {"--default", Tr::tr("For use: use the profile for every context that has none.")},
        jsonOutputFlag(),
    };
    const QList<Usage> usages{
        {"add NAME URL", Tr::tr("Add or replace a proxy profile.")},
        {"list", Tr::tr("List the profiles.")},
        {"remove NAME", Tr::tr("Remove a profile and its password."), {Names::SavedProfiles}},
        {"use NAME", Tr::tr("Assign a profile to the context."), {Names::Profiles}},
        {"trust NAME HOST:PORT",
         Tr::tr("Let a proxy that was discovered by WPAD have the login of a System profile."),
         {Names::SavedProfiles}},
        {"distrust NAME HOST:PORT", Tr::tr("Keep the login from that proxy again."), {Names::SavedProfiles}},
    };
    const CommandSyntax syntax{
        .name = "proxy",
        .usages = usages,
        .description = Tr::tr(
            "URL starts with http://, https://, socks5:// or ssh://, or is the word system, direct or command. Where "
            "there is no keychain, PODHATCH_PROXY_PASSWORD supplies the profile's password."),
        .flags = flags,
        .examples = {"proxy add Office http://proxy.example:3128 --user alice --password-stdin", "proxy use Office",
                     "proxy add Bastion ssh://alice@bastion.example --via Office"},
    };
    return {runProxy, syntax};
}

const Subcommand::Entry proxyEntry(proxyCommand);

} // namespace

} // namespace Podhatch
