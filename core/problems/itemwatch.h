#pragma once

#include "core/base/backoff.h"
#include "core/problems/inventory.h"

#include <QTimer>

namespace Podhatch {

// Fills a shelf, and keeps it current if it is live. It runs on the I/O thread.
class ItemWatch : public QObject
{
    Q_OBJECT

public:
    ItemWatch(ClusterPtr cluster, Shelf shelf, bool isLive, QObject *parent);

    void start();
    const Shelf &shelf() const { return m_shelf; }

signals:
    void changed();

private:
    HttpRequest request(const QueryItems &parameters, const QByteArray &metadataKind) const;
    void list();
    void dropList();
    void fetch(const QByteArray &token);
    void parseNext();
    void take(const ItemBatch &page, const QByteArray &token);
    void watch();
    Result<Done> apply(const QByteArray &json);
    void watchFailed(const Error &error);
    void failed(const Error &error);

    ClusterPtr m_cluster;
    Shelf m_shelf;
    bool m_isLive;
    QHash<ItemKey, ItemPtr> m_arriving;
    QByteArray m_token; // Of the page that was asked for last.
    std::optional<QByteArray> m_unparsed;
    QPointer<Job<QByteArray>> m_call;
    QPointer<QObject> m_parsing;
    QPointer<QObject> m_recovery;
    QByteArray m_version;
    bool m_wasCut = false;
    QTimer m_retryTimer{this};
    Backoff m_backoff;
};

} // namespace Podhatch
