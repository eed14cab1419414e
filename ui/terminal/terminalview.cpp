#include "ui/terminal/terminalview.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace Podhatch {

namespace {

constexpr int margin = 4;
constexpr qint64 frameMilliseconds = 16;
constexpr Qt::KeyboardModifiers controlShift = Qt::ControlModifier | Qt::ShiftModifier;

// The keys that the window keeps. No shell can tell them from others, or uses them.
bool belongsToWindow(const QKeyEvent &event)
{
    const bool isLetter = event.key() >= Qt::Key_A && event.key() <= Qt::Key_Z;
    const bool switchesTab = event.key() == Qt::Key_PageUp || event.key() == Qt::Key_PageDown;
    return (event.modifiers() == controlShift && isLetter) || (event.modifiers() == Qt::ControlModifier && switchesTab);
}

bool isPartOfWord(char32_t code)
{
    return code == Line::wideTail || QChar::isLetterOrNumber(code)
        || std::u32string_view(U"_-./:@~%+=?&#").find(code) != std::u32string_view::npos;
}

} // namespace

TerminalView::TerminalView(Screen &screen, QWidget *parent)
    : QAbstractScrollArea(parent)
    , m_screen(screen)
{
    setObjectName("terminal");
    setAccessibleName(tr("Terminal"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_InputMethodEnabled);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // One that comes and goes would resize the terminal.
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setCursor(Qt::IBeamCursor);
    viewport()->setMouseTracking(true);
    m_frame.setSingleShot(true);
    m_frame.callOnTimeout(this, &TerminalView::repaintDamage);
    m_sinceFrame.start();
    connect(&screen, &Screen::changed, this, &TerminalView::screenChanged);
    repaintDamage();
}

QString TerminalView::selectedText() const
{
    return m_screen.text(std::min(m_anchor, m_selectionEnd), std::max(m_anchor, m_selectionEnd));
}

QRect TerminalView::cellRect(CellPosition cell) const
{
    const QSize size = m_painter.cellSize();
    return {QPoint(margin + cell.column * size.width(), margin + int(cell.line - m_viewTop) * size.height()), size};
}

// Output is parsed as it comes, and shown at most once a frame.
void TerminalView::screenChanged(int firstRow, int endRow)
{
    const int rowHeight = m_painter.cellSize().height();
    m_damage |= QRect(0, margin + firstRow * rowHeight, viewport()->width(), (endRow - firstRow) * rowHeight);
    if (!m_frame.isActive())
        m_frame.start(int(std::max<qint64>(frameMilliseconds - m_sinceFrame.elapsed(), 0)));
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

void TerminalView::scrollToEnd()
{
    if (!std::exchange(m_following, true))
        repaintDamage();
    if (m_anchor != m_selectionEnd)
        select({}, {});
}

void TerminalView::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    painter.setLayoutDirection(Qt::LeftToRight);
    painter.fillRect(event->rect(), TerminalPainter::background());
    const auto [from, to] = std::minmax(m_anchor, m_selectionEnd);
    const CellPosition cursor = m_screen.cursor();
    const int lastRow = cellAt(event->rect().bottomLeft()).y();
    for (int row = cellAt(event->rect().topLeft()).y(); row <= lastRow; ++row) {
        const qint64 number = m_viewTop + row;
        const Line line = m_screen.line(number);
        const QPoint origin = cellRect({number, 0}).topLeft();
        const bool isSelected = number >= from.line && number <= to.line;
        m_painter.paintLine(painter, origin, line, number == from.line ? from.column : 0,
                            !isSelected         ? 0
                            : number == to.line ? to.column
                                                : m_screen.size().width());
        if (number == cursor.line && !m_composition.isEmpty())
            m_painter.paintComposition(painter, cellRect(cursor).topLeft(), m_composition);
        else if (number == cursor.line && m_screen.isCursorVisible())
            m_painter.paintCursor(painter, origin, line, cursor.column, m_screen.cursorShape(), hasFocus());
    }
}

void TerminalView::resizeEvent(QResizeEvent *)
{
    const QSize room = viewport()->size().shrunkBy({margin, margin, margin, margin});
    const QSize before = m_screen.size();
    m_screen.resize({room.width() / m_painter.cellSize().width(), room.height() / m_painter.cellSize().height()});
    if (m_screen.size() != before)
        emit resized(m_screen.size());
}

bool TerminalView::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride && !belongsToWindow(*static_cast<QKeyEvent *>(event))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        viewport()->update();
    return QAbstractScrollArea::event(event);
}

bool TerminalView::handleOwnKey(const QKeyEvent &event)
{
    const QKeyCombination keys(event.modifiers() & ~Qt::KeypadModifier, Qt::Key(event.key()));
    if (keys == (controlShift | Qt::Key_C) || keys == (Qt::ControlModifier | Qt::Key_Insert))
        copy(QClipboard::Clipboard);
    else if (keys == (controlShift | Qt::Key_V) || keys == (Qt::ShiftModifier | Qt::Key_Insert))
        paste(QClipboard::Clipboard);
    else if (keys == (Qt::ShiftModifier | Qt::Key_PageUp))
        verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepSub);
    else if (keys == (Qt::ShiftModifier | Qt::Key_PageDown))
        verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepAdd);
    else
        return false;
    return true;
}

void TerminalView::keyPressEvent(QKeyEvent *event)
{
    if (handleOwnKey(*event))
        return;
    if (m_screen.pressKey(event->key(), event->modifiers(), event->text()))
        scrollToEnd();
    else
        event->ignore();
}

void TerminalView::inputMethodEvent(QInputMethodEvent *event)
{
    m_composition = event->preeditString();
    if (!event->commitString().isEmpty()) {
        m_screen.type(event->commitString());
        scrollToEnd();
    }
    viewport()->update();
}

QVariant TerminalView::inputMethodQuery(Qt::InputMethodQuery query) const
{
    return query == Qt::ImCursorRectangle ? cellRect(m_screen.cursor()) : QAbstractScrollArea::inputMethodQuery(query);
}

QPoint TerminalView::cellAt(QPointF position) const
{
    const QSize cell = m_painter.cellSize();
    return {std::clamp(int(position.x() - margin) / cell.width(), 0, m_screen.size().width() - 1),
            std::clamp(int(position.y() - margin) / cell.height(), 0, m_screen.size().height() - 1)};
}

CellPosition TerminalView::boundaryAt(QPointF position) const
{
    return {m_viewTop + cellAt(position).y(),
            std::clamp(qRound((position.x() - margin) / m_painter.cellSize().width()), 0, m_screen.size().width())};
}

// Shift takes the mouse back from a program that wants it.
bool TerminalView::reportsMouse(Qt::KeyboardModifiers modifiers) const
{
    return m_screen.wantsMouse() && !(modifiers & Qt::ShiftModifier) && !m_selecting;
}

bool TerminalView::reportButton(const QMouseEvent &event, bool pressed)
{
    if (!reportsMouse(event.modifiers()))
        return false;
    m_screen.moveMouse(cellAt(event.position()), event.modifiers());
    m_screen.pressMouse(event.button() == Qt::LeftButton     ? 1
                        : event.button() == Qt::MiddleButton ? 2
                                                             : 3,
                        pressed, event.modifiers());
    return true;
}

void TerminalView::mousePressEvent(QMouseEvent *event)
{
    if (reportButton(*event, true))
        return;
    if (event->button() == Qt::LeftButton) {
        m_selecting = true;
        select(boundaryAt(event->position()), boundaryAt(event->position()));
    } else if (event->button() == Qt::MiddleButton) {
        paste(QClipboard::Selection);
    }
}

void TerminalView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton || reportsMouse(event->modifiers())) {
        mousePressEvent(event);
        return;
    }
    const QPoint cell = cellAt(event->position());
    const Line line = m_screen.line(m_viewTop + cell.y());
    int from = cell.x();
    int to = cell.x();
    while (isPartOfWord(line.at(cell.x())) && isPartOfWord(line.at(from - 1)))
        --from;
    while (isPartOfWord(line.at(to)))
        ++to;
    select({m_viewTop + cell.y(), from}, {m_viewTop + cell.y(), to});
    copy(QClipboard::Selection);
}

void TerminalView::mouseMoveEvent(QMouseEvent *event)
{
    if (reportsMouse(event->modifiers()))
        m_screen.moveMouse(cellAt(event->position()), event->modifiers());
    if (!m_selecting)
        return;
    if (event->position().y() < 0 || event->position().y() > viewport()->height())
        verticalScrollBar()->triggerAction(event->position().y() < 0 ? QScrollBar::SliderSingleStepSub
                                                                     : QScrollBar::SliderSingleStepAdd);
    select(m_anchor, boundaryAt(event->position()));
}

void TerminalView::mouseReleaseEvent(QMouseEvent *event)
{
    if (!reportButton(*event, false) && std::exchange(m_selecting, false))
        copy(QClipboard::Selection);
}

void TerminalView::wheelEvent(QWheelEvent *event)
{
    if (!reportsMouse(event->modifiers()) && !m_screen.isAlternate()) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    m_wheelRemainder += event->angleDelta().y();
    const bool up = m_wheelRemainder > 0;
    for (int notch = std::abs(m_wheelRemainder) / 120; notch > 0; --notch) {
        if (reportsMouse(event->modifiers())) {
            m_screen.moveMouse(cellAt(event->position()), event->modifiers());
            m_screen.pressMouse(up ? 4 : 5, true, event->modifiers());
            continue;
        }
        // A full-screen program has no scrollback, so the wheel moves its cursor.
        for (int line = 0; line < QApplication::wheelScrollLines(); ++line)
            m_screen.pressKey(up ? Qt::Key_Up : Qt::Key_Down, {}, {});
    }
    m_wheelRemainder %= 120;
}

void TerminalView::contextMenuEvent(QContextMenuEvent *event)
{
    if (event->reason() == QContextMenuEvent::Mouse && reportsMouse(event->modifiers()))
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Copy"), QKeySequence(controlShift | Qt::Key_C), this, [this] { copy(QClipboard::Clipboard); })
        ->setEnabled(m_anchor != m_selectionEnd);
    menu->addAction(tr("Paste"), QKeySequence(controlShift | Qt::Key_V), this,
                    [this] { paste(QClipboard::Clipboard); });
    menu->addAction(tr("Select all"), this, [this] {
        select({m_screen.firstLine(), 0}, {m_screen.cursor().line, m_screen.size().width()});
    });
    menu->popup(event->globalPos());
}

void TerminalView::select(CellPosition anchor, CellPosition end)
{
    m_anchor = anchor;
    m_selectionEnd = end;
    viewport()->update();
}

void TerminalView::copy(QClipboard::Mode mode) const
{
    if (m_anchor != m_selectionEnd && (mode == QClipboard::Clipboard || QApplication::clipboard()->supportsSelection()))
        QApplication::clipboard()->setText(selectedText(), mode);
}

void TerminalView::paste(QClipboard::Mode mode)
{
    if (const QString text = QApplication::clipboard()->text(mode); !text.isEmpty()) {
        m_screen.paste(text);
        scrollToEnd();
    }
}

} // namespace Podhatch
