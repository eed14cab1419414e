#include "core/usage/figures.h"

#include "core/base/tr.h"
#include "core/kinds/quantity.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

template<typename Hash, typename Key>
const typename Hash::mapped_type *entryIn(const Hash &hash, const Key &key)
{
    const auto found = hash.constFind(key);
    return found == hash.cend() ? nullptr : &*found;
}

} // namespace

const PodUsage *UsageFigures::pod(const QString &namespaceName, const QString &name) const
{
    return entryIn(pods, Key(namespaceName, name));
}

const NodeUsage *UsageFigures::node(const QString &name) const
{
    return entryIn(nodes, name);
}

const ClaimUsage *UsageFigures::claim(const QString &namespaceName, const QString &name) const
{
    return entryIn(claims, Key(namespaceName, name));
}

std::optional<Amounts> UsageFigures::total() const
{
    if (nodes.isEmpty() && pods.isEmpty())
        return {};
    Amounts sum;
    for (const NodeUsage &each : nodes)
        sum += each.usage;
    if (!nodes.isEmpty())
        return sum;
    for (const PodUsage &each : pods)
        sum += each.usage;
    return sum;
}

QString UsageFigures::sourceText() const
{
    if (source == UsageSource::MetricsApi)
        return Tr::tr("From metrics.k8s.io.");
    return metricsFailure ? Tr::tr("From the kubelets. %1").arg(metricsFailure->message) : Tr::tr("From the kubelets.");
}

QString cpuText(double cores)
{
    if (cores > 0 && cores < 0.0005)
        return u"<1m"_s;
    return formatCores(cores < 1 ? std::round(cores * 1000) / 1000 : cores);
}

QString memoryText(double bytes)
{
    // Tenths of a large number change with every poll, and say nothing.
    double unit = 1;
    while (bytes >= unit * 1024 && unit < 1e15)
        unit *= 1024;
    return formatBytes(bytes >= unit * 100 ? std::round(bytes / unit) * unit : bytes);
}

QString percentText(double fraction)
{
    if (fraction > 0 && fraction < 0.005)
        return Tr::tr("<1%");
    const double percent = std::round(fraction * 100);
    return Tr::tr("%1%").arg(fraction < 1 ? std::min(percent, 99.0) : percent, 0, 'f', 0);
}

QString fullnessText(const ClaimUsage &claim)
{
    return Tr::tr("%1 of %2 used").arg(percentText(claim.fullness()), memoryText(claim.capacityBytes));
}

} // namespace Podhatch
