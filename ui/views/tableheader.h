#pragma once

#include <QHeaderView>

namespace Podhatch {

class TableCells;

// The headings of a table of resources, each aligned as its cells are.
class TableHeader : public QHeaderView
{
    Q_OBJECT

public:
    TableHeader(const TableCells &cells, QWidget *parent);

    bool isPressed() const { return m_isPressed; }
    QSize sizeHint() const override;

signals:
    void released(); // The user may have sorted, moved or resized a column.

protected:
    QSize sectionSizeFromContents(int column) const override;
    void paintEvent(QPaintEvent *event) override;
    void paintSection(QPainter *painter, const QRect &area, int column) const override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    bool viewportEvent(QEvent *event) override;

private:
    QFont headingFont() const;
    QString titleOf(int column) const;

    const TableCells &m_cells;
    bool m_isPressed = false;
};

} // namespace Podhatch
