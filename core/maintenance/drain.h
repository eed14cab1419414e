#pragma once

#include "core/base/backoff.h"
#include "core/maintenance/drainplan.h"
#include "core/operations/changeeach.h"

#include <QTimer>

namespace Podhatch {

// Cordons all its nodes, so that no pod moves to one that is next, and then empties them one after another.
//
// A node counts as drained only when a fresh list shows that it is still cordoned and that its pods are gone. A failure
// that may pass is tried again until the timeout. Destroying the drain stops it, and the nodes stay cordoned.
class Drain : public QObject
{
    Q_OBJECT

public:
    struct Options
    {
        bool allows(const DrainPod &pod) const;

        bool evictsUnmanaged = false;
        bool deletesLocalData = false;
        // If set, those two count only for the pods of these plans, and only for the loss that the plan showed.
        std::optional<QList<DrainPlan>> shown = {};
        std::optional<int> graceSeconds = {};
        std::chrono::milliseconds timeout = {}; // For each node. Zero means none.
    };

    // The permit is for cordoning the nodes of the plans. The drain asks the guard about each pod as it comes.
    Drain(const Permit &permit, QList<DrainPlan> plans, Options options, QObject *parent = nullptr);

    void cancel();

    const QList<DrainPlan> &nodes() const { return m_nodes; }
    const ChangeResults &results() const { return m_results; } // Of the nodes that have ended, in order.
    bool isFinished() const { return m_results.size() == m_nodes.size(); }
    const std::optional<Error> &trouble() const { return m_trouble; } // What keeps it from the server just now.

signals:
    void cordoned(const Podhatch::ChangeResult &result);
    void podMoved(const Podhatch::DrainPod &pod); // To another step, or for another reason.
    void nodeEnded(const Podhatch::ChangeResult &result);
    void changed();

private:
    // What has been tried for one pod.
    struct Attempt
    {
        std::optional<Permit> permit;
        bool isUnderWay = false;
        bool hasBegun = false;
        int serverFaults = 0;
    };

    DrainPlan &current() { return m_nodes[m_results.size()]; }
    DrainPod &podWith(const QString &uid);
    void startNode();
    void advance();
    void takeCordons(const ChangeResults &results);
    void takeLook(const DrainPlan &look);
    void move(DrainPod &pod, DrainPod::Step step, const QString &reason);
    void evictWhatIsDue();
    void evict(DrainPod &pod);
    void takeAnswer(DrainPod &pod, const Result<Done> &answer);
    Result<Effect> conclusion();
    void stumble(const Error &error);
    void endNode(const Result<Effect> &effect);
    void stop(const Error &error);

    const Permit m_permit;
    const Options m_options;
    QList<DrainPlan> m_nodes;
    ChangeResults m_results;
    QSet<QString> m_cordoned; // Names.
    std::optional<Error> m_trouble;

    // For the current node.
    QPointer<QObject> m_requests;
    QHash<QString, Attempt> m_attempts; // By UID.
    QSet<QString> m_leftLineages;
    bool m_hasLooked = false;
    Backoff m_pace{std::chrono::seconds(4)};
    QTimer m_next;
    QTimer m_deadline;
};

} // namespace Podhatch
