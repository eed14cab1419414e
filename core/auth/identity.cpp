#include "core/auth/identity.h"

#include "core/auth/oidcprovider.h"
#include "core/auth/pluginhost.h"
#include "core/auth/staticcredentials.h"
#include "core/base/tr.h"
#include "core/threads/threads.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

std::shared_ptr<CredentialSource> credentialSourceFor(const Context &context, PluginHost &plugins)
{
    const QUrl &server = context.cluster.server;
    UserConfig user = server.scheme() == "https"_L1 ? context.user : UserConfig();
    const bool hasHeader = user.token.isSet() || !user.username.isEmpty();
    if (user.exec && !hasHeader && !user.certificate.isSet())
        return plugins.pluginFor(context);
    if (user.oidc && !hasHeader)
        return {new OidcProvider(user), DeleteLater()};
    if (!hasHeader) {
        user.username = server.userName();
        user.password = server.password();
    }
    return {new StaticCredentials(user), DeleteLater()};
}

Result<Headers> impersonationHeaders(const Impersonation &as)
{
    Headers headers;
    if (!as.user.isEmpty())
        headers.append({"Impersonate-User", as.user.toUtf8()});
    if (!as.uid.isEmpty())
        headers.append({"Impersonate-Uid", as.uid.toUtf8()});
    for (const QString &group : as.groups)
        headers.append({"Impersonate-Group", group.toUtf8()});
    for (auto extra = as.extra.cbegin(); extra != as.extra.cend(); ++extra) {
        for (const QString &value : extra.value())
            headers.append({"Impersonate-Extra-" + QUrl::toPercentEncoding(extra.key()), value.toUtf8()});
    }
    for (const auto &[name, value] : std::as_const(headers)) {
        if (std::any_of(value.cbegin(), value.cend(), [](char byte) { return uchar(byte) < 0x20; }))
            return Error(Error::Kind::Invalid,
                         Tr::tr("The kubeconfig's value for %1 holds a control character.").arg(QLatin1String(name)));
    }
    return headers;
}

} // namespace Podhatch
