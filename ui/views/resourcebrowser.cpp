#include "ui/views/resourcebrowser.h"

#include "core/base/text.h"
#include "ui/kit/focus.h"
#include "ui/views/problemnotice.h"

#include <QDropEvent>
#include <QMimeData>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

ResourceBrowser::ResourceBrowser(Desk &desk, QWidget *parent)
    : QWidget(parent)
    , m_settings(desk.workspace().settings())
    , m_table(new ResourceTable)
    , m_banner(new ProblemNotice(desk, Notice::Form::Banner))
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_stack(new PageStack)
{
    m_table->setObjectName("resourceTable");
    m_table->viewport()->installEventFilter(this);
    m_banner->setObjectName("resourceBanner");
    m_page->setObjectName("resourcePage");
    m_stack->addWidget(m_page);
    m_stack->addWidget(m_table);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_stack, 1);
    layout->addWidget(m_banner); // Above the rows, it would push them from under the pointer.
    setFocusProxy(m_stack);

    connect(m_table, &QTreeView::activated, this, &ResourceBrowser::activated);
    connect(&rows(), &ResourceModel::changed, this, &ResourceBrowser::refresh);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ResourceBrowser::changed);
    for (ProblemNotice *notice : {m_banner, m_page})
        connect(notice, &ProblemNotice::retryRequested, this, [this] { m_cluster->retry(); });
    connect(&m_table->columns(), &TableColumns::rearranged, this, [this] {
        m_table->columns().layout().store(m_settings, m_place.kind);
        watch();
    });
    connect(&m_settings, &Settings::changed, this, [this](const QString &key) {
        if (key != ColumnLayout::settingsKey || !m_cluster)
            return;
        m_table->columns().setLayout(ColumnLayout::of(m_settings, m_place.kind));
        watch();
    });
}

void ResourceBrowser::showPlace(const ClusterPtr &cluster, const Place &place)
{
    const Place old = std::exchange(m_place, place);
    if (std::exchange(m_cluster, cluster) != cluster || old.queries() != place.queries()) {
        m_queries.clear();
        rows().clear();
        m_table->columns().setLayout(ColumnLayout::of(m_settings, place.kind));
        watch();
    } else if (!place.selected) {
        m_place.selected = old.selected; // Its row may be yet to come.
    }
    m_table->setAccessibleName(place.kind.title());
    setFilter(place.filter);
}

// Starts over only if the rows must come with other cells.
void ResourceBrowser::watch()
{
    QList<ResourceQuery> queries = m_place.queries();
    for (ResourceQuery &query : queries) {
        query.wantsHealth = true;
        query.added = m_table->columns().layout().added;
    }
    if (std::exchange(m_queries, queries) == queries)
        return;
    const QList<int> selected = m_table->selectedRows();
    const std::optional<ObjectRef> kept = selected.isEmpty() ? m_place.selected : objectAt(selected.first());
    rows().watch(m_cluster, queries);
    m_place.selected = kept;
}

void ResourceBrowser::setFilter(const QString &text)
{
    m_place.filter = text;
    rows().setFilter(text);
}

// Files dropped on a pod's row are for that pod. Beside the rows they are the window's affair.
bool ResourceBrowser::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop)
        return QWidget::eventFilter(watched, event);
    auto *drop = static_cast<QDropEvent *>(event);
    const QModelIndex row = m_place.kind.isPods() ? m_table->indexAt(drop->position().toPoint()) : QModelIndex();
    drop->setDropAction(Qt::CopyAction);
    drop->setAccepted(FileSelection::mayBeIn(drop->mimeData())
                      && (event->type() == QEvent::DragEnter || row.isValid() || !drop->source()));
    if (!drop->isAccepted())
        return true;
    if (row.isValid())
        m_table->selectionModel()->setCurrentIndex(row,
                                                   QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    if (event->type() == QEvent::Drop && row.isValid())
        emit droppedOnPod(FileSelection::in(drop->mimeData()));
    else if (event->type() == QEvent::Drop)
        emit droppedBesideRows(drop->mimeData()->urls());
    return true;
}

void ResourceBrowser::takeFocusFrom(QLineEdit &filter)
{
    const auto enter = [this] {
        if (!m_table->selectionModel()->hasSelection())
            m_table->setCurrentIndex(rows().index(0, m_table->columns().mainColumn()));
        m_table->setFocus();
    };
    leadToMatches(
        filter, [this] { return m_table->isVisible(); }, enter);
}

ObjectRef ResourceBrowser::objectAt(int row) const
{
    const TableRow &shown = rows().row(row);
    // A row of a kind that has no UIDs carries its path instead.
    return {m_cluster, m_place.kind, shown.namespaceName, shown.name, shown.uid.contains(u'/') ? QString() : shown.uid};
}

QList<ObjectRef> ResourceBrowser::selection() const
{
    QList<ObjectRef> objects;
    for (const int row : m_table->selectedRows())
        objects.append(objectAt(row));
    return objects;
}

QPoint ResourceBrowser::menuPosition() const
{
    return m_table->viewport()->mapToGlobal(
        m_table->visualRect(m_table->currentIndex().siblingAtColumn(m_table->columns().mainColumn())).bottomLeft()
        + QPoint(24, 0));
}

void ResourceBrowser::refresh()
{
    const FocusKeeper keeper(*this);
    const std::optional<Error> error = rows().state().error;
    const bool hasRows = rows().rowCount() > 0;
    const bool tableAppears = hasRows && m_stack->currentWidget() != m_table;
    m_stack->setCurrentWidget(hasRows ? static_cast<QWidget *>(m_table) : m_page);
    const QWidget *focused = window()->focusWidget();
    if (tableAppears && isVisible() && (!focused || focused == window() || isAncestorOf(focused)))
        m_table->setFocus();
    if (const int row =
            m_place.selected ? rows().rowNamed(m_place.selected->namespaceName, m_place.selected->name) : -1;
        row >= 0) {
        m_place.selected.reset();
        m_table->setCurrentIndex(rows().index(row, m_table->columns().mainColumn()));
    }

    // Presenting the same error again would wipe a password that is being typed.
    ProblemNotice *notice = nullptr;
    if (error)
        notice = hasRows ? m_banner : m_page;
    if (notice && (notice != m_errorShownIn || error != m_shownError)) {
        Error shown = *error;
        if (hasRows)
            shown.message = (error->kind == Error::Kind::Forbidden ? tr("This list is not complete. %1")
                                                                   : tr("This list is out of date. %1"))
                                .arg(shown.message);
        notice->presentError(shown, m_cluster, {m_place.mainNamespace(), {}, {}});
    }
    m_errorShownIn = notice;
    if (std::exchange(m_shownError, error) != error)
        m_table->viewport()->update();
    if (notice != m_banner)
        m_banner->hide();
    if (notice || hasRows)
        m_emptyReason.clear();
    else
        presentEmpty();
    emit changed();
}

void ResourceBrowser::presentEmpty()
{
    // Presenting the same again would take a button from under the pointer.
    const auto present = [this](const char *iconName, const QString &title, const QString &text) {
        if (const QString reason = title + text; std::exchange(m_emptyReason, reason) == reason)
            return false;
        m_page->present(iconName, Tone::Muted, title, text);
        return true;
    };
    const QString things = printable(m_place.kind.resource);
    const QString waiting = tr("New ones appear here as they are created.");
    if (rows().state().phase != WatchState::Phase::Live) {
        present("waiting", tr("Loading %1…").arg(things), m_cluster ? m_cluster->id().server : QString());
    } else if (rows().totalCount() > 0) {
        const QString title = m_place.filter == "is:unhealthy"_L1 ? tr("No %1 is marked as failing or not ready")
                                                                  : tr("No %1 matches the filter");
        if (present("search", title.arg(m_place.kind.word()),
                    tr("Clear the filter to see all %L1.").arg(rows().totalCount())))
            m_page->addButton(tr("Clear the filter"), "clearFilterButton", [this] { emit filterRejected(); });
    } else if (m_place.scope) {
        present("pod", tr("%1 has no pods").arg(m_place.scopeTitle), waiting);
    } else if (m_place.namespaces.isEmpty() || !m_place.kind.isNamespaced) {
        present("pod", tr("This cluster has no %1").arg(things), waiting);
    } else {
        present("pod", tr("No %1 in \"%2\"").arg(things, printable(m_place.namespaces.join(", "_L1))),
                tr("Choose another namespace above. %1").arg(waiting));
    }
}

} // namespace Podhatch
