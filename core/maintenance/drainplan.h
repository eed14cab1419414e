#pragma once

#include "core/cluster/objectref.h"

#include <QSet>

namespace Podhatch {

// A pod on a node, and what a drain does with it.
struct DrainPod
{
    enum class Step {
        Skipped,     // It stays: a mirror pod, or a DaemonSet's.
        Planned,     // It is to be evicted.
        Evicting,    // The server has been asked.
        Held,        // The server has said to wait, so it will be asked again.
        Terminating, // It is on its way out.
        Gone,        // Its UID is no longer on the node.
        Unconsented, // It needs a consent that was not given.
        Failed,
        Returned, // It replaces an evicted pod, in spite of the cordon. Evicting it too would never end.
    };

    // `daemonSetExists` counts only for a pod of a DaemonSet.
    static DrainPod of(const ClusterPtr &cluster, const QJsonObject &json, bool daemonSetExists = true);

    QString place() const; // "shop/web-0", printable.

    ObjectRef object;
    Step step = Step::Planned;
    QString reason = {};       // Why it is at that step, in printable sentences. It may be empty.
    bool isUnmanaged = false;  // Nothing will replace it. This needs consent,
    bool hasLocalData = false; // and so does losing its emptyDir.
    bool isBudgeted = false;   // Disruption budgets apply to it.
    QString lineage = {};      // The same for a pod and its replacement.
    QJsonObject labels = {};
    QString budgetWarning = {}; // In a plan: how a budget will hold it back.
};

// A node and its pods at one moment.
struct DrainPlan
{
    ObjectRef node;
    bool isCordoned = false;
    bool isReady = false;
    QList<DrainPod> pods = {};
    QStringList unchecked = {};        // Sentences about what could not be read.
    std::optional<Error> refusal = {}; // The role does not allow the whole drain.
};

// These change nothing. The first also looks at the disruption budgets and the user's role.
Job<QList<DrainPlan>> *planDrain(const QList<ObjectRef> &nodes, QObject *owner);
// It does not ask again about the DaemonSets in `daemonSets`, which holds lineages.
Job<DrainPlan> *lookAtNode(const ObjectRef &node, const QSet<QString> &daemonSets, QObject *owner);

// Fills in the warnings of the pods that these budgets, all of one namespace, will hold back.
void warnOfBudgets(QList<DrainPod> &pods, const QList<QJsonObject> &budgets);

} // namespace Podhatch
