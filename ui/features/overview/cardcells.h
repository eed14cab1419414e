#pragma once

#include "ui/features/overview/cardmodel.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace Podhatch {

class CardList;

// Measures and draws the cells of a CardList.
class CardCells : public QStyledItemDelegate
{
public:
    explicit CardCells(CardList &list);

    QList<int> columnWidths(int room) const; // 0 for a column that has nothing to say, or no room.
    int usualHeight() const;
    int heightOf(const CardRow &row, const QList<int> &widths);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    bool isRoomy() const;
    int widthOf(int column) const;
    void paintContent(QPainter &painter, QRect area, const QModelIndex &index) const;

    CardList &m_list;
    QHash<QString, int> m_linesOfText;
    int m_measuredWidth = 0;
};

// Headings that line up with those cells.
class CardHeader : public QHeaderView
{
public:
    explicit CardHeader(const CardModel &rows);

protected:
    void paintSection(QPainter *painter, const QRect &rect, int column) const override;

private:
    const CardModel &m_rows;
};

} // namespace Podhatch
