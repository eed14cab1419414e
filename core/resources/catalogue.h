#pragma once

#include "core/resources/resourcemodel.h"

namespace Podhatch {

// The kinds and namespaces of one cluster, kept current.
class Catalogue : public QObject
{
    Q_OBJECT

public:
    explicit Catalogue(ClusterPtr cluster);

    void load(); // Does nothing once it has worked.
    const ResourceKinds &kinds() const { return m_kinds; }
    QStringList namespaces() const;
    bool hasNamespaces() const { return !m_namespaces.state().error; } // A role may not list them.

signals:
    void kindsChanged();
    void namespacesChanged();

private:
    void discover();

    ClusterPtr m_cluster;
    ResourceKinds m_kinds{{ResourceKind::pods()}};
    ResourceModel m_namespaces;
    ResourceModel m_definitions;
    QPointer<QObject> m_discovery;
    QTimer m_timer;
    bool m_isLoaded = false;
};

} // namespace Podhatch
