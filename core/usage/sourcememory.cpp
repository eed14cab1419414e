#include "core/usage/sourcememory.h"

using namespace std::chrono_literals;

namespace Podhatch {

SourceMemory::SourceMemory(Cluster &cluster)
    : QObject(&cluster)
{
    connect(&cluster, &Cluster::reconnectWanted, this, &SourceMemory::forget);
}

SourceMemory &SourceMemory::of(Cluster &cluster)
{
    auto *memory = cluster.findChild<SourceMemory *>(QString(), Qt::FindDirectChildrenOnly);
    return memory ? *memory : *new SourceMemory(cluster);
}

std::optional<Error> SourceMemory::recentFailure(const QString &source) const
{
    const Failure failure = m_failures.value(source);
    return failure.rest.hasExpired() ? std::nullopt : failure.error;
}

void SourceMemory::noteFailure(const QString &source, const Error &error)
{
    if (recentFailure(source)) // Several requests were under way.
        return;
    if (m_failures.size() >= 2000) // Nodes come and go.
        m_failures.clear();
    Failure &failure = m_failures[source];
    failure.error = error;
    failure.pause = std::clamp<std::chrono::seconds>(failure.pause * 2, 20s, 5min);
    failure.rest.setRemainingTime(failure.pause);
}

void SourceMemory::forget()
{
    m_failures.clear();
    metricsVersion.clear();
}

} // namespace Podhatch
