#pragma once

#include "core/problems/problem.h"

namespace Podhatch {

// How a cluster, or some of its namespaces, is doing at one moment. Times are in seconds since the epoch.
struct Survey
{
    struct PodCounts
    {
        qsizetype unfinished() const { return well + warning + fault; }
        bool operator==(const PodCounts &) const = default;

        qsizetype well = 0;
        qsizetype warning = 0; // Not ready, which includes those that are just starting.
        qsizetype fault = 0;
        qsizetype finished = 0; // They have ended, well or not.
    };

    struct Node
    {
        bool operator==(const Node &) const = default;

        ObjectRef object;
        Health health = Health::Unknown; // As in the table of nodes.
        bool isReady = false;
        bool isCordoned = false;
        double cores = 0;   // Allocatable.
        double memory = 0;  // Allocatable, in bytes.
        qsizetype pods = 0; // Unfinished, and only of the surveyed namespaces.
        qint64 created = 0;
    };

    // The warning events of one reason, for one object or for all the pods of one workload.
    struct Warning
    {
        bool operator==(const Warning &) const = default;

        ObjectRef object; // Its kind has no `resource` if the server does not list that kind.
        QString reason;   // Printable.
        QString message;  // The latest: one line, printable and bounded.
        qint64 count = 0;
        qint64 last = 0;
    };

    struct Change
    {
        enum class What {
            Rollout, // Of a Deployment, a StatefulSet or a DaemonSet.
            Job,     // It has ended.
            Release, // The object's kind is Problem::releaseKind().
        };

        bool operator==(const Change &) const = default;

        What what = What::Rollout;
        ObjectRef object;
        qint64 time = 0;
        qint64 revision = 0;
        QString text;          // "revision 4", "completed in 3m", "revision 31 deployed". Printable.
        ObjectRef record = {}; // Of a release: the Secret or the ConfigMap.
    };

    static constexpr qsizetype mostWarnings = 50;
    static constexpr qsizetype mostChanges = 20;

    // Only then may a view say that nothing is wrong.
    bool isAllClear() const { return isComplete && problems.isEmpty() && unchecked.isEmpty(); }
    bool operator==(const Survey &) const = default;

    bool isComplete = false;      // Every list has arrived or failed. Until then, problems may be missing.
    std::optional<Error> failure; // Nothing can be read now. The problems are then the last that were seen.
    QList<Problem> problems;      // The worst first.
    QList<Unchecked> unchecked;

    // Each of these has no value while its list is on its way, or if it could not be read.
    std::optional<PodCounts> pods;
    std::optional<QList<Node>> nodes;       // By name.
    std::optional<QList<Warning>> warnings; // Of the last hour, the latest first.
    std::optional<QList<Change>> changes;   // The latest first.
};

class Mailbox;

// Keeps a Survey current with watches. It lives on the main thread, and does its work on others.
class ClusterSurvey : public QObject
{
    Q_OBJECT

public:
    // No namespaces means all. If the role may not see all, `failure` says so, and the caller can name some.
    ClusterSurvey(ClusterPtr cluster, QStringList namespaces, QObject *parent = nullptr);
    ~ClusterSurvey() override;

    void start(); // Does nothing while it runs. The last survey stays, as incomplete, until a new one is complete.
    void stop();  // Ends every request, and frees all but the last survey.
    bool isRunning() const { return m_surveyor != nullptr; }
    const Survey &survey() const { return m_survey; }

signals:
    void changed(); // At most a few times a second, and only if the survey differs.

private:
    void take(const Survey &survey);

    ClusterPtr m_cluster;
    QStringList m_namespaces;
    Survey m_survey;
    QObject *m_surveyor = nullptr;
    std::shared_ptr<Mailbox> m_mailbox;
    bool m_isRefreshing = false;
    int m_run = 0;
};

// One complete survey without watches, from any thread. It fails if nothing could be read.
Job<Survey> *surveyOnce(const ClusterPtr &cluster, const QStringList &namespaces, QObject *owner);

} // namespace Podhatch
