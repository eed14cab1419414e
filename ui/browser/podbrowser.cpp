#include "ui/browser/podbrowser.h"

#include "core/base/text.h"
#include "ui/browser/resourcefilter.h"
#include "ui/connection/problemnotice.h"

#include <QDropEvent>
#include <QHeaderView>
#include <QMenu>
#include <QStackedWidget>
#include <QTreeView>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

PodBrowser::PodBrowser(Workspace &workspace, QWidget *parent)
    : QWidget(parent)
    , m_filter(new ResourceFilter(m_model, this))
    , m_table(new QTreeView)
    , m_banner(new ProblemNotice(workspace, Notice::Form::Banner))
    , m_page(new ProblemNotice(workspace, Notice::Form::Page))
    , m_stack(new QStackedWidget)
    , m_shell(new QAction(icon("terminal"), tr("Shell"), this))
    , m_files(new QAction(icon("folder"), tr("Files"), this))
    , m_command(new QAction(icon("run"), tr("Run"), this))
{
    m_table->setObjectName("podTable");
    m_table->setAccessibleName(tr("Pods"));
    m_table->setModel(m_filter);
    styleAsTable(m_table);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->addActions({m_shell, m_files, m_command});
    m_forOnePod = {
        m_files, m_table->addAction(tr("Shell with a command…"), this, [this] { openSelected(PodTool::CustomShell); }),
        m_table->addAction(tr("Attach to the main process"), this, [this] { openSelected(PodTool::Attach); })};
    m_table->viewport()->setAcceptDrops(true);
    m_table->viewport()->installEventFilter(this);
    m_banner->setObjectName("podBanner");
    m_page->setObjectName("podPage");
    m_stack->addWidget(m_page);
    m_stack->addWidget(m_table);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_banner);
    layout->addWidget(m_stack, 1);
    setFocusProxy(m_table);

    m_shell->setObjectName("shellAction");
    m_shell->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_T);
    m_shell->setToolTip(tr("Open a shell in each selected pod (Enter)"));
    m_files->setObjectName("filesAction");
    m_files->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    m_files->setToolTip(tr("Browse the selected pod's files (Ctrl+Shift+E)"));
    m_command->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_G);
    m_command->setToolTip(tr("Run one command in all selected pods (Ctrl+Shift+G)"));
    connect(m_command, &QAction::triggered, this, [this] { openSelected(PodTool::Command); });
    connect(m_shell, &QAction::triggered, this, [this] { openSelected(PodTool::Shell); });
    connect(m_files, &QAction::triggered, this, [this] { openSelected(PodTool::Files); });
    connect(m_table, &QTreeView::activated, this, [this] { openSelected(PodTool::Shell); });

    connect(&m_model, &ResourceModel::stateChanged, this, &PodBrowser::refresh);
    connect(&m_model, &QAbstractItemModel::rowsInserted, this, &PodBrowser::refresh);
    connect(&m_model, &QAbstractItemModel::rowsRemoved, this, &PodBrowser::refresh);
    connect(m_filter, &QAbstractItemModel::rowsInserted, this, &PodBrowser::fitColumns, Qt::QueuedConnection);
    connect(m_filter, &QAbstractItemModel::dataChanged, this, [this] {
        if (m_filter->rowCount() < 200)
            fitColumns();
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &PodBrowser::refresh);
    for (ProblemNotice *notice : {m_banner, m_page})
        connect(notice, &ProblemNotice::retryRequested, this, [this] { m_cluster->retry(); });

    auto *clock = new QTimer(this);
    clock->callOnTimeout(this, [this] {
        const int age = m_model.columnNamed(u"Age");
        m_table->viewport()->update(m_table->columnViewportPosition(age), 0, m_table->columnWidth(age),
                                    m_table->height());
    });
    clock->start(1000);
    refresh();
}

void PodBrowser::showPods(const ClusterPtr &cluster, const QString &namespaceName)
{
    m_cluster = cluster;
    m_namespace = namespaceName;
    if (cluster)
        m_model.watch(cluster, ResourceQuery::pods(namespaceName), namespaceName.isEmpty());
    else
        m_model.clear();
}

void PodBrowser::useForPicking()
{
    m_table->setObjectName("pickerTable");
    m_table->setContextMenuPolicy(Qt::NoContextMenu);
    m_table->viewport()->setAcceptDrops(false);
    m_table->setFrameShape(QFrame::StyledPanel);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    for (QAction *action : m_table->actions())
        m_table->removeAction(action);
}

// Files dropped on a pod's row are for that pod. Beside the rows they are the window's affair.
bool PodBrowser::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop)
        return QWidget::eventFilter(watched, event);
    auto *drop = static_cast<QDropEvent *>(event);
    const QModelIndex row = m_table->indexAt(drop->position().toPoint());
    drop->setDropAction(Qt::CopyAction);
    drop->setAccepted(FileSelection::mayBeIn(drop->mimeData())
                      && (event->type() == QEvent::DragEnter || row.isValid() || !drop->source()));
    if (!drop->isAccepted())
        return true;
    if (row.isValid())
        m_table->selectionModel()->setCurrentIndex(row,
                                                   QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    if (event->type() == QEvent::Drop && row.isValid())
        openSelected(PodTool::Files, FileSelection::in(drop->mimeData()));
    else if (event->type() == QEvent::Drop)
        emit droppedBesideRows(drop->mimeData()->urls());
    return true;
}

void PodBrowser::setFilter(const QString &text)
{
    m_filter->setWords(text);
    refresh();
}

void PodBrowser::focusTable()
{
    m_table->setFocus();
    if (!m_table->selectionModel()->hasSelection())
        m_table->setCurrentIndex(m_filter->index(0, 0));
}

QString PodBrowser::countText() const
{
    const int all = m_model.rowCount();
    if (all == 0)
        return {};
    return m_filter->rowCount() != all ? tr("%1 of %2 pods").arg(m_filter->rowCount()).arg(all)
         : all == 1                    ? tr("1 pod")
                                       : tr("%1 pods").arg(all);
}

void PodBrowser::refresh()
{
    const std::optional<Error> &error = state().error;
    const bool hasRows = m_filter->rowCount() > 0;
    const bool tableAppears = hasRows && m_stack->currentWidget() != m_table;
    m_stack->setCurrentWidget(hasRows ? static_cast<QWidget *>(m_table) : m_page);
    const QWidget *focused = window()->focusWidget();
    if (tableAppears && (!focused || focused == window() || isAncestorOf(focused)))
        m_table->setFocus();
    m_table->viewport()->update();
    const QItemSelection selection = m_table->selectionModel()->selection();
    for (QAction *action : {m_shell, m_command})
        action->setEnabled(!selection.isEmpty());
    for (QAction *action : std::as_const(m_forOnePod))
        action->setEnabled(selection.size() == 1 && selection.first().height() == 1);

    // Presenting the same error again would wipe a password that is being typed.
    ProblemNotice *notice = !error ? nullptr : hasRows ? m_banner : m_page;
    if (notice && (notice != m_errorShownIn || error != m_shownError)) {
        Error shown = *error;
        if (hasRows)
            shown.message = tr("This list is out of date. %1").arg(shown.message);
        notice->presentError(shown, m_cluster, {m_namespace.isEmpty() ? u"default"_s : m_namespace, {}, {}});
    }
    m_errorShownIn = notice;
    m_shownError = error;
    if (notice != m_banner)
        m_banner->hide();
    if (!notice && !hasRows)
        presentEmpty();
    emit changed();
}

void PodBrowser::presentEmpty()
{
    if (m_model.rowCount() > 0)
        m_page->present("search", Tone::Muted, tr("No pod matches the filter"),
                        tr("Clear the filter to see all %1.").arg(m_model.rowCount()));
    else if (state().phase != WatchState::Phase::Live)
        m_page->present("waiting", Tone::Muted, tr("Connecting…"), m_cluster ? m_cluster->id().server : QString());
    else if (m_namespace.isEmpty())
        m_page->present("pod", Tone::Muted, tr("This cluster has no pods"),
                        tr("New pods appear here as they are created."));
    else
        m_page->present("pod", Tone::Muted, tr("No pods in \"%1\"").arg(printable(m_namespace)),
                        tr("Choose another namespace above. New pods appear here as they are created."));
}

// Columns only grow, so the table does not jump about.
void PodBrowser::fitColumns()
{
    for (int column = 0; column < m_filter->columnCount() - 1; ++column) {
        const int least = column == m_model.columnNamed(u"Name")   ? 280
                        : column == m_model.columnNamed(u"Status") ? 170
                                                                   : 0;
        const int wanted = std::max(static_cast<QAbstractItemView *>(m_table)->sizeHintForColumn(column), least);
        if (std::min(wanted, 560) > m_table->columnWidth(column))
            m_table->setColumnWidth(column, std::min(wanted, 560));
    }
}

void PodBrowser::openSelected(PodTool tool, const FileSelection &dropped)
{
    QModelIndexList selected = m_table->selectionModel()->selectedRows();
    if (selected.isEmpty() && m_table->currentIndex().isValid())
        selected.append(m_table->currentIndex());
    std::sort(selected.begin(), selected.end());
    QList<ContainerRef> pods;
    for (const QModelIndex &index : std::as_const(selected)) {
        const TableRow &row = m_model.row(m_filter->mapToSource(index).row());
        pods.append({row.namespaceName, row.name, {}});
    }
    if (pods.size() > 1)
        emit severalRequested(tool, m_cluster, pods);
    else if (!pods.isEmpty())
        open(tool, pods.first().namespaceName, pods.first().pod, dropped);
}

void PodBrowser::open(PodTool tool, const QString &namespaceName, const QString &pod, const FileSelection &dropped)
{
    Pod::fetch(m_cluster, namespaceName, pod, this)
        ->then([this, tool, namespaceName, pod, dropped, cluster = m_cluster](const Result<Pod> &found) {
            // Whatever is wrong shows in the tab, where it can be put right.
            if (!found || found->containers.size() < 2)
                emit openRequested(tool, cluster, {namespaceName, pod, found ? found->defaultContainer : QString()},
                                   dropped);
            else
                chooseContainer(tool, cluster, *found, dropped);
        });
}

void PodBrowser::chooseContainer(PodTool tool, const ClusterPtr &cluster, const Pod &pod, const FileSelection &dropped)
{
    auto *menu = new QMenu(this);
    menu->setObjectName("containerMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(withoutMnemonics(tr("Containers of %1").arg(printable(pod.name))))->setEnabled(false);
    menu->addSeparator();
    for (const Pod::Container &container : pod.containers) {
        const QString text =
            printable(container.name) + (container.isRunning() ? QString() : u" (%1)"_s.arg(container.state));
        const ContainerRef chosen{pod.namespaceName, pod.name, container.name};
        QAction *action = menu->addAction(
            icon("dot", container.isRunning() ? Tone::Good : Tone::Bad), withoutMnemonics(text), this,
            [this, tool, cluster, chosen, dropped] { emit openRequested(tool, cluster, chosen, dropped); });
        if (container.name == pod.defaultContainer)
            menu->setDefaultAction(action);
    }
    menu->popup(m_table->viewport()->mapToGlobal(
        m_table->visualRect(m_table->currentIndex().siblingAtColumn(0)).bottomLeft() + QPoint(24, 0)));
    menu->setActiveAction(menu->defaultAction());
}

} // namespace Podhatch
