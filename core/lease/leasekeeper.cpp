#include "core/lease/leasekeeper.h"

namespace Podhatch {

// What lasts for as long as the place is held. The keeper's mutex guards it.
struct LeaseKeeper::Tenancy
{
    Tenancy() = default;
    ~Tenancy() { stopSearch(); }
    Q_DISABLE_COPY_MOVE(Tenancy)

    void stopSearch()
    {
        if (const std::shared_ptr<Worker> running = std::exchange(search, {}))
            running->cancel();
    }

    void settle(const Result<LeasePtr> &found)
    {
        stopSearch();
        lease = found ? *found : nullptr;
        needsHelper = needsHelper && !found;
        couldRead = found ? lease->isReadOnly : couldRead;
        status = found ? lease->remark : QString();
        for (const Job<LeasePtr>::Callback &finish : std::exchange(waiters, {}))
            finish(found);
    }

    LeasePtr lease;
    std::shared_ptr<Worker> search;
    QList<Job<LeasePtr>::Callback> waiters;
    bool needsHelper = false;
    bool couldRead = false; // The last lease was only for that.
    QString status;
};

LeaseKeeper::LeaseKeeper(ClusterPtr cluster, Search search)
    : m_cluster(std::move(cluster))
    , m_search(std::move(search))
{
}

std::shared_ptr<LeaseKeeper> LeaseKeeper::create(ClusterPtr cluster, Search search)
{
    std::shared_ptr<LeaseKeeper> keeper(new LeaseKeeper(std::move(cluster), std::move(search)));
    keeper->moveToThread(nullptr); // It gets no events, and its last reference may go on any thread.
    return keeper;
}

LeaseKeeper::State LeaseKeeper::state() const
{
    const QMutexLocker lock(&m_mutex);
    const std::shared_ptr<Tenancy> tenancy = m_tenancy.lock();
    return {.isHeld = tenancy != nullptr,
            .writes = m_writes,
            .needsHelper = tenancy && tenancy->needsHelper && !tenancy->search,
            .hasLease = tenancy && tenancy->lease,
            .status = tenancy ? tenancy->status : QString(),
            .leave = m_leave};
}

LeaseKeeper::Hold LeaseKeeper::hold()
{
    const QMutexLocker lock(&m_mutex);
    std::shared_ptr<Tenancy> tenancy = m_tenancy.lock();
    if (!tenancy) {
        tenancy = std::make_shared<Tenancy>();
        m_tenancy = tenancy;
    }
    return tenancy;
}

Job<LeasePtr> *LeaseKeeper::take(QObject *owner)
{
    const QMutexLocker lock(&m_mutex);
    const std::shared_ptr<Tenancy> tenancy = m_tenancy.lock();
    if (!tenancy)
        return Job<LeasePtr>::finished(Worker::cancelledError(), owner);
    if (tenancy->lease)
        return Job<LeasePtr>::finished(tenancy->lease, owner);
    auto *job = new RemoteJob<LeasePtr>(owner, [] {});
    tenancy->waiters.append(job->finisher());
    if (!tenancy->search)
        startSearch(*tenancy);
    return job;
}

// This and termsFor() run with the mutex locked.
void LeaseKeeper::startSearch(Tenancy &tenancy)
{
    tenancy.stopSearch();
    tenancy.needsHelper = false;
    tenancy.status.clear();
    const auto search = std::make_shared<Worker>();
    tenancy.search = search;
    Worker::start(search, [self = shared_from_this(), search, terms = termsFor(search)] {
        self->conclude(search, self->m_search(terms, *search));
    });
}

LeaseTerms LeaseKeeper::termsFor(const std::shared_ptr<Worker> &search)
{
    const auto permitHelper = [this, search, leave = m_leave,
                               refusal = m_refusal](const QString &reason) -> Result<Permit> {
        update(search, [](Tenancy &tenancy) { tenancy.needsHelper = true; });
        Error error = refusal.value_or(Error(Error::Kind::NotRunning, {}));
        if (const Result<Done> allowed = m_cluster->allowChange(); !allowed) {
            error = allowed.error();
        } else if (leave) {
            Result<Permit> permit = Guard::permit(m_cluster, Risk::Loss, leave->consent);
            if (permit)
                return permit;
            error = permit.error();
        }
        error.message = QString(reason + u' ' + error.message).trimmed();
        return error;
    };
    const auto announce = [this, search](const QString &text) {
        update(search, [&text](Tenancy &tenancy) { tenancy.status = text; });
        if (!search->isCancelled())
            emit announced(text);
    };
    return {m_writes, m_leave.value_or(HelperLeave()), permitHelper, announce};
}

void LeaseKeeper::conclude(const std::shared_ptr<Worker> &search, const Result<LeasePtr> &found)
{
    bool goesBack = false;
    update(search, [&](Tenancy &tenancy) {
        goesBack = m_writes && tenancy.couldRead && !tenancy.needsHelper && !found
                && found.error().kind == Error::Kind::Rejected;
        if (goesBack) {
            m_writes = false;
            startSearch(tenancy);
        } else {
            tenancy.settle(found);
        }
    });
    if (goesBack)
        emit writingRefused(found.error());
}

// A search that has been stopped has no say.
void LeaseKeeper::update(const std::shared_ptr<Worker> &search, const std::function<void(Tenancy &)> &change)
{
    {
        const QMutexLocker lock(&m_mutex);
        const std::shared_ptr<Tenancy> tenancy = m_tenancy.lock();
        if (!tenancy || tenancy->search != search)
            return;
        change(*tenancy);
    }
    emit changed();
}

void LeaseKeeper::adopt(const LeasePtr &lease)
{
    update(nullptr, [&lease](Tenancy &tenancy) { tenancy.settle(lease); });
}

void LeaseKeeper::drop(const LeasePtr &lease)
{
    update(nullptr, [&lease](Tenancy &tenancy) {
        if (tenancy.lease != lease)
            return;
        tenancy.lease.reset();
        tenancy.status.clear();
    });
}

// `change` tells whether the lease, which may be null, still fits.
void LeaseKeeper::changeTerms(const std::function<bool(const LeasePtr &)> &change)
{
    {
        const QMutexLocker lock(&m_mutex);
        const std::shared_ptr<Tenancy> tenancy = m_tenancy.lock();
        if (!change(tenancy ? tenancy->lease : nullptr) && tenancy) {
            tenancy->lease.reset();
            tenancy->status.clear();
            tenancy->needsHelper = false;
            if (tenancy->search)
                startSearch(*tenancy);
        }
    }
    emit changed();
    emit termsChanged();
}

void LeaseKeeper::allowHelper(const HelperLeave &leave)
{
    changeTerms([this, &leave](const LeasePtr &) {
        m_leave = leave;
        m_refusal.reset();
        return false;
    });
}

void LeaseKeeper::refuseHelper(const Error &reason)
{
    const QMutexLocker lock(&m_mutex);
    m_leave.reset();
    m_refusal = reason;
}

void LeaseKeeper::allowWriting()
{
    changeTerms(
        [this](const LeasePtr &lease) { return std::exchange(m_writes, true) || (lease && !lease->isReadOnly); });
}

void LeaseKeeper::stopWriting()
{
    changeTerms([this](const LeasePtr &lease) { return !std::exchange(m_writes, false) || lease; });
}

} // namespace Podhatch
