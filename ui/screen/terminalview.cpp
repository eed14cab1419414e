#include "ui/screen/terminalview.h"

#include "ui/screen/terminalmouse.h"
#include "ui/screen/terminalreading.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace Podhatch {

namespace {

constexpr int margin = 2 * Metric::step;
constexpr int settlingMilliseconds = 100;
constexpr qint64 frameMilliseconds = 16;

} // namespace

bool TerminalView::leavesToWindow(QKeyCombination keys)
{
    if (keys.keyboardModifiers() == (Qt::ControlModifier | Qt::ShiftModifier))
        return keys.key() >= Qt::Key_A && keys.key() <= Qt::Key_Z;
    return keys.keyboardModifiers() == Qt::ControlModifier
        && (keys.key() == Qt::Key_PageUp || keys.key() == Qt::Key_PageDown || keys.key() == Qt::Key_QuoteLeft);
}

TerminalView::TerminalView(Screen &screen, Desk &desk, const CommandList &offered, QWidget *parent)
    : QAbstractScrollArea(parent)
    , m_screen(screen)
    , m_reading(new TerminalReading(*this))
    , m_mouse(new TerminalMouse(*this, screen))
    , m_actions(new ActionSet(desk, offered, this))
{
    setObjectName("terminal");
    setAccessibleName(tr("Terminal"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_InputMethodEnabled);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // One that comes and goes would resize the terminal.
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    m_frame.setSingleShot(true);
    m_frame.callOnTimeout(this, &TerminalView::repaintDamage);
    m_sinceFrame.start();
    connect(&screen, &Screen::changed, this, &TerminalView::screenChanged);
    connect(&screen, &Screen::rearranged, this, &TerminalView::followText);
    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingMilliseconds);
    m_settling.callOnTimeout(this, &TerminalView::announceSize);
    connect(&screen, &Screen::input, this, [this] {
        if (m_settling.isActive())
            announceSize();
    });
    applyLook();
    repaintDamage();
}

TerminalView::~TerminalView()
{
    delete m_reading; // It borrows the view.
}

void TerminalView::selectAll()
{
    select({{m_screen.firstLine(), 0}, {m_screen.cursor().line, m_screen.size().width()}});
}

QAction *TerminalView::commandFor(const QKeyEvent &event) const
{
    // On many keyboards a plus takes Shift.
    const Qt::KeyboardModifiers ignored =
        Qt::KeypadModifier | (event.key() == Qt::Key_Plus ? Qt::ShiftModifier : Qt::NoModifier);
    const QKeySequence keys(QKeyCombination(event.modifiers() & ~ignored, Qt::Key(event.key())));
    for (QAction *action : actions()) {
        if (action->shortcuts().contains(keys))
            return action;
    }
    return nullptr;
}

void TerminalView::setLook(const TerminalLook &look)
{
    m_look = look;
    applyLook();
}

void TerminalView::zoom(int steps)
{
    const int points = m_look.font.pointSize();
    m_zoom = steps == 0 ? 0 : std::clamp(points + m_zoom + steps, 4, 72) - points;
    applyLook();
}

void TerminalView::applyLook()
{
    TerminalLook zoomed = m_look;
    zoomed.font.setPointSize(std::max(zoomed.font.pointSize() + m_zoom, 4));
    m_painter = TerminalPainter(zoomed);
    m_screen.setDefaultColours(m_painter.foreground().rgb(), m_painter.background().rgb());
    if (isVisible())
        fitScreen();
    viewport()->update();
}

void TerminalView::select(const Selection &selection)
{
    m_selection = selection;
    viewport()->update();
}

void TerminalView::scrollTo(qint64 line)
{
    if (line < m_viewTop || line >= m_viewTop + m_screen.size().height())
        verticalScrollBar()->setValue(int(line - m_screen.firstLine()) - m_screen.size().height() / 2);
}

void TerminalView::copy(QClipboard::Mode mode) const
{
    if (!m_selection.isEmpty() && (mode == QClipboard::Clipboard || QApplication::clipboard()->supportsSelection()))
        QApplication::clipboard()->setText(m_selection.text(m_screen), mode);
}

void TerminalView::paste(QClipboard::Mode mode)
{
    if (const QString text = QApplication::clipboard()->text(mode);
        !text.isEmpty() && (!m_pasteGuard || m_pasteGuard(text)))
        enter([text](Screen &screen) { screen.paste(text); });
}

void TerminalView::enter(const Input &input)
{
    receive(input);
    emit entered(input);
}

void TerminalView::receive(const Input &input)
{
    input(m_screen);
    if (!std::exchange(m_following, true))
        repaintDamage();
    if (!m_selection.isEmpty())
        select({});
}

QRect TerminalView::cellRect(CellPosition cell) const
{
    const QSize size = m_painter.cellSize();
    return {QPoint(margin + cell.column * size.width(), margin + int(cell.line - m_viewTop) * size.height()), size};
}

QPoint TerminalView::cellAt(QPointF point) const
{
    const QSize cell = m_painter.cellSize();
    return {std::clamp(int(point.x() - margin) / cell.width(), 0, m_screen.size().width() - 1),
            std::clamp(int(point.y() - margin) / cell.height(), 0, m_screen.size().height() - 1)};
}

CellPosition TerminalView::positionAt(QPointF point, bool nearestEdge) const
{
    const int edge =
        std::clamp(qRound((point.x() - margin) / m_painter.cellSize().width()), 0, m_screen.size().width());
    return {m_viewTop + cellAt(point).y(), nearestEdge ? edge : cellAt(point).x()};
}

// Output is parsed as it comes, and shown at most once a frame.
void TerminalView::screenChanged(int firstRow, int endRow)
{
    const int rowHeight = m_painter.cellSize().height();
    const bool isWhole = endRow - firstRow >= m_screen.size().height();
    m_damage |= isWhole ? viewport()->rect()
                        : QRect(0, margin + firstRow * rowHeight, viewport()->width(), (endRow - firstRow) * rowHeight);
    if (!m_frame.isActive())
        m_frame.start(int(std::max<qint64>(frameMilliseconds - m_sinceFrame.elapsed(), 0)));
}

void TerminalView::followText(const Screen::Relocation &relocate)
{
    m_selection = m_selection.relocated(relocate);
    m_viewTop = relocate({m_viewTop, 0}).line;
    m_following |= m_viewTop >= m_screen.topLine();
    m_damage = viewport()->rect();
    repaintDamage();
}

void TerminalView::repaintDamage()
{
    m_sinceFrame.restart();
    const qint64 top = m_following || m_screen.isAlternate()
                         ? m_screen.topLine()
                         : std::clamp(m_viewTop, m_screen.firstLine(), m_screen.topLine());
    const bool moved = std::exchange(m_viewTop, top) != top || top != m_screen.topLine();
    viewport()->update(moved ? viewport()->rect() : m_damage);
    m_damage = {};

    const QScopedValueRollback syncing(m_syncingScrollBar, true);
    verticalScrollBar()->setRange(0, m_screen.isAlternate() ? 0 : int(m_screen.topLine() - m_screen.firstLine()));
    verticalScrollBar()->setPageStep(m_screen.size().height());
    verticalScrollBar()->setValue(int(top - m_screen.firstLine()));
}

void TerminalView::scrollContentsBy(int, int)
{
    if (m_syncingScrollBar)
        return;
    m_following = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    m_viewTop = m_following ? m_screen.topLine() : m_screen.firstLine() + verticalScrollBar()->value();
    viewport()->update();
}

void TerminalView::paintEvent(QPaintEvent *event)
{
    m_reading->noteChange();
    QPainter painter(viewport());
    painter.setLayoutDirection(Qt::LeftToRight);
    m_painter.setReversed(m_screen.isReversed());
    painter.fillRect(event->rect(), m_painter.background());
    const CellPosition cursor = m_screen.cursor();
    const int width = m_screen.size().width();
    const int lastRow = cellAt(event->rect().bottomLeft()).y();
    for (int row = cellAt(event->rect().topLeft()).y(); row <= lastRow; ++row) {
        const qint64 number = m_viewTop + row;
        Line line = m_screen.line(number);
        if (line.size() > width)
            line = line.slice(0, width);
        const QPoint origin = cellRect({number, 0}).topLeft();
        painter.save();
        m_painter.scaleFor(painter, origin, line);
        m_painter.paintLine(painter, origin, line, m_selection.columnsIn(number, width),
                            m_mouse->linkCells().columnsIn(number, width));
        if (number == cursor.line && !m_composition.isEmpty())
            m_painter.paintComposition(painter, cellRect(cursor).topLeft(), m_composition);
        else if (number == cursor.line && m_screen.isCursorVisible())
            m_painter.paintCursor(painter, origin, line, cursor.column, m_screen.cursorShape(), hasFocus());
        painter.restore();
    }
}

void TerminalView::resizeEvent(QResizeEvent *)
{
    fitScreen();
}

void TerminalView::fitScreen()
{
    const QSize room = viewport()->size().shrunkBy({margin, margin, margin, margin});
    const QSize before = m_screen.size();
    m_screen.resize({room.width() / m_painter.cellSize().width(), room.height() / m_painter.cellSize().height()});
    if (m_screen.size() == before)
        return;
    // During a drag, a shell's prompt would arrive drawn for a width that has already passed.
    if (m_screen.expectsRedraw())
        m_settling.start();
    else
        announceSize();
}

void TerminalView::announceSize()
{
    m_settling.stop();
    emit resized(m_screen.size());
}

bool TerminalView::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const QKeyEvent &key = *static_cast<QKeyEvent *>(event);
        event->setAccepted(commandFor(key) || !leavesToWindow(key.keyCombination()));
        return true;
    }
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        m_screen.setFocused(event->type() == QEvent::FocusIn);
        viewport()->update();
    }
    if (event->type() == QEvent::FocusIn)
        emit focused();
    if (event->type() == QEvent::PaletteChange)
        applyLook();
    return QAbstractScrollArea::event(event);
}

void TerminalView::keyPressEvent(QKeyEvent *event)
{
    if (QAction *command = commandFor(*event))
        command->trigger();
    else if (Screen::isMeaningful(event->key(), event->modifiers(), event->text()))
        enter([key = event->key(), modifiers = event->modifiers(), text = event->text()](Screen &screen) {
            screen.pressKey(key, modifiers, text);
        });
    else
        event->ignore();
}

void TerminalView::inputMethodEvent(QInputMethodEvent *event)
{
    m_composition = event->preeditString();
    if (!event->commitString().isEmpty())
        enter([text = event->commitString()](Screen &screen) { screen.type(text); });
    viewport()->update();
}

QVariant TerminalView::inputMethodQuery(Qt::InputMethodQuery query) const
{
    return query == Qt::ImCursorRectangle ? cellRect(m_screen.cursor()) : QAbstractScrollArea::inputMethodQuery(query);
}

void TerminalView::contextMenuEvent(QContextMenuEvent *event)
{
    if (event->reason() == QContextMenuEvent::Mouse && m_mouse->isReported(event->modifiers()))
        return;
    auto *menu = new QMenu(this);
    menu->setObjectName("terminalMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    m_actions->addTo(*menu);
    QAction *copying = m_actions->action(copyId);
    copying->setEnabled(!m_selection.isEmpty());
    connect(menu, &QObject::destroyed, copying, [copying] { copying->setEnabled(true); });
    menu->popup(event->globalPos());
}

} // namespace Podhatch
