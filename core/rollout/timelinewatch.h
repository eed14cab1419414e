#pragma once

#include "core/resources/objectwatch.h"
#include "core/rollout/timeline.h"

namespace Podhatch {

// Keeps a workload's timeline up to date for as long as it exists.
class TimelineWatch : public QObject
{
    Q_OBJECT

public:
    static constexpr qsizetype mostRestartedPods = 200; // Each costs a request whenever it restarts.

    struct State
    {
        // Of the workload itself, or of the way to it. What was known before is still there.
        std::optional<Error> error = {};
        bool isLoading = true;
        RolloutHistory history = {};
        QList<TimelineEntry> entries = {};
        std::optional<QSet<QString>> livePods = {}; // By name, if they can be listed.
        QStringList gaps = {};                      // A sentence for each part that is missing.
    };

    explicit TimelineWatch(ObjectRef workload, QObject *parent = nullptr);

    const State &state() const { return m_state; }

signals:
    void changed();

private:
    struct RestartedPod
    {
        qint64 restarts = 0;
        QJsonObject json;
    };

    void askForWorkload();
    void takeWorkload(const QJsonObject &json);
    void refreshHistory();
    void refreshRestarts();
    void scheduleFolding();
    void fold();
    void judgeParts(State &state) const;

    const ObjectRef m_workload;
    State m_state;
    QJsonObject m_json;
    std::optional<Error> m_workloadError;
    ObjectWatch m_object;
    ResourceModel m_records; // Its rows only say when to fetch the history.
    ResourceModel m_pods;
    ResourceModel m_events;

    std::optional<Result<RolloutHistory>> m_history;
    QList<Revision> m_revisions; // From the last history that could be read.
    QSet<QString> m_podUids;
    QHash<QString, RestartedPod> m_restarted; // By UID.
    std::optional<Error> m_restartError;
    bool m_hasMoreRestarts = false;

    QTimer m_historyTimer;
    QTimer m_foldTimer;
    QTimer m_retryTimer;
    QPointer<QObject> m_historyJob;
    QPointer<QObject> m_restartJob;
    QPointer<QObject> m_foldJob;
};

} // namespace Podhatch
