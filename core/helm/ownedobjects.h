#pragma once

#include "core/cluster/objectref.h"
#include "core/helm/helmmanifest.h"
#include "core/resources/resourcemodel.h"

namespace Podhatch {

// How the objects of a revision are doing in the cluster, kept current for as long as this exists.
class OwnedObjects : public QObject
{
    Q_OBJECT

public:
    enum class Presence { Loading, Present, Missing, Unchecked };

    struct Entry
    {
        HelmManifest::Object object;
        std::optional<ObjectRef> ref = {}; // Once the cluster is known to serve its kind.
        Presence presence = Presence::Loading;
        Health health = Health::Unknown;
        QString whyUnchecked = {};
    };

    static constexpr qsizetype maximumWatches = 60; // One for each kind in each namespace.

    // `namespaceName` is the release's, for the objects that name none.
    OwnedObjects(ClusterPtr cluster, QString namespaceName, const QList<HelmManifest::Object> &objects);

    const QList<Entry> &entries() const { return m_entries; }

signals:
    void changed();

private:
    void discover();
    void watch(const ResourceKinds &kinds);
    void read(const ResourceModel &rows, const QList<qsizetype> &members);

    ClusterPtr m_cluster;
    QString m_namespace;
    QList<Entry> m_entries;
    Backoff m_backoff;
};

} // namespace Podhatch
