#pragma once

#include "core/resources/resourcemodel.h"
#include "ui/kit/theme.h"
#include "ui/views/tablecolumns.h"

#include <QTreeView>

namespace Podhatch {

class FigureCells;

Tone toneOf(Health health);
Tone toneOf(const WatchState &state);

// Shows a ResourceModel of its own, and holds still while rows come and go.
class ResourceTable : public QTreeView
{
    Q_OBJECT

public:
    explicit ResourceTable(QWidget *parent = nullptr);

    ResourceModel &rows() const { return *m_rows; }
    TableColumns &columns() const { return *m_columns; }
    QList<int> selectedRows() const;                 // In order.
    void setFigures(const FigureCells *figures);     // It is borrowed.
    void setMarks(const QList<ContextMarks> &marks); // Of the model's parts.

protected:
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    bool viewportEvent(QEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void keepPlaceOverNewColumns();
    void pinSelection();
    void noteAnchors();
    void returnToAnchors();

    ResourceModel *m_rows;
    TableCells *m_cells;
    TableColumns *m_columns = nullptr;
    QList<std::pair<QPersistentModelIndex, int>> m_anchors; // Rows on screen, and where they were.
    QTimer m_clock;
    QTimer m_fitTimer;
    int m_pointerY = -1; // In the viewport.
    bool m_isResorting = false;
};

} // namespace Podhatch
