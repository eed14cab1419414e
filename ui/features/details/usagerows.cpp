#include "ui/features/details/usagerows.h"

#include "core/base/boundedtext.h"
#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

PageRow measureRow(const QString &key, const UsageReport::Measure &measure)
{
    PageRow row{key + measure.name, {.value = {PageSpan::plain(measure.name)}, .aside = measure.text()}};
    const Gauge gauge{measure.used.value_or(0), measure.request, measure.limit};
    if (measure.used && gauge.fullness())
        row.gauge = gauge;
    return row;
}

PageRow chartRow(const UsageReport::Measure &measure, const ObjectUsage::Period &period)
{
    Chart chart{{measure.history, std::max(period.step * (period.isFromPrometheus ? 1.5 : 3), 90.0)},
                measure.unit == UsageReport::Unit::Cores ? Chart::Unit::Cores : Chart::Unit::Bytes,
                {measure.used.value_or(0), measure.request, measure.limit},
                measure.limitName,
                period.end,
                period.length};
    // The words are also what a screen reader has of the chart.
    const QString summary = chart.summary();
    PageRow row{"chart\n"_L1 + measure.name,
                {.value = {PageSpan::quiet(summary.isEmpty() ? Tr::tr("No history yet") : summary)}}};

    row.chart = std::move(chart);
    return row;
}

Phrase rangeLinks(HistoryRange chosen)
{
    Phrase links;
    for (const int hours : {1, 6, 24}) {
        const QString text = Tr::tr("%1 h").arg(hours);
        // The chosen one is a link too, so that it keeps the keyboard's focus.
        links << PageSpan::linked(hours * 3600 == chosen.length ? u"✓ "_s + text : text,
                                  {PageLink::Action::ChartRange, QString::number(hours * 3600)});
    }
    return Phrase{PageSpan::quiet(Tr::tr("History from Prometheus: "))} + joined(links);
}

PageRows sourceRows(const ObjectUsage &usage, const UsageReport &report, bool hasCharts)
{
    const UsageWatch::State state = usage.watch().state();
    const bool isFailing = state == UsageWatch::State::Stale || state == UsageWatch::State::Unavailable;
    const PageSpan retry = PageSpan::linked(Tr::tr("Try again"), {PageLink::Action::RetryUsage});
    const PageLink settings{PageLink::Action::ContextSettings};

    const QString source = boundedProse(QString(report.remark + u' ' + usage.watch().stateText()).trimmed(), 700);
    PageRows rows{{u"source"_s, {.value = joined({PageSpan::quiet(source), isFailing ? retry : PageSpan()}, u" "_s)}}};
    Phrase history;
    if (const std::optional<Error> &failure = usage.historyFailure()) {
        const QString why = boundedProse(failure->text(), 400);
        history = {PageSpan::quiet(Tr::tr("%1 History as Podhatch saw it. ").arg(why))};
        history += joined({retry, PageSpan::linked(Tr::tr("Context settings"), settings)});
    } else if (usage.hasPrometheus()) {
        history = rangeLinks(usage.range());
    } else if (hasCharts) {
        history = {PageSpan::quiet(Tr::tr("History as Podhatch saw it. ")),
                   PageSpan::linked(Tr::tr("Use Prometheus"), settings)};
    }
    if (!history.isEmpty())
        rows.append({u"history"_s, {.value = history}});
    rows.first().gap = 2 * Metric::step;
    return rows;
}

} // namespace

PageRows usageRows(const ObjectUsage &usage)
{
    if (!usage.applies())
        return {};
    const UsageReport report = usage.report();
    const ObjectUsage::Period period = usage.period();
    PageRows rows{
        {u"heading"_s, {.value = {PageSpan::plain(Tr::tr("Usage"))}}, PageRow::Look::Heading, 4 * Metric::step}};

    // While the first figures are on their way, the charts already take their room, so that the page does not jump.
    const bool isLoading = usage.watch().state() == UsageWatch::State::Loading;
    const auto hasFigures = [](const UsageReport::Measure &measure) {
        return measure.used || !measure.history.isEmpty();
    };
    const bool hasCharts = isLoading || std::ranges::any_of(report.measures, hasFigures);
    for (const UsageReport::Measure &measure : hasCharts ? report.measures : QList<UsageReport::Measure>()) {
        PageRow row = measureRow({}, measure);
        row.gap = rows.size() > 1 ? 3 * Metric::step : Metric::step;
        if (isLoading && (measure.request > 0 || measure.limit > 0))
            row.gauge = Gauge{0, measure.request, measure.limit};
        rows.append(row);
        if (measure.unit != UsageReport::Unit::Pieces)
            rows.append(chartRow(measure, period));
    }
    constexpr int firstCard = 1000; // Beyond those of the other sections.
    int card = firstCard;
    for (const UsageReport::Container &container : report.containers) {
        PageRows part{{container.name, {.value = {PageSpan::plain(container.name)}}, PageRow::Look::Heading}};
        for (const UsageReport::Measure &measure : container.measures)
            part.append(measureRow(container.name + u'\n', measure));
        part.first().gap = (card == firstCard ? 3 : 2) * Metric::step;
        for (PageRow &row : part)
            row.card = card;
        ++card;
        rows += part;
    }
    rows += sourceRows(usage, report, hasCharts);
    for (PageRow &row : rows)
        row.key.prepend("usage\n"_L1);
    return rows;
}

} // namespace Podhatch
