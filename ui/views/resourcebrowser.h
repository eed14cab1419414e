#pragma once

#include "core/kinds/pod.h"
#include "ui/commands/desk.h"
#include "ui/kit/filedrag.h"
#include "ui/views/place.h"
#include "ui/views/resourcetable.h"

class QLineEdit;

namespace Podhatch {

class PageStack;
class ProblemNotice;

// The live table of one place, in one cluster or in several, or the reason why there is none.
class ResourceBrowser : public QWidget
{
    Q_OBJECT

public:
    explicit ResourceBrowser(Desk &desk, QWidget *parent = nullptr);

    void showPlace(const ClusterPtr &cluster, const Place &place);
    void setCompanions(const QList<ClusterPtr> &clusters); // The same place is shown in these too.
    void setHead(QWidget *head);                           // It goes above the table.
    void explain(const ClusterPtr &cluster);               // Shows its problem, in place of another cluster's.
    void setFilter(const QString &text);
    void takeFocusFrom(QLineEdit &filter); // On Enter. The first row is selected, if none is.

    const ClusterPtr &cluster() const { return m_cluster; }
    const QList<ClusterPtr> &companions() const { return m_companions; }
    const Place &place() const { return m_place; }
    const ResourceKinds *kindsOf(const ClusterPtr &companion) const; // Null until they are known.
    int partOf(const ClusterPtr &cluster) const;                     // In rows().parts(), or -1.
    ResourceTable &table() const { return *m_table; }
    ResourceModel &rows() const { return m_table->rows(); }
    ObjectRef objectAt(int row) const;
    QList<ObjectRef> selection() const;
    QPoint menuPosition() const; // Under the current row.

signals:
    void changed(); // The rows, their state or the selection.
    void companionsChanged();
    void activated();
    void filterRejected();                                   // The user wants to see the rows that it hides.
    void droppedOnPod(const Podhatch::FileSelection &files); // On the selected one.
    void droppedBesideRows(const QList<QUrl> &urls);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QList<ResourceModel::Part> wantedParts() const;
    void watch();
    void discoverCompanions();
    void showMarks();
    void presentProblem(bool isBeside);
    void refresh();
    void presentEmpty();

    Workspace &m_workspace;
    Settings &m_settings;
    ClusterPtr m_cluster;
    QList<ClusterPtr> m_companions;
    QHash<ContextId, ResourceKinds> m_kinds; // Of companions. Empty while they are being discovered.
    ContextId m_explained;                   // Whose problem is on show.
    Place m_place;
    ResourceTable *m_table;
    ProblemNotice *m_banner;
    ProblemNotice *m_page;
    PageStack *m_stack;
    QString m_emptyReason; // What the page says, unless it shows an error.
    std::optional<Error> m_shownError;
    ProblemNotice *m_errorShownIn = nullptr;
};

// Printable. Two kubeconfigs may each have a context of one name, and the file then tells them apart.
QString contextName(Workspace &workspace, const ContextId &id);

} // namespace Podhatch
