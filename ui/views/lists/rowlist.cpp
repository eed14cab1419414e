#include "ui/views/lists/rowlist.h"

#include "ui/kit/focus.h"
#include "ui/views/problemnotice.h"

#include <QFocusEvent>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

RowList::RowList(Desk &desk, const QString &name, const QString &accessibleName, QWidget *parent)
    : QWidget(parent)
    , m_table(new ResourceTable)
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_banner(new ProblemNotice(desk, Notice::Form::Banner))
    , m_stack(new PageStack)
{
    m_table->setObjectName(name + "Table"_L1);
    m_table->setAccessibleName(accessibleName);
    m_table->installEventFilter(this);
    m_page->setObjectName(name + "Page"_L1);
    m_banner->setObjectName(name + "Banner"_L1);
    m_stack->addWidget(m_page);
    m_stack->addWidget(m_table);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_stack, 1);
    layout->addWidget(m_banner);
    setFocusProxy(m_stack);

    connect(m_table, &QTreeView::activated, this,
            [this](const QModelIndex &index) { emit activated(QString(m_table->rows().row(index.row()).uid)); });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RowList::selectionChanged);
    for (ProblemNotice *notice : {m_page, m_banner})
        connect(notice, &ProblemNotice::retryRequested, this, &RowList::retryRequested);
}

void RowList::setColumns(const QList<TableColumn> &columns, bool withNamespace)
{
    m_columns = columns;
    m_table->rows().startWithOwnRows(withNamespace);
}

void RowList::sortBy(const QString &column, Qt::SortOrder order)
{
    ColumnLayout layout = m_table->columns().layout();
    layout.sortedBy = column;
    layout.isDescending = order == Qt::DescendingOrder;
    m_table->columns().setLayout(layout);
}

void RowList::setRows(const QList<TableRow> &rows, const Emptiness &emptiness)
{
    m_emptiness = emptiness;
    m_table->rows().beginList();
    m_table->rows().apply(m_columns, rows);
    m_table->rows().endList();
    refresh();
}

void RowList::setFilter(const QString &text)
{
    m_table->rows().setFilter(text);
    refresh();
}

void RowList::setError(const std::optional<Error> &error, const ClusterPtr &cluster, const QString &namespaceName)
{
    m_error = error;
    m_cluster = cluster;
    m_namespace = namespaceName;
    refresh();
}

QStringList RowList::selectedIds() const
{
    QStringList ids;
    for (const int row : m_table->selectedRows())
        ids.append(m_table->rows().row(row).uid);
    return ids;
}

void RowList::select(const QString &id)
{
    const ResourceModel &rows = m_table->rows();
    for (int row = 0; row < rows.rowCount(); ++row) {
        if (rows.row(row).uid == id) {
            m_table->selectionModel()->setCurrentIndex(rows.index(row, m_table->columns().mainColumn()),
                                                       QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        }
    }
}

// Someone who comes from the filter by keyboard wants to act on its first match.
bool RowList::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::FocusIn && static_cast<QFocusEvent *>(event)->reason() == Qt::TabFocusReason
        && !m_table->selectionModel()->hasSelection() && m_table->rows().rowCount() > 0)
        select(m_table->rows().row(0).uid);
    return QWidget::eventFilter(watched, event);
}

void RowList::refresh()
{
    const FocusKeeper keeper(*this);
    const ResourceModel &rows = m_table->rows();
    const bool tableAppears = rows.rowCount() > 0 && m_stack->currentWidget() != m_table;
    m_stack->setCurrentWidget(rows.rowCount() > 0 ? static_cast<QWidget *>(m_table) : m_page);
    if (const QWidget *focused = window()->focusWidget();
        tableAppears && isVisible() && (!focused || focused == window() || isAncestorOf(focused)))
        m_table->setFocus();

    const QString errorText = m_error ? m_error->text() : QString();
    const bool isBelow = m_error && rows.totalCount() > 0;
    if (const QString says = isBelow ? errorText : QString(); std::exchange(m_bannerSays, says) != says && isBelow)
        m_banner->presentError(*m_error, m_cluster, {m_namespace, {}, {}});
    if (!isBelow)
        m_banner->hide();
    if (!m_error || isBelow)
        presentEmpty();
    else if (std::exchange(m_pageSays, errorText) != errorText)
        m_page->presentError(*m_error, m_cluster, {m_namespace, {}, {}});
    emit countChanged(rows.rowCount(), rows.totalCount());
}

void RowList::presentEmpty()
{
    const int all = m_table->rows().totalCount();
    const Emptiness shown =
        all > 0 ? Emptiness{"search", tr("Nothing matches the filter"), tr("Clear the filter to see all %L1.").arg(all)}
                : m_emptiness;
    if (const QString says = shown.title + shown.text; std::exchange(m_pageSays, says) == says)
        return;
    m_page->present(shown.icon, Tone::Muted, shown.title, shown.text);
    if (all > 0)
        m_page->addButton(tr("Clear the filter"), "clearFilterButton", [this] { emit filterRejected(); });
}

} // namespace Podhatch
