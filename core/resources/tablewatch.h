#pragma once

#include "core/base/backoff.h"
#include "core/resources/lineage.h"

#include <QTimer>

namespace Podhatch {

struct WatchState
{
    enum class Phase {
        Loading, // No complete list yet.
        Live,
        Retrying, // Lost, and trying again by itself.
        Stopped,  // Waiting for the user or for a change of settings.
    };

    Phase phase = Phase::Loading;
    std::optional<Error> error;

    bool operator==(const WatchState &) const = default;
};

// Lists, then watches, and lists again when it must. It runs on the I/O thread.
class TableWatch : public QObject
{
    Q_OBJECT

public:
    TableWatch(ClusterPtr cluster, ResourceQuery query);

    void start();

signals:
    void listStarted();
    void rowsChanged(const QList<Podhatch::TableColumn> &columns, const QList<Podhatch::TableRow> &rows);
    void listFinished(); // Rows not seen since listStarted() are gone.
    void stateChanged(const Podhatch::WatchState &state);

private:
    void list();
    void watch();
    Result<Done> take(const QByteArray &json);
    void flush();
    void failed(const Error &error, bool resumes = false); // Otherwise it lists again.
    void retryLater();
    void retryOnRecovery(const Error &error);
    void setState(const WatchState &state);

    ClusterPtr m_cluster;
    ResourceQuery m_query;
    AddedCells m_added{m_query.kind, m_query.added};
    Lineage m_lineage{m_cluster, m_query};
    QPointer<QObject> m_sifting;
    WatchState m_state;
    QPointer<Job<QByteArray>> m_call;
    QByteArray m_version;
    QList<TableRow> m_batch;
    QTimer m_batchTimer{this};
    QTimer m_retryTimer{this};
    Backoff m_backoff;
    QPointer<QObject> m_recovery;
};

} // namespace Podhatch
