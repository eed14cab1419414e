#include "ui/views/resourcebrowser.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/cluster/discovery.h"
#include "ui/kit/focus.h"
#include "ui/views/problemnotice.h"

#include <QDropEvent>
#include <QMimeData>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

ResourceKind nearestVersion(const ResourceKind &wanted, const ResourceKinds &kinds)
{
    if (const qsizetype same = kinds.indexOf(wanted); same >= 0)
        return kinds.at(same);
    const auto other = std::ranges::find_if(kinds, [&wanted](const ResourceKind &kind) {
        return kind.isPreferred && kind.id() == wanted.id() && kind.isNamespaced == wanted.isNamespaced;
    });
    return other == kinds.end() ? wanted : *other;
}

Error asToldInTable(Error error, const ResourceModel::Part &part, bool hasRows)
{
    const bool isForbidden = error.kind == Error::Kind::Forbidden;
    if (part.name.isEmpty()) {
        if (hasRows)
            error.message = (isForbidden ? ResourceBrowser::tr("This list is not complete. %1")
                                         : ResourceBrowser::tr("This list is out of date. %1"))
                                .arg(error.message);
    } else if (error.kind == Error::Kind::NotFound) {
        error.message =
            ResourceBrowser::tr("\"%1\" does not serve %2.").arg(part.name, printable(part.queries.first().kind.id()));
        error.advice.clear();
    } else {
        error.message = (hasRows && !isForbidden ? ResourceBrowser::tr("The rows of \"%1\" are out of date. %2")
                                                 : ResourceBrowser::tr("Rows of \"%1\" are missing. %2"))
                            .arg(part.name, error.message);
    }
    return error;
}

} // namespace

QString contextName(Workspace &workspace, const ContextId &id)
{
    const bool isShared = std::ranges::any_of(workspace.kubeConfigs().config().contexts, [&id](const Context &other) {
        return other.id.name == id.name && other.id != id;
    });
    return bounded(printable(isShared ? u"%1 (%2)"_s.arg(id.name, id.file.section(u'/', -2)) : id.name), 400);
}

ResourceBrowser::ResourceBrowser(Desk &desk, QWidget *parent)
    : QWidget(parent)
    , m_workspace(desk.workspace())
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
        connect(notice, &ProblemNotice::retryRequested, this, [this] {
            for (const ResourceModel::Part &part : rows().parts()) {
                if (part.cluster->id() == m_explained)
                    part.cluster->retry();
            }
        });
    connect(&m_table->columns(), &TableColumns::rearranged, this, [this] {
        m_table->columns().layout().store(m_settings, m_place.kind);
        watch();
    });
    connect(&m_settings, &Settings::changed, this, [this](const QString &key) {
        if (key == ContextMarks::settingsKey)
            showMarks();
        if (key != ColumnLayout::settingsKey || !m_cluster)
            return;
        m_table->columns().setLayout(ColumnLayout::of(m_settings, m_place.kind));
        watch();
    });
}

void ResourceBrowser::showPlace(const ClusterPtr &cluster, const Place &place)
{
    const Place old = std::exchange(m_place, place);
    if (std::exchange(m_cluster, cluster) != cluster || old.queries() != place.queries()
        || old.scopeCluster != place.scopeCluster) {
        rows().clear();
        m_table->columns().setLayout(ColumnLayout::of(m_settings, place.kind));
        watch();
    } else if (!place.selected) {
        m_place.selected = old.selected; // Its row may be yet to come.
    }
    m_table->setAccessibleName(place.kind.title());
    setFilter(place.filter);
}

void ResourceBrowser::setCompanions(const QList<ClusterPtr> &clusters)
{
    m_companions = clusters;
    if (m_cluster)
        watch();
    emit companionsChanged();
    emit changed();
}

void ResourceBrowser::setHead(QWidget *head)
{
    static_cast<QVBoxLayout *>(layout())->insertWidget(0, head);
}

const ResourceKinds *ResourceBrowser::kindsOf(const ClusterPtr &companion) const
{
    const auto found = m_kinds.constFind(companion->id());
    return found == m_kinds.cend() || found->isEmpty() ? nullptr : &*found;
}

int ResourceBrowser::partOf(const ClusterPtr &cluster) const
{
    const QList<ResourceModel::Part> &parts = rows().parts();
    const auto found = std::ranges::find(parts, cluster, &ResourceModel::Part::cluster);
    return found == parts.end() ? -1 : int(found - parts.begin());
}

QList<ResourceModel::Part> ResourceBrowser::wantedParts() const
{
    if (m_place.queries().isEmpty())
        return {};
    // The pods of one object are in that object's cluster alone.
    QList<ClusterPtr> clusters{m_place.scope && m_place.scopeCluster ? m_place.scopeCluster : m_cluster};
    if (!m_place.scope)
        clusters += m_companions;
    const bool namesClusters = !m_companions.isEmpty() || clusters.first() != m_cluster;
    QList<ResourceModel::Part> parts;
    for (const ClusterPtr &cluster : std::as_const(clusters)) {
        QList<ResourceQuery> queries = m_place.queries();
        for (ResourceQuery &query : queries) {
            if (const ResourceKinds *kinds = kindsOf(cluster))
                query.kind = nearestVersion(query.kind, *kinds);
            query.wantsHealth = true;
            query.added = m_table->columns().layout().added;
        }
        parts.append({cluster, queries, namesClusters ? contextName(m_workspace, cluster->id()) : QString()});
    }
    return parts;
}

// Starts over only if the rows must come with other cells, or from other clusters.
void ResourceBrowser::watch()
{
    const QList<ResourceModel::Part> parts = wantedParts();
    if (rows().parts() == parts)
        return;
    const QList<int> selected = m_table->selectedRows();
    const std::optional<ObjectRef> kept = selected.isEmpty() ? m_place.selected : objectAt(selected.first());
    rows().watch(parts);
    m_place.selected = kept;
    showMarks();
}

// Another cluster may serve the kind at another version. As for the first, discovery waits for an answer to the list.
void ResourceBrowser::discoverCompanions()
{
    for (const ClusterPtr &cluster : std::as_const(m_companions)) {
        const int part = partOf(cluster);
        if (part < 0 || m_kinds.contains(cluster->id()))
            continue;
        const WatchState state = rows().state(part);
        const bool lacksKind = state.error && state.error->kind == Error::Kind::NotFound;
        if (state.phase != WatchState::Phase::Live && !lacksKind)
            continue;
        m_kinds.insert(cluster->id(), {});
        discoverKinds(cluster, this)->then([this, id = cluster->id()](const Result<ResourceKinds> &kinds) {
            if (!kinds) {
                QTimer::singleShot(30'000, this, [this, id] { m_kinds.remove(id); });
                return;
            }
            m_kinds.insert(id, *kinds);
            const QList<ResourceModel::Part> parts = wantedParts();
            for (const ResourceModel::Part &wanted : parts) {
                const int shown = partOf(wanted.cluster);
                if (shown >= 0 && rows().parts().at(shown).queries != wanted.queries)
                    rows().rewatch(shown, wanted.queries);
            }
            emit changed();
        });
    }
}

void ResourceBrowser::showMarks()
{
    QList<ContextMarks> marks;
    for (const ResourceModel::Part &part : rows().parts())
        marks.append(m_workspace.marksOf(part.cluster->id()));
    m_table->setMarks(marks);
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
    const ResourceModel::Part &part = rows().parts().at(rows().partOf(row));
    // The place's kind is kept up with discovery, and so knows the verbs of its own cluster.
    const ResourceKind &listed = part.queries.first().kind;
    const ResourceKind &kind = listed == m_place.kind ? m_place.kind : listed;
    // A row of a kind that has no UIDs carries its path instead.
    return {part.cluster, kind, shown.namespaceName, shown.name, shown.uid.contains(u'/') ? QString() : shown.uid};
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
    const bool hasRows = rows().rowCount() > 0;
    const bool tableAppears = hasRows && m_stack->currentWidget() != m_table;
    m_stack->setCurrentWidget(hasRows ? static_cast<QWidget *>(m_table) : m_page);
    const QWidget *focused = window()->focusWidget();
    if (tableAppears && isVisible() && (!focused || focused == window() || isAncestorOf(focused)))
        m_table->setFocus();
    // An object of a cluster that the table no longer shows has no row, whatever else has its name.
    if (const std::optional<ObjectRef> wanted = m_place.selected;
        wanted && (!wanted->cluster || partOf(wanted->cluster) >= 0)) {
        if (const int row = rows().rowNamed(wanted->namespaceName, wanted->name, partOf(wanted->cluster)); row >= 0) {
            m_place.selected.reset();
            m_table->setCurrentIndex(rows().index(row, m_table->columns().mainColumn()));
        }
    }

    bool hasHope = false; // A cluster has answered, or may yet.
    for (int part = 0; part < rows().parts().size(); ++part)
        hasHope |= !rows().state(part).error;
    presentProblem(hasRows || hasHope);
    if (m_errorShownIn == m_page || hasRows)
        m_emptyReason.clear();
    else
        presentEmpty();
    if (rows().parts().size() > 1)
        m_table->viewport()->update(); // A cluster's rows may have become stale.
    discoverCompanions();
    emit changed();
}

void ResourceBrowser::explain(const ClusterPtr &cluster)
{
    m_explained = cluster->id();
    m_shownError.reset();
    refresh();
}

// One problem at a time. It stays with its cluster while that has one, since a password may be being typed.
void ResourceBrowser::presentProblem(bool isBeside)
{
    const QList<ResourceModel::Part> parts = rows().parts();
    int failing = -1;
    for (int part = 0; part < parts.size(); ++part) {
        if (rows().state(part).error && (failing < 0 || parts[part].cluster->id() == m_explained))
            failing = part;
    }
    const std::optional<Error> error = failing < 0 ? std::nullopt : rows().state(failing).error;
    ProblemNotice *notice = nullptr;
    if (error) {
        const ResourceModel::Part &part = parts[failing];
        notice = isBeside ? m_banner : m_page;
        const bool isAnother = std::exchange(m_explained, part.cluster->id()) != part.cluster->id();
        // Presenting the same error again would wipe a password that is being typed.
        if (isAnother || notice != m_errorShownIn || error != m_shownError) {
            notice->presentError(asToldInTable(*error, part, rows().countOf(failing) > 0 && isBeside), part.cluster,
                                 {m_place.mainNamespace(), {}, {}});
            if (isBeside && parts.size() > 1)
                notice->addDismissButton(tr("Hide"));
        }
    }
    m_errorShownIn = notice;
    if (std::exchange(m_shownError, error) != error)
        m_table->viewport()->update();
    if (notice != m_banner)
        m_banner->hide();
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
    QStringList answered;
    for (int part = 0; part < rows().parts().size(); ++part) {
        if (rows().state(part).phase == WatchState::Phase::Live)
            answered.append(rows().parts().at(part).name);
    }
    const bool isSeveral = rows().parts().size() > 1;
    if (answered.isEmpty()) {
        present("waiting", tr("Loading %1…").arg(things), m_cluster && !isSeveral ? m_cluster->id().server : QString());
    } else if (rows().totalCount() > 0) {
        const QString title = m_place.filter == "is:unhealthy"_L1 ? tr("No %1 is marked as failing or not ready")
                                                                  : tr("No %1 matches the filter");
        if (present("search", title.arg(m_place.kind.word()),
                    tr("Clear the filter to see all %L1.").arg(rows().totalCount())))
            m_page->addButton(tr("Clear the filter"), "clearFilterButton", [this] { emit filterRejected(); });
    } else if (isSeveral) {
        const bool isEverywhere = m_place.namespaces.isEmpty() || !m_place.kind.isNamespaced;
        present("pod",
                isEverywhere ? tr("No %1 in %2").arg(things, answered.join(", "_L1))
                             : tr("No %1 in \"%2\" of %3")
                                   .arg(things, printable(m_place.namespaces.join(", "_L1)), answered.join(", "_L1)),
                answered.size() < rows().parts().size() ? tr("The other clusters have not been checked.") : waiting);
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
