#include "ui/features/maintenance/draintab.h"

#include "core/maintenance/cordon.h"
#include "ui/commands/commandids.h"
#include "ui/commands/confirmchange.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/maintenance/drainlist.h"
#include "ui/kit/focus.h"
#include "ui/kit/painting.h"
#include "ui/kit/toolrow.h"
#include "ui/views/problemnotice.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QCloseEvent>
#include <QProgressBar>
#include <QPushButton>

namespace Podhatch {

namespace {

int countPods(const QList<DrainPlan> &plans, const std::function<bool(const DrainPod &)> &counts)
{
    qsizetype count = 0;
    for (const DrainPlan &plan : plans)
        count += std::ranges::count_if(plan.pods, counts);
    return int(count);
}

int countPodsAt(const QList<DrainPlan> &plans, DrainPod::Step step)
{
    return countPods(plans, [step](const DrainPod &pod) { return pod.step == step; });
}

int countLeavingPods(const QList<DrainPlan> &plans)
{
    return countPods(plans, [](const DrainPod &pod) {
        return pod.step != DrainPod::Step::Skipped && pod.step != DrainPod::Step::Returned;
    });
}

QString countedPods(int count)
{
    return count == 1 ? DrainTab::tr("1 pod") : DrainTab::tr("%1 pods").arg(count);
}

} // namespace

DrainTab::DrainTab(Desk &desk, QList<ObjectRef> nodes)
    : m_desk(desk)
    , m_nodes(std::move(nodes))
    , m_cluster(m_nodes.first().cluster)
    , m_summary((new TextLabel)->elidedAtEnd())
    , m_progress(new QProgressBar)
    , m_start(new QPushButton(tr("Drain")))
    , m_replan(new QPushButton(tr("Plan again")))
    , m_cancel(new QPushButton(tr("Cancel the drain")))
    , m_uncordon(new QPushButton(tr("Uncordon…")))
    , m_unmanaged(new QCheckBox)
    , m_localData(new QCheckBox)
    , m_question(new CloseQuestion)
    , m_banner(new ProblemNotice(desk, Notice::Form::Banner))
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_list(new DrainList)
    , m_pages(new PageStack)
{
    setObjectName("drainTab");
    m_banner->setObjectName("drainNotice");
    m_page->setObjectName("drainPage");
    m_pages->addWidget(m_page);
    m_pages->addWidget(m_list);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildBar());
    layout->addWidget(m_question);
    layout->addWidget(m_banner);
    layout->addWidget(buildConsents());
    layout->addWidget(m_pages, 1);
    setFocusProxy(m_pages);

    m_redraw.setSingleShot(true);
    m_redraw.setInterval(std::chrono::milliseconds(50));
    m_redraw.callOnTimeout(this, &DrainTab::showProgress);
    connect(m_start, &QPushButton::clicked, this, &DrainTab::askToStart);
    connect(m_replan, &QPushButton::clicked, this, &DrainTab::plan);
    connect(m_cancel, &QPushButton::clicked, this, [this] { m_drain->cancel(); });
    connect(m_uncordon, &QPushButton::clicked, this, &DrainTab::uncordon);
    connect(m_page, &ProblemNotice::retryRequested, this, &DrainTab::plan);
    connect(m_page, &ProblemNotice::worthRetrying, this, &DrainTab::plan);
    connect(m_cluster.get(), &Cluster::marksChanged, this, &DrainTab::showPlan);
    plan();
}

QWidget *DrainTab::buildBar()
{
    m_summary->setObjectName("drainSummary");
    m_summary->setContentsMargins(Metric::step, 0, 0, 0);
    m_summary->setMinimumHeight(Metric::control);
    m_progress->setAccessibleName(tr("Pods that are gone"));
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(40 * Metric::step, 6);
    m_start->setObjectName("drainButton");
    m_replan->setObjectName("planAgainButton");
    m_cancel->setObjectName("cancelDrainButton");
    m_uncordon->setObjectName("uncordonButton");
    makeDestructive(*m_start);
    auto *bar = new ToolRow;
    bar->add(m_summary, 1);
    // Cancel does not take the place of Drain, where the second half of a double click would hit it.
    for (QWidget *control : QList<QWidget *>{m_cancel, m_progress, m_uncordon, m_replan, m_start})
        bar->add(control);
    return bar;
}

QWidget *DrainTab::buildConsents()
{
    m_unmanaged->setObjectName("unmanagedBox");
    m_localData->setObjectName("localDataBox");
    m_consents = new QWidget;
    auto *layout = new QHBoxLayout(m_consents);
    layout->setContentsMargins(3 * Metric::step, 2 * Metric::step, 3 * Metric::step, 2 * Metric::step);
    layout->setSpacing(6 * Metric::step);
    for (QCheckBox *box : {m_unmanaged, m_localData}) {
        layout->addWidget(box);
        connect(box, &QCheckBox::toggled, this, &DrainTab::showPlan);
    }
    layout->addStretch();
    return m_consents;
}

void DrainTab::offer(const QList<QWidget *> &controls)
{
    for (QWidget *control : QList<QWidget *>{m_progress, m_start, m_replan, m_cancel, m_uncordon, m_consents}) {
        if (!controls.contains(control) && control->isAncestorOf(window()->focusWidget()))
            setFocus();
        control->setVisible(controls.contains(control));
    }
}

Drain::Options DrainTab::options() const
{
    return {m_unmanaged->isChecked(), m_localData->isChecked(), m_plans};
}

// Consent is for the pods that were shown, so a new plan asks again.
void DrainTab::plan()
{
    if (isRunning())
        return;
    delete m_request;
    delete m_drain;
    m_redraw.stop();
    m_plans.clear();
    m_list->clear();
    m_unmanaged->setChecked(false);
    m_localData->setChecked(false);
    m_banner->hide();
    m_summary->setText(tr("Nothing changes until you press Drain."));
    const FocusKeeper keeper(*this);
    m_page->present("waiting", Tone::Muted, tr("Planning the drain…"));
    m_pages->setCurrentWidget(m_page);
    offer({});
    m_request = planDrain(m_nodes, this)->then([this](const Result<QList<DrainPlan>> &plans) {
        const FocusKeeper stillKeeper(*this);
        if (!plans) {
            m_page->presentError(plans.error(), m_cluster, {});
            return;
        }
        m_plans = *plans;
        m_pages->setCurrentWidget(m_list);
        showPlan();
    });
}

void DrainTab::showPlan()
{
    if (m_plans.isEmpty() || m_drain)
        return;
    const Drain::Options chosen = options();
    m_list->showPlans(m_plans, chosen);
    const int unmanaged = countPods(m_plans, &DrainPod::isUnmanaged);
    const int localData = countPods(m_plans, &DrainPod::hasLocalData);
    m_unmanaged->setText(tr("Evict %1 that nothing will replace").arg(countedPods(unmanaged)));
    m_unmanaged->setVisible(unmanaged > 0);
    m_localData->setText(tr("Delete the emptyDir data of %1").arg(countedPods(localData)));
    m_localData->setVisible(localData > 0);

    std::optional<Error> refusal;
    QStringList unchecked;
    for (const DrainPlan &each : std::as_const(m_plans)) {
        refusal = refusal ? refusal : each.refusal;
        unchecked += each.unchecked;
    }
    unchecked.removeDuplicates();
    if (const Result<Done> allowed = m_cluster->allowChange(); !allowed)
        refusal = allowed.error();
    if (refusal)
        m_banner->present("lock", Tone::Warning, {}, refusal->message, refusal->advice);
    else if (!unchecked.isEmpty())
        m_banner->present("warning", Tone::Warning, {}, unchecked.join(u' '));
    else
        m_banner->hide();

    const int unconsented = countPods(m_plans, [&chosen](const DrainPod &pod) { return !chosen.allows(pod); });
    m_summary->setText(
        tr("Plan: evict %1, and leave %2.")
            .arg(countedPods(countLeavingPods(m_plans)), QString::number(countPodsAt(m_plans, DrainPod::Step::Skipped)))
        + u' '
        + (unconsented > 0 ? tr("Give your consent below to go on.") : tr("Nothing changes until you press Drain.")));
    m_start->setEnabled(!refusal && unconsented == 0);
    offer({m_replan, m_start, unmanaged + localData > 0 ? m_consents : nullptr});
}

void DrainTab::askToStart()
{
    QStringList names;
    for (const ObjectRef &node : m_nodes)
        names.append(node.text());
    askPermit(
        m_cluster, Risk::Loss, tr("Drain"), this, [this](const Result<Permit> &permit) { start(permit); }, names);
}

void DrainTab::start(const Result<Permit> &confirmed)
{
    const auto refuse = [this](const Error &error) {
        showPlan();
        m_banner->present("failed", Tone::Bad, tr("Nothing was changed"), error.message, error.advice);
    };
    if (!confirmed) {
        refuse(confirmed.error());
        return;
    }
    delete m_request;
    m_summary->setText(tr("Checking your role…"));
    offer({});
    m_request = Guard::judge(cordoningOf(m_nodes), Consent::of(confirmed), this)
                    ->then([this, refuse, chosen = options()](const Result<Guard::Verdict> &verdict) {
                        if (!verdict || !verdict->permit) {
                            refuse(verdict ? verdict->refusals.first().error : verdict.error());
                            return;
                        }
                        m_drain = new Drain(*verdict->permit, m_plans, chosen, this);
                        connect(m_drain, &Drain::changed, &m_redraw, [this] {
                            if (!m_redraw.isActive())
                                m_redraw.start();
                        });
                        showProgress();
                    });
}

void DrainTab::showProgress()
{
    m_list->showProgress(*m_drain);
    const QList<DrainPlan> &nodes = m_drain->nodes();
    const int gone = countPodsAt(nodes, DrainPod::Step::Gone);
    const int leaving = countLeavingPods(nodes);
    const int held = countPodsAt(nodes, DrainPod::Step::Held);
    m_summary->setText(tr("Gone: %1 of %2.").arg(QString::number(gone), countedPods(leaving))
                       + (held > 0 && isRunning() ? u' ' + tr("Held back: %1.").arg(held) : QString()));
    if (!isRunning()) {
        showEnd();
        return;
    }
    m_progress->setRange(0, leaving);
    m_progress->setValue(gone);
    if (const std::optional<Error> &trouble = m_drain->trouble())
        m_banner->present("unplugged", Tone::Warning, tr("Waiting for the cluster"), trouble->message,
                          tr("The drain goes on when the cluster answers again."));
    else
        m_banner->hide();
    offer({m_progress, m_cancel});
}

void DrainTab::showEnd()
{
    QList<ObjectRef> cordoned;
    for (const DrainPlan &plan : m_drain->nodes()) {
        if (plan.isCordoned)
            cordoned.append(plan.node);
    }
    QStringList caveats;
    int drained = 0;
    for (const ChangeResult &result : m_drain->results()) {
        drained += result.effect ? 1 : 0;
        if (result.effect && !result.effect->caveat.isEmpty())
            caveats.append(result.effect->caveat);
    }
    const QString form = cordoned.size() == 1 ? tr("%1 stays cordoned until you uncordon it.")
                                              : tr("%1 stay cordoned until you uncordon them.");
    const QString afterwards = cordoned.isEmpty() ? QString() : form.arg(phraseFor(cordoned));
    if (const Result<Done> done = allDone(m_drain->results()); !done) {
        const bool wasCancelled = done.error().kind == Error::Kind::Cancelled;
        const QString title =
            m_nodes.size() == 1 ? tr("Not drained") : tr("Drained %1 of %2 nodes").arg(drained).arg(m_nodes.size());
        m_banner->present(wasCancelled ? "warning" : "failed", wasCancelled ? Tone::Warning : Tone::Bad, title,
                          QString(done.error().text() + u' ' + afterwards).trimmed());
    } else {
        const bool isClean = caveats.isEmpty();
        m_banner->present(isClean ? "passed" : "warning", isClean ? Tone::Good : Tone::Warning, tr("Drained"),
                          (caveats << afterwards).join(u' '));
    }
    m_question->hide();
    offer({m_uncordon, m_replan});
    QApplication::alert(window());
    if (!isVisible() && drained < m_nodes.size())
        m_desk.warn({Error::Kind::Rejected, tr("The drain of %1 did not finish.").arg(phraseFor(m_nodes)),
                     tr("Its tab says why.")});
}

// The usual command, except that the tab hears of its success: it must not go on saying "Drained".
void DrainTab::uncordon()
{
    const auto noteSuccess = [tab = QPointer<DrainTab>(this)] {
        if (!tab)
            return;
        tab->m_banner->present("info", Tone::Accent, tr("Uncordoned"), tr("New pods can be scheduled there again."));
        tab->offer({tab->m_replan});
    };
    Changing changing = *m_desk.command(CommandId::uncordon).changes;
    changing.prepare = [usual = changing.prepare, noteSuccess](ConfirmDialog &dialog, const QList<ObjectRef> &nodes) {
        return [work = usual(dialog, nodes), noteSuccess](const Permit &permit, QObject *owner) {
            auto *job = new Job<ChangeResults>(owner);
            work(permit, job)->then([job, noteSuccess](const Result<ChangeResults> &results) {
                if (allDone(results))
                    noteSuccess();
                job->finish(results);
            });
            return job;
        };
    };
    confirmChange(changing, m_desk, subject().from(this));
}

Job<QString> *DrainTab::runningProgram(QObject *owner) const
{
    if (!isRunning())
        return nullptr;
    return Job<QString>::finished(tr("the drain of %1, and does not undo the cordon").arg(phraseFor(m_nodes)), owner);
}

void DrainTab::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_question->allows(*this, tr("Close the tab"), [this] { close(); }));
}

} // namespace Podhatch
