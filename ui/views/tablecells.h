#pragma once

#include "core/resources/resourcemodel.h"
#include "ui/kit/widgets.h"

namespace Podhatch {

// Paints the cells of a table of resources. It does without the style, since it runs for every cell on every scroll.
class TableCells : public BoundedCells
{
public:
    static constexpr int margin = 3 * Metric::step; // On either side of a cell's content.

    TableCells(const ResourceModel &rows, QObject *parent);

    void startOver(); // For other columns.
    void setHealthColumn(int column) { m_healthColumn = column; }
    // Looks at some rows of a column, learns whether it holds numbers, and returns the width that they need.
    int survey(int column, int firstRow, int endRow, const QFont &font);
    bool holdsNumbers(int column) const { return m_forms.value(column) == Form::Number; }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    // The server calls most columns strings, whatever they hold. So their cells decide.
    enum class Form { Unsettled, Number, Text };

    QString textOf(const QModelIndex &index) const;
    int widthOf(const QModelIndex &index, const QFont &font) const;
    void paintHealth(QPainter &painter, QRect area, const QModelIndex &index) const;

    const ResourceModel &m_rows;
    QList<Form> m_forms;
    int m_healthColumn = -1;
};

} // namespace Podhatch
