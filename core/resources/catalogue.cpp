#include "core/resources/catalogue.h"

#include "core/cluster/discovery.h"
#include "core/cluster/recovery.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Catalogue::Catalogue(ClusterPtr cluster)
    : m_cluster(std::move(cluster))
{
    m_namespaces.watch(m_cluster, ResourceQuery{ResourceKind::namespaces()});
    connect(&m_namespaces, &QAbstractItemModel::layoutChanged, this, &Catalogue::namespacesChanged);
    // The server takes a moment to offer a kind that was just defined.
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &Catalogue::discover);
    connect(&m_definitions, &QAbstractItemModel::layoutChanged, this, [this] {
        if (m_definitions.state().phase == WatchState::Phase::Live)
            m_timer.start(1500);
    });
}

void Catalogue::load()
{
    if (!m_isLoaded && !m_discovery && !m_timer.isActive())
        discover();
}

void Catalogue::discover()
{
    delete m_discovery;
    m_discovery = discoverKinds(m_cluster, this)->then([this](const Result<ResourceKinds> &kinds) {
        if (!kinds) {
            m_timer.start(kinds.error().isTransient() ? 10'000 : 300'000);
            m_discovery =
                awaitRecovery(m_cluster, kinds.error(), this)->then([this](const Result<Done> &) { m_timer.start(0); });
            return;
        }
        m_kinds = *kinds;
        const ResourceKind *definitions = m_kinds.named(u"customresourcedefinitions.apiextensions.k8s.io"_s);
        if (!std::exchange(m_isLoaded, true) && definitions)
            m_definitions.watch(m_cluster, ResourceQuery{*definitions});
        emit kindsChanged();
    });
}

QStringList Catalogue::namespaces() const
{
    QStringList names;
    for (int row = 0; row < m_namespaces.rowCount(); ++row)
        names.append(m_namespaces.row(row).name);
    return names;
}

} // namespace Podhatch
