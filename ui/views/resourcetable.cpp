#include "ui/views/resourcetable.h"

#include "core/base/boundedtext.h"
#include "ui/kit/widgets.h"

#include <QHeaderView>
#include <QScrollBar>

namespace Podhatch {

namespace {

class TonedModel : public ResourceModel
{
public:
    using ResourceModel::ResourceModel;

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid())
            return {};
        if (role == Qt::ForegroundRole && isStale(index.row()))
            return colourOf(Tone::Muted);
        if (role == Qt::DecorationRole && index.column() == healthColumn())
            return icon("dot", isStale(index.row()) ? Tone::Muted : toneOf(health(index.row())));
        if (const QString text = role == Qt::ToolTipRole ? index.data().toString() : QString(); text.size() > 50)
            return plainToolTip(text);
        return ResourceModel::data(index, role);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        const QVariant heading = ResourceModel::headerData(section, orientation, role);
        return heading.isValid() ? bounded(heading.toString(), 100) : heading;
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
    , m_rows(new TonedModel(this))
{
    connect(m_rows, &QAbstractItemModel::layoutAboutToBeChanged, this, &ResourceTable::pinSelection);
    // The view sorts between this connection and its counterpart below.
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this] { m_isResorting = true; });
    setModel(m_rows);
    styleAsTable(this);
    m_isResorting = false;
    setItemsExpandable(false);
    setVerticalScrollMode(ScrollPerItem);
    setSelectionMode(ExtendedSelection);
    header()->setResizeContentsPrecision(0); // The rows on screen.
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this] { m_isResorting = false; });

    connect(m_rows, &QAbstractItemModel::layoutAboutToBeChanged, this, &ResourceTable::noteAnchors);
    connect(m_rows, &QAbstractItemModel::layoutChanged, this, &ResourceTable::returnToAnchors);
    connect(m_rows, &QAbstractItemModel::modelReset, this, [this] { m_isFitted = false; });
    const auto fitSoon = [this] {
        if (!m_fitTimer.isActive())
            m_fitTimer.start(m_isFitted ? 500 : 0);
    };
    connect(m_rows, &ResourceModel::changed, this, fitSoon);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, fitSoon);
    m_fitTimer.setSingleShot(true);
    m_fitTimer.callOnTimeout(this, &ResourceTable::fitColumns);
    m_clock.callOnTimeout(this, [this] {
        for (int column = 0; column < m_rows->columnCount(); ++column) {
            if (m_rows->ticks(column))
                viewport()->update(columnViewportPosition(column), 0, columnWidth(column), height());
        }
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

void ResourceTable::showEvent(QShowEvent *event)
{
    QTreeView::showEvent(event);
    m_clock.start(1000);
    fitColumns();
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

// After the first time columns only grow, so the table does not jump about.
void ResourceTable::fitColumns()
{
    if (!isVisible() || m_rows->rowCount() == 0)
        return;
    for (int column = 0; column < m_rows->columnCount(); ++column) {
        int least = header()->sectionSizeHint(column);
        if (column == m_rows->columnNamed(u"Name"))
            least = 200;
        else if (column == m_rows->columnNamed(u"Status"))
            least = 130;
        const int wanted = std::clamp(sizeHintForColumn(column), std::min(least, 520), 520);
        if (!m_isFitted || wanted > columnWidth(column))
            setColumnWidth(column, wanted);
    }
    m_isFitted = true;
}

} // namespace Podhatch
