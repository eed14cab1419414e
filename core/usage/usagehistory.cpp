#include "core/usage/usagehistory.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

QString UsageHistory::podKey(const UsageFigures::Key &pod)
{
    return u"pod/%1/%2"_s.arg(pod.first, pod.second);
}

QString UsageHistory::claimKey(const UsageFigures::Key &claim)
{
    return u"claim/%1/%2"_s.arg(claim.first, claim.second);
}

QString UsageHistory::nodeKey(const QString &name)
{
    return "node/"_L1 + name;
}

QString UsageHistory::totalKey(const UsageQuery &query)
{
    return u"total/%1/%2/%3/%4"_s.arg(QString::number(int(query.of)), query.namespaces.join(u','), query.name,
                                      query.labelSelector);
}

void UsageHistory::record(const UsageQuery &query, const UsageFigures &figures, qint64 now)
{
    m_series.removeIf([now](const auto &series) { return series.value().last().time < now - length; });
    m_pods.removeIf([this](const UsageFigures::Key &pod) { return !m_series.contains(podKey(pod)); });

    // What a page asks for by name always finds room. The rows of a table take what is free.
    const auto offer = [&](const QString &key, const Amounts &usage, qsizetype count) {
        if (!query.name.isEmpty() || m_series.contains(key) || (count <= mostOfOneAnswer && size() < mostSeries))
            record(key, {now, usage});
    };
    if (figures.pods.size() <= mostOfOneAnswer) {
        for (auto pod = figures.pods.cbegin(); pod != figures.pods.cend(); ++pod)
            m_pods.insert(pod.key());
    }
    for (const UsageFigures::Key &key : std::as_const(m_pods)) {
        if (const PodUsage *pod = figures.pod(key.first, key.second))
            offer(podKey(key), pod->usage, figures.pods.size());
    }
    for (auto node = figures.nodes.cbegin(); node != figures.nodes.cend(); ++node)
        offer(nodeKey(node.key()), node->usage, figures.nodes.size());
    for (auto claim = figures.claims.cbegin(); claim != figures.claims.cend(); ++claim)
        offer(claimKey(claim.key()), {0, claim->usedBytes}, figures.claims.size());
    if (const std::optional<Amounts> total = figures.total(); total && query.name.isEmpty())
        record(totalKey(query), {now, *total});
}

void UsageHistory::record(const QString &key, const UsageSample &sample)
{
    if (!m_series.contains(key) && size() >= mostSeries) {
        m_series.erase(std::min_element(m_series.begin(), m_series.end(), [](const auto &one, const auto &other) {
            return one.last().time < other.last().time;
        }));
    }
    UsageSamples &samples = m_series[key];
    // The clock may have been set back.
    samples.removeIf(
        [&sample](const UsageSample &old) { return old.time > sample.time || old.time < sample.time - length; });
    // Several views may poll. Each quarter of a minute keeps its latest sample.
    if (!samples.isEmpty() && samples.last().time / 15 == sample.time / 15)
        samples.removeLast();
    samples.append(sample);
}

UsageSamples UsageHistory::samplesOf(const QString &key, qint64 now) const
{
    UsageSamples samples = m_series.value(key);
    samples.removeIf([now](const UsageSample &sample) { return sample.time < now - length; });
    return samples;
}

} // namespace Podhatch
