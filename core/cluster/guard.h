#pragma once

#include "core/cluster/objectref.h"

namespace Podhatch {

class Permit;
class Worker;

// What a production context must be asked about is a loss: something is deleted, replaced or restarted.
enum class Risk { None, Loss };

// What a role must allow.
struct Permission
{
    bool operator==(const Permission &) const = default;

    QString verb;
    QString subresource = {};
    // The kind that the verb is about, if the change makes an object of another kind in the same namespace.
    std::optional<ResourceKind> ofKind = {};
};

// A change to some objects of one cluster. It always risks a loss.
struct Change
{
    QList<ObjectRef> objects;
    Permission needs;
    // A further test of each object. It runs on a worker.
    std::function<Result<Done>(const ObjectRef &, const Worker &)> precondition = {};
};

// In the order in which they first appear.
QList<ClusterPtr> clustersOf(const QList<ObjectRef> &objects);

// What the user has said about a change. Only a production context asks for it.
class Consent
{
public:
    static Consent none() { return {}; }
    static Consent typed(const QString &contextName);
    static Consent typed(const QStringList &contextNames); // One for each production context of a selection.
    static Consent of(const Result<Permit> &earlier);      // For a later step of the same work.
    // A command that the user typed, or a stored copy that the user once started.
    static Consent standing();

    bool covers(const Cluster &cluster) const;

private:
    QStringList m_names;
    bool m_isStanding = false;
};

// Proof that the guard has allowed a change. Whatever changes a cluster takes one, and only the guard makes one.
class Permit
{
public:
    const ClusterPtr &cluster() const { return m_cluster; } // Null for this computer.
    const QList<ObjectRef> &objects() const { return m_objects; }

    // A permit for one thing does not serve for another.
    Result<Done> covers(const ClusterPtr &cluster, Risk risk) const;
    Result<Done> covers(const Permission &needed) const; // On each of its objects.

private:
    friend class Guard;
    Permit(ClusterPtr cluster, Risk risk);

    ClusterPtr m_cluster;
    Risk m_risk;
    QList<ObjectRef> m_objects;
    Permission m_permission;
};

// Decides whether a change may be made. It checks the read-only mark, the confirmation that a production context
// wants, and the user's role. From any thread.
class Guard
{
public:
    // Why one of a change's objects cannot be changed.
    struct Refusal
    {
        qsizetype index;
        Error error;
    };
    // One refusal withholds the permit for all, so that a selection is not left half changed.
    struct Verdict
    {
        std::optional<Permit> permit;
        QList<Refusal> refusals;
    };

    static bool wantsConsent(const ClusterPtr &cluster, Risk risk);
    static QString nameToType(const Cluster &cluster);

    // For files, debug containers and manifests, where the server judges the role as the work begins. Without a
    // cluster, the change is to this computer.
    static Result<Permit> permit(const ClusterPtr &cluster, Risk risk, const Consent &consent = Consent::none());
    static Job<Verdict> *judge(const Change &change, const Consent &consent, QObject *owner);
    // Only the part of judge() that asks the server, so that a dialog can say early what will be refused.
    static Job<QList<Refusal>> *refusals(const Change &change, QObject *owner);
};

} // namespace Podhatch
