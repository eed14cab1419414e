#include "ui/views/resourcetable.h"

#include "ui/kit/painting.h"
#include "ui/views/tablecells.h"
#include "ui/views/tableheader.h"

#include <QHoverEvent>
#include <QPainter>
#include <QScrollBar>

namespace Podhatch {

namespace {

// Says in words what the cells show by colour or leave out.
class DescribedModel : public ResourceModel
{
public:
    using ResourceModel::ResourceModel;

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid())
            return {};
        if (columns().at(index.column()).isFigure())
            return ResourceModel::data(index, role);
        if (role == Qt::AccessibleDescriptionRole && columns().at(index.column()).isCluster()
            && parts().at(partOf(index.row())).cluster->isProduction())
            return ResourceTable::tr("production");
        if (role == Qt::AccessibleDescriptionRole && index.column() == healthColumn()
            && isUnhealthy(health(index.row())))
            return health(index.row()) == Health::Bad ? ResourceTable::tr("Failing") : ResourceTable::tr("Not ready");
        if (const QString text = role == Qt::ToolTipRole ? index.data().toString() : QString();
            text.size() > 20 || text.endsWith(u')'))
            return plainToolTip(text);
        return ResourceModel::data(index, role);
    }
};

} // namespace

Tone toneOf(Health health)
{
    switch (health) {
    case Health::Good:
        return Tone::Good;
    case Health::Waiting:
        return Tone::Warning;
    case Health::Bad:
        return Tone::Bad;
    case Health::Done:
    case Health::Unknown:
        break;
    }
    return Tone::Muted;
}

Tone toneOf(const WatchState &state)
{
    if (state.phase == WatchState::Phase::Live)
        return Tone::Good;
    const bool isAnswered = state.error && state.error->kind == Error::Kind::Forbidden;
    return state.error && !isAnswered ? Tone::Bad : Tone::Warning;
}

ResourceTable::ResourceTable(QWidget *parent)
    : QTreeView(parent)
    , m_rows(new DescribedModel(this))
    , m_cells(new TableCells(*m_rows, this))
{
    auto *headings = new TableHeader(*m_cells, this);
    setHeader(headings);
    connect(m_rows, &QAbstractItemModel::layoutAboutToBeChanged, this, &ResourceTable::pinSelection);
    // The view sorts between this connection and its counterpart below.
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this] { m_isResorting = true; });
    setModel(m_rows);
    keepPlaceOverNewColumns();
    styleAsTable(this);
    setItemDelegate(m_cells);
    setAlternatingRowColors(false);
    setHorizontalScrollMode(ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
    m_columns = new TableColumns(*this, *m_rows, *m_cells, *headings);
    m_isResorting = false;
    setItemsExpandable(false);
    setVerticalScrollMode(ScrollPerItem);
    setSelectionMode(ExtendedSelection);
    header()->setResizeContentsPrecision(0); // The rows on screen.
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this] { m_isResorting = false; });

    connect(m_rows, &QAbstractItemModel::layoutAboutToBeChanged, this, &ResourceTable::noteAnchors);
    connect(m_rows, &QAbstractItemModel::layoutChanged, this, &ResourceTable::returnToAnchors);
    const auto fitSoon = [this] {
        if (!m_fitTimer.isActive())
            m_fitTimer.start(m_columns->isFitted() ? 500 : 0);
    };
    connect(m_rows, &ResourceModel::changed, this, fitSoon);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, fitSoon);
    m_fitTimer.setSingleShot(true);
    m_fitTimer.callOnTimeout(m_columns, &TableColumns::fit);
    m_clock.callOnTimeout(this, [this] {
        for (int column = 0; column < m_rows->columnCount(); ++column) {
            if (m_rows->ticks(column))
                viewport()->update(columnViewportPosition(column), 0, columnWidth(column), height());
        }
    });
}

void ResourceTable::setFigures(const FigureCells *figures)
{
    m_cells->setFigures(figures);
    m_rows->setFigures(figures);
}

void ResourceTable::setMarks(const QList<ContextMarks> &marks)
{
    m_cells->setMarks(marks);
    m_columns->fit();
}

// A cluster that answers late may bring a column. The model is then reset, with each row still where it was.
void ResourceTable::keepPlaceOverNewColumns()
{
    struct Kept
    {
        QList<std::pair<int, int>> ranges;
        int current = -1;
        int top = 0;
    };
    const auto kept = std::make_shared<Kept>();
    connect(m_rows, &QAbstractItemModel::modelAboutToBeReset, this, [this, kept] {
        *kept = {{}, currentIndex().row(), verticalScrollBar()->value()};
        for (const QItemSelectionRange &range : selectionModel()->selection())
            kept->ranges.emplaceBack(range.top(), range.bottom());
    });
    connect(m_rows, &QAbstractItemModel::modelReset, this, [this, kept] {
        if (m_rows->rowCount() == 0)
            return;
        m_cells->startOver();
        QItemSelection selection;
        for (const auto &[first, last] : std::as_const(kept->ranges))
            selection.select(m_rows->index(first, 0), m_rows->index(last, m_rows->columnCount() - 1));
        const QSignalBlocker quiet(selectionModel()); // For everyone else, nothing has changed.
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
        selectionModel()->setCurrentIndex(m_rows->index(kept->current, m_columns->mainColumn()),
                                          QItemSelectionModel::NoUpdate);
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(kept->top);
    });
}

QList<int> ResourceTable::selectedRows() const
{
    QList<int> selected;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            selected.append(row);
    }
    std::ranges::sort(selected);
    selected.erase(std::unique(selected.begin(), selected.end()), selected.end());
    return selected;
}

void ResourceTable::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const QRect area(0, option.rect.top(), viewport()->width(), option.rect.height());
    const bool isSelected = selectionModel()->isSelected(index.siblingAtColumn(m_columns->mainColumn()));
    if (isSelected)
        painter->fillRect(area, colourOf(Token::Selection));
    else if (area.contains(0, m_pointerY))
        painter->fillRect(area, colourOf(Token::Hover));
    painter->fillRect(area.left(), area.bottom(), area.width(), 1, colourOf(Token::Line));

    painter->save();
    painter->setFont(font());
    QStyleOptionViewItem cell = option;
    cell.font = font();
    for (int column = 0; column < m_rows->columnCount(); ++column) {
        cell.rect = {columnViewportPosition(column), area.top(), columnWidth(column), area.height()};
        if (cell.rect.intersects(area))
            itemDelegate()->paint(painter, cell, index.siblingAtColumn(column));
    }
    painter->restore();

    // Without a current row, the first one shows that the table has the focus.
    if (!hasFocus() || index.row() != std::max(currentIndex().row(), 0))
        return;
    if (isSelected)
        painter->fillRect(area.left(), area.top(), 3, area.height() - 1, colourOf(Token::Accent));
    else if (window()->testAttribute(Qt::WA_KeyboardFocusChange))
        paintFocusRing(*painter, area);
}

bool ResourceTable::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::HoverEnter || event->type() == QEvent::HoverMove
        || event->type() == QEvent::HoverLeave) {
        const int y = event->type() == QEvent::HoverLeave ? -1 : int(static_cast<QHoverEvent *>(event)->position().y());
        const int height = std::max(rowHeight(m_rows->index(0, 0)), Metric::row);
        const auto rowAt = [height](int at) { return at < 0 ? -1 : at / height; };
        if (const int before = std::exchange(m_pointerY, y); rowAt(before) != rowAt(y)) {
            for (const int row : {rowAt(before), rowAt(y)})
                viewport()->update(0, row * height, viewport()->width(), height);
        }
    }
    const bool isTaken = QTreeView::viewportEvent(event);
    if (event->type() == QEvent::Resize && m_columns)
        m_columns->shareRoom();
    return isTaken;
}

// Qt would move the marks of the pointer and of the focus along with the pixels.
void ResourceTable::scrollContentsBy(int dx, int dy)
{
    QTreeView::scrollContentsBy(dx, dy);
    if (dx != 0 || m_pointerY >= 0)
        viewport()->update();
}

void ResourceTable::showEvent(QShowEvent *event)
{
    QTreeView::showEvent(event);
    m_clock.start(1000);
    m_columns->fit();
}

void ResourceTable::hideEvent(QHideEvent *event)
{
    QTreeView::hideEvent(event);
    m_clock.stop();
}

// Of one range that covers a large table, Qt follows only the corners, and would select whatever comes between them.
void ResourceTable::pinSelection()
{
    const QItemSelection all = selectionModel()->selection();
    if (all.size() != 1 || all.first().height() != m_rows->rowCount() || m_rows->rowCount() < 2)
        return;
    QItemSelection parts(m_rows->index(0, 0), m_rows->index(0, m_rows->columnCount() - 1));
    parts.select(m_rows->index(1, 0), all.first().bottomRight());
    selectionModel()->select(parts, QItemSelectionModel::ClearAndSelect);
}

void ResourceTable::noteAnchors()
{
    const int top = verticalScrollBar()->value();
    for (int row = top; top > 0 && !m_isResorting && row < std::min(top + 9, m_rows->rowCount()); ++row)
        m_anchors.emplaceBack(m_rows->index(row, 0), row);
}

// The view moves as most of its rows have, and so does not chase one that has been sorted elsewhere.
void ResourceTable::returnToAnchors()
{
    QList<int> shifts;
    for (const auto &[index, row] : std::exchange(m_anchors, {})) {
        if (index.isValid())
            shifts.append(index.row() - row);
    }
    std::ranges::sort(shifts);
    if (const int shift = shifts.value(shifts.size() / 2); shift != 0) {
        const int top = verticalScrollBar()->value() + shift;
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(top);
    }
}

} // namespace Podhatch
