#include "ui/features/overview/cardlist.h"

#include "ui/features/overview/cardcells.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

using namespace std::chrono_literals;

namespace Podhatch {

CardList::CardList(QList<CardColumn> columns, bool hasHeadings)
    : m_rows(new CardModel(std::move(columns), this))
    , m_cells(new CardCells(*this))
{
    setHorizontalHeader(new CardHeader(*m_rows));
    setModel(m_rows);
    setItemDelegate(m_cells);
    horizontalHeader()->setHidden(!hasHeadings);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(m_cells->usualHeight());
    setFrameShape(NoFrame);
    setShowGrid(false);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setAutoScroll(false); // It would move a row that is partly in sight between the press and the release.
    setVerticalScrollMode(ScrollPerPixel);
    verticalScrollBar()->setSingleStep(Metric::row / 2);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMouseTracking(true);
    viewport()->setAutoFillBackground(false);
    m_patience.setSingleShot(true);
    m_patience.setInterval(30s);
    m_patience.callOnTimeout(this, &CardList::release);
    connect(this, &QTableView::clicked, this, &CardList::choose);
}

int CardList::wholeHeight() const
{
    return (horizontalHeader()->isHidden() ? 0 : horizontalHeader()->height()) + verticalHeader()->length();
}

int CardList::wantedHeight(int most) const
{
    if (wholeHeight() <= most + m_cells->usualHeight()) // One more row is not worth a scroll bar.
        return wholeHeight();
    int height = wholeHeight() - verticalHeader()->length();
    const int glimpse = m_cells->usualHeight() * 3 / 5;
    for (int row = 0; row < m_rows->rowCount() && height + rowHeight(row) + glimpse <= most; ++row)
        height += rowHeight(row);
    return height + glimpse;
}

void CardList::setRows(const QList<CardRow> &rows)
{
    m_latest = rows;
    showRows();
}

void CardList::setStale(bool isStale)
{
    if (std::exchange(m_isStale, isStale) != isStale)
        viewport()->update();
}

void CardList::release()
{
    m_patience.stop();
    if (m_isMerged)
        showRows();
    else
        emit arranged();
}

void CardList::showRows()
{
    const QModelIndex current = currentIndex();
    const QString key = current.isValid() ? m_rows->rows().at(current.row()).key : QString();
    const std::optional<NextStep> step = current.isValid() ? m_rows->cell(current).step : std::nullopt;
    const int shown = m_rows->rowCount();
    m_isMerged = isHeld() && shown > 0;
    if (m_isMerged)
        m_rows->mergeRows(m_latest);
    else
        m_rows->setRows(m_latest);
    measure(m_isMerged ? shown : 0);

    // The keyboard stays with its row. It leaves a link that now leads elsewhere, so that Enter holds no surprise.
    if (const int row = m_rows->rowWithKey(key); row >= 0 && current.isValid()) {
        const QModelIndex same = m_rows->index(row, current.column());
        const std::optional<NextStep> now = m_rows->cell(same).step;
        const bool isSameLink = step && now && step->command == now->command;
        setCurrentIndex(isSameLink ? same : same.siblingAtColumn(0));
    } else if (current.isValid() || hasFocus()) {
        setCurrentIndex(m_rows->index(std::min(std::max(current.row(), 0), m_rows->rowCount() - 1), 0));
    }
    emit arranged();
}

// The rows before `firstRow` keep their height. If there are any, the columns change only to make room for a link.
void CardList::measure(int firstRow)
{
    const QList<int> widths = m_cells->columnWidths(viewport()->width());
    bool mustChange = firstRow == 0;
    for (int column = 0; column < widths.size() && !mustChange; ++column)
        mustChange = m_rows->columns()[column].form == CardColumn::Form::Link && widths[column] > m_widths[column];
    if (mustChange) {
        m_widths = widths;
        for (int column = 0; column < m_widths.size(); ++column) {
            setColumnHidden(column, m_widths[column] == 0);
            if (m_widths[column] > 0)
                setColumnWidth(column, m_widths[column]);
        }
    }
    for (int row = firstRow; row < m_rows->rowCount(); ++row)
        setRowHeight(row, m_cells->heightOf(m_rows->rows().at(row), m_widths));
}

void CardList::hover(const QModelIndex &index)
{
    if (m_hovered == index)
        return;
    m_hovered = index;
    const bool isLive = index.isValid() && m_rows->rows().at(index.row()).opening.leadsAnywhere();
    viewport()->setCursor(isLive ? Qt::PointingHandCursor : Qt::ArrowCursor);
    viewport()->update();
}

void CardList::choose(const QModelIndex &index)
{
    if (index.isValid())
        emit stepChosen(m_rows->cell(index).step.value_or(m_rows->rows().at(index.row()).opening));
}

bool CardList::viewportEvent(QEvent *event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        // The side buttons go back and forward.
        if (static_cast<QMouseEvent *>(event)->button() & (Qt::BackButton | Qt::ForwardButton)) {
            event->ignore();
            return true;
        }
        [[fallthrough]];
    case QEvent::MouseMove:
        m_patience.start();
        hover(indexAt(static_cast<QMouseEvent *>(event)->position().toPoint()));
        break;
    case QEvent::Wheel:
        m_patience.start();
        break;
    case QEvent::Leave:
    case QEvent::Hide:
        hover({});
        release();
        break;
    case QEvent::Resize:
        if (const auto *resize = static_cast<QResizeEvent *>(event);
            resize->size().width() != resize->oldSize().width()) {
            measure(0);
            emit arranged();
        }
        break;
    default:
        break;
    }
    return QTableView::viewportEvent(event);
}

void CardList::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    if (m_hovered.isValid())
        hover(indexAt(viewport()->mapFromGlobal(QCursor::pos())));
}

// Up and Down go from row to row. Left and Right go between a row and its links.
QModelIndex CardList::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    const QModelIndex current = currentIndex();
    if (!current.isValid() || action == MoveHome)
        return m_rows->index(0, 0);
    if (action == MoveEnd)
        return m_rows->index(m_rows->rowCount() - 1, 0);
    if (action != MoveLeft && action != MoveRight)
        return QTableView::moveCursor(action, modifiers).siblingAtColumn(0);
    const int by = action == MoveRight ? 1 : -1;
    for (int column = current.column() + by; column >= 0 && column < m_rows->columnCount(); column += by) {
        const QModelIndex next = current.siblingAtColumn(column);
        if (column == 0 || (m_rows->cell(next).step && !isColumnHidden(column)))
            return next;
    }
    return current;
}

void CardList::keyPressEvent(QKeyEvent *event)
{
    const QModelIndex current = currentIndex();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space) {
        if (!event->isAutoRepeat())
            choose(current);
    } else if (event->matches(QKeySequence::Copy) && current.isValid()) {
        QGuiApplication::clipboard()->setText(m_rows->rows().at(current.row()).summary);
    } else {
        QTableView::keyPressEvent(event);
        if (currentIndex() != current)
            revealCurrent();
    }
}

void CardList::revealCurrent()
{
    if (!currentIndex().isValid())
        return;
    scrollTo(currentIndex());
    emit keyboardMoved(viewport()->mapToParent(visualRect(currentIndex()).center()));
}

void CardList::contextMenuEvent(QContextMenuEvent *event)
{
    const bool isByMouse = event->reason() == QContextMenuEvent::Mouse;
    const QModelIndex index = isByMouse ? indexAt(event->pos()) : currentIndex();
    if (!index.isValid())
        return;
    const CardRow &row = m_rows->rows().at(index.row());
    auto *menu = new QMenu(this);
    menu->setObjectName("overviewMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const NextStep &step : QList{row.opening} + row.steps) {
        if (step.leadsAnywhere())
            menu->addAction(step.text, this, [this, step] { emit stepChosen(step); });
    }
    menu->addSeparator();
    menu->addAction(tr("Copy the text"), [text = row.summary] { QGuiApplication::clipboard()->setText(text); });
    menu->popup(isByMouse ? event->globalPos() : viewport()->mapToGlobal(visualRect(index).bottomLeft()));
}

// The whole row shows where the keyboard is, and Qt would repaint only one cell.
void CardList::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    viewport()->update();
}

void CardList::focusInEvent(QFocusEvent *event)
{
    QTableView::focusInEvent(event);
    const Qt::FocusReason reason = event->reason();
    if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason || reason == Qt::ShortcutFocusReason)
        revealCurrent();
    viewport()->update();
}

void CardList::focusOutEvent(QFocusEvent *event)
{
    QTableView::focusOutEvent(event);
    viewport()->update();
}

} // namespace Podhatch
