#include "core/leasedfiles/addresses.h"

#include "core/containerfiles/containerfilesystem.h"
#include "core/files/localfilesystem.h"
#include "core/leasedfiles/leasedfilesystem.h"

namespace Podhatch {

StoredPlaces::StoredPlaces(ClusterLookup clusterOf)
    : m_clusterOf(std::move(clusterOf))
{
}

FileSystemPtr StoredPlaces::at(const QJsonObject &address, Use use)
{
    if (address.isEmpty())
        return std::make_shared<LocalFileSystem>();
    const auto text = [&address](QStringView key) { return address[key].toString(); };
    const ClusterPtr cluster = m_clusterOf({text(u"kubeconfig"), text(u"context"), text(u"server")});
    const bool isNode = address.contains(u"node");
    if (!isNode && !address.contains(u"claim"))
        return std::make_shared<ContainerFileSystem>(
            cluster, ContainerRef{text(u"namespace"), text(u"pod"), text(u"container")});

    QJsonObject terms = address;
    if (use == Use::Reading)
        terms.remove(u"writable");
    FileSystemPtr &system = m_leased[terms];
    if (system)
        return system;
    system = std::make_shared<LeasedFileSystem>(
        isNode ? ObjectRef{cluster, ResourceKind::nodes(), {}, text(u"node")}
               : ObjectRef{cluster, ResourceKind::claims(), text(u"namespace"), text(u"claim")});
    LeaseKeeper &keeper = asLeased(system)->keeper();
    if (terms.value(u"writable").toBool())
        keeper.allowWriting();
    if (const QJsonValue helper = address[u"helper"]; helper.isObject()) {
        const qint64 user = helper[u"user"].toInteger(-1);
        keeper.allowHelper({.consent = Consent::standing(),
                            .image = helper[u"image"].toString(),
                            .namespaceName = helper[u"namespace"].toString(),
                            .user = user >= 0 ? std::optional(user) : std::nullopt,
                            .isPreferred = helper[u"preferred"].toBool()});
    }
    return system;
}

} // namespace Podhatch
