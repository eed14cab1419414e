#include "app/cli/output/usageprinter.h"

#include "app/cli/output/console.h"
#include "core/base/json.h"
#include "core/base/text.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonObject>

#include <cmath>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Kubernetes counts in billionths of a core, and rounds up to thousandths.
double millicoresOf(double cores)
{
    return std::ceil(std::round(cores * 1e9) / 1e6);
}

QStringList usageCells(const Amounts &usage)
{
    return {QString::number(millicoresOf(usage.cpu), 'f', 0) + u'm',
            QString::number(std::floor(usage.memory / (1024 * 1024)), 'f', 0) + "Mi"_L1};
}

QString shareCell(double used, double room)
{
    return room > 0 ? QString(QString::number(std::floor(used / room * 100), 'f', 0) + u'%') : u"<unknown>"_s;
}

// The items are in the order of their names, which then decides between equals.
template<typename List, typename UsageOf>
void sortByUsage(List &items, const Arguments &arguments, UsageOf usageOf)
{
    if (const QString field = arguments.value("sort-by"); !field.isEmpty()) {
        std::stable_sort(items.begin(), items.end(), [&](const auto &one, const auto &other) {
            return field == "cpu"_L1 ? millicoresOf(usageOf(one).cpu) > millicoresOf(usageOf(other).cpu)
                                     : usageOf(one).memory > usageOf(other).memory;
        });
    }
}

QList<ContainerUsage> sortedContainers(const PodUsage &pod, const Arguments &arguments)
{
    QList<ContainerUsage> containers = pod.containers;
    std::ranges::sort(containers, {}, &ContainerUsage::name);
    sortByUsage(containers, arguments, [](const ContainerUsage &container) { return container.usage; });
    return containers;
}

QJsonObject usageJson(const QString &name, const Amounts *usage)
{
    return {{u"name"_s, name},
            {u"cpuCores"_s, usage ? std::round(usage->cpu * 1e9) / 1e9 : QJsonValue()},
            {u"memoryBytes"_s, usage ? std::round(usage->memory) : QJsonValue()}};
}

QJsonValue measuredAt(qint64 time)
{
    return time > 0 ? QDateTime::fromSecsSinceEpoch(time).toUTC().toString(Qt::ISODate) : QJsonValue();
}

void printUsageJson(const UsageFigures &figures, const QJsonArray &items)
{
    QJsonArray gaps;
    for (const Error &gap : figures.gaps)
        gaps.append(gap.message);
    const QString source = figures.source == UsageSource::MetricsApi ? u"metrics.k8s.io"_s : u"kubelet"_s;
    Console::print(toJson(QJsonDocument(QJsonObject{{u"source"_s, source}, {u"items"_s, items}, {u"gaps"_s, gaps}})));
}

void printUsageTable(const QStringList &headings, QList<QStringList> rows, const Arguments &arguments)
{
    if (!rows.isEmpty() && !arguments.has("no-headers"))
        rows.prepend(headings);
    QList<qsizetype> widths;
    Console::printLikeKubectl(rows, widths);
}

void printPodsAsJson(const UsageFigures &figures, const QList<UsageFigures::Key> &keys, const Arguments &arguments)
{
    QJsonArray items;
    for (const UsageFigures::Key &key : keys) {
        const PodUsage &pod = *figures.pod(key.first, key.second);
        QJsonArray containers;
        for (const ContainerUsage &container : sortedContainers(pod, arguments))
            containers.append(usageJson(container.name, &container.usage));
        QJsonObject item = usageJson(key.second, &pod.usage);
        item.insert(u"namespace", key.first);
        item.insert(u"time", measuredAt(pod.time));
        item.insert(u"containers", containers);
        items.append(item);
    }
    printUsageJson(figures, items);
}

} // namespace

void printPodUsage(const UsageFigures &figures, const Arguments &arguments)
{
    QList<UsageFigures::Key> keys = figures.pods.keys();
    std::ranges::sort(keys);
    sortByUsage(keys, arguments,
                [&figures](const UsageFigures::Key &key) { return figures.pod(key.first, key.second)->usage; });
    if (arguments.has("output")) {
        printPodsAsJson(figures, keys, arguments);
        return;
    }
    const bool showsNamespace = arguments.has("all-namespaces");
    const bool showsContainers = arguments.has("containers");
    QStringList headings{u"NAME"_s, u"CPU(cores)"_s, u"MEMORY(bytes)"_s};
    if (showsContainers)
        headings.prepend(u"POD"_s);
    if (showsNamespace)
        headings.prepend(u"NAMESPACE"_s);

    QList<QStringList> rows;
    for (const UsageFigures::Key &key : std::as_const(keys)) {
        const PodUsage &pod = *figures.pod(key.first, key.second);
        QStringList names{printable(key.second)};
        if (showsNamespace)
            names.prepend(printable(key.first));
        if (!showsContainers) {
            rows.append(names + usageCells(pod.usage));
            continue;
        }
        for (const ContainerUsage &container : sortedContainers(pod, arguments))
            rows.append(names + QStringList{printable(container.name)} + usageCells(container.usage));
    }
    if (const std::optional<Amounts> total = figures.total(); total && arguments.has("sum")) {
        const QStringList blanks(headings.size() - 2);
        rows.append(blanks + QStringList(2, u"________"_s));
        rows.append(blanks + usageCells(*total));
    }
    printUsageTable(headings, rows, arguments);
}

void printNodeUsage(const UsageFigures &figures, const QMap<QString, Amounts> &room, const Arguments &arguments)
{
    QStringList names = figures.nodes.keys();
    names.sort();
    sortByUsage(names, arguments, [&figures](const QString &name) { return figures.node(name)->usage; });
    for (auto node = room.cbegin(); node != room.cend(); ++node) {
        if (!figures.node(node.key()))
            names.append(node.key());
    }

    QJsonArray items;
    QList<QStringList> rows;
    for (const QString &name : std::as_const(names)) {
        const NodeUsage *node = figures.node(name);
        const Amounts most = room.value(name);
        QJsonObject item = usageJson(name, node ? &node->usage : nullptr);
        item.insert(u"time", measuredAt(node ? node->time : 0));
        item.insert(u"availableCpuCores", most.cpu > 0 ? most.cpu : QJsonValue());
        item.insert(u"availableMemoryBytes", most.memory > 0 ? most.memory : QJsonValue());
        items.append(item);
        if (!node) {
            rows.append(QStringList{printable(name)} + QStringList(4, u"<unknown>"_s));
            continue;
        }
        const QStringList cells = usageCells(node->usage);
        rows.append({printable(name), cells.first(), shareCell(millicoresOf(node->usage.cpu), millicoresOf(most.cpu)),
                     cells.last(), shareCell(node->usage.memory, most.memory)});
    }
    if (arguments.has("output"))
        printUsageJson(figures, items);
    else
        printUsageTable({u"NAME"_s, u"CPU(cores)"_s, u"CPU(%)"_s, u"MEMORY(bytes)"_s, u"MEMORY(%)"_s}, rows, arguments);
}

} // namespace Podhatch
