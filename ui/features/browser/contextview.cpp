#include "ui/features/browser/contextview.h"

#include "core/base/text.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/podsof.h"
#include "ui/commands/commandids.h"
#include "ui/kit/toolrow.h"
#include "ui/kit/widgets.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

ContextView::ContextView(Desk &desk, ClusterPtr cluster, const Place &start, QWidget *parent)
    : QWidget(parent)
    , m_desk(desk)
    , m_workspace(desk.workspace())
    , m_cluster(std::move(cluster))
    , m_catalogue(m_cluster)
    , m_browser(new ResourceBrowser(desk))
    , m_objectActions(
          new ActionSet(desk, Scope::Objects, &m_browser->table(), [this](const Command &) { return subject(); }))
    , m_tableActions(new ActionSet(desk, Scope::Table, this, [this](const Command &) { return Subject{m_cluster}; }))
    , m_title((new TextLabel)->bold()->elided())
    , m_filter(filterField(tr("Filter"), "resourceFilter"))
    , m_back(m_tableActions->action("table.back"))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildBar());
    layout->addWidget(m_browser, 1);
    setFocusProxy(m_browser);
    m_browser->table().viewport()->setAcceptDrops(true);

    connect(m_browser, &ResourceBrowser::changed, this, &ContextView::browserChanged);
    connect(m_browser, &ResourceBrowser::activated, this, &ContextView::activate);
    connect(m_browser, &ResourceBrowser::droppedOnPod, this, [this](const FileSelection &files) {
        Subject pod = subject();
        pod.files = files;
        m_desk.run(CommandId::files, pod);
    });
    connect(m_filter, &QLineEdit::textChanged, m_browser, &ResourceBrowser::setFilter);
    connect(m_filter, &QLineEdit::returnPressed, m_browser, &ResourceBrowser::focusTable);
    connect(&m_catalogue, &Catalogue::namespacesChanged, this, &ContextView::placeChanged);
    connect(&m_catalogue, &Catalogue::kindsChanged, this, [this] {
        // A stored kind has no verbs, and its version may be gone.
        const ResourceKind *current = kinds().named(m_place.kind.id());
        Place same = m_place;
        same.kind = current ? *current : m_place.kind;
        same.filter = m_filter->text();
        enter(same);
    });
    setActsOnSelection(true);
    enter(start);
}

ContextView::~ContextView()
{
    m_browser->disconnect();
}

QWidget *ContextView::buildBar()
{
    m_title->setObjectName("placeTitle");
    m_filter->setMaximumWidth(260);
    m_filter->setToolTip(tr("Words, app=web for a label, status:pending, is:unhealthy, and ! for the opposite"));

    auto *more = new QMenu(this);
    more->setObjectName("objectMenu");
    m_objectActions->addTo(*more);
    m_tableActions->addTo(*more);
    m_browser->table().setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&m_browser->table(), &QWidget::customContextMenuRequested, more,
            [this, more](QPoint at) { more->popup(m_browser->table().viewport()->mapToGlobal(at)); });
    auto *statuses = new QMenu(this);
    statuses->setObjectName("statusMenu");
    connect(statuses, &QMenu::aboutToShow, this, [this, statuses] { fillStatusMenu(*statuses); });

    auto *bar = new ToolRow;
    bar->add(toolButton(m_back, "backButton"));
    bar->add(m_title, 2);
    m_objectActions->addButtonsTo(*bar);
    m_tableActions->addButtonsTo(*bar);
    bar->add(menuButton("more", tr("More actions"), "moreButton", more));
    bar->add(m_filter, 3);
    bar->add(menuButton("filter", tr("Filter by status"), "statusButton", statuses));
    return bar;
}

void ContextView::fillStatusMenu(QMenu &menu)
{
    QStringList words = m_filter->text().split(u' ', Qt::SkipEmptyParts);
    words.removeIf([](const QString &word) { return word.startsWith("status:"_L1) || word.startsWith("is:"_L1); });
    const auto offer = [&](const QString &text, const QString &word) {
        menu.addAction(withoutMnemonics(text), this,
                       [this, all = QStringList(words) << word] { m_filter->setText(all.join(u' ').trimmed()); });
    };
    menu.clear();
    offer(tr("Any status"), {});
    offer(tr("Failing or not ready"), u"is:unhealthy"_s);
    menu.addSeparator();
    const QMap<QString, int> counts = m_browser->rows().statusCounts();
    for (auto status = counts.begin(); status != counts.end() && menu.actions().size() < 30; ++status)
        offer(u"%1\t%L2"_s.arg(status.key()).arg(status.value()),
              "status:"_L1 + status.key().section(u' ', 0, 0).section(u',', -1).left(100));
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

QList<QAction *> ContextView::usableActions() const
{
    return (m_actsOnSelection ? m_objectActions->actions() : QList<QAction *>()) + m_tableActions->actions();
}

void ContextView::setActsOnSelection(bool acts)
{
    m_actsOnSelection = acts;
    for (QAction *action : m_objectActions->actions(&Command::followsFocus))
        action->setShortcutContext(acts ? Qt::WindowShortcut : Qt::WidgetWithChildrenShortcut);
}

void ContextView::showKind(const ResourceKind &kind)
{
    if (kind != m_place.kind || m_place.scope)
        go({kind, m_place.namespaces});
}

void ContextView::showNamespaces(const QStringList &names)
{
    if (names.size() > maximumNamespaces)
        m_desk.warn({Error::Kind::Invalid, tr("One table takes at most %1 namespaces.").arg(maximumNamespaces),
                     tr("Choose all namespaces, and filter.")});
    else if (names != m_place.namespaces)
        go({m_place.kind, names, {}, {}, m_filter->text()});
}

void ContextView::showObject(const ObjectRef &object)
{
    const bool isInView = m_place.namespaces.isEmpty() || object.namespaceName.isEmpty()
                       || m_place.namespaces.contains(object.namespaceName);
    go({object.kind, isInView ? m_place.namespaces : QStringList{object.namespaceName}, {}, {}, {}, object});
    m_browser->setFocus();
}

void ContextView::showPodsOf(const ObjectRef &object)
{
    delete m_lookup;
    m_lookup = fetchPodsOf(object, this)->then([this, object](const Result<ResourceQuery> &query) {
        m_lookup.clear();
        if (query)
            go({ResourceKind::pods(), m_place.namespaces, *query, object.text()});
        else
            m_desk.warn(query.error());
    });
}

void ContextView::showOwnerOf(const ObjectRef &object)
{
    delete m_lookup;
    m_lookup = fetchObject(object, this)->then([this, object](const Result<QJsonObject> &json) {
        m_lookup.clear();
        if (!json) {
            m_desk.warn(json.error());
            return;
        }
        const std::optional<Owner> owner = ownerOf(*json);
        if (!owner)
            m_desk.warn({Error::Kind::NotFound, tr("%1 has no owner.").arg(object.text())});
        else if (const ResourceKind *kind = kinds().of(owner->apiVersion, owner->kind))
            showObject({m_cluster, *kind, kind->isNamespaced ? object.namespaceName : QString(), owner->name});
        else
            m_desk.warn({Error::Kind::NotFound,
                         tr("The server does not list the kind of the owner of %1.").arg(object.text())});
    });
}

void ContextView::focusFilter()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

void ContextView::go(const Place &place)
{
    Place left = m_place;
    left.filter = m_filter->text();
    if (const QList<int> rows = m_browser->table().selectedRows(); !rows.isEmpty())
        left.selected = m_browser->objectAt(rows.first());
    m_history = m_history.mid(m_history.size() >= 50 ? 1 : 0) << left;
    delete m_lookup;
    enter(place);
    place.store(m_workspace.settings(), m_cluster->id());
}

void ContextView::enter(const Place &place)
{
    m_place = place;
    m_place.selected.reset();
    m_hasListed = false;
    m_back->setEnabled(!m_history.isEmpty());
    m_title->setText(place.scope ? tr("Pods of %1").arg(place.scopeTitle) : place.kind.title());
    m_browser->showPlace(m_cluster, place);
    m_filter->setText(place.filter);
    emit placeChanged();
}

void ContextView::activate()
{
    const QList<ObjectRef> objects = m_browser->selection();
    if (objects.isEmpty() || m_place.kind.isPods())
        m_desk.run(CommandId::shell, subject());
    else if (hasPods(m_place.kind))
        showPodsOf(objects.first());
    else if (m_place.kind.is(u"namespaces"))
        go({ResourceKind::pods(), {objects.first().name}});
    else if (const ResourceKind *defined =
                 m_place.kind.kind == "CustomResourceDefinition"_L1 ? kinds().named(objects.first().name) : nullptr)
        showKind(*defined);
    else
        m_desk.run(CommandId::yaml, subject());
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
    const WatchState state = m_browser->rows().state();
    const bool isLive = state.phase == WatchState::Phase::Live;
    // Discovery waits for the first answer, so that it does not delay the first rows.
    if (isLive || m_browser->rows().totalCount() > 0
        || (state.error && (state.error->kind == Error::Kind::Forbidden || state.error->kind == Error::Kind::NotFound)))
        m_catalogue.load();
    if (isLive && !m_catalogue.hasNamespaces() && !std::exchange(m_hasListed, true) && !m_place.namespaces.isEmpty())
        rememberNamespaces(m_workspace.settings(), m_cluster->id(), m_place.namespaces);
}

} // namespace Podhatch
