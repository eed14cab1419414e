#pragma once

#include "core/problems/inventory.h"

#include <QSet>

#include <map>

namespace Podhatch {

// What a user knows a pod by: its Deployment, its CronJob, any other controller, or the pod itself.
struct Principal
{
    ObjectRef object;
    const Item *item = nullptr; // If it is of a kind that was read.
};

// Where a Deployment, a StatefulSet or a DaemonSet stands.
struct RolloutFacts
{
    bool made(const Item &pod) const; // Whether the pod is of the newest revision.

    const Item *newest = nullptr; // Its ReplicaSet or ControllerRevision, if that is known.
    qint64 revision = 0;
    qint64 time = 0;
    bool canUndo = false; // An older revision exists, and the workload is not paused.
    bool isUnderWay = false;
    bool isOverdue = false; // Its controller has given up waiting.
};

// One pass of all checks over an inventory, at one moment. Every lookup takes constant time.
class Inspection
{
public:
    using Items = QList<const Item *>;

    Inspection(const Inventory &inventory, qint64 now);

    const Inventory &inventory() const { return m_inventory; }
    const Items &all(Source source) const;
    const Item *find(Source source, const QString &namespaceName, const QString &name) const;
    // A check may say that something is missing only from a list that it knows.
    bool knows(Source source, const QString &namespaceName = {}) const;
    std::optional<Error> failureOf(Source source, const QString &namespaceName = {}) const;
    bool isLeaving(const Item &item) const; // It, or its namespace, is being deleted.

    // This is the only clock. If the time is still to come, a live survey runs the checks again then.
    bool hasCome(qint64 time);
    qint64 nextDue() const { return m_nextDue; } // 0 if nothing waits.

    ObjectRef refTo(const Item &item) const;
    ObjectRef refTo(const Controller &named, const QString &namespaceName) const;
    const Item *controllerOf(const Item &item) const;
    Principal principalOf(const Item &item) const;
    RolloutFacts rolloutOf(const Item &workload) const;
    bool isOnLostNode(const Item &pod) const;
    // The latest warning event of that reason, unless it is too old to speak of the present.
    const WarningFacts *warningOn(const Item &item, QStringView reason, bool (*accepts)(const QString &) = nullptr);

    // It makes the text safe, and adds a step that opens the object.
    void report(Problem problem);
    void cannotCheck(const QString &what, const Error &why);
    // A workload whose trouble has been traced to a cause is not reported again for the effect.
    void noteCauseFor(const ObjectRef &workload) { m_explained.insert(workload.uid); }
    bool hasCauseFor(const Item &workload) const { return m_explained.contains(workload.uid); }

    QList<Problem> problems;
    QList<Unchecked> unchecked;

private:
    const Shelf *shelfOf(Source source, const QString &namespaceName) const;

    const Inventory &m_inventory;
    qint64 m_now;
    qint64 m_nextDue = 0;
    std::map<Source, Items> m_items;
    QHash<std::pair<int, QString>, const Shelf *> m_shelves;
    QHash<QString, Source> m_sources;     // By "Kind.group".
    QHash<QString, ResourceKind> m_kinds; // The same.
    QHash<QString, Items> m_revisions;    // By the owner's UID.
    QHash<QString, Items> m_warnings;     // By the UID of what they are about.
    QSet<QString> m_lostNodes;
    QSet<QString> m_explained;
};

QString oneSafeLine(const QString &text);
QString capitalised(QString text);

} // namespace Podhatch
