#include "core/usage/usagewatch.h"

#include "core/usage/usagepoll.h"

#include <QDateTime>

namespace Podhatch {

UsageWatch::UsageWatch(QObject *parent)
    : QObject(parent)
{
}

UsageWatch::~UsageWatch() = default;

void UsageWatch::start(const ClusterPtr &cluster, const UsageQuery &query)
{
    if (m_poll && m_poll->isFor(cluster, query))
        return;
    stop();
    if (!cluster)
        return;
    m_poll = UsagePoll::shared(cluster, query);
    connect(m_poll.get(), &UsagePoll::changed, this, &UsageWatch::changed);
}

void UsageWatch::stop()
{
    if (m_poll)
        m_poll->disconnect(this);
    m_poll.reset();
}

void UsageWatch::refresh()
{
    if (m_poll)
        m_poll->refresh();
}

UsageWatch::State UsageWatch::state() const
{
    if (!m_poll)
        return State::Stopped;
    if (m_poll->figures())
        return m_poll->error() ? State::Stale : State::Live;
    return m_poll->error() ? State::Unavailable : State::Loading;
}

const UsageFigures &UsageWatch::figures() const
{
    static const UsageFigures none;
    return m_poll && m_poll->figures() ? *m_poll->figures() : none;
}

std::optional<Error> UsageWatch::error() const
{
    return m_poll ? m_poll->error() : std::nullopt;
}

QString UsageWatch::stateText() const
{
    switch (state()) {
    case State::Stopped:
        return {};
    case State::Loading:
        return tr("Loading…");
    case State::Stale:
        return tr("These figures are out of date. %1").arg(error()->message);
    case State::Unavailable:
        return error()->text();
    case State::Live:
        break;
    }
    const QList<Error> &gaps = figures().gaps;
    QStringList sentences{figures().sourceText()};
    if (!gaps.isEmpty())
        sentences << gaps.first().message;
    if (gaps.size() > 1)
        sentences << tr("Others without figures: %L1.").arg(gaps.size() - 1);
    return sentences.join(u' ');
}

UsageSamples UsageWatch::history(const QString &key) const
{
    return m_poll ? m_poll->history().samplesOf(key, QDateTime::currentSecsSinceEpoch()) : UsageSamples();
}

void UsageWatch::remember(const QString &key, const Amounts &usage)
{
    if (m_poll)
        m_poll->history().record(key, {QDateTime::currentSecsSinceEpoch(), usage});
}

UsageSamples UsageWatch::totalHistory() const
{
    return m_poll ? history(UsageHistory::totalKey(m_poll->query())) : UsageSamples();
}

UsageSamples UsageWatch::nodeHistory(const QString &name) const
{
    return history(UsageHistory::nodeKey(name));
}

UsageSamples UsageWatch::podHistory(const QString &namespaceName, const QString &name) const
{
    return history(UsageHistory::podKey({namespaceName, name}));
}

UsageSamples UsageWatch::claimHistory(const QString &namespaceName, const QString &name) const
{
    return history(UsageHistory::claimKey({namespaceName, name}));
}

int UsageWatch::interval() const
{
    return m_poll ? m_poll->interval() : UsagePoll::intervalAfter({}, 0);
}

} // namespace Podhatch
