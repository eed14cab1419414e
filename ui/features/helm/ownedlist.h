#pragma once

#include "core/helm/ownedobjects.h"
#include "ui/views/lists/rowlist.h"

namespace Podhatch {

// The objects of a revision and how they are doing. They are watched only while this is in sight.
class OwnedList : public RowList
{
    Q_OBJECT

public:
    OwnedList(Desk &desk, ClusterPtr cluster, QString namespaceName, QWidget *parent = nullptr);

    // Those of an old or uninstalled revision are not expected to be there.
    void setObjects(const QList<HelmManifest::Object> &objects, bool areExpected);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void watch();
    void showEntries();
    void open(const QString &id);

    Desk &m_desk;
    ClusterPtr m_cluster;
    QString m_namespace;
    QList<HelmManifest::Object> m_objects;
    bool m_areExpected = true;
    std::unique_ptr<OwnedObjects> m_owned;
    QTimer m_refreshTimer;
};

} // namespace Podhatch
