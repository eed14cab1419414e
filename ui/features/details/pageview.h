#pragma once

#include "ui/features/details/pagelayout.h"

#include <QTextEdit>

namespace Podhatch {

// Shows rows as text that can be selected. Tab goes from link to link, and Enter or Space follows one.
//
// When the rows change, the selection stays with its words, and the row under the pointer stays under it.
class PageView : public QTextEdit
{
    Q_OBJECT

public:
    enum class Form { Scrolling, AsHighAsItsText };

    explicit PageView(Form form, QWidget *parent = nullptr);

    void showPage(const PageRows &rows); // Another page, from its top.
    void updatePage(const PageRows &rows);

signals:
    void linkFollowed(const Podhatch::PageLink &link);

protected:
    bool event(QEvent *event) override;
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    bool focusNextPrevChild(bool next) override;

private:
    // A place in the text, by what it is in and not by how much comes before it.
    struct Spot
    {
        QString key;
        int offset = 0;
    };

    void lay(const PageRows &rows);
    void holdRowAt(int row, qreal y);
    Spot spotAt(int position) const;
    std::optional<int> positionOf(const Spot &spot) const;
    const PageLayout::Link *linkAt(QPoint point) const;
    const PageLayout::Link *focusedLink() const;
    void focusLink(const PageLayout::Link &link);
    QRect areaOf(const PageLayout::Link &link) const;

    const Form m_form;
    PageLayout m_layout;
    std::optional<PageRows> m_waiting; // While a mouse button is down.
    std::optional<PageLink> m_pressed;
    std::optional<QPointF> m_pointer; // While it is on a chart.
    bool m_isPressed = false;
    bool m_isLaying = false;
    int m_laidWidth = 0;
    int m_extraTop = 0;
};

} // namespace Podhatch
