#include "ui/features/overview/rolloutsummaries.h"

#include "core/rollout/revisions.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

QString keyOf(const Survey::Change &change)
{
    const ObjectRef &object = change.object;
    return QStringList{object.kind.id(), object.namespaceName, object.name, object.uid,
                       QString::number(change.revision)}
        .join(u'/');
}

QString RolloutSummaries::of(const Survey::Change &change) const
{
    return m_known.value(keyOf(change));
}

void RolloutSummaries::want(const QList<Survey::Change> &changes)
{
    m_wanted = changes;
    m_wanted.removeIf([](const Survey::Change &change) { return change.what != Survey::Change::What::Rollout; });
    QHash<QString, QString> kept;
    for (const Survey::Change &change : std::as_const(m_wanted)) {
        if (const QString key = keyOf(change); m_known.contains(key))
            kept.insert(key, m_known.value(key));
    }
    m_known = kept;
    if (!m_fetch)
        fetchNext();
}

void RolloutSummaries::stop()
{
    delete m_fetch;
    // What failed is tried again at the next visit.
    m_known.removeIf([](QHash<QString, QString>::iterator each) { return each.value().isEmpty(); });
}

void RolloutSummaries::fetchNext()
{
    const auto next = std::ranges::find_if(
        std::as_const(m_wanted), [this](const Survey::Change &change) { return !m_known.contains(keyOf(change)); });
    if (next == m_wanted.cend())
        return;
    // The answer serves only the revisions that were wanted before it was asked for. A later one may not be in it.
    const auto take = [this, workload = next->object, asked = m_wanted](const Result<RolloutHistory> &history) {
        m_fetch.clear();
        for (const Survey::Change &change : asked) {
            if (change.object != workload)
                continue;
            const Revision *revision = history ? history->find(change.revision) : nullptr;
            m_known.insert(keyOf(change), revision ? summaryOf(*history, *revision) : QString());
        }
        fetchNext();
        emit changed();
    };
    m_fetch = fetchHistory(next->object, this)->then(take);
}

} // namespace Podhatch
