#include "ui/screen/terminalmouse.h"

#include "ui/screen/terminalview.h"

#include <QApplication>
#include <QDesktopServices>
#include <QMouseEvent>
#include <QScrollBar>

namespace Podhatch {

namespace {

int terminalNumberOf(Qt::MouseButton button)
{
    if (button == Qt::LeftButton)
        return 1;
    return button == Qt::MiddleButton ? 2 : 3;
}

Selection::Unit unitSelectedBy(const QMouseEvent &press, bool isThirdClick)
{
    if (press.type() == QEvent::MouseButtonDblClick)
        return Selection::Unit::Word;
    if (isThirdClick)
        return Selection::Unit::Line;
    if (press.modifiers() & (Qt::AltModifier | Qt::ControlModifier))
        return Selection::Unit::Block;
    return Selection::Unit::Character;
}

} // namespace

TerminalMouse::TerminalMouse(TerminalView &view, Screen &screen)
    : QObject(&view)
    , m_view(view)
    , m_screen(screen)
{
    view.viewport()->setCursor(Qt::IBeamCursor);
    view.viewport()->setMouseTracking(true);
    view.viewport()->installEventFilter(this);
    m_autoScroll.setInterval(30);
    m_autoScroll.callOnTimeout(this, [this] {
        const qreal beyond = m_position.y() - std::clamp<qreal>(m_position.y(), 0, m_view.viewport()->height());
        QScrollBar *bar = m_view.verticalScrollBar();
        bar->setValue(bar->value() + int(beyond < 0 ? std::floor(beyond / 12) : std::ceil(beyond / 12)));
        extend();
    });
}

// Shift takes the mouse back from a program that wants it.
bool TerminalMouse::isReported(Qt::KeyboardModifiers modifiers) const
{
    return m_screen.wantsMouse() && !(modifiers & Qt::ShiftModifier) && !m_isSelecting;
}

bool TerminalMouse::eventFilter(QObject *, QEvent *event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(*static_cast<QMouseEvent *>(event));
        return true;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent *>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent *>(event));
        return true;
    case QEvent::Wheel:
        return turn(*static_cast<QWheelEvent *>(event));
    case QEvent::Leave:
        hover({});
        return false;
    default:
        return false;
    }
}

std::optional<ScreenLink> TerminalMouse::linkUnder(const QMouseEvent &event) const
{
    return event.modifiers() == Qt::ControlModifier ? linkAt(m_screen, m_view.positionAt(event.position(), false))
                                                    : std::nullopt;
}

bool TerminalMouse::report(const QMouseEvent &event, bool pressed)
{
    if (!isReported(event.modifiers()))
        return false;
    m_screen.moveMouse(m_view.cellAt(event.position()), event.modifiers());
    m_screen.pressMouse(terminalNumberOf(event.button()), pressed, event.modifiers());
    return true;
}

void TerminalMouse::press(const QMouseEvent &event)
{
    using Unit = Selection::Unit;
    if (const std::optional<ScreenLink> link = linkUnder(event); link && event.button() == Qt::LeftButton) {
        if (event.type() == QEvent::MouseButtonPress)
            QDesktopServices::openUrl(link->url);
        return;
    }
    if (report(event, true))
        return;
    if (event.button() == Qt::MiddleButton)
        m_view.paste(QClipboard::Selection);
    if (event.button() != Qt::LeftButton)
        return;

    const bool isThird = m_sinceDoubleClick.isValid()
                      && !m_sinceDoubleClick.hasExpired(QApplication::doubleClickInterval())
                      && (event.position() - m_position).manhattanLength() < QApplication::startDragDistance();
    const Unit unit = unitSelectedBy(event, isThird);
    if (unit == Unit::Word)
        m_sinceDoubleClick.start();
    else
        m_sinceDoubleClick.invalidate();
    m_isSelecting = true;
    m_position = event.position();
    if (unit == Unit::Character && event.modifiers() == Qt::ShiftModifier && !m_screen.wantsMouse()
        && !m_view.selection().isEmpty())
        extend();
    else
        m_view.select({m_screen, unit, m_view.positionAt(m_position, unit == Unit::Character || unit == Unit::Block)});
}

void TerminalMouse::move(const QMouseEvent &event)
{
    if (isReported(event.modifiers()))
        m_screen.moveMouse(m_view.cellAt(event.position()), event.modifiers());
    if (!m_isSelecting) {
        hover(linkUnder(event));
        return;
    }
    m_position = event.position();
    extend();
    if (!m_autoScroll.isActive())
        m_autoScroll.start();
}

void TerminalMouse::release(const QMouseEvent &event)
{
    m_autoScroll.stop();
    if (!report(event, false) && std::exchange(m_isSelecting, false))
        m_view.copy(QClipboard::Selection);
}

void TerminalMouse::extend()
{
    Selection selection = m_view.selection();
    selection.extend(m_screen, m_view.positionAt(m_position, selection.unit() == Selection::Unit::Character
                                                                 || selection.unit() == Selection::Unit::Block));
    m_view.select(selection);
}

void TerminalMouse::hover(const std::optional<ScreenLink> &link)
{
    if (!link && m_linkCells.isEmpty())
        return;
    m_linkCells = link ? link->cells : Selection();
    m_view.viewport()->setCursor(link ? Qt::PointingHandCursor : Qt::IBeamCursor);
    m_view.viewport()->update();
}

bool TerminalMouse::turn(const QWheelEvent &event)
{
    const bool zooms = event.modifiers() == Qt::ControlModifier;
    if (!zooms && !isReported(event.modifiers()) && !m_screen.isAlternate())
        return false;
    m_wheelRemainder += event.angleDelta().y();
    const bool up = m_wheelRemainder > 0;
    for (int notch = std::abs(m_wheelRemainder) / 120; notch > 0; --notch) {
        if (zooms) {
            m_view.zoom(up ? 1 : -1);
        } else if (isReported(event.modifiers())) {
            m_screen.moveMouse(m_view.cellAt(event.position()), event.modifiers());
            m_screen.pressMouse(up ? 4 : 5, true, event.modifiers());
        } else {
            // A full-screen program has no scrollback, so the wheel moves its cursor.
            for (int line = 0; line < QApplication::wheelScrollLines(); ++line)
                m_screen.pressKey(up ? Qt::Key_Up : Qt::Key_Down, {}, {});
        }
    }
    m_wheelRemainder %= 120;
    return true;
}

} // namespace Podhatch
