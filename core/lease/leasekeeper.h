#pragma once

#include "core/cluster/guard.h"
#include "core/lease/lease.h"
#include "core/threads/threads.h"

namespace Podhatch {

// The user's leave to start a helper pod for a place, as often as one is needed.
struct HelperLeave
{
    Consent consent = Consent::none();
    QString image = {};              // Empty for the default debug image.
    QString namespaceName = {};      // For a node. A claim's helper runs beside the claim.
    std::optional<qint64> user = {}; // For a claim. Without one, the volume's files decide.
    bool isPreferred = false;        // To a running pod that would do.
};

// What one search for a lease may do. Its functions are for that search's worker.
struct LeaseTerms
{
    bool writes = false;
    HelperLeave leave; // It counts only with a permit.
    // `reason` says why a helper is needed, and may be empty.
    std::function<Result<Permit>(const QString &reason)> permitHelper;
    std::function<void(const QString &)> announce; // Before each helper pod is made.
};

// The lease of one place, for all who work there. It is taken when it is first needed, and let go with the last hold.
// Any thread may use it.
class LeaseKeeper : public QObject, public std::enable_shared_from_this<LeaseKeeper>
{
    Q_OBJECT

public:
    using Search = std::function<Result<LeasePtr>(const LeaseTerms &, const Worker &)>;
    using Hold = std::shared_ptr<void>;

    struct State
    {
        bool isHeld = false;
        bool writes = false;
        bool needsHelper = false; // The last search did, and came to nothing.
        bool hasLease = false;
        QString status; // The way to the place, or what the search waits for. Printable.
        std::optional<HelperLeave> leave;
    };

    static std::shared_ptr<LeaseKeeper> create(ClusterPtr cluster, Search search);

    State state() const;
    [[nodiscard]] Hold hold();

    // The caller must have a hold. Callers share one search, which goes on if they leave and ends with the last hold.
    Job<LeasePtr> *take(QObject *owner);
    void adopt(const LeasePtr &lease); // One that was made for the same place. This needs a hold too.
    void drop(const LeasePtr &lease);  // It has ended, so the next take() searches anew.

    // Until the first of these, a search that needs a helper fails with NotRunning.
    void allowHelper(const HelperLeave &leave);
    void refuseHelper(const Error &reason);
    // If the place has been read and turns out not to be writable, it goes back to reading, and emits writingRefused().
    void allowWriting();
    void stopWriting(); // For when no lease for writing is to be had.

signals:
    void changed();
    void announced(const QString &text);
    void writingRefused(const Podhatch::Error &reason);
    void termsChanged(); // Sessions that are open may have lost their lease, and a search that failed is worth another.

private:
    struct Tenancy;

    LeaseKeeper(ClusterPtr cluster, Search search);
    void startSearch(Tenancy &tenancy);
    void conclude(const std::shared_ptr<Worker> &search, const Result<LeasePtr> &found);
    LeaseTerms termsFor(const std::shared_ptr<Worker> &search);
    void update(const std::shared_ptr<Worker> &search, const std::function<void(Tenancy &)> &change);
    void changeTerms(const std::function<bool(const LeasePtr &)> &change);

    const ClusterPtr m_cluster;
    const Search m_search;
    mutable QMutex m_mutex;
    std::weak_ptr<Tenancy> m_tenancy;
    std::optional<HelperLeave> m_leave;
    std::optional<Error> m_refusal;
    bool m_writes = false;
};

} // namespace Podhatch
