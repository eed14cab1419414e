#include "core/problems/surveyor.h"

#include "core/cluster/discovery.h"
#include "core/problems/itemwatch.h"
#include "core/problems/leftoversweep.h"
#include "core/threads/threads.h"
#include "core/usage/fetchusage.h"

#include <QDateTime>
#include <QElapsedTimer>

namespace Podhatch {

using namespace std::chrono_literals;

Surveyor::Surveyor(ClusterPtr cluster, QStringList namespaces, bool isLive, Sink sink, QObject *parent)
    : QObject(parent)
    , m_isLive(isLive)
    , m_sink(std::move(sink))
{
    namespaces.removeAll(QString());
    namespaces.removeDuplicates();
    m_inventory.cluster = std::move(cluster);
    m_inventory.namespaces = std::move(namespaces);
    for (QTimer *timer : {&m_assessTimer, &m_dueTimer, &m_usageTimer, &m_discoveryTimer})
        timer->setSingleShot(true);
    m_assessTimer.callOnTimeout(this, &Surveyor::assess);
    m_dueTimer.setTimerType(Qt::PreciseTimer);
    m_dueTimer.callOnTimeout(this, &Surveyor::schedule);
    m_usageTimer.callOnTimeout(this, &Surveyor::schedule);
    m_discoveryTimer.callOnTimeout(this, &Surveyor::discover);
    if (m_isLive)
        connect(m_inventory.cluster.get(), &Cluster::reconnectWanted, this, &Surveyor::discover);

    m_sweep = new LeftoverSweep(m_inventory.cluster, m_inventory.namespaces, m_isLive, this);
    connect(m_sweep, &LeftoverSweep::changed, this, &Surveyor::schedule);

    using Role = SourceDescription::Role;
    for (const SourceDescription &each : SourceDescription::all()) {
        if (each.role == Role::Checked || each.role == Role::Supporting
            || (each.role == Role::WholeOnly && m_inventory.namespaces.isEmpty()))
            read(each.source, each.kind);
    }
    discover();
}

void Surveyor::read(Source source, const ResourceKind &kind)
{
    m_sources.insert(int(source));
    const bool isWhole = !kind.isNamespaced || m_inventory.namespaces.isEmpty();
    for (const QString &namespaceName : isWhole ? QStringList{QString()} : m_inventory.namespaces) {
        auto *watch = new ItemWatch(m_inventory.cluster, {source, kind, namespaceName}, m_isLive, this);
        connect(watch, &ItemWatch::changed, this, &Surveyor::schedule);
        m_watches.append(watch);
        watch->start();
    }
}

// A narrow role is refused a kind before the server says that it has none, so only discovery can tell.
void Surveyor::discover()
{
    delete m_discovery;
    m_discovery = discoverKinds(m_inventory.cluster, this)->then([this](const Result<ResourceKinds> &kinds) {
        m_hasDiscovered = true;
        m_undiscovered.reset();
        if (kinds) {
            m_inventory.kinds = *kinds;
        } else {
            m_undiscovered = Unchecked{tr("Gateway routes and other custom resources"), kinds.error()};
            if (m_isLive && kinds.error().isTransient())
                m_discoveryTimer.start(10s);
        }
        for (const SourceDescription &each : SourceDescription::all()) {
            const ResourceKind *kind = m_inventory.kinds.named(each.kind.id());
            if (kind && each.role == SourceDescription::Role::IfServed && !m_sources.contains(int(each.source)))
                read(each.source, *kind);
        }
        m_sweep->start(m_inventory.kinds);
        schedule();
    });
}

// It costs a request to each node, and claims fill slowly.
void Surveyor::fetchClaimUsage()
{
    Job<UsageFiguresPtr> *job = fetchUsage(m_inventory.cluster, UsageQuery::claims(m_inventory.namespaces), this);
    m_measuring = job->then([this](const Result<UsageFiguresPtr> &usage) {
        m_measuring.clear();
        m_inventory.hasUsage = true;
        m_inventory.usage = usage ? *usage : nullptr;
        m_unmeasured.clear();
        if (!usage)
            m_unmeasured.append({tr("How full claims are"), usage.error()});
        else if (!(*usage)->gaps.isEmpty())
            m_unmeasured.append({tr("How full some claims are"), (*usage)->gaps.first()});
        m_usageTimer.start(usage || !usage.error().isTransient() ? 120s : 20s);
        m_rest = {};
        schedule();
    });
}

bool Surveyor::hasLists() const
{
    return m_hasDiscovered
        && std::ranges::all_of(m_watches, [](const ItemWatch *watch) { return watch->shelf().isSettled; });
}

void Surveyor::schedule()
{
    m_isOutdated = true;
    if (m_isAssessing)
        return;
    if (!m_inventory.hasLists && hasLists())
        m_assessTimer.start(0);
    else if (!m_assessTimer.isActive() && (m_isLive || m_inventory.hasLists))
        m_assessTimer.start(int(std::max<qint64>(m_rest.remainingTime(), m_isLive ? 50 : 0)));
}

void Surveyor::assess()
{
    m_isAssessing = true;
    m_isOutdated = false;
    m_inventory.hasLists = hasLists();
    Inventory inventory = m_inventory;
    for (const ItemWatch *watch : std::as_const(m_watches))
        inventory.shelves.append(watch->shelf());
    inventory.leftovers = m_sweep->leftovers();
    inventory.hasLeftovers = m_sweep->isSettled();
    inventory.unchecked = m_unmeasured + m_sweep->unchecked();
    if (m_undiscovered)
        inventory.unchecked.append(*m_undiscovered);

    QElapsedTimer clock;
    clock.start();
    runOnWorker<Assessment>(this, [inventory](Worker &) {
        return Assessment::of(inventory, QDateTime::currentSecsSinceEpoch());
    })->then([this, clock](const Result<Assessment> &assessment) {
        m_isAssessing = false;
        // However busy the cluster is, assessing takes about a hundredth of the time.
        m_rest.setRemainingTime(m_survey.isComplete ? std::clamp<qint64>(clock.elapsed() * 100, 300, 5000) : 0);
        if (assessment)
            conclude(*assessment);
    });
}

void Surveyor::conclude(const Assessment &assessment)
{
    if (m_isLive && assessment.nextDue) {
        const qint64 seconds = std::clamp<qint64>(assessment.nextDue - QDateTime::currentSecsSinceEpoch(), 0, 3600);
        m_dueTimer.start(std::chrono::seconds(seconds));
    }
    // The first pod to mount a claim does not make a complete survey incomplete again.
    m_inventory.hasUsage |= assessment.survey.isComplete;
    if (assessment.hasMountedClaims && !m_measuring && !m_usageTimer.isActive())
        fetchClaimUsage();
    if (!assessment.hasMountedClaims && !m_unmeasured.isEmpty()) {
        m_unmeasured.clear();
        m_usageTimer.stop();
        m_isOutdated = true;
    }
    if (m_isOutdated || m_inventory.hasLists != hasLists())
        schedule();
    if (std::exchange(m_survey, assessment.survey) != assessment.survey)
        m_sink(m_survey);
}

} // namespace Podhatch
