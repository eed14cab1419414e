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

// The live table of one place, or the reason why there is none.
class ResourceBrowser : public QWidget
{
    Q_OBJECT

public:
    explicit ResourceBrowser(Desk &desk, QWidget *parent = nullptr);

    void showPlace(const ClusterPtr &cluster, const Place &place);
    void setFilter(const QString &text);
    void takeFocusFrom(QLineEdit &filter); // On Enter. The first row is selected, if none is.

    ResourceTable &table() const { return *m_table; }
    ResourceModel &rows() const { return m_table->rows(); }
    ObjectRef objectAt(int row) const;
    QList<ObjectRef> selection() const;
    QPoint menuPosition() const; // Under the current row.

signals:
    void changed(); // The rows, their state or the selection.
    void activated();
    void filterRejected();                                   // The user wants to see the rows that it hides.
    void droppedOnPod(const Podhatch::FileSelection &files); // On the selected one.
    void droppedBesideRows(const QList<QUrl> &urls);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void watch();
    void refresh();
    void presentEmpty();

    Settings &m_settings;
    ClusterPtr m_cluster;
    Place m_place;
    ResourceTable *m_table;
    ProblemNotice *m_banner;
    ProblemNotice *m_page;
    PageStack *m_stack;
    QList<ResourceQuery> m_queries;
    QString m_emptyReason; // What the page says, unless it shows an error.
    std::optional<Error> m_shownError;
    ProblemNotice *m_errorShownIn = nullptr;
};

} // namespace Podhatch
