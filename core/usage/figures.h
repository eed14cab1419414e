#pragma once

#include "core/base/error.h"

#include <QHash>
#include <QStringList>

#include <memory>
#include <optional>

namespace Podhatch {

// CPU and memory. Whatever was not measured has no Amounts at all, and never zeros.
struct Amounts
{
    Amounts &operator+=(const Amounts &other)
    {
        cpu += other.cpu;
        memory += other.memory;
        return *this;
    }
    bool operator==(const Amounts &) const = default;

    double cpu = 0;    // Cores.
    double memory = 0; // Bytes of the working set.
};

struct ContainerUsage
{
    QString name;
    Amounts usage;
};

struct PodUsage
{
    Amounts usage;                    // The sum of its containers.
    QList<ContainerUsage> containers; // Only if the query wants them.
    qint64 time = 0;                  // When it was measured, in seconds since the epoch, or 0.
};

struct NodeUsage
{
    Amounts usage;
    qint64 time = 0;
};

// The file system behind a claim, as a node that has it mounted sees it.
struct ClaimUsage
{
    double fullness() const { return capacityBytes > 0 ? usedBytes / capacityBytes : 0; }
    double inodeFullness() const { return inodes > 0 ? usedInodes / inodes : 0; }

    double usedBytes = 0;
    double capacityBytes = 0; // Never 0.
    double usedInodes = 0;
    double inodes = 0; // 0 if the file system does not count them.
};

// Which figures to fetch.
struct UsageQuery
{
    enum class Of { Pods, Nodes, Claims };

    // No names mean all namespaces.
    static UsageQuery pods(const QStringList &namespaces = {}) { return {Of::Pods, namespaces}; }
    static UsageQuery claims(const QStringList &namespaces = {}) { return {Of::Claims, namespaces}; }
    static UsageQuery nodes() { return {Of::Nodes}; }
    static UsageQuery node(const QString &name) { return {Of::Nodes, {}, name}; }
    static UsageQuery pod(const QString &namespaceName, const QString &name)
    {
        return {Of::Pods, {namespaceName}, name, {}, true};
    }
    bool operator==(const UsageQuery &) const = default;

    Of of = Of::Pods;
    QStringList namespaces = {};
    QString name = {};
    QString labelSelector = {};
    bool wantsContainers = false;
};

enum class UsageSource { MetricsApi, Kubelet };

// One answer to a UsageQuery. Names are as the cluster gave them, so they are not printable yet.
struct UsageFigures
{
    using Key = std::pair<QString, QString>; // A namespace and a name.

    // These are null for what has no figures: a pod that is not running, a dead node, a claim that nothing mounts.
    const PodUsage *pod(const QString &namespaceName, const QString &name) const;
    const NodeUsage *node(const QString &name) const;
    const ClaimUsage *claim(const QString &namespaceName, const QString &name) const;
    std::optional<Amounts> total() const; // Of all its nodes, or else of all its pods.
    QString sourceText() const;           // "From metrics.k8s.io.", or from the kubelets and why.

    QHash<Key, PodUsage> pods;
    QHash<QString, NodeUsage> nodes;
    QHash<Key, ClaimUsage> claims;

    UsageSource source = UsageSource::MetricsApi;
    std::optional<Error> metricsFailure; // Why the kubelets were asked for CPU and memory.
    QList<Error> gaps;                   // Nodes or namespaces that gave no answer. The rest is good.
    qint64 bytesRead = 0;
};
using UsageFiguresPtr = std::shared_ptr<const UsageFigures>;

// One point of a history. Where nothing was seen, there is none.
struct UsageSample
{
    qint64 time = 0; // Seconds since the epoch.
    Amounts usage;
};
using UsageSamples = QList<UsageSample>; // The oldest first.

// For people. core/kinds/quantity.h has formatCores() and formatBytes(), which these build on.
QString cpuText(double cores);                 // "0", "<1m", "250m", "1.5"
QString memoryText(double bytes);              // "512Mi", "1.5Gi"
QString percentText(double fraction);          // "44%". It says 100% only for what is full, and 0% only for nothing.
QString fullnessText(const ClaimUsage &claim); // "94% of 50Gi used"

} // namespace Podhatch
