#include "app/cli/invocation/contextflags.h"

#include "core/base/tr.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace Podhatch {

QList<Flag> contextFlags()
{
    return {
        {"--as USER", Tr::tr("Act as this user.")},
        {"--as-group GROUP", Tr::tr("Act as a member of this group. It may be repeated.")},
        {"--as-uid UID", Tr::tr("Act with this UID.")},
        {"--certificate-authority FILE", Tr::tr("Trust this CA in place of the kubeconfig's."), Names::Files},
        {"--tls-server-name NAME", Tr::tr("Expect this name in the server's certificate.")},
        {"--insecure-skip-tls-verify", Tr::tr("Do not check the server's certificate.")},
        {"--disable-compression", Tr::tr("Ask for answers that are not compressed.")},
    };
}

void applyContextFlags(const Arguments &arguments, Context &context)
{
    const auto replace = [&arguments](const char *flag, QString &field) {
        if (!arguments.value(flag).isEmpty())
            field = arguments.value(flag);
    };
    Impersonation &impersonation = context.user.impersonation;
    replace("as", impersonation.user);
    replace("as-uid", impersonation.uid);
    if (arguments.has("as-group"))
        impersonation.groups = arguments.values("as-group");

    ClusterConfig &cluster = context.cluster;
    replace("tls-server-name", cluster.tlsServerName);
    cluster.disableCompression |= arguments.has("disable-compression");
    if (const QString file = arguments.value("certificate-authority"); !file.isEmpty()) {
        cluster.authority = {{}, QFileInfo(file).absoluteFilePath(), u"--certificate-authority"_s};
        cluster.insecure = false;
    } else if (arguments.has("insecure-skip-tls-verify")) {
        cluster.authority = {};
        cluster.insecure = true;
    }
}

Result<Done> checkContextFlags(const Arguments &arguments, Context context)
{
    applyContextFlags(arguments, context);
    if (context.user.impersonation.user.isEmpty()
        && (arguments.has("as-group") || !arguments.value("as-uid").isEmpty()))
        return usageError(Tr::tr("--as-group and --as-uid need --as."));
    if (arguments.has("insecure-skip-tls-verify") && !context.cluster.insecure)
        return usageError(Tr::tr("--insecure-skip-tls-verify cannot be combined with --certificate-authority."));
    for (const QString &name : arguments.values("as") + arguments.values("as-uid") + arguments.values("as-group")) {
        if (std::ranges::any_of(name, [](QChar each) { return each.category() == QChar::Other_Control; }))
            return usageError(Tr::tr("A name for --as, --as-group or --as-uid cannot hold a control character."));
    }
    return Done();
}

} // namespace Podhatch
