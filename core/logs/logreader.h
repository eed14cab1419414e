#pragma once

#include "core/kinds/pod.h"
#include "core/logs/logmarker.h"
#include "core/logs/logsplitter.h"
#include "core/resources/tablewatch.h"
#include "core/threads/threads.h"

#include <QElapsedTimer>

namespace Podhatch {

struct LogOptions
{
    bool follows = false;
    bool previous = false;         // The container's run before this one.
    bool outlivesRestarts = false; // Otherwise following ends with the container, as kubectl's does.
    qint64 tail = -1;              // Lines from the end; all if negative.
    qint64 sinceSeconds = 0;
    QByteArray sinceTime = {};  // RFC 3339, in place of sinceSeconds.
    bool trustsAnyNode = false; // The server does not check the kubelet's certificate.
    bool marksLines = false;    // With their levels and stack traces.
    // Just after a crash the node has only the run that crashed, and still calls it the current one. With this,
    // `previous` then means that run.
    bool findsLastCrash = false;
};

// One container's log, read on the I/O thread. It reconnects by itself. If the consumer falls behind,
// it hangs up and comes back for the rest later, which holds memory down without stalling the other
// requests on its connection.
class LogReader : public QObject
{
    Q_OBJECT

public:
    static constexpr qint64 window = qint64(32) << 20;

    LogReader(ClusterPtr cluster, ContainerRef container, const LogOptions &options);
    void start();
    void consumed(qint64 weight); // Of lines that have been dealt with. From any thread.

signals:
    void linesRead(const Podhatch::LogLines &lines);
    void remarked(const QString &text); // A restart, or a gap.
    // Stopped without an error means that the log has ended.
    void stateChanged(const Podhatch::WatchState &state);

private:
    enum class Part { Position, Previous, Current };

    void inspect(const std::function<void(const Pod::Container *, bool isOver)> &next);
    void request(Part part);
    void read(const QByteArray &piece);
    void ended(Part part, const Result<QByteArray> &end);
    void afterOrderlyEnd();
    void deliver();
    void failed(const Error &error);
    void stop(const std::optional<Error> &error = {});
    void setState(const WatchState &state);

    ClusterPtr m_cluster;
    ContainerRef m_container;
    LogOptions m_options;
    LogSplitter m_splitter;
    LogMarker m_marker;
    LogLines m_lines;
    WatchState m_state;
    QPointer<QObject> m_call;
    QPointer<QObject> m_recovery;
    Part m_part = Part::Current;
    QString m_podUid;
    QString m_instance; // The run of the container that is being read.
    bool m_mayBeWaiting = false;
    bool m_hasJustCrashed = false;
    bool m_isDrained = false;
    bool m_isNewRun = false;
    bool m_owesPrevious = false; // The end of the run before it.
    bool m_isHeldBack = false;
    std::atomic<qint64> m_unconsumed = 0;
    QElapsedTimer m_sinceStart;
    QElapsedTimer m_sinceRequest;
    QTimer m_timer{this}; // For the next attempt.
    QTimer m_batchTimer{this};
    Backoff m_backoff{std::chrono::seconds(10)};
    Backoff m_waitBackoff{std::chrono::seconds(6)};
};

} // namespace Podhatch
