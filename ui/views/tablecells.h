#pragma once

#include "core/config/contextmarks.h"
#include "core/resources/resourcemodel.h"
#include "core/resources/rowfigures.h"
#include "ui/kit/widgets.h"

namespace Podhatch {

// Figures that paint their own cells. A column of them has a set width, so that new figures move nothing.
class FigureCells : public RowFigures
{
public:
    static constexpr int slack = 6 * Metric::step; // How much of its width it can give up in a narrow table.

    virtual int width(int figure, const QFont &font) const = 0; // Without the margins. 0 while it has nothing to show.
    virtual int numberRoom(int figure, const QFont &font) const = 0; // The part of that, from the left, for the number.
    virtual void paint(QPainter &painter, const QRect &area, int figure, int row) const = 0;

protected:
    ~FigureCells() = default;
};

// Paints the cells of a table of resources. It does without the style, since it runs for every cell on every scroll.
class TableCells : public BoundedCells
{
public:
    static constexpr int margin = 3 * Metric::step; // On either side of a cell's content.

    TableCells(const ResourceModel &rows, QObject *parent);

    void startOver(); // For other columns.
    void setHealthColumn(int column) { m_healthColumn = column; }
    void setFigures(const FigureCells *figures) { m_figures = figures; }
    void setMarks(const QList<ContextMarks> &marks) { m_marks = marks; } // Of the model's parts.
    // Looks at some rows of a column, learns whether it holds numbers, and returns the width that they need.
    int survey(int column, int firstRow, int endRow, const QFont &font);
    bool holdsNumbers(int column) const { return m_forms.value(column) == Form::Number; }
    int numberRoom(int column, const QFont &font) const; // 0 if its numbers have the whole cell.

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    // The server calls most columns strings, whatever they hold. So their cells decide.
    enum class Form { Unsettled, Number, Text };

    QString textOf(const QModelIndex &index) const;
    int widthOf(const QModelIndex &index, const QFont &font) const;
    void paintHealth(QPainter &painter, QRect area, const QModelIndex &index) const;
    void paintCluster(QPainter &painter, QRect area, const QModelIndex &index) const;
    int widthOfCluster(int part, const QFont &font) const;

    const ResourceModel &m_rows;
    const FigureCells *m_figures = nullptr;
    QList<ContextMarks> m_marks;
    QList<Form> m_forms;
    int m_healthColumn = -1;
};

} // namespace Podhatch
