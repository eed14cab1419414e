#pragma once

#include "ui/features/overview/cardmodel.h"

#include <QTableView>
#include <QTimer>

namespace Podhatch {

class CardCells;

// The rows of one section of the overview. It asks for the height of its rows, and scrolls if it gets less.
// While the pointer is on it, no row changes its place or its size.
class CardList : public QTableView
{
    Q_OBJECT

public:
    CardList(QList<CardColumn> columns, bool hasHeadings);

    CardModel &rows() const { return *m_rows; }
    QModelIndex hovered() const { return m_hovered; }
    bool isStale() const { return m_isStale; }
    bool isHeld() const { return m_patience.isActive(); }
    int wholeHeight() const;
    int wantedHeight(int most) const; // If rows are left over, it ends within one, which shows that there are more.

    void setRows(const QList<CardRow> &rows);
    void setStale(bool isStale);
    void release(); // Rows may move again, until the pointer does.

signals:
    void stepChosen(const Podhatch::NextStep &step);
    void arranged();                   // wantedHeight() or isHeld() may have changed.
    void keyboardMoved(QPoint inList); // To the row that is there.

protected:
    bool viewportEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;

private:
    void showRows();
    void measure(int firstRow);
    void hover(const QModelIndex &index);
    void choose(const QModelIndex &index);
    void revealCurrent();

    CardModel *m_rows;
    CardCells *m_cells;
    QList<CardRow> m_latest;
    QList<int> m_widths;
    QPersistentModelIndex m_hovered;
    QTimer m_patience; // A pointer that was left here must not keep a new fault at the end of the list for ever.
    bool m_isStale = false;
    bool m_isMerged = false;
};

} // namespace Podhatch
