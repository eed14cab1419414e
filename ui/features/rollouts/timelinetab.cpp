#include "ui/features/rollouts/timelinetab.h"

#include "ui/commands/commandids.h"
#include "ui/commands/confirmchange.h"
#include "ui/features/rollouts/entrypane.h"
#include "ui/features/rollouts/rolloutbar.h"
#include "ui/features/rollouts/timelinelist.h"
#include "ui/features/rollouts/undopanel.h"
#include "ui/views/contextpage.h"
#include "ui/views/problemnotice.h"

#include <QBoxLayout>
#include <QSplitter>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr auto savedTimelineId = "timeline";

QWidget *rebuildTimeline(Desk &desk, const QList<ClusterPtr> &clusters, const QJsonObject &state)
{
    const ResourceKind *kind = kindsForPods().named(state[u"kind"].toString());
    const QString namespaceName = storedName(state[u"namespace"]);
    const QString name = storedName(state[u"name"]);
    if (clusters.size() != 1 || !kind || !hasRollouts(*kind) || namespaceName.isEmpty() || name.isEmpty())
        return nullptr;
    auto *tab = new TimelineTab(desk, {clusters.first(), *kind, namespaceName, name});
    titleTabFor(*tab, tab->subject());
    return tab;
}

} // namespace

TabKind TimelineTab::tabKind()
{
    return {.id = savedTimelineId, .icon = "timeline", .waitsForKey = false, .rebuild = rebuildTimeline};
}

TimelineTab::TimelineTab(Desk &desk, ObjectRef workload)
    : m_desk(desk)
    , m_workload(std::move(workload))
    , m_bar(new RolloutBar(desk, this))
    , m_list(new TimelineList)
    , m_entry(new EntryPane)
    , m_body(new QSplitter)
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_banner(new ProblemNotice(desk, Notice::Form::Banner))
    , m_gaps(new Notice(Notice::Form::Banner))
{
    setObjectName("timelineTab");
    setFocusProxy(m_list);
    m_page->setObjectName("timelinePage");
    m_banner->setObjectName("timelineNotice");
    m_gaps->setObjectName("timelineGaps");
    m_body->setChildrenCollapsible(false);
    m_body->addWidget(m_list);
    m_body->addWidget(m_entry);
    m_body->setSizes({5600, 4400});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_body, 1);
    layout->addWidget(m_page, 1);
    layout->addWidget(m_banner);
    layout->addWidget(m_gaps);
    for (QWidget *notice : QList<QWidget *>{m_page, m_banner, m_gaps})
        notice->hide();

    connect(m_list, &TimelineList::selectionMoved, this, &TimelineTab::showSelected);
    connect(m_list, &TimelineList::activated, m_entry, &EntryPane::takeStep);
    connect(m_entry, &EntryPane::undoRequested, this,
            [this](qint64 revision) { confirmChange(undoingTo(revision), m_desk, subject().from(this)); });
    connect(m_entry, &EntryPane::previousLogRequested, this, [this](const QString &pod, const QString &container) {
        m_desk.run(CommandId::previousLogs, Subject::of({podNamed(pod)}, container).from(this));
    });
    connect(m_entry, &EntryPane::podRequested, this,
            [this](const QString &pod) { Navigator::of(m_desk).showObject(podNamed(pod)); });
    for (const ProblemNotice *notice : {m_page, m_banner}) {
        connect(notice, &ProblemNotice::retryRequested, this, &TimelineTab::startWatching);
        connect(notice, &ProblemNotice::worthRetrying, this, &TimelineTab::startWatching);
    }
}

bool TimelineTab::isAbout(const ObjectRef &workload) const
{
    return workload.cluster == m_workload.cluster && workload.kind.id() == m_workload.kind.id()
        && workload.namespaceName == m_workload.namespaceName && workload.name == m_workload.name;
}

void TimelineTab::selectRevision(qint64 number)
{
    const bool isThere = m_list->select([number](const TimelineEntry &entry) { return entry.revision == number; });
    m_wantedRevision = isThere ? 0 : number;
}

Subject TimelineTab::subject() const
{
    return Subject::of({m_workload});
}

SavedTab TimelineTab::saved() const
{
    return {
        QLatin1String(savedTimelineId),
        subject().name(),
        m_workload.namespaceName,
        {m_workload.cluster->id()},
        {{u"kind"_s, m_workload.kind.id()}, {u"namespace"_s, m_workload.namespaceName}, {u"name"_s, m_workload.name}}};
}

void TimelineTab::showEvent(QShowEvent *)
{
    startWatching();
}

void TimelineTab::hideEvent(QHideEvent *)
{
    delete m_watch;
}

// The rows of the last look stay until there are new ones, but its status is not passed off as the present one.
void TimelineTab::startWatching()
{
    if (!isVisible())
        return;
    delete m_watch;
    m_watch = new TimelineWatch(m_workload, this);
    connect(m_watch, &TimelineWatch::changed, this, &TimelineTab::takeState);
    m_bar->showState({});
}

void TimelineTab::takeState()
{
    const TimelineWatch::State &state = m_watch->state();
    const bool hasWorkload = !state.history.workload.isEmpty();
    m_bar->showState(state);
    // A namespace may have very many events, so a first look shows what there is so far.
    if (hasWorkload && (!state.isLoading || m_state.isLoading)) {
        m_state = state;
        m_workload.uid = state.history.workload[u"metadata"][u"uid"].toString();
        m_list->setEntries(state.entries);
        if (m_wantedRevision > 0)
            selectRevision(m_wantedRevision);
        // Its diff shows beside the list, and the newest entries stay in sight.
        if (!m_list->selected() && m_list->select([](const TimelineEntry &entry) { return entry.isCurrent; }))
            m_list->scrollToTop();
        showSelected();
    }
    if (!state.isLoading)
        m_wantedRevision = 0;
    showProblem(state.error);
    const QString gaps = state.gaps.join(u' ');
    if (gaps.isEmpty() || state.error)
        m_gaps->hide();
    else if (m_gaps->isHidden() || m_gaps->text() != gaps)
        m_gaps->present("warning", Tone::Warning, {}, gaps);
}

void TimelineTab::showProblem(const std::optional<Error> &error)
{
    const TimelineWatch::State &state = m_watch->state();
    const bool isBare = m_state.entries.isEmpty();
    const bool isEmpty = isBare && !error && !state.isLoading && state.gaps.isEmpty();
    if (isEmpty)
        m_page->present("timeline", Tone::Muted, tr("Nothing has happened yet"),
                        tr("Revisions, events and restarts appear here as they come."));
    else if (error && (error != m_shownError || (isBare ? m_page : m_banner)->isHidden()))
        (isBare ? m_page : m_banner)->presentError(*error, m_workload.cluster, {m_workload.namespaceName, {}, {}});
    m_shownError = error;
    m_page->setVisible(isEmpty || (error && isBare));
    m_body->setVisible(m_page->isHidden());
    m_banner->setVisible(error && !isBare);
    reportConnection(*this, error ? TabConnection::Dead : TabConnection::Usual);
}

void TimelineTab::showSelected()
{
    const std::optional<TimelineEntry> entry = m_list->selected();
    QStringList pods = entry ? entry->pods : QStringList();
    if (m_state.livePods)
        pods.removeIf([this](const QString &pod) { return !m_state.livePods->contains(pod); });
    m_entry->showEntry(entry, m_state.history, pods);
}

ObjectRef TimelineTab::podNamed(const QString &name) const
{
    return ObjectRef::pod(m_workload.cluster, m_workload.namespaceName, name);
}

} // namespace Podhatch
