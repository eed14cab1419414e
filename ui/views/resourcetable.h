#pragma once

#include "core/resources/resourcemodel.h"
#include "ui/kit/theme.h"

#include <QTreeView>

namespace Podhatch {

Tone toneOf(Health health);
Tone toneOf(const WatchState &state);

// Shows a ResourceModel of its own, and holds still while rows come and go.
class ResourceTable : public QTreeView
{
    Q_OBJECT

public:
    explicit ResourceTable(QWidget *parent = nullptr);

    ResourceModel &rows() const { return *m_rows; }
    QList<int> selectedRows() const; // In order.

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void pinSelection();
    void noteAnchors();
    void returnToAnchors();
    void fitColumns();

    ResourceModel *m_rows;
    QList<std::pair<QPersistentModelIndex, int>> m_anchors; // Rows on screen, and where they were.
    QTimer m_clock;
    QTimer m_fitTimer;
    bool m_isFitted = false;
    bool m_isResorting = false;
};

} // namespace Podhatch
