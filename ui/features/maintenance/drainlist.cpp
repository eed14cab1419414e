#include "ui/features/maintenance/drainlist.h"

#include "core/base/text.h"
#include "ui/kit/widgets.h"

#include <QHeaderView>

namespace Podhatch {

namespace {

enum DrainColumn { NameColumn, StateColumn, ReasonColumn };

struct DrainLook
{
    const char *iconName;
    Tone tone;
    QString state;
    QString reason = {};
};

// A reason wraps, because its end often says the most.
class DrainCells : public BoundedCells
{
public:
    using BoundedCells::BoundedCells;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const int width = static_cast<const QTreeView *>(parent())->columnWidth(index.column());
        const QString text = displayText(index.data(), option.locale);
        const QRect room(0, 0, std::max(width - 6 * Metric::step, 30 * Metric::step), 0);
        const int height = option.fontMetrics.boundingRect(room, Qt::TextWordWrap, text).height();
        return {width, std::max(Metric::row, height + 3 * Metric::step)};
    }
};

DrainLook plannedLookOf(const DrainPod &pod, const Drain::Options &options)
{
    const QString reason = QString(pod.reason + u' ' + pod.budgetWarning).trimmed();
    if (pod.step == DrainPod::Step::Skipped)
        return {"skipped", Tone::Muted, DrainList::tr("Stays"), reason};
    if (pod.step == DrainPod::Step::Terminating)
        return {"waiting", Tone::Muted, DrainList::tr("Already terminating"), reason};
    if (!options.allows(pod))
        return {"warning", Tone::Warning, DrainList::tr("Needs your consent"), reason};
    if (!pod.budgetWarning.isEmpty())
        return {"kind-policy", Tone::Warning, DrainList::tr("May be held back"), reason};
    return {"evict", Tone::Text, DrainList::tr("Will be evicted"), reason};
}

DrainLook runningLookOf(const DrainPod &pod, bool hasEnded)
{
    using enum DrainPod::Step;
    switch (pod.step) {
    case Skipped:
        return {"skipped", Tone::Muted, DrainList::tr("Stays"), pod.reason};
    case Planned:
        return {"waiting", Tone::Muted, hasEnded ? DrainList::tr("Not evicted") : DrainList::tr("Waiting"), pod.reason};
    case Evicting:
        return {"waiting", Tone::Accent, hasEnded ? DrainList::tr("May be evicted") : DrainList::tr("Evicting")};
    case Held:
        return {"kind-policy", Tone::Warning, hasEnded ? DrainList::tr("Not evicted") : DrainList::tr("Held back"),
                pod.reason};
    case Terminating:
        return {"waiting", Tone::Accent, DrainList::tr("Terminating"), pod.reason};
    case Gone:
        return {"passed", Tone::Good, DrainList::tr("Gone")};
    case Unconsented:
        return {"warning", Tone::Warning, DrainList::tr("Needs your consent"), pod.reason};
    case Failed:
        return {"failed", Tone::Bad, DrainList::tr("Failed"), pod.reason};
    case Returned:
        break;
    }
    return {"warning", Tone::Warning, DrainList::tr("Came back"), pod.reason};
}

DrainLook lookOfResult(const Result<Effect> &effect)
{
    if (!effect) {
        const bool wasCancelled = effect.error().kind == Error::Kind::Cancelled;
        return {"kind-node", wasCancelled ? Tone::Warning : Tone::Bad, DrainList::tr("Not drained"),
                effect.error().text()};
    }
    return {"kind-node", effect->caveat.isEmpty() ? Tone::Good : Tone::Warning, DrainList::tr("Drained"),
            effect->caveat};
}

// What wants a decision comes first, and what stays last.
int drainRankOf(const DrainPod &pod)
{
    if (pod.isUnmanaged || pod.hasLocalData)
        return 0;
    if (!pod.budgetWarning.isEmpty())
        return 1;
    return pod.step == DrainPod::Step::Skipped ? 3 : 2;
}

void dressDrainRow(QTreeWidgetItem &row, const DrainLook &look)
{
    if (row.text(StateColumn) == look.state && row.text(ReasonColumn) == look.reason)
        return;
    row.setIcon(NameColumn, icon(look.iconName, look.tone));
    row.setText(StateColumn, look.state);
    row.setText(ReasonColumn, look.reason);
    row.setToolTip(ReasonColumn, look.reason.isEmpty() ? QString() : plainToolTip(look.reason));
}

} // namespace

DrainList::DrainList(QWidget *parent)
    : QTreeWidget(parent)
{
    setObjectName("drainList");
    setAccessibleName(tr("Nodes and their pods"));
    setHeaderLabels({tr("Name"), tr("State"), tr("Reason")});
    styleAsTable(this);
    setSortingEnabled(false);
    setItemsExpandable(false);
    setUniformRowHeights(false);
    setWordWrap(true);
    setItemDelegateForColumn(ReasonColumn, new DrainCells(this));
    connect(header(), &QHeaderView::sectionResized, this, [this] { scheduleDelayedItemsLayout(); });
    header()->resizeSection(NameColumn, 80 * Metric::step);
    header()->resizeSection(StateColumn, 42 * Metric::step);
}

// Rows change in place, so that the selection and the scroll position stay.
QTreeWidgetItem *DrainList::showNode(qsizetype index, const DrainPlan &plan, const Drain::Options *whilePlanning)
{
    QTreeWidgetItem *node = topLevelItem(int(index));
    if (!node) {
        node = new QTreeWidgetItem(this, {printable(plan.node.name)});
        QFont strong = font();
        strong.setWeight(QFont::DemiBold);
        node->setFont(NameColumn, strong);
        node->setFont(StateColumn, strong);
        node->setExpanded(true);
    }
    QHash<QString, QTreeWidgetItem *> rows;
    for (int row = 0; row < node->childCount(); ++row)
        rows.insert(node->child(row)->data(NameColumn, Qt::UserRole).toString(), node->child(row));
    QList<DrainPod> pods = plan.pods;
    std::ranges::stable_sort(pods, {}, drainRankOf);
    for (const DrainPod &pod : std::as_const(pods)) {
        QTreeWidgetItem *row = rows.take(pod.object.uid);
        if (!row) {
            row = new QTreeWidgetItem(node, {pod.place()});
            row->setData(NameColumn, Qt::UserRole, pod.object.uid);
            row->setToolTip(NameColumn, plainToolTip(pod.place()));
        }
        dressDrainRow(*row, whilePlanning ? plannedLookOf(pod, *whilePlanning) : runningLookOf(pod, index < m_ended));
    }
    qDeleteAll(rows);
    scheduleDelayedItemsLayout();
    return node;
}

void DrainList::showPlans(const QList<DrainPlan> &plans, const Drain::Options &options)
{
    for (qsizetype index = 0; index < plans.size(); ++index) {
        const DrainPlan &plan = plans[index];
        dressDrainRow(*showNode(index, plan, &options),
                      {"kind-node", Tone::Text, plan.isCordoned ? tr("Already cordoned") : tr("Will be cordoned"),
                       plan.pods.isEmpty() ? tr("It has no pods.") : QString()});
    }
}

void DrainList::showProgress(const Drain &drain)
{
    m_ended = drain.results().size();
    for (qsizetype index = 0; index < drain.nodes().size(); ++index) {
        const DrainPlan &plan = drain.nodes()[index];
        DrainLook look{"kind-node", Tone::Accent, index == m_ended ? tr("Draining") : tr("Waiting for its turn")};
        if (index < m_ended)
            look = lookOfResult(drain.results()[index].effect);
        else if (!plan.isCordoned)
            look.state = tr("Cordoning");
        dressDrainRow(*showNode(index, plan, nullptr), look);
    }
}

} // namespace Podhatch
