#pragma once

#include "core/cluster/apicall.h"
#include "core/cluster/resourcekind.h"
#include "core/resources/controller.h"
#include "core/resources/table.h"

namespace Podhatch {

// The workload that pods must belong to. The server cannot select by owner, so a Lineage does.
struct Ancestor
{
    bool operator==(const Ancestor &) const = default;

    Controller controller;
    qint64 created = 0;                       // Seconds since the epoch.
    std::optional<ResourceKind> between = {}; // What it owns its pods through.
};

// Which objects to list or watch.
struct ResourceQuery
{
    static ResourceQuery pods(const QString &namespaceName) { return {ResourceKind::pods(), namespaceName}; }

    QStringList path() const;
    QByteArray target(QueryItems parameters = {}) const;
    HttpRequest tableRequest(const QueryItems &parameters) const;
    ResourceQuery withName(const QString &wanted) const; // A list of at most one, which can be watched.
    bool operator==(const ResourceQuery &) const = default;

    ResourceKind kind;
    QString namespaceName = {}; // Empty for all.
    QString name = {};
    QString labelSelector = {};
    QString fieldSelector = {};
    std::optional<Ancestor> ancestor = {}; // Lists and watches honour it; target() cannot.
    bool wantsHealth = false; // If its kind is judged by whole objects, they are fetched, judged and dropped.
    QList<AddedColumn> added = {};
};

// The namespace of each query that a choice needs. With none chosen, one query covers all.
QStringList namespacesToQuery(const QStringList &chosen);

// Lists in pages, on the I/O thread, and finishes with the list's resource version.
Job<QByteArray> *listPages(const ClusterPtr &cluster, const ResourceQuery &query,
                           std::function<void(const Table &)> onPage, QObject *owner);
// The whole list at once, from any thread.
Job<Table> *listTable(const ClusterPtr &cluster, const ResourceQuery &query, QObject *owner);

struct WatchStream
{
    QByteArray version;                                          // Of the list, or of the last event.
    std::function<HttpRequest(const QueryItems &)> request;      // With these parameters added.
    std::function<void()> onAccepted;                            // The server may yet say that the version has expired.
    std::function<Result<Done>(const QByteArray &json)> onEvent; // An error ends the stream.
};
// One watch request, on the I/O thread. It finishes when the server ends it, which takes less than a minute.
Job<QByteArray> *openWatch(const ClusterPtr &cluster, WatchStream stream, QObject *owner);

struct NameList
{
    struct Name
    {
        QString namespaceName;
        QString name;
    };

    QList<Name> names;
    bool isComplete = true;
};
// The names of the first `most` objects, from any thread. The server sends only their metadata.
Job<NameList> *listNames(const ClusterPtr &cluster, const ResourceQuery &query, qsizetype most, QObject *owner);

} // namespace Podhatch
