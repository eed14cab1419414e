#include "ui/views/tablecolumns.h"

#include "ui/views/tablecells.h"
#include "ui/views/tableheader.h"

#include <QScrollBar>
#include <QTreeView>

#include <numeric>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int widestFitted = 360;
constexpr int widestBesideMessage = 200;
constexpr int leastForMain = 180; // Rather than give it less, the table scrolls sideways.
constexpr int leastForStatus = 124;

// How full a claim is belongs beside its capacity.
QString columnAfterFigures(const ResourceModel &rows)
{
    return rows.columnNamed(u"Access Modes") >= 0 ? u"Access Modes"_s : u"Age"_s;
}

} // namespace

TableColumns::TableColumns(QTreeView &view, ResourceModel &rows, TableCells &cells, TableHeader &header)
    : QObject(&view)
    , m_view(view)
    , m_rows(rows)
    , m_cells(cells)
    , m_header(header)
{
    rows.setWide(true);
    header.setSectionsMovable(true);
    header.setFirstSectionMovable(true);
    header.setStretchLastSection(false);
    header.setMinimumSectionSize(ColumnLayout::narrowest);
    connect(&rows, &QAbstractItemModel::modelReset, this, [this] {
        m_fitted.clear();
        m_cells.startOver();
        apply();
    });
    connect(&header, &QHeaderView::sectionResized, this, [this](int column, int before, int after) {
        if (m_header.isPressed() && before > 0 && after > 0)
            m_dragged.insert(idOf(column), std::min(after, ColumnLayout::widest));
    });
    connect(&header, &QHeaderView::sectionHandleDoubleClicked, this, [this](int column) {
        ColumnLayout next = m_layout;
        next.widths.remove(idOf(column));
        rearrange(next);
    });
    connect(&header, &TableHeader::released, this, &TableColumns::readHeader);
}

void TableColumns::setLayout(const ColumnLayout &layout)
{
    if (std::exchange(m_layout, layout) != layout)
        apply();
}

void TableColumns::rearrange(const ColumnLayout &layout)
{
    if (layout == m_layout)
        return;
    setLayout(layout);
    emit rearranged();
}

void TableColumns::setWide(bool isWide)
{
    m_isWide = isWide;
    apply();
}

QList<int> TableColumns::usualOrder() const
{
    QList<int> order(m_rows.columnCount());
    std::iota(order.begin(), order.end(), 0);
    const auto putBefore = [&](QStringView first, QStringView second) {
        const qsizetype from = order.indexOf(m_rows.columnNamed(first));
        if (const qsizetype to = order.indexOf(m_rows.columnNamed(second)); to >= 0 && to < from)
            order.move(from, to);
    };
    if (m_rows.showsEvents())
        putBefore(u"Count", u"Message");
    else
        putBefore(u"Name", u"Namespace");
    putBefore(u"Status", u"Ready");
    for (int column = 0; column < m_rows.columnCount(); ++column) {
        if (m_rows.columns().at(column).isFigure())
            putBefore(idOf(column), columnAfterFigures(m_rows));
    }
    if (const int cluster = m_rows.columnNamed(ResourceModel::clusterColumnId); cluster >= 0)
        order.move(order.indexOf(cluster), m_rows.showsEvents() ? 0 : order.indexOf(mainColumn()) + 1);
    return order;
}

QList<int> TableColumns::inOrder() const
{
    QList<int> order = usualOrder();
    // The user may have ordered the columns while the table had only one namespace, one cluster or no figures.
    const auto place = [this](int column) {
        qsizetype found = m_layout.order.indexOf(idOf(column));
        if (found < 0 && m_rows.columns().at(column).isFigure())
            found = m_layout.order.indexOf(columnAfterFigures(m_rows));
        else if (found < 0 && m_rows.columns().at(column).cell < 0)
            found = m_layout.order.indexOf(idOf(mainColumn()));
        return found < 0 ? m_layout.order.size() : found;
    };
    std::ranges::stable_sort(order, {}, place);
    return order;
}

bool TableColumns::isShown(int column) const
{
    const bool isUsual =
        !m_rows.columns().at(column).isWideOnly || (m_rows.showsEvents() && idOf(column) == "Count"_L1);
    return column == mainColumn() || m_layout.shown.value(idOf(column), isUsual || m_isWide);
}

void TableColumns::setShown(int column, bool shows)
{
    ColumnLayout next = m_layout;
    next.shown.insert(idOf(column), shows);
    rearrange(next);
}

int TableColumns::mainColumn() const
{
    if (const int chosen = m_mainId.isEmpty() ? -1 : m_rows.columnNamed(m_mainId); chosen >= 0)
        return chosen;
    return std::max(m_rows.columnNamed(m_rows.showsEvents() ? u"Message"_s : u"Name"_s), 0);
}

int TableColumns::width(int column) const
{
    return m_header.sectionSize(column);
}

int TableColumns::sortColumn() const
{
    if (const int chosen = m_layout.sortedBy.isEmpty() ? -1 : m_rows.columnNamed(m_layout.sortedBy); chosen >= 0)
        return chosen;
    return m_rows.showsEvents() ? m_rows.columnNamed(u"Last Seen") : 0;
}

// The stored direction is that of the stored column, which this table may lack.
Qt::SortOrder TableColumns::sortOrder() const
{
    const bool isThere = m_layout.sortedBy.isEmpty() || m_rows.columnNamed(m_layout.sortedBy) >= 0;
    return isThere && m_layout.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder;
}

void TableColumns::sortBy(int column)
{
    ColumnLayout next = m_layout;
    next.isDescending =
        column == sortColumn() ? sortOrder() == Qt::AscendingOrder : m_rows.columns().at(column).isFigure();
    next.sortedBy = idOf(column);
    rearrange(next);
}

void TableColumns::apply()
{
    if (m_rows.columnCount() == 0)
        return;
    const QList<int> order = inOrder();
    QStringList hidden;
    for (int position = 0; position < order.size(); ++position) {
        const int column = order[position];
        m_header.moveSection(m_header.visualIndex(column), position);
        m_header.setSectionHidden(column, !isShown(column));
        if (!isShown(column))
            hidden.append(idOf(column));
    }
    const int health = m_rows.healthColumn();
    m_cells.setHealthColumn(health < 0 || isShown(health) ? health : m_rows.columnNamed(u"Name"));
    m_rows.setUnsearched(hidden);
    if (m_header.sortIndicatorSection() != sortColumn() || m_header.sortIndicatorOrder() != sortOrder())
        m_header.setSortIndicator(sortColumn(), sortOrder());
    fit();
    emit applied();
}

void TableColumns::readHeader()
{
    if (m_rows.columnCount() == 0)
        return;
    ColumnLayout next = m_layout;
    next.widths.insert(std::exchange(m_dragged, {}));
    QList<int> order;
    for (int position = 0; position < m_header.count(); ++position)
        order.append(m_header.logicalIndex(position));
    if (order != inOrder()) {
        next.order.clear();
        for (const int column : std::as_const(order))
            next.order.append(idOf(column));
    }
    if (const int sorted = m_header.sortIndicatorSection();
        sorted >= 0 && sorted < m_rows.columnCount()
        && (sorted != sortColumn() || m_header.sortIndicatorOrder() != sortOrder())) {
        next.sortedBy = idOf(sorted);
        next.isDescending = m_header.sortIndicatorOrder() == Qt::DescendingOrder;
    }
    rearrange(next);
    shareRoom();
}

void TableColumns::fit()
{
    if (!m_view.isVisible() || m_rows.rowCount() == 0)
        return;
    const int first = std::min(m_view.verticalScrollBar()->value(), m_rows.rowCount() - 1);
    const int end = std::min(first + std::max(m_view.height() / Metric::row, 30), m_rows.rowCount());
    m_fitted.resize(m_rows.columnCount());
    for (int column = 0; column < m_rows.columnCount(); ++column) {
        if (!isShown(column))
            continue;
        if (m_rows.columns().at(column).isFigure())
            m_fitted[column] = 0; // It gives its room back if there turn out to be no figures.
        const int needed =
            std::max({m_cells.survey(column, first, end, m_view.font()), m_header.sectionSizeHint(column),
                      idOf(column) == "Status"_L1 ? leastForStatus : 0, m_fitted[column]});
        const bool isBesideMessage = m_rows.showsEvents() && column != mainColumn();
        m_fitted[column] = std::min(needed, isBesideMessage ? widestBesideMessage : widestFitted);
    }
    shareRoom();
    m_header.viewport()->update();
    m_view.viewport()->update();
}

// The main column takes what the others leave. Where that is more than its cells need, the others get some air first.
void TableColumns::shareRoom()
{
    if (m_fitted.size() != m_rows.columnCount() || m_fitted.isEmpty() || m_header.isPressed())
        return;
    const int main = mainColumn();
    QList<int> automatic;
    QList<int> figures;
    int room = m_view.viewport()->width();
    for (int column = 0; column < m_rows.columnCount(); ++column) {
        if (!isShown(column))
            continue;
        const int chosen = m_layout.widths.value(idOf(column));
        if (chosen > 0)
            m_header.resizeSection(column, chosen);
        else if (m_rows.columns().at(column).isFigure())
            figures.append(column);
        else if (column != main)
            automatic.append(column);
        room -= chosen > 0 ? chosen : m_fitted[column];
    }
    // Bars shorten before names are cut.
    const int shortage =
        figures.isEmpty() ? 0 : std::clamp((-room / int(figures.size()) + 7) / 8 * 8, 0, FigureCells::slack);
    for (const int column : std::as_const(figures)) {
        const int width = std::max(m_fitted[column] - shortage, m_header.sectionSizeHint(column));
        m_header.resizeSection(column, width);
        room += m_fitted[column] - width;
    }
    const int air = std::clamp(room / int(automatic.size() + 3) / 8 * 8, 0, 32);
    for (const int column : std::as_const(automatic))
        m_header.resizeSection(column, m_fitted[column] + air);
    if (!m_layout.widths.contains(idOf(main)))
        m_header.resizeSection(main, std::max(m_fitted[main] + room - air * int(automatic.size()),
                                              std::min(m_fitted[main], leastForMain)));
}

} // namespace Podhatch
