#include "ui/features/browser/contextview.h"

#include "core/kinds/kinddescription.h"
#include "ui/commands/commandids.h"
#include "ui/features/browser/sidebarlook.h"
#include "ui/features/browser/tablebar.h"
#include "ui/features/browser/tablemenus.h"
#include "ui/kit/focus.h"
#include "ui/views/columnsdialog.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>

using namespace Qt::StringLiterals;

namespace Podhatch {

ContextView::ContextView(Desk &desk, ClusterPtr cluster, const Place &start, const QList<PageKind> &pages,
                         QWidget *parent)
    : QWidget(parent)
    , m_desk(desk)
    , m_workspace(desk.workspace())
    , m_cluster(std::move(cluster))
    , m_catalogue(m_cluster)
    , m_browser(new ResourceBrowser(desk))
    , m_deck(new PageDeck(desk, m_cluster, pages, m_browser))
    , m_objectActions(
          new ActionSet(desk, Scope::Objects, &m_browser->table(), [this](const Command &) { return subject(); }))
    , m_tableActions(new ActionSet(desk, Scope::Table, this, [this](const Command &) { return Subject{m_cluster}; }))
    , m_bar(new TableBar(*m_tableActions, *m_objectActions, buildMenu()))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_deck, 1);
    setFocusProxy(m_deck);
    m_browser->table().viewport()->setAcceptDrops(true);
    m_browser->table().viewport()->installEventFilter(this);
    m_browser->takeFocusFrom(m_bar->field());
    m_bar->field().installEventFilter(this);

    connect(m_browser, &ResourceBrowser::changed, this, &ContextView::browserChanged);
    connect(m_browser, &ResourceBrowser::companionsChanged, this, &ContextView::leaveOtherClusters);
    connect(m_browser, &ResourceBrowser::activated, this, &ContextView::activate);
    connect(m_browser, &ResourceBrowser::droppedOnPod, this, [this](const FileSelection &files) {
        Subject pod = subject();
        pod.files = files;
        m_desk.run(CommandId::files, pod);
    });
    connect(m_browser, &ResourceBrowser::filterRejected, m_bar, [this] { m_bar->setFilter({}); });
    connect(m_deck, &PageDeck::filterRejected, m_bar, [this] { m_bar->setFilter({}); });
    connect(m_deck, &PageDeck::countChanged, m_bar, &TableBar::setCount);
    connect(m_deck, &PageDeck::connectionChanged, this, &ContextView::loadCatalogue);
    connect(m_bar, &TableBar::filterChanged, this, &ContextView::applyFilter);
    connect(&m_workspace.settings(), &Settings::changed, this, &ContextView::updatePinned);
    connect(&m_catalogue, &Catalogue::namespacesChanged, this, &ContextView::placeChanged);
    connect(&m_catalogue, &Catalogue::kindsChanged, this, [this] {
        // A stored kind has no verbs, and its version may be gone.
        const ResourceKind *current = kinds().named(m_place.kind.id());
        Place same = m_place;
        same.kind = current ? *current : m_place.kind;
        same.filter = m_bar->filter();
        enter(same);
    });
    setActsOnSelection(true);
    enter(start);
}

ContextView::~ContextView()
{
    m_browser->disconnect();
    disconnect(m_deck, &PageDeck::badgesChanged, nullptr, nullptr);
    m_deck->disconnect(this);
}

QMenu *ContextView::buildMenu()
{
    auto *menu = new QMenu(this);
    menu->setObjectName("objectMenu");
    m_objectActions->addTo(*menu);
    m_tableActions->addTo(*menu);
    ResourceTable &table = m_browser->table();
    table.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&table, &QWidget::customContextMenuRequested, menu,
            [&table, menu](QPoint at) { menu->popup(table.viewport()->mapToGlobal(at)); });
    table.header()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(table.header(), &QWidget::customContextMenuRequested, this, &ContextView::showColumnMenu);
    return menu;
}

QMenu *ContextView::passingMenu(const char *objectName)
{
    auto *menu = new QMenu(this);
    menu->setObjectName(objectName);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

ResourceTable *ContextView::tableOnShow() const
{
    return m_deck->page() ? m_deck->page()->table() : &m_browser->table();
}

void ContextView::showStatusMenu()
{
    if (!tableOnShow())
        return;
    QMenu *menu = passingMenu("statusMenu");
    fillStatusMenu(*menu, tableOnShow()->rows(), m_bar->field());
    menu->popup(m_bar->field().mapToGlobal(m_bar->field().rect().bottomLeft()));
}

void ContextView::showSortMenu()
{
    if (!tableOnShow() || tableOnShow()->rows().columnCount() == 0)
        return;
    QMenu *menu = passingMenu("sortMenu");
    fillSortMenu(*menu, tableOnShow()->columns());
    menu->popup(m_deck->mapToGlobal(QPoint(Metric::step, Metric::row)));
}

void ContextView::showColumnMenu(QPoint at)
{
    QMenu *menu = passingMenu("columnMenu");
    fillColumnMenu(*menu, m_browser->table().columns());
    menu->addSeparator();
    menu->addActions({m_tableActions->action("table.columns"), m_tableActions->action("table.resetColumns")});
    menu->popup(m_browser->table().header()->mapToGlobal(at));
}

void ContextView::editColumns()
{
    auto *dialog = new ColumnsDialog(m_browser->table().columns(), m_place.kind, this);
    // A lookup that was under way may lead to another kind.
    connect(this, &ContextView::placeChanged, dialog, [this, dialog, id = m_place.kind.id()] {
        if (!m_place.kind.is(id))
            dialog->close();
    });
    dialog->open();
}

void ContextView::applyFilter()
{
    if (ContextPage *page = m_deck->page())
        page->setFilter(m_bar->filter());
    else
        m_browser->setFilter(m_bar->filter());
    updatePinned();
}

Pin ContextView::pin() const
{
    return {m_place.kind.id(), m_bar->filter()};
}

QList<Pin> ContextView::pins() const
{
    QList<Pin> usable = Pin::all(m_workspace.settings());
    usable.removeIf([this](const Pin &each) { return !each.kindAmong(kinds()); });
    return usable;
}

void ContextView::setPinned(bool isPinned)
{
    if (!isPinned)
        pin().remove(m_workspace.settings());
    else if (const Result<Done> added = pin().add(m_workspace.settings()); !added)
        m_desk.warn(added.error());
    updatePinned();
}

void ContextView::updatePinned()
{
    QAction *action = m_tableActions->action("table.pin");
    action->setEnabled(!m_place.scope && !isOnPage());
    action->setChecked(action->isEnabled() && Pin::all(m_workspace.settings()).contains(pin()));
    emit pinsChanged();
}

const ResourceKinds &ContextView::kindsOf(const ClusterPtr &cluster) const
{
    const ResourceKinds *own = m_browser->kindsOf(cluster);
    return own ? *own : kinds();
}

QStringList ContextView::knownNamespaces() const
{
    QStringList names = m_catalogue.namespaces() + m_place.namespaces;
    if (!m_catalogue.hasNamespaces() || m_catalogue.namespaces().isEmpty())
        names += typedNamespaces(m_workspace.settings(), m_cluster->id());
    names.sort();
    names.removeDuplicates();
    return names;
}

WatchState ContextView::connection() const
{
    return m_deck->connection().value_or(m_browser->rows().state());
}

QList<QAction *> ContextView::usableActions() const
{
    if (const ContextPage *page = m_deck->page())
        return (m_actsOnSelection ? page->actions() : QList<QAction *>()) + m_tableActions->actions();
    return (m_actsOnSelection ? m_objectActions->actions() : QList<QAction *>()) + m_tableActions->actions();
}

void ContextView::setActsOnSelection(bool acts)
{
    m_actsOnSelection = acts;
    const QList<QAction *> steps{m_tableActions->action("table.back"), m_tableActions->action("table.forward")};
    for (QAction *action : m_objectActions->actions(&Command::followsFocus) + steps)
        action->setShortcutContext(acts ? Qt::WindowShortcut : Qt::WidgetWithChildrenShortcut);
}

void ContextView::setChoosers(QWidget *choosers)
{
    m_bar->setChoosers(choosers);
}

void ContextView::setShowsObjectButtons(bool shows)
{
    m_bar->setShowsObjectButtons(shows && !isOnPage());
}

void ContextView::focusFilter()
{
    if (m_bar->field().isHidden()) {
        setFocus(Qt::ShortcutFocusReason);
        return;
    }
    m_bar->field().setFocus();
    m_bar->field().selectAll();
}

void ContextView::mousePressEvent(QMouseEvent *event)
{
    event->setAccepted(stepBy(event->button()));
}

bool ContextView::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == &m_bar->field()) {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
        const bool leadsToPage = isOnPage() && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Down);
        if (leadsToPage)
            m_deck->setFocus(Qt::TabFocusReason);
        return leadsToPage;
    }
    // The table would take any button of the mouse to select a row.
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick)
        return stepBy(static_cast<QMouseEvent *>(event)->button());
    return QWidget::eventFilter(watched, event);
}

void ContextView::enter(const Place &place)
{
    const FocusKeeper keeper(*this); // An arrow that has the focus may be disabled here.
    m_place = place;
    m_place.selected.reset();
    m_hasListed = false;
    const PageKind *page = m_deck->kindOf(place.page);
    if (!page)
        m_place.page.clear();
    enableTableActions();
    const QString tableTitle = place.scope ? tr("Pods of %1").arg(place.scopeTitle) : shortTitleOf(place.kind);
    m_bar->setTitle(page ? page->title : tableTitle);
    m_bar->setParts(!page, !page || page->hasFilter);
    Place shown = m_place;
    shown.selected = place.selected;
    m_browser->showPlace(m_cluster, shown);
    m_deck->showPlace(shown);
    m_bar->setFilter(place.filter);
    updatePinned();
    emit placeChanged();
}

void ContextView::enableTableActions()
{
    const PageKind *page = m_deck->kindOf(m_place.page);
    for (QAction *action : m_tableActions->actions())
        action->setEnabled(!page);
    m_tableActions->action("table.back")->setEnabled(!m_behind.isEmpty());
    m_tableActions->action("table.forward")->setEnabled(!m_ahead.isEmpty());
    for (const char *id : {"table.filter", "table.statuses", "table.sort"})
        m_tableActions->action(id)->setEnabled(!page || page->hasFilter);
    const bool isJudged = KindDescription::of(m_place.kind).judge || m_place.filter.contains("is:unhealthy"_L1);
    m_tableActions->action("table.problems")->setEnabled(page ? page->hasFilter : isJudged);
}

Subject ContextView::subject()
{
    QList<ObjectRef> objects = m_browser->selection();
    if (const QModelIndex current = m_browser->table().currentIndex();
        objects.isEmpty() && current.isValid() && m_place.kind.isPods())
        objects.append(m_browser->objectAt(current.row()));
    Subject selected = Subject::of(objects).from(this);
    selected.menuPosition = m_browser->menuPosition();
    return selected;
}

void ContextView::browserChanged()
{
    m_objectActions->update(needsMetBy(m_browser->table().selectedRows().size()), m_place.kind);
    if (!isOnPage())
        m_bar->setCount(m_browser->rows().rowCount(), m_browser->rows().totalCount());
    loadCatalogue();
}

void ContextView::loadCatalogue()
{
    const WatchState state = connection();
    const bool isLive = state.phase == WatchState::Phase::Live;
    // Discovery waits for the first answer, so that it does not delay the first rows.
    if (isLive || m_browser->rows().totalCount() > 0
        || (state.error && (state.error->kind == Error::Kind::Forbidden || state.error->kind == Error::Kind::NotFound)))
        m_catalogue.load();
    const bool hasListed = m_deck->connection() ? m_deck->hasListed(m_place.namespaces) : isLive;
    if (hasListed && !m_catalogue.hasNamespaces() && !std::exchange(m_hasListed, true) && !m_place.namespaces.isEmpty())
        rememberNamespaces(m_workspace.settings(), m_cluster->id(), m_place.namespaces);
}

} // namespace Podhatch
