#include "core/config/serviceaccount.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace Podhatch {

std::optional<ServiceAccount> ServiceAccount::find(const QProcessEnvironment &environment)
{
    const QString host = environment.value(u"KUBERNETES_SERVICE_HOST"_s);
    const QString port = environment.value(u"KUBERNETES_SERVICE_PORT"_s);
    if (host.isEmpty() || port.isEmpty())
        return {};
    return ServiceAccount{"https://"_L1 + hostAndPort(host, port.toUShort()), environment.value(u"POD_NAMESPACE"_s)};
}

std::optional<Context> ServiceAccount::context() const
{
    const QString token = folder + "/token"_L1;
    if (!QFileInfo(token).isFile())
        return {};

    Context context;
    context.id = {folder, u"in-cluster"_s, server};
    context.clusterName = context.id.name;
    context.cluster.server = QUrl(server);
    if (const QString authority = folder + "/ca.crt"_L1; QFileInfo::exists(authority))
        context.cluster.authority = {{}, authority, Tr::tr("The service account's CA")};
    context.user.name = u"service-account"_s;
    // As a file, it is read again while in use: the kubelet replaces it before it expires.
    context.user.token = {{}, token, Tr::tr("The service account's token")};

    const Result<TextFile> own = TextFile::read(folder + "/namespace"_L1);
    QStringList namespaces{namespaceName, own ? own->text.trimmed() : QString(), u"default"_s};
    namespaces.removeAll(QString());
    context.defaultNamespace = namespaces.first();

    if (!context.cluster.server.isValid() || context.cluster.server.port() <= 0)
        context.problem.emplace(
            Error::Kind::Invalid,
            Tr::tr("KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT do not make a valid address."));
    return context;
}

} // namespace Podhatch
