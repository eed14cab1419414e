#include "core/usage/usageparsers.h"

#include "core/base/timestamp.h"
#include "core/base/tr.h"
#include "core/kinds/quantity.h"

#include <simdjson.h>

namespace Podhatch {

namespace {

using Piece = simdjson::simdjson_result<simdjson::dom::element>;

constexpr double largestFigure = 4e18; // So that any figure fits a 64-bit integer.

std::string_view utf8Of(const Piece &piece)
{
    std::string_view text;
    return piece.get(text) == simdjson::SUCCESS ? text : std::string_view();
}

QString stringOf(const Piece &piece)
{
    const std::string_view text = utf8Of(piece);
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

qint64 secondsOf(const Piece &piece)
{
    const std::string_view text = utf8Of(piece);
    return parseTimestamp(QByteArrayView(text.data(), qsizetype(text.size()))).value_or(0) / nanosecondsPerSecond;
}

// A number, or a quantity such as "250m".
std::optional<double> figureOf(const Piece &piece)
{
    double number = 0;
    if (piece.get(number) != simdjson::SUCCESS)
        number = parseQuantity(stringOf(piece)).value_or(-1);
    return number >= 0 && number <= largestFigure ? std::optional(number) : std::nullopt;
}

std::optional<Amounts> amountsOfMetrics(const Piece &holder)
{
    const std::optional<double> cpu = figureOf(holder["usage"]["cpu"]);
    const std::optional<double> memory = figureOf(holder["usage"]["memory"]);
    return cpu && memory ? std::optional(Amounts{*cpu, *memory}) : std::nullopt;
}

std::optional<Amounts> amountsOfStats(const Piece &holder)
{
    const std::optional<double> cpu = figureOf(holder["cpu"]["usageNanoCores"]);
    const std::optional<double> memory = figureOf(holder["memory"]["workingSetBytes"]);
    return cpu && memory ? std::optional(Amounts{*cpu / 1e9, *memory}) : std::nullopt;
}

Error unreadableFigures()
{
    return {Error::Kind::Server, Tr::tr("The answer does not hold usage figures.")};
}

class FigureReader
{
public:
    explicit FigureReader(bool wantsContainers)
        : m_wantsContainers(wantsContainers)
    {
    }

    void readMetrics(const Piece &item)
    {
        if (item["containers"].is_array())
            readPod(item["metadata"], item, amountsOfMetrics, secondsOf(item["timestamp"]));
        else if (const std::optional<Amounts> usage = amountsOfMetrics(item))
            figures.nodes.insert(stringOf(item["metadata"]["name"]), {*usage, secondsOf(item["timestamp"])});
    }

    void readNodeStats(const Piece &node)
    {
        if (const std::optional<Amounts> usage = amountsOfStats(node))
            figures.nodes.insert(stringOf(node["nodeName"]), {*usage, secondsOf(node["cpu"]["time"])});
    }

    void readPodStats(const Piece &pod)
    {
        readPod(pod["podRef"], pod, amountsOfStats, secondsOf(pod["containers"].at(0)["cpu"]["time"]));
        simdjson::dom::array volumes;
        if (pod["volume"].get(volumes) != simdjson::SUCCESS)
            return;
        for (const simdjson::dom::element volume : volumes) {
            const std::optional<double> used = figureOf(volume["usedBytes"]);
            const double capacity = figureOf(volume["capacityBytes"]).value_or(0);
            if (volume["pvcRef"].is_object() && used && capacity > 0)
                figures.claims.insert(keyOf(volume["pvcRef"]),
                                      {*used, capacity, figureOf(volume["inodesUsed"]).value_or(0),
                                       figureOf(volume["inodes"]).value_or(0)});
        }
    }

    UsageFigures figures;

private:
    UsageFigures::Key keyOf(const Piece &reference)
    {
        // Pods come sorted by namespace, so most can share its text.
        if (const QString name = stringOf(reference["namespace"]); name != m_namespace)
            m_namespace = name;
        return {m_namespace, stringOf(reference["name"])};
    }

    void readPod(const Piece &reference, const Piece &item, std::optional<Amounts> (*measure)(const Piece &),
                 qint64 time)
    {
        simdjson::dom::array containers;
        if (item["containers"].get(containers) != simdjson::SUCCESS || containers.size() == 0)
            return;
        PodUsage pod{.time = time};
        for (const simdjson::dom::element container : containers) {
            const std::optional<Amounts> usage = measure(simdjson::dom::element(container));
            if (!usage)
                return;
            pod.usage += *usage;
            if (m_wantsContainers)
                pod.containers.append({stringOf(container["name"]), *usage});
        }
        figures.pods.insert(keyOf(reference), pod);
    }

    bool m_wantsContainers;
    QString m_namespace;
};

template<typename Visit>
bool visitList(const Piece &list, Visit visit)
{
    simdjson::dom::array items;
    if (list.get(items) != simdjson::SUCCESS)
        return list.is_null();
    for (const simdjson::dom::element item : items)
        visit(Piece(simdjson::dom::element(item)));
    return true;
}

// With room after the text, simdjson need not copy it.
Piece parseInPlace(simdjson::dom::parser &parser, const QByteArray &json)
{
    const bool isPadded = json.capacity() - json.size() >= qsizetype(simdjson::SIMDJSON_PADDING);
    return parser.parse(json.constData(), size_t(json.size()), !isPadded);
}

} // namespace

Result<UsageFigures> parseMetrics(const QByteArray &json, bool wantsContainers)
{
    FigureReader reader(wantsContainers);
    reader.figures.bytesRead = json.size();
    simdjson::dom::parser parser;
    const Piece root = parseInPlace(parser, json);
    if (utf8Of(root["kind"]) == "PodMetrics" || utf8Of(root["kind"]) == "NodeMetrics")
        reader.readMetrics(root);
    else if (!visitList(root["items"], [&reader](const Piece &item) { reader.readMetrics(item); }))
        return unreadableFigures();
    return reader.figures;
}

Result<UsageFigures> parseKubeletSummary(const QByteArray &json, bool wantsContainers)
{
    FigureReader reader(wantsContainers);
    reader.figures.source = UsageSource::Kubelet;
    reader.figures.bytesRead = json.size();
    simdjson::dom::parser parser;
    const Piece root = parseInPlace(parser, json);
    if (!root["node"].is_object())
        return unreadableFigures();
    reader.readNodeStats(root["node"]);
    visitList(root["pods"], [&reader](const Piece &pod) { reader.readPodStats(pod); });
    return reader.figures;
}

} // namespace Podhatch
