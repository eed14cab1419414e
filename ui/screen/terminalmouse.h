#pragma once

#include "core/terminal/screensearch.h"

#include <QElapsedTimer>
#include <QTimer>

class QMouseEvent;
class QWheelEvent;

namespace Podhatch {

class TerminalView;

// What the mouse does in a terminal: it selects, follows links, pastes, scrolls, or belongs to the program.
class TerminalMouse : public QObject
{
    Q_OBJECT

public:
    TerminalMouse(TerminalView &view, Screen &screen);

    bool isReported(Qt::KeyboardModifiers modifiers) const; // To the program.
    const Selection &linkCells() const { return m_linkCells; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void press(const QMouseEvent &event);
    void move(const QMouseEvent &event);
    void release(const QMouseEvent &event);
    bool turn(const QWheelEvent &event);
    bool report(const QMouseEvent &event, bool pressed);
    void extend();
    void hover(const std::optional<ScreenLink> &link);
    std::optional<ScreenLink> linkUnder(const QMouseEvent &event) const;

    TerminalView &m_view;
    Screen &m_screen;
    Selection m_linkCells;
    bool m_isSelecting = false;
    QPointF m_position;
    QElapsedTimer m_sinceDoubleClick;
    QTimer m_autoScroll;
    int m_wheelRemainder = 0;
};

} // namespace Podhatch
