#pragma once

#include "core/kinds/pod.h"
#include "ui/commands/desk.h"
#include "ui/kit/filedrag.h"
#include "ui/views/place.h"
#include "ui/views/resourcetable.h"

class QStackedWidget;

namespace Podhatch {

class ProblemNotice;

// The live table of one place, or the reason why there is none.
class ResourceBrowser : public QWidget
{
    Q_OBJECT

public:
    explicit ResourceBrowser(Desk &desk, QWidget *parent = nullptr);

    void showPlace(const ClusterPtr &cluster, const Place &place);
    void setFilter(const QString &text);
    void focusTable(); // Selects the first row, if none is.

    ResourceTable &table() const { return *m_table; }
    ResourceModel &rows() const { return m_table->rows(); }
    ObjectRef objectAt(int row) const;
    QList<ObjectRef> selection() const;
    QPoint menuPosition() const; // Under the current row.
    QString countText() const;

signals:
    void changed(); // The rows, their state or the selection.
    void activated();
    void droppedOnPod(const Podhatch::FileSelection &files); // On the selected one.
    void droppedBesideRows(const QList<QUrl> &urls);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void refresh();
    void presentEmpty();

    ClusterPtr m_cluster;
    Place m_place;
    ResourceTable *m_table;
    ProblemNotice *m_banner;
    ProblemNotice *m_page;
    QStackedWidget *m_stack;
    std::optional<Error> m_shownError;
    ProblemNotice *m_errorShownIn = nullptr;
};

} // namespace Podhatch
