#pragma once

#include "ui/terminal/terminalpainter.h"

#include <QAbstractScrollArea>
#include <QClipboard>
#include <QElapsedTimer>
#include <QTimer>

namespace Podhatch {

// Shows a Screen, and gives it the keyboard and the mouse.
class TerminalView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit TerminalView(Screen &screen, QWidget *parent = nullptr);

    const Screen &terminal() const { return m_screen; }
    QString selectedText() const;
    QRect cellRect(CellPosition cell) const;

    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

signals:
    void resized(QSize cells);

protected:
    bool event(QEvent *event) override;
    bool focusNextPrevChild(bool) override { return false; } // Tab belongs to the shell.
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void screenChanged(int firstRow, int endRow);
    void repaintDamage();
    void scrollToEnd();
    bool handleOwnKey(const QKeyEvent &event);
    bool reportsMouse(Qt::KeyboardModifiers modifiers) const;
    bool reportButton(const QMouseEvent &event, bool pressed);
    QPoint cellAt(QPointF position) const;
    CellPosition boundaryAt(QPointF position) const;
    void select(CellPosition anchor, CellPosition end);
    void copy(QClipboard::Mode mode) const;
    void paste(QClipboard::Mode mode);

    Screen &m_screen;
    TerminalPainter m_painter;
    qint64 m_viewTop = 0;
    bool m_following = true; // The view is at the end, and stays there.
    bool m_syncingScrollBar = false;
    QRect m_damage;
    QTimer m_frame;
    QElapsedTimer m_sinceFrame;
    CellPosition m_anchor;
    CellPosition m_selectionEnd;
    bool m_selecting = false;
    int m_wheelRemainder = 0;
    QString m_composition;
};

} // namespace Podhatch
