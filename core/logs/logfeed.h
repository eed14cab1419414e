#pragma once

#include "core/cluster/objectref.h"
#include "core/logs/logreader.h"
#include "core/resources/resourcemodel.h"

#include <QDeadlineTimer>
#include <QQueue>

#include <map>

namespace Podhatch {

// The logs of pods, or of all the pods of workloads, merged by time. New pods join as they appear.
// If the lines are marked, no other line is merged into a stack trace.
class LogFeed : public QObject
{
    Q_OBJECT

public:
    static constexpr int maximumOpen = 100; // Containers that are read at once.

    struct Source
    {
        ContainerRef container;
        WatchState state = {};
    };
    struct Line
    {
        int source;
        qint64 time;
        QByteArrayView text; // Valid during the call.
        bool isRemark = false;
        LogMark mark = {};
    };
    // Which containers of each pod: one by name, each pod's default one, or all.
    struct Choice
    {
        QString container = {};
        bool isAll = false;
    };

    LogFeed(ClusterPtr cluster, const QList<ObjectRef> &objects, Choice choice, const LogOptions &options,
            std::function<void(const Line &)> sink, QObject *parent = nullptr);

    void addPods(const ResourceQuery &query);

    const QList<Source> &sources() const { return m_sources; }
    const QStringList &containerNames() const { return m_containerNames; } // Those that could be chosen.
    // That of the source which is worst off. Stopped without an error means that all have ended.
    WatchState state() const;
    int leftOut() const
    {
        return int(m_waiting.size() + m_waitingPods.size());
    } // At least so many containers, beyond maximumOpen.

signals:
    void delivered(); // After each run of calls to the sink.
    void changed();

private:
    struct Batch
    {
        LogLines lines;
        bool isRemark = false;
        qsizetype next = 0;
    };
    struct Input
    {
        LaterPtr<LogReader> reader;
        QQueue<Batch> batches = {};
        qint64 lastTime = 0;
        QDeadlineTimer mayStillSend; // Until then, others' later lines wait for it.
    };

    void follow(const ObjectRef &object);
    void addPod(const ContainerRef &where, bool isLate);
    void lookUpAgain(const Error &error, const std::function<void()> &again);
    void openWaiting();
    void open(const ContainerRef &container, bool isLate);
    void enqueue(int source, Batch batch);
    void merge();

    ClusterPtr m_cluster;
    Choice m_choice;
    LogOptions m_options;
    std::function<void(const Line &)> m_sink;
    QList<Source> m_sources;
    std::map<int, Input> m_inputs;                       // By source, while it has more to give.
    QQueue<std::pair<ContainerRef, bool>> m_waitingPods; // With whether they came after the start.
    QQueue<std::pair<ContainerRef, bool>> m_waiting;
    QStringList m_containerNames;
    QList<ResourceModel *> m_watches;
    QSet<QString> m_knownPods;
    WatchState m_lookupState{WatchState::Phase::Stopped, {}};
    int m_lookups = 0;
    qint64 m_queuedWeight = 0;
    const QDeadlineTimer m_waitsForLookups{std::chrono::seconds(3)};
    QTimer m_mergeTimer;
};

} // namespace Podhatch
