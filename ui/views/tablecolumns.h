#pragma once

#include "core/resources/resourcemodel.h"
#include "ui/views/columnlayout.h"

class QTreeView;

namespace Podhatch {

class TableCells;
class TableHeader;

// Keeps the columns of a table as a ColumnLayout says, and reads the user's changes back from its header.
// A column's number is that of the model, which has all of them.
class TableColumns : public QObject
{
    Q_OBJECT

public:
    TableColumns(QTreeView &view, ResourceModel &rows, TableCells &cells, TableHeader &header);

    const ResourceModel &rows() const { return m_rows; }
    const ColumnLayout &layout() const { return m_layout; }
    void setLayout(const ColumnLayout &layout);
    void rearrange(const ColumnLayout &layout); // The same, for a change that the user has made.
    void setWide(bool isWide);
    void setMainColumn(const QString &id) { m_mainId = id; } // Before the first rows.

    QList<int> inOrder() const;
    bool isShown(int column) const;
    void setShown(int column, bool shows);
    int mainColumn() const; // It takes the spare room, and cannot be hidden.
    int width(int column) const;
    int sortColumn() const;
    void sortBy(int column); // A second time turns the order round.

    void fit();       // To the rows on screen. Columns only grow, so that the table does not jump about.
    void shareRoom(); // After a change of the table's width.
    bool isFitted() const { return !m_fitted.isEmpty(); }

signals:
    void rearranged();
    void applied(); // Other columns may be on show.

private:
    const QString &idOf(int column) const { return m_rows.columns().at(column).id; }
    Qt::SortOrder sortOrder() const;
    QList<int> usualOrder() const;
    void apply();
    void readHeader();

    QTreeView &m_view;
    ResourceModel &m_rows;
    TableCells &m_cells;
    TableHeader &m_header;
    ColumnLayout m_layout;
    QString m_mainId;
    QMap<QString, int> m_dragged; // Widths, until the button is released.
    QList<int> m_fitted;          // The width that each column's cells have needed so far.
    bool m_isWide = false;
};

} // namespace Podhatch
