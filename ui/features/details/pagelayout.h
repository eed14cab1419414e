#pragma once

#include "ui/features/details/pagerows.h"

class QPainter;
class QTextCursor;
class QTextDocument;

namespace Podhatch {

// Rows as a text document, one block each, and the shapes behind them. No text is ever read as markup.
class PageLayout
{
public:
    static constexpr int margin = 16; // Left and right of the page.

    struct Link
    {
        int row;
        int start; // Positions in the document.
        int end;
        PageLink target;
    };

    explicit PageLayout(QTextDocument &document);

    // `width` includes both margins. `edge` is the part of the right one that is outside the document.
    void build(const PageRows &rows, int width, int edge);
    void setPadding(int top, int bottom);
    void paintShapes(QPainter &painter, std::optional<QPointF> pointer) const; // In the document's coordinates.

    const PageRows &rows() const { return m_rows; }
    const QList<Link> &links() const { return m_links; }
    QRectF areaOf(int row) const;
    bool hasChartAt(QPointF point) const;
    int rowAt(qreal y) const; // The last that starts above it, or -1.
    int rowWithKey(const QString &key) const;

private:
    void writeRow(QTextCursor &cursor, int index);
    QRectF areaBelow(int index) const; // Of its bar or chart.
    void paintCards(QPainter &painter) const;

    QTextDocument &m_document;
    PageRows m_rows;
    QList<Link> m_links;
    int m_width = 0;
    int m_edge = 0;
};

} // namespace Podhatch
