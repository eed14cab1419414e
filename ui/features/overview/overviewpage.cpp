#include "ui/features/overview/overviewpage.h"

#include "core/base/text.h"
#include "core/cluster/recovery.h"
#include "ui/features/overview/overviewboard.h"
#include "ui/features/overview/overviewfigures.h"
#include "ui/features/overview/overviewrows.h"
#include "ui/kit/focus.h"
#include "ui/views/problemnotice.h"

#include <QDateTime>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace Podhatch {

namespace {

// For a section without rows. `none` is said only of a list that has arrived.
OverviewSection::Note noteFor(bool hasArrived, const Survey &survey, bool isStale, const QString &none)
{
    if (isStale)
        return {"unplugged", Tone::Muted, OverviewPage::tr("Nothing is known while the cluster does not answer.")};
    if (hasArrived)
        return {"info", Tone::Muted, none};
    if (survey.isComplete)
        return {"skipped", Tone::Muted, OverviewPage::tr("Not checked. The reason is given above.")};
    return {"waiting", Tone::Muted, OverviewPage::tr("Loading…")};
}

bool hasLostItsConnection(const Unchecked &list)
{
    return isAboutRoute(list.why);
}

qsizetype faultsIn(const Survey &survey)
{
    return std::ranges::count(survey.problems, Problem::Severity::Fault, &Problem::severity);
}

QString tallyOf(const Survey &survey)
{
    const qsizetype faults = faultsIn(survey);
    const qsizetype warnings = survey.problems.size() - faults;
    QStringList parts;
    if (faults > 0)
        parts.append(faults == 1 ? OverviewPage::tr("1 fault") : OverviewPage::tr("%L1 faults").arg(faults));
    if (warnings > 0)
        parts.append(warnings == 1 ? OverviewPage::tr("1 warning") : OverviewPage::tr("%L1 warnings").arg(warnings));
    return parts.join(", "_L1);
}

} // namespace

OverviewPage::OverviewPage(Desk &desk, ClusterPtr cluster)
    : m_desk(desk)
    , m_cluster(std::move(cluster))
    , m_board(new OverviewBoard)
    , m_banner(new ProblemNotice(desk, Notice::Form::Banner))
    , m_notice(new ProblemNotice(desk, Notice::Form::Page))
    , m_stack(new PageStack)
{
    setObjectName("overviewPage");
    m_board->setObjectName("overviewBoard");
    m_banner->setObjectName("overviewBanner");
    m_notice->setObjectName("overviewNotice");
    m_board->setFocusProxy(&m_board->problems->list());
    m_stack->addWidget(m_board);
    m_stack->addWidget(m_notice);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_stack, 1);
    layout->addWidget(m_banner); // Above the rows, it would push them from under the pointer.
    setFocusProxy(m_stack);

    for (OverviewSection *section : m_board->sections()) {
        connect(&section->list(), &CardList::stepChosen, this,
                [this](const NextStep &step) { step.take(m_desk, *this); });
    }
    for (FigureCard *card : {m_board->cpuCard, m_board->memoryCard})
        connect(card, &FigureCard::clicked, this, [this] { showTable(m_survey.nodes.has_value()); });
    connect(m_board->nodesCard, &FigureCard::clicked, this, [this] { showTable(true); });
    connect(m_board->podsCard, &FigureCard::clicked, this, [this] {
        const bool areAllWell = !m_survey.pods || m_survey.pods->well == m_survey.pods->unfinished();
        showTable(false, areAllWell ? QString() : u"is:unhealthy"_s);
    });
    for (ProblemNotice *notice : {m_banner, m_notice})
        connect(notice, &ProblemNotice::retryRequested, this, &OverviewPage::retry);
    connect(&m_nodeUsage, &UsageWatch::changed, this, &OverviewPage::takeUsage);
    connect(&m_podUsage, &UsageWatch::changed, this, &OverviewPage::showFigures);
    connect(&m_summaries, &RolloutSummaries::changed, this, &OverviewPage::showHappenings);
    m_clock.setInterval(20s);
    m_clock.callOnTimeout(this, [this] {
        showProblems();
        showHappenings();
    });
}

void OverviewPage::start()
{
    // After a short look at an object, the rows are still there to go on from.
    if (m_shelfLife.hasExpired() || m_surveyed != namespaces()) {
        m_surveyed = namespaces();
        m_survey = {};
        m_unbroken.reset();
        for (OverviewSection *section : m_board->sections())
            section->list().release();
        m_live.emplace(m_cluster, m_surveyed);
        connect(&*m_live, &ClusterSurvey::changed, this, &OverviewPage::takeSurvey);
    }
    m_live->start();
    m_nodeUsage.start(m_cluster, UsageQuery::nodes());
    m_clock.start();
    takeUsage();
    takeSurvey();
}

void OverviewPage::stop()
{
    m_live->stop();
    m_shelfLife.setRemainingTime(2min);
    m_nodeUsage.stop();
    m_podUsage.stop();
    m_summaries.stop();
    m_clock.stop();
    setBadge({});
}

void OverviewPage::retry()
{
    m_cluster->retry();
    m_nodeUsage.refresh();
}

void OverviewPage::takeSurvey()
{
    if (!isStarted())
        return;
    const Survey &latest = m_live->survey();
    m_failure = latest.failure;
    if (!m_failure) {
        m_survey = latest;
        if (std::ranges::none_of(latest.unchecked, hasLostItsConnection))
            m_unbroken = latest;
    } else if (m_failure->kind == Error::Kind::Forbidden) {
        m_survey = {};
        m_unbroken.reset();
    } else if (m_unbroken) { // The lists fail one by one, so the last survey may have next to nothing left.
        m_survey = *m_unbroken;
    }
    const bool isCurrent = m_survey.isComplete && !m_failure;
    if (isCurrent && m_survey.changes)
        m_summaries.want(*m_survey.changes);
    setBadge(isCurrent ? PageBadge{m_survey.problems.size(), faultsIn(m_survey) > 0 ? Tone::Bad : Tone::Warning,
                                   tallyOf(m_survey)}
                       : PageBadge());
    for (OverviewSection *section : m_board->sections())
        section->list().setStale(m_failure.has_value());
    showFailure();
    showFigures();
    showProblems();
    showNodes();
    showHappenings();
}

void OverviewPage::takeUsage()
{
    const std::optional<Error> error = m_nodeUsage.error();
    if (m_nodeUsage.state() == UsageWatch::State::Unavailable && error && error->kind == Error::Kind::Forbidden)
        m_podUsage.start(m_cluster, UsageQuery::pods(namespaces()));
    else
        m_podUsage.stop();
    showFigures();
    showNodes();
}

void OverviewPage::showFailure()
{
    const FocusKeeper keeper(*this);
    const bool hasContent = m_survey.pods || m_survey.nodes || !m_survey.problems.isEmpty();
    const bool replacesBoard = m_failure && !hasContent;
    const bool wasReplaced = m_stack->currentWidget() == m_notice;
    m_stack->setCurrentWidget(replacesBoard ? static_cast<QWidget *>(m_notice) : m_board);
    if (!m_failure || replacesBoard)
        m_banner->hide();
    // Presenting the same error again would wipe a password that is being typed.
    const bool isNew = std::exchange(m_shownFailure, m_failure) != m_failure || wasReplaced != replacesBoard;
    if (!m_failure || !isNew)
        return;
    Error shown = *m_failure;
    if (hasContent)
        shown.message = tr("This overview is out of date. %1").arg(shown.message);
    else if (shown.kind == Error::Kind::Forbidden)
        shown.advice = tr("Above, choose or type a namespace that your role may see.");
    (hasContent ? m_banner : m_notice)->presentError(shown, m_cluster, {namespaces().value(0, u"default"_s), {}, {}});
}

void OverviewPage::showFigures()
{
    const auto usage = [this](Measure measure) {
        return m_podUsage.state() == UsageWatch::State::Stopped ? nodesUsageFigure(measure, m_nodeUsage, m_survey)
                                                                : podsUsageFigure(measure, m_podUsage);
    };
    const auto present = [this](FigureCard *card, Figure figure) {
        figure.isStale = figure.isStale || m_failure;
        card->setFigure(figure);
    };
    Figure pods = podsFigure(m_survey);
    // The other three are about the whole cluster.
    if (namespaces().size() == 1)
        pods.title = tr("Pods in %1").arg(printable(namespaces().first()));
    else if (!namespaces().isEmpty())
        pods.title = tr("Pods in %L1 namespaces").arg(namespaces().size());
    present(m_board->cpuCard, usage(Measure::Cpu));
    present(m_board->memoryCard, usage(Measure::Memory));
    present(m_board->podsCard, pods);
    present(m_board->nodesCard, nodesFigure(m_survey));
}

void OverviewPage::showProblems()
{
    OverviewSection::Note note{"waiting", Tone::Muted, tr("Checking…")};
    QStringList aside{tallyOf(m_survey)};
    if (m_failure) {
        note = noteFor(false, m_survey, true, {});
        aside.append(tr("out of date"));
    } else if (m_survey.isAllClear()) {
        note = {"passed", Tone::Good,
                namespaces().isEmpty() ? tr("Nothing needs attention. Every check has passed.")
                                       : tr("Nothing needs attention in %1. Every check has passed.")
                                             .arg(printable(namespaces().join(", "_L1)))};
    } else if (m_survey.isComplete) {
        note = {"info", Tone::Muted, tr("No problem was found in what could be checked.")};
    } else if (!m_survey.problems.isEmpty()) {
        aside.append(tr("still checking…"));
    }
    if (m_survey.problems.size() > mostProblemRows)
        aside.append(tr("the first %L1 are listed").arg(mostProblemRows));
    aside.removeAll(QString());
    m_board->problems->setAside(aside.join(u" · "_s));
    m_board->problems->setContent(
        problemRows(m_survey.problems, {QDateTime::currentSecsSinceEpoch(), namespaces().size() != 1}), note);
    m_board->setUnchecked(uncheckedText(m_survey.unchecked));
}

void OverviewPage::showNodes()
{
    m_board->nodes->list().rows().setTitle(3, namespaces().isEmpty() ? tr("Pods") : tr("Pods here"));
    m_board->nodes->setContent(
        nodeRows(m_survey, m_nodeUsage.figures()),
        noteFor(m_survey.nodes.has_value(), m_survey, m_failure.has_value(), tr("This cluster has no nodes.")));
}

void OverviewPage::showHappenings()
{
    const Wording wording{QDateTime::currentSecsSinceEpoch(), namespaces().size() != 1};
    m_board->changes->setContent(changeRows(m_survey, m_summaries, wording),
                                 noteFor(m_survey.changes.has_value(), m_survey, m_failure.has_value(),
                                         tr("No rollout, ended Job or release was found.")));
    m_board->warnings->setContent(warningRows(m_survey.warnings.value_or(QList<Survey::Warning>()), wording),
                                  noteFor(m_survey.warnings.has_value(), m_survey, m_failure.has_value(),
                                          tr("There were no warnings in the last hour.")));
}

void OverviewPage::showTable(bool isOfNodes, const QString &filter)
{
    const ResourceKind nodes = ResourceKind::nodes();
    Navigator::of(m_desk).showTable(m_cluster, isOfNodes ? nodes : ResourceKind::pods(), filter);
}

PageKind overviewPage()
{
    return {
        .id = PageId::overview,
        .title = OverviewPage::tr("Overview"),
        .icon = "home",
        .section = PageKind::Section::Top,
        .make = [](Desk &desk, const ClusterPtr &cluster) -> ContextPage * { return new OverviewPage(desk, cluster); },
    };
}

} // namespace Podhatch
