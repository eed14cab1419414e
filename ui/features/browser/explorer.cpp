#include "ui/features/browser/explorer.h"

#include "ui/features/browser/detailspane.h"
#include "ui/features/browser/sidebar.h"
#include "ui/views/contextcolour.h"

#include <QStackedWidget>

namespace Podhatch {

Explorer::Explorer(Desk &desk, QWidget *parent)
    : QSplitter(parent)
    , m_desk(desk)
    , m_workspace(desk.workspace())
    , m_sidebar(new Sidebar)
    , m_stack(new QStackedWidget)
    , m_details(new DetailsPane(desk))
{
    setChildrenCollapsible(false);
    for (QWidget *part : std::initializer_list<QWidget *>{m_sidebar, m_stack, m_details})
        addWidget(part);
    setStretchFactor(1, 1);
    setSizes({202, 713, 320});
    connect(&m_workspace.settings(), &Settings::changed, this, &Explorer::refresh);
    connect(m_sidebar, &Sidebar::contextChosen, this, &Explorer::contextChosen, Qt::QueuedConnection);
    connect(m_sidebar, &Sidebar::disconnectRequested, this,
            [this](const ContextId &id) { keepOnly([id](const ContextId &each) { return each != id; }); });
    connect(m_sidebar, &Sidebar::kindChosen, this, [this](const ResourceKind &kind) { current()->showKind(kind); });
    connect(m_details, &DetailsPane::podsRequested, this,
            [this](const ObjectRef &object) { current()->showPodsOf(object); });
    connect(m_details, &DetailsPane::ownerRequested, this,
            [this](const ObjectRef &object) { current()->showOwnerOf(object); });
    connect(this, &Explorer::placeChanged, this, [this] {
        if (current())
            m_sidebar->setKinds(current()->kinds(), current()->place().kind);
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
    m_stack->setCurrentWidget(current());
    setFocusProxy(current());
    emit placeChanged();
}

ContextView *Explorer::addView(const ContextId &id, const Place &start)
{
    auto *view = new ContextView(m_desk, m_workspace.cluster(id), start);
    m_stack->addWidget(view);
    connect(view, &ContextView::placeChanged, this, &Explorer::placeChanged);
    connect(&view->browser(), &ResourceBrowser::changed, this, &Explorer::refresh);
    connect(&view->browser(), &ResourceBrowser::droppedBesideRows, this, &Explorer::filesDropped);
    return view;
}

void Explorer::keepOnly(const std::function<bool(const ContextId &)> &isKept)
{
    for (ContextView *view : QList(m_views)) {
        if (!isKept(view->cluster()->id()) && m_views.removeOne(view))
            delete view;
    }
    if (current())
        m_stack->setCurrentWidget(current());
    emit placeChanged();
}

void Explorer::showSidebar(bool shows)
{
    m_sidebar->setVisible(shows);
}

void Explorer::showDetails(bool shows)
{
    m_showsDetails = shows;
    m_details->setVisible(shows);
    refresh();
}

void Explorer::refresh()
{
    QList<Sidebar::Connected> contexts;
    for (int index = 0; index < m_stack->count(); ++index) {
        const auto *view = static_cast<ContextView *>(m_stack->widget(index));
        const ContextId &id = view->cluster()->id();
        contexts.append(
            {id, toneOf(view->browser().rows().state()), colourOf(m_workspace.marksOf(id)), view == current()});
    }
    m_sidebar->setContexts(contexts);

    const QList<int> rows = current() && m_showsDetails ? current()->browser().table().selectedRows() : QList<int>();
    if (rows.size() == 1)
        m_details->showObject(current()->cluster(), current()->browser().objectAt(rows.first()),
                              current()->browser().rows().row(rows.first()).revision);
    else
        m_details->showNothing(rows.isEmpty() ? tr("Select a row to see its details and events.")
                                              : tr("%L1 rows are selected.").arg(rows.size()));
    emit rowsChanged();
}

} // namespace Podhatch
