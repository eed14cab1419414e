#include "ui/features/browser/explorer.h"

#include "ui/features/browser/sidebar.h"

#include <QStackedWidget>

namespace Podhatch {

Explorer::Explorer(Desk &desk, QList<PageKind> pages, QWidget *details, QWidget *parent)
    : Frame(parent)
    , m_desk(desk)
    , m_workspace(desk.workspace())
    , m_pages(std::move(pages))
    , m_sidebar(new Sidebar(m_pages))
    , m_stack(new QStackedWidget)
{
    fill(m_sidebar, m_stack, details);
    connect(this, &Frame::arranged, this, &Explorer::refresh);
    connect(m_sidebar, &Sidebar::kindChosen, this, [this](const ResourceKind &kind) { current()->showKind(kind); });
    connect(m_sidebar, &Sidebar::pageChosen, this, [this](const QString &id) { current()->showPage(id); });
    connect(m_sidebar, &Sidebar::pinChosen, this, [this](const Pin &pin) { current()->showPin(pin); });
    connect(m_sidebar, &Sidebar::unpinRequested, this, [this](const Pin &pin) { pin.remove(m_workspace.settings()); });
    connect(this, &Explorer::placeChanged, this, [this] {
        setHasDetails(current() && !current()->isOnPage());
        updateSidebar();
        refresh();
    });
}

Explorer::~Explorer()
{
    qDeleteAll(std::exchange(m_views, {}));
}

void Explorer::showContext(const Context &context, const std::optional<Place> &start)
{
    const auto open =
        std::ranges::find(m_views, context.id, [](const ContextView *view) { return view->cluster()->id(); });
    if (open != m_views.end()) {
        m_views.move(open - m_views.begin(), 0);
    } else {
        const Place usual{ResourceKind::pods(), {context.defaultNamespace}};
        m_views.prepend(
            addView(context.id, start.value_or(Place::last(m_workspace.settings(), context.id).value_or(usual))));
    }
    if (m_views.size() > maximumContexts)
        delete m_views.takeLast();
    showCurrent();
}

ContextView *Explorer::addView(const ContextId &id, const Place &start)
{
    auto *view = new ContextView(m_desk, m_workspace.cluster(id), start, m_pages);
    m_stack->addWidget(view);
    connect(view, &ContextView::placeChanged, this, &Explorer::placeChanged);
    connect(view, &ContextView::pinsChanged, this, &Explorer::updateSidebar);
    connect(&view->pages(), &PageDeck::badgesChanged, this, &Explorer::updateBadges);
    connect(&view->pages(), &PageDeck::connectionChanged, this, &Explorer::rowsChanged);
    connect(&view->browser(), &ResourceBrowser::changed, this, &Explorer::refresh);
    connect(&view->browser(), &ResourceBrowser::droppedBesideRows, this, &Explorer::filesDropped);
    emit viewAdded(view);
    return view;
}

void Explorer::keepOnly(const std::function<bool(const ContextId &)> &isKept)
{
    for (ContextView *view : QList(m_views)) {
        if (!isKept(view->cluster()->id()) && m_views.removeOne(view))
            delete view;
    }
    showCurrent();
}

QHash<ContextId, WatchState> Explorer::connections() const
{
    QHash<ContextId, WatchState> states;
    for (const ContextView *view : m_views)
        states.insert(view->cluster()->id(), view->connection());
    return states;
}

QHash<ContextId, WatchState> Explorer::companions() const
{
    QHash<ContextId, WatchState> states;
    for (const ContextView *view : m_views) {
        const ResourceModel &rows = view->browser().rows();
        for (int part = 0; part < rows.parts().size(); ++part) {
            if (const ContextId &id = rows.parts().at(part).cluster->id(); !states.contains(id))
                states.insert(id, rows.state(part));
        }
    }
    for (const ContextView *view : m_views)
        states.remove(view->cluster()->id());
    return states;
}

void Explorer::setWelcomePage(QWidget *page)
{
    m_welcome = page;
    m_stack->addWidget(page);
}

void Explorer::showCurrent()
{
    if (QWidget *page = current() ? current() : m_welcome) {
        m_stack->setCurrentWidget(page);
        setFocusProxy(page);
    }
    emit placeChanged();
}

void Explorer::updateSidebar()
{
    const ContextView *view = current();
    m_sidebar->setKinds(view ? view->kinds() : ResourceKinds());
    m_sidebar->setPins(view ? view->pins() : QList<Pin>());
    m_sidebar->setEnabled(view != nullptr);
    updateBadges();
    if (view && view->isOnPage())
        m_sidebar->setCurrentPage(view->place().page);
    else if (view)
        m_sidebar->setCurrent(view->place().kind, view->place().scope ? std::nullopt : std::optional(view->pin()));
}

void Explorer::updateBadges()
{
    m_sidebar->setBadges(current() ? current()->pages().badges() : QHash<QString, PageBadge>());
}

void Explorer::refresh()
{
    if (current())
        current()->setShowsObjectButtons(!shows(Side::Details));
    emit selectionChanged(selection());
    emit rowsChanged();
}

TableSelection Explorer::selection()
{
    if (!current() || current()->isOnPage())
        return {};
    ResourceBrowser &browser = current()->browser();
    const QList<int> rows = browser.table().selectedRows();
    TableSelection selected{current()->place().kind, current()->kinds(), rows.size()};
    selected.subject = [this] { return current() ? current()->subject() : Subject(); };
    if (rows.size() == 1) {
        selected.object = browser.objectAt(rows.first());
        selected.kinds = current()->kindsOf(selected.object->cluster);
        selected.revision = browser.rows().row(rows.first()).revision;
    }
    return selected;
}

} // namespace Podhatch
