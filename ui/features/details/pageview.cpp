#include "ui/features/details/pageview.h"

#include "ui/kit/painting.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

namespace Podhatch {

namespace {

constexpr int abovePage = Metric::step; // Room for the focus ring.
constexpr int belowPage = 6 * Metric::step;

} // namespace

PageView::PageView(Form form, QWidget *parent)
    : QTextEdit(parent)
    , m_form(form)
    , m_layout(*document())
{
    setFrameShape(NoFrame);
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setAcceptDrops(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setFocusPolicy(Qt::StrongFocus);
    setLineWrapMode(FixedPixelWidth); // So that a scroll bar that comes or goes wraps nothing anew.
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    if (form == Form::AsHighAsItsText)
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(1);
    viewport()->setMouseTracking(true);
}

void PageView::showPage(const PageRows &rows)
{
    m_waiting.reset();
    m_pressed.reset();
    m_extraTop = 0;
    lay(rows);
    setTextCursor(QTextCursor(document()));
    verticalScrollBar()->setValue(0);
}

void PageView::updatePage(const PageRows &rows)
{
    m_isPressed = m_isPressed && QApplication::mouseButtons() != Qt::NoButton;
    m_waiting = m_isPressed ? std::optional(rows) : std::nullopt;
    if (m_isPressed || (rows == m_layout.rows() && width() == m_laidWidth))
        return;

    const PageLayout::Link *focused = focusedLink();
    const std::optional<PageLink> target = focused ? std::optional(focused->target) : std::nullopt;
    const Spot anchor = spotAt(textCursor().anchor());
    const Spot position = spotAt(textCursor().position());

    // What is held still: the row under the pointer, or else the first on screen. If it goes, the one above it.
    const int scrolled = verticalScrollBar()->value();
    const bool isPointedAt = m_form == Form::Scrolling && viewport()->underMouse();
    const int y = isPointedAt ? viewport()->mapFromGlobal(QCursor::pos()).y() : 0;
    QList<std::pair<QString, qreal>> holds;
    for (int row = isPointedAt || scrolled > 0 ? m_layout.rowAt(scrolled + y) : -1; row >= 0; --row)
        holds.emplaceBack(m_layout.rows().at(row).key, m_layout.areaOf(row).top() - scrolled);

    m_extraTop = 0;
    lay(rows);
    QTextCursor cursor(document());
    const std::optional<int> newAnchor = positionOf(anchor);
    const std::optional<int> newPosition = positionOf(position);
    if (newAnchor && newPosition) {
        cursor.setPosition(*newAnchor);
        cursor.setPosition(*newPosition, QTextCursor::KeepAnchor);
    }
    // A link's words may change, as from Reveal to Hide. It must never become another link.
    if (target) {
        cursor.clearSelection();
        for (const PageLayout::Link &link : m_layout.links()) {
            if (link.target == *target && m_layout.rows().at(link.row).key == anchor.key) {
                cursor.setPosition(link.start);
                cursor.setPosition(link.end, QTextCursor::KeepAnchor);
            }
        }
    }
    setTextCursor(cursor);
    verticalScrollBar()->setValue(0);
    for (const auto &[key, top] : std::as_const(holds)) {
        if (const int row = m_layout.rowWithKey(key); row >= 0) {
            holdRowAt(row, top);
            break;
        }
    }
}

// Where the page is too short to be scrolled that far, it gains empty room.
void PageView::holdRowAt(int row, qreal y)
{
    const int wanted = qRound(m_layout.areaOf(row).top() - y);
    m_extraTop = viewport()->underMouse() ? std::max(-wanted, 0) : 0;
    const int lacking = wanted > 0 ? wanted + viewport()->height() - int(document()->size().height()) : 0;
    m_layout.setPadding(abovePage + m_extraTop, belowPage + std::max(lacking, 0));
    verticalScrollBar()->setMaximum(std::max(int(document()->size().height()) - viewport()->height(), 0));
    verticalScrollBar()->setValue(wanted);
}

void PageView::lay(const PageRows &rows)
{
    const QScopedValueRollback laying(m_isLaying, true);
    QPalette ground; // Behind the scroll bar.
    ground.setColor(QPalette::Base, colourOf(Token::Panel));
    ground.setColor(QPalette::Window, colourOf(Token::Panel));
    setPalette(ground);
    const bool scrolls = m_form == Form::Scrolling;
    const int edge = scrolls ? std::min(verticalScrollBar()->sizeHint().width(), PageLayout::margin) : 0;
    m_laidWidth = width();
    setLineWrapColumnOrWidth(width() - edge);
    m_layout.build(rows, width(), edge);
    m_layout.setPadding(abovePage, scrolls ? belowPage : Metric::step);
    const int height = qCeil(document()->size().height());
    if (!scrolls)
        setFixedHeight(height);
    viewport()->update();
}

PageView::Spot PageView::spotAt(int position) const
{
    const QTextBlock block = document()->findBlock(position);
    return {m_layout.rows().value(block.blockNumber()).key, position - block.position()};
}

std::optional<int> PageView::positionOf(const Spot &spot) const
{
    const QTextBlock block = document()->findBlockByNumber(m_layout.rowWithKey(spot.key));
    if (!block.isValid())
        return {};
    return block.position() + std::min(spot.offset, block.length() - 1);
}

// A fold's whole line opens it.
const PageLayout::Link *PageView::linkAt(QPoint point) const
{
    const QString number = anchorAt(point);
    if (!number.isEmpty() && number.toInt() < m_layout.links().size())
        return &m_layout.links().at(number.toInt());
    const int y = point.y() + verticalScrollBar()->value();
    for (const PageLayout::Link &link : m_layout.links()) {
        const PageRow::Look look = m_layout.rows().at(link.row).look;
        if (look != PageRow::Look::OpenFold && look != PageRow::Look::ClosedFold)
            continue;
        if (const QRectF area = m_layout.areaOf(link.row); y >= area.top() && y <= area.bottom())
            return &link;
    }
    return nullptr;
}

// The link with the focus is the selected one, so a screen reader reads it out.
const PageLayout::Link *PageView::focusedLink() const
{
    const QTextCursor cursor = textCursor();
    for (const PageLayout::Link &link : m_layout.links()) {
        if (link.start == cursor.selectionStart() && link.end == cursor.selectionEnd())
            return &link;
    }
    return nullptr;
}

void PageView::focusLink(const PageLayout::Link &link)
{
    QTextCursor cursor(document());
    cursor.setPosition(link.start);
    cursor.setPosition(link.end, QTextCursor::KeepAnchor);
    setTextCursor(cursor);
    viewport()->update();
}

QRect PageView::areaOf(const PageLayout::Link &link) const
{
    QRect area;
    QTextCursor cursor(document());
    for (int position = link.start; position <= link.end; ++position) {
        cursor.setPosition(position);
        area |= cursorRect(cursor);
    }
    return area;
}

bool PageView::event(QEvent *event)
{
    // Otherwise the key copies the object's name.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent *>(event)->matches(QKeySequence::Copy)
        && textCursor().hasSelection()) {
        event->accept();
        return true;
    }
    return QTextEdit::event(event);
}

void PageView::changeEvent(QEvent *event)
{
    QTextEdit::changeEvent(event);
    if ((event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) && m_laidWidth > 0
        && !m_isLaying) {
        m_laidWidth = 0; // The text has the old colours and measures.
        updatePage(m_waiting.value_or(m_layout.rows()));
    }
}

void PageView::resizeEvent(QResizeEvent *event)
{
    QTextEdit::resizeEvent(event);
    if (width() != m_laidWidth && !m_isLaying)
        updatePage(m_waiting.value_or(m_layout.rows()));
}

void PageView::paintEvent(QPaintEvent *event)
{
    {
        QPainter painter(viewport());
        painter.fillRect(event->rect(), colourOf(Token::Panel));
        painter.translate(0, -verticalScrollBar()->value());
        const QPointF scrolled(0, verticalScrollBar()->value());
        m_layout.paintShapes(painter, m_pointer ? std::optional(*m_pointer + scrolled) : std::nullopt);
    }
    QTextEdit::paintEvent(event);
    if (!hasFocus() || !window()->testAttribute(Qt::WA_KeyboardFocusChange) || m_isPressed)
        return;
    QPainter painter(viewport());
    if (const PageLayout::Link *link = focusedLink())
        paintFocusRing(painter, areaOf(*link).adjusted(-4, -3, 4, 3));
    else if (m_layout.links().isEmpty())
        paintFocusRing(painter, viewport()->rect().adjusted(Metric::step, 0, -Metric::step, 0));
}

void PageView::leaveEvent(QEvent *event)
{
    QTextEdit::leaveEvent(event);
    if (std::exchange(m_pointer, {}))
        viewport()->update();
    if (std::exchange(m_extraTop, 0) > 0)
        m_layout.setPadding(abovePage, belowPage);
}

void PageView::mousePressEvent(QMouseEvent *event)
{
    const PageLayout::Link *link = event->button() == Qt::LeftButton ? linkAt(event->pos()) : nullptr;
    m_pressed = link ? std::optional(link->target) : std::nullopt;
    m_isPressed = event->button() == Qt::LeftButton;
    if (link) // A press inside the selection would start to drag it.
        setTextCursor(cursorForPosition(event->pos()));
    QTextEdit::mousePressEvent(event);
    viewport()->update();
}

// On a link, it is one more click for a fold, and nothing for what would open twice.
void PageView::mouseDoubleClickEvent(QMouseEvent *event)
{
    const PageLayout::Link *link = linkAt(event->pos());
    if (!link)
        QTextEdit::mouseDoubleClickEvent(event);
    else if (link->target.action == PageLink::Action::Toggle)
        mousePressEvent(event);
}

void PageView::mouseMoveEvent(QMouseEvent *event)
{
    QTextEdit::mouseMoveEvent(event);
    const bool isOnChart = m_layout.hasChartAt(event->position() + QPointF(0, verticalScrollBar()->value()));
    if (std::exchange(m_pointer, isOnChart ? std::optional(event->position()) : std::nullopt) || isOnChart)
        viewport()->update();
    viewport()->setCursor(linkAt(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void PageView::mouseReleaseEvent(QMouseEvent *event)
{
    QTextEdit::mouseReleaseEvent(event);
    const PageLayout::Link *link = linkAt(event->pos());
    const std::optional<PageLink> pressed = std::exchange(m_pressed, {});
    const bool isClick = link && pressed == link->target && !textCursor().hasSelection();
    m_isPressed = false;
    if (const std::optional<PageRows> rows = m_waiting)
        updatePage(*rows);
    if (isClick)
        emit linkFollowed(*pressed);
}

void PageView::keyPressEvent(QKeyEvent *event)
{
    const PageLayout::Link *link = focusedLink();
    if (link && QList<int>{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space}.contains(event->key()))
        emit linkFollowed(PageLink(link->target)); // A copy, since following it may change the page.
    else
        QTextEdit::keyPressEvent(event);
}

void PageView::focusInEvent(QFocusEvent *event)
{
    QTextEdit::focusInEvent(event);
    const QList<PageLayout::Link> &links = m_layout.links();
    if (!links.isEmpty() && (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason))
        focusLink(event->reason() == Qt::TabFocusReason ? links.first() : links.last());
    viewport()->update();
}

void PageView::focusOutEvent(QFocusEvent *event)
{
    QTextEdit::focusOutEvent(event);
    if (focusedLink() && event->reason() != Qt::ActiveWindowFocusReason && event->reason() != Qt::PopupFocusReason) {
        QTextCursor cursor = textCursor();
        cursor.clearSelection();
        const int scrolled = verticalScrollBar()->value();
        setTextCursor(cursor);
        verticalScrollBar()->setValue(scrolled);
    }
    viewport()->update();
}

bool PageView::focusNextPrevChild(bool next)
{
    const QTextCursor cursor = textCursor();
    const PageLayout::Link *wanted = nullptr;
    for (const PageLayout::Link &link : m_layout.links()) {
        if (next ? !wanted && link.start >= cursor.selectionEnd() : link.end <= cursor.selectionStart())
            wanted = &link;
    }
    if (!wanted || !hasFocus())
        return QTextEdit::focusNextPrevChild(next);
    window()->setAttribute(Qt::WA_KeyboardFocusChange);
    focusLink(*wanted);
    return true;
}

} // namespace Podhatch
