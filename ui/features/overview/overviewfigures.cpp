#include "ui/features/overview/overviewfigures.h"

#include "core/base/tr.h"
#include "ui/kit/charts/usagebar.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

double Amounts::*partOf(Measure measure)
{
    return measure == Measure::Cpu ? &Amounts::cpu : &Amounts::memory;
}

// Beside a large number of cores, "250m" would read as the greater.
QString figureText(Measure measure, double amount)
{
    if (measure == Measure::Memory)
        return memoryText(amount);
    if (amount > 0 && amount < 0.005)
        return u"<%L1"_s.arg(0.01);
    const double scale = amount < 10 ? 100 : 10;
    return u"%L1"_s.arg(std::round(amount * scale) / scale, 0, 'g', 8);
}

QString wholeText(Measure measure, double amount)
{
    const QString text = figureText(measure, amount);
    if (measure == Measure::Memory)
        return text;
    return amount == 1 ? Tr::tr("1 core") : Tr::tr("%1 cores").arg(text);
}

Figure usageFigure(Measure measure, const UsageWatch &usage)
{
    Figure figure{measure == Measure::Cpu ? Tr::tr("CPU") : Tr::tr("Memory")};
    figure.isStale = usage.state() == UsageWatch::State::Stale;
    if (const std::optional<Amounts> total = usage.figures().total()) {
        figure.value = figureText(measure, (*total).*partOf(measure));
        figure.trace = Trace::of(usage.totalHistory(), partOf(measure), usage.interval());
        figure.detail = usage.stateText();
    } else if (usage.state() == UsageWatch::State::Unavailable) {
        figure.note = Tr::tr("Usage is not known. %1").arg(usage.stateText());
    } else if (usage.state() == UsageWatch::State::Live) {
        figure.note = Tr::tr("Nothing has been measured yet.");
    }
    return figure;
}

QString absenceIn(const Survey &survey)
{
    return survey.isComplete ? Tr::tr("They could not be checked.") : QString();
}

} // namespace

Figure nodesUsageFigure(Measure measure, const UsageWatch &usage, const Survey &survey)
{
    Figure figure = usageFigure(measure, usage);
    const bool isMeasured = !figure.value.isEmpty();
    // Both sums cover the same nodes, or a dead node would make the others look idle.
    Gauge gauge;
    qsizetype counted = 0;
    const QList<Survey::Node> nodes = survey.nodes.value_or(QList<Survey::Node>());
    for (const Survey::Node &node : nodes) {
        const NodeUsage *used = usage.figures().node(node.object.name);
        if (isMeasured && !used)
            continue;
        gauge.used += used ? used->usage.*partOf(measure) : 0;
        gauge.limit += measure == Measure::Cpu ? node.cores : node.memory;
        ++counted;
    }
    if (gauge.limit <= 0) {
        if (isMeasured)
            figure.unit = measure == Measure::Cpu ? Tr::tr("cores in use") : Tr::tr("in use");
    } else if (!isMeasured) {
        figure.unit = Tr::tr("of %1").arg(wholeText(measure, gauge.limit));
    } else {
        figure.value = figureText(measure, gauge.used);
        figure.unit = Tr::tr("of %1").arg(wholeText(measure, gauge.limit));
        figure.top = gauge.limit;
        figure.remark = percentText(gauge.used / gauge.limit);
        figure.remarkTone = gauge.tone() == Tone::Accent ? Tone::Muted : gauge.tone();
        figure.detail = Tr::tr("What the whole cluster uses, of what its nodes offer to pods. %1").arg(figure.detail);
        if (counted < nodes.size())
            figure.title = Tr::tr("%1, %L2 of %L3 nodes").arg(figure.title).arg(counted).arg(nodes.size());
    }
    return figure;
}

Figure podsUsageFigure(Measure measure, const UsageWatch &usage)
{
    Figure figure = usageFigure(measure, usage);
    if (!figure.value.isEmpty()) {
        figure.unit = measure == Measure::Cpu ? Tr::tr("cores, by pods") : Tr::tr("by pods");
        figure.detail = Tr::tr("What the pods of the chosen namespaces use. Your role may not see the nodes' usage. %1")
                            .arg(figure.detail);
    }
    return figure;
}

Figure podsFigure(const Survey &survey)
{
    Figure figure{Tr::tr("Pods")};
    if (!survey.pods) {
        figure.note = absenceIn(survey);
        return figure;
    }
    const Survey::PodCounts &pods = *survey.pods;
    figure.value = u"%L1"_s.arg(pods.well);
    figure.unit = pods.unfinished() > 0 ? Tr::tr("of %L1 well").arg(pods.unfinished()) : Tr::tr("running");
    figure.squares = {{Tone::Bad, pods.fault}, {Tone::Warning, pods.warning}, {Tone::Good, pods.well}};
    figure.detail = Tr::tr("%L1 failing, %L2 not ready and %L3 well. Another %L4 have ended.")
                        .arg(pods.fault)
                        .arg(pods.warning)
                        .arg(pods.well)
                        .arg(pods.finished);
    if (pods.fault + pods.warning > 0) {
        figure.remark =
            pods.fault > 0 ? Tr::tr("%L1 failing").arg(pods.fault) : Tr::tr("%L1 not ready").arg(pods.warning);
        figure.remarkTone = pods.fault > 0 ? Tone::Bad : Tone::Warning;
    }
    return figure;
}

Figure nodesFigure(const Survey &survey)
{
    Figure figure{Tr::tr("Nodes")};
    if (!survey.nodes) {
        figure.note = absenceIn(survey);
        return figure;
    }
    const QList<Survey::Node> &nodes = *survey.nodes;
    const qsizetype failing = std::ranges::count(nodes, Health::Bad, &Survey::Node::health);
    const qsizetype strained = std::ranges::count(nodes, Health::Waiting, &Survey::Node::health);
    const qsizetype well = std::ranges::count(nodes, Health::Good, &Survey::Node::health);
    const qsizetype cordoned = std::ranges::count(nodes, true, &Survey::Node::isCordoned);
    figure.value = u"%L1"_s.arg(qsizetype(std::ranges::count(nodes, true, &Survey::Node::isReady)));
    figure.unit = Tr::tr("of %L1 ready").arg(nodes.size());
    figure.squares = {{Tone::Bad, failing},
                      {Tone::Warning, strained},
                      {Tone::Muted, nodes.size() - failing - strained - well},
                      {Tone::Good, well}};
    if (failing + strained > 0) {
        figure.remark = Tr::tr("%L1 unwell").arg(failing + strained);
        figure.remarkTone = failing > 0 ? Tone::Bad : Tone::Warning;
    } else if (cordoned > 0) {
        figure.remark = Tr::tr("%L1 cordoned").arg(cordoned);
    }
    return figure;
}

} // namespace Podhatch
