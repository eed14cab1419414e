#include "ui/features/rollouts/undopanel.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/threads/threads.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/rollouts/timelinelist.h"
#include "ui/kit/diffview.h"
#include "ui/kit/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

DiffView::Part partFor(const ObjectRef &workload, const Result<Undo> &plan, bool isAlone, bool namesContext)
{
    const QString name =
        namesContext ? u"%1 · %2"_s.arg(placeOf(workload), Guard::nameToType(*workload.cluster)) : placeOf(workload);
    if (!plan)
        return {isAlone ? QString() : UndoPanel::tr("%1: stays as it is. %2").arg(name, plan.error().message), {}};
    const QString title = UndoPanel::tr("%1: back to revision %2").arg(name, QString::number(plan->to.number));
    return {isAlone ? QString() : title, diffOfTemplates(plan->from, plan->to.podTemplate)};
}

} // namespace

Changing undoingTo(qint64 revision)
{
    const auto prepare = [revision](ConfirmDialog &dialog, const QList<ObjectRef> &workloads) -> Changing::Work {
        auto *panel = new UndoPanel(dialog, workloads, revision);
        dialog.addPanel(panel);
        return [panel](const Permit &permit, QObject *owner) { return panel->carryOut(permit, owner); };
    };
    return {steeringOf, UndoPanel::tr("Roll back %1?"), UndoPanel::tr("Roll back"), prepare};
}

UndoPanel::UndoPanel(ConfirmDialog &dialog, const QList<ObjectRef> &workloads, qint64 revision)
    : m_dialog(dialog)
    , m_workloads(workloads)
    , m_revision(revision)
    , m_histories(workloads.size())
    , m_chooser(new QComboBox(this))
    , m_diff(new DiffView)
{
    m_chooser->setObjectName("revisionChooser");
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_chooser->setEnabled(false);
    m_diff->setObjectName("undoDiff");
    m_diff->setFrameShape(QFrame::StyledPanel);
    m_diff->document()->setDocumentMargin(2 * Metric::step);
    m_diff->setFixedHeight(8 * Metric::row);
    m_diff->setMinimumWidth(160 * Metric::step);
    auto *layout = new QFormLayout(this);
    layout->setContentsMargins({});
    layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    layout->addRow(tr("&Go back to"), m_chooser);
    layout->setRowVisible(m_chooser, workloads.size() == 1);
    layout->addRow(m_diff);

    dialog.setReady(false);
    dialog.setConsequence(tr("Reading the revisions…"));
    // The guard takes a moment, and what is chosen meanwhile has not been confirmed.
    connect(dialog.findChild<QDialogButtonBox *>(), &QDialogButtonBox::accepted, this,
            [this] { m_confirmed = m_plans; });
    connect(m_chooser, &QComboBox::activated, this, [this] {
        m_revision = m_chooser->currentData().toLongLong();
        review();
    });
    for (qsizetype index = 0; index < workloads.size(); ++index) {
        fetchHistory(workloads[index], this)->then([this, index](const Result<RolloutHistory> &history) {
            m_histories[index] = history;
            if (history && m_workloads.size() == 1)
                offerRevisions(*history);
            if (std::ranges::all_of(m_histories, [](const auto &each) { return each.has_value(); }))
                review();
        });
    }
}

void UndoPanel::offerRevisions(const RolloutHistory &history)
{
    constexpr int mostOffered = 100;
    const Revision *first = m_revision == 0 ? history.previous() : history.find(m_revision);
    for (auto revision = history.revisions.crbegin(); revision != history.revisions.crend(); ++revision) {
        if (&*revision != first && (revision->isCurrent || m_chooser->count() >= mostOffered))
            continue;
        const QString about = revision->changeCause.isEmpty() ? summaryOf(history, *revision)
                                                              : printable(bounded(revision->changeCause, 100));
        m_chooser->addItem(
            tr("Revision %1 · %2 ago · %3").arg(QString::number(revision->number), ageSince(revision->time), about),
            revision->number);
    }
    m_chooser->setCurrentIndex(first ? m_chooser->findData(first->number) : -1);
    m_chooser->setEnabled(m_chooser->count() > 0);
}

// The plans count only once their differences are on show.
void UndoPanel::review()
{
    using Parts = QList<DiffView::Part>;
    QList<Result<Undo>> plans;
    for (qsizetype index = 0; index < m_workloads.size(); ++index) {
        const Result<RolloutHistory> &history = *m_histories[index];
        plans.append(history ? Undo::plan(m_workloads[index], *history, m_revision) : history.error());
    }
    m_dialog.setReady(false);
    m_plans.clear();
    delete m_comparison;
    Job<Parts> *job = runOnWorker<Parts>(this, [plans, workloads = m_workloads](Worker &) {
        const bool spansContexts = clustersOf(workloads).size() > 1;
        Parts parts;
        for (qsizetype index = 0; index < plans.size(); ++index)
            parts.append(partFor(workloads[index], plans[index], plans.size() == 1, spansContexts));
        return Result(parts);
    });
    m_comparison = job->then([this, plans](const Result<Parts> &parts) {
        m_plans = plans;
        m_diff->showParts(*parts);
        m_diff->setHidden(m_diff->document()->isEmpty());
        explain();
    });
}

void UndoPanel::explain()
{
    const auto changes = [](const Result<Undo> &plan) {
        return plan && !plan->to.isCurrent && plan->from != plan->to.podTemplate;
    };
    m_dialog.setReady(std::ranges::any_of(m_plans, changes));
    const Result<Undo> &plan = m_plans.constFirst();
    if (m_plans.size() > 1) {
        m_dialog.setConsequence(tr("Each goes back to its previous revision, and its pods are replaced at the pace "
                                   "that its strategy sets."));
    } else if (!plan) {
        m_dialog.setConsequence(plan.error().text());
    } else if (!changes(plan)) {
        m_dialog.setConsequence(tr("It is at revision %1 already.").arg(plan->to.number));
    } else {
        QStringList sentences{
            tr("It goes back to revision %1: %2. Its pods are replaced at the pace that its strategy sets.")
                .arg(QString::number(plan->to.number), summaryOfChange(plan->from, plan->to.podTemplate))};
        const QJsonObject workload = (*m_histories.constFirst())->workload;
        if (workload[u"metadata"][u"annotations"][u"meta.helm.sh/release-name"].isString())
            sentences << tr("Helm manages it, and will not know of this rollback.");
        m_dialog.setConsequence(sentences.join(u' '));
    }
}

Job<ChangeResults> *UndoPanel::carryOut(const Permit &permit, QObject *owner) const
{
    const auto reviewed = [workloads = m_workloads, plans = m_confirmed](const ObjectRef &workload) {
        return plans.value(workloads.indexOf(workload), Worker::cancelledError());
    };
    return undoEachAsReviewed(permit, reviewed, owner);
}

} // namespace Podhatch
