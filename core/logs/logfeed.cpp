#include "core/logs/logfeed.h"

#include "core/cluster/recovery.h"
#include "core/resources/podsof.h"

#include <queue>

using namespace std::chrono_literals;

namespace Podhatch {

LogFeed::LogFeed(ClusterPtr cluster, const QList<ObjectRef> &objects, Choice choice, const LogOptions &options,
                 std::function<void(const Line &)> sink, QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_choice(std::move(choice))
    , m_options(options)
    , m_sink(std::move(sink))
{
    m_mergeTimer.setSingleShot(true);
    m_mergeTimer.callOnTimeout(this, &LogFeed::merge);
    for (const ObjectRef &object : objects) {
        if (object.kind.isPods())
            m_waitingPods.enqueue({{object.namespaceName, object.name, m_choice.container}, false});
        else
            follow(object);
    }
    openWaiting();
}

void LogFeed::follow(const ObjectRef &object)
{
    ++m_lookups;
    fetchPodsOf(object, this)->then([this, object](const Result<ResourceQuery> &query) {
        --m_lookups;
        if (query)
            addPods(*query);
        else
            lookUpAgain(query.error(), [this, object] { follow(object); });
    });
}

void LogFeed::addPods(const ResourceQuery &query)
{
    auto *pods = m_watches.emplaceBack(new ResourceModel(this));
    pods->watch(m_cluster, query);
    connect(pods, &ResourceModel::changed, this, [this, pods, isLate = false]() mutable {
        for (int row = 0; row < pods->rowCount(); ++row) {
            if (const TableRow &pod = pods->row(row); !m_knownPods.contains(pod.uid)) {
                m_knownPods.insert(pod.uid);
                m_waitingPods.enqueue({{pod.namespaceName, pod.name, m_choice.container}, isLate});
            }
        }
        isLate |= pods->state().phase == WatchState::Phase::Live;
        if (isLate && (!m_options.follows || m_options.previous) && m_watches.removeOne(pods)) {
            pods->disconnect(this);
            pods->deleteLater();
        }
        openWaiting();
    });
}

// After a pause if the fault may pass, and otherwise when the user has done something about it.
void LogFeed::lookUpAgain(const Error &error, const std::function<void()> &again)
{
    auto *wait = new QTimer(this);
    const auto retry = [this, wait, again] {
        wait->stop();
        wait->deleteLater();
        m_lookupState = {WatchState::Phase::Stopped, {}};
        again();
    };
    wait->callOnTimeout(this, retry);
    connect(m_cluster.get(), &Cluster::reconnectWanted, wait, retry, Qt::SingleShotConnection);
    awaitRecovery(m_cluster, error, wait)->then([wait](const Result<Done> &) { wait->start(0); });
    if (error.isTransient())
        wait->start(4s);
    m_lookupState = {error.isTransient() ? WatchState::Phase::Retrying : WatchState::Phase::Stopped, error};
    emit changed();
}

void LogFeed::addPod(const ContainerRef &where, bool isLate)
{
    ++m_lookups;
    Pod::fetch(m_cluster, where.namespaceName, where.pod, this)->then([this, where, isLate](const Result<Pod> &pod) {
        --m_lookups;
        // The server's refusal of the log says the most, so a reader is sent for it.
        if (!pod && pod.error().kind != Error::Kind::Forbidden && pod.error().kind != Error::Kind::NotFound)
            lookUpAgain(pod.error(), [this, where, isLate] { addPod(where, isLate); });
        else if (!pod && (!isLate || pod.error().kind == Error::Kind::Forbidden))
            m_waiting.enqueue({where, isLate});
        bool hasChosen = false;
        for (const Pod::Container &container : pod ? pod->everyContainer : QList<Pod::Container>()) {
            if (!m_containerNames.contains(container.name))
                m_containerNames.append(container.name);
            const QString wanted = m_choice.container.isEmpty() ? pod->defaultContainer : m_choice.container;
            const bool hasLog =
                m_options.previous ? container.restarts() > 0 : m_options.follows || !container.instance().isEmpty();
            if (m_choice.isAll ? hasLog && !container.name.startsWith(Pod::debuggerPrefix) : container.name == wanted) {
                m_waiting.enqueue({{where.namespaceName, where.pod, container.name}, isLate});
                hasChosen = true;
            }
        }
        if (pod && !hasChosen && !m_choice.isAll)
            m_waiting.enqueue({where, isLate});
        openWaiting();
    });
}

void LogFeed::openWaiting()
{
    const auto isOpen = [](const Source &source) { return source.state.phase != WatchState::Phase::Stopped; };
    auto count = std::ranges::count_if(m_sources, isOpen);
    for (; count < maximumOpen && !m_waiting.isEmpty(); ++count) {
        const auto [container, isLate] = m_waiting.dequeue();
        open(container, isLate);
    }
    while (count + m_lookups < maximumOpen && !m_waitingPods.isEmpty()
           && m_lookupState.phase != WatchState::Phase::Retrying) {
        const auto [where, isLate] = m_waitingPods.dequeue();
        addPod(where, isLate);
    }
    merge();
    emit changed();
}

void LogFeed::open(const ContainerRef &container, bool isLate)
{
    LogOptions options = m_options;
    if (isLate)
        options.tail = -1;
    const int source = int(m_sources.size());
    m_sources.append({container});
    auto *reader = new LogReader(m_cluster, container, options);
    m_inputs[source] = {LaterPtr<LogReader>(reader), {}, 0, QDeadlineTimer(isLate ? 0s : 3s)};
    reader->moveToThread(ioThread());
    connect(reader, &LogReader::linesRead, this, [this, source](const LogLines &lines) { enqueue(source, {lines}); });
    const auto remark = [this, source](const QString &text) {
        const QByteArray bytes = text.toUtf8();
        if (m_inputs.contains(source))
            enqueue(source, {{bytes, {{m_inputs[source].lastTime, qint32(bytes.size())}}}, true});
    };
    connect(reader, &LogReader::remarked, this, remark);
    connect(reader, &LogReader::stateChanged, this, [this, source, remark](WatchState state) {
        // One evicted or vanished pod is no fault of a workload's log.
        if (!m_watches.isEmpty() && state.phase == WatchState::Phase::Stopped && state.error
            && (state.error->kind == Error::Kind::Rejected || state.error->kind == Error::Kind::NotFound))
            remark(std::exchange(state.error, {})->message);
        m_sources[source].state = state;
        if (m_inputs.contains(source))
            m_inputs[source].mayStillSend.setRemainingTime(state.phase == WatchState::Phase::Live ? 300ms : 0ms);
        openWaiting();
    });
    QMetaObject::invokeMethod(reader, &LogReader::start, Qt::QueuedConnection);
}

void LogFeed::enqueue(int source, Batch batch)
{
    Input &input = m_inputs[source];
    input.lastTime = batch.lines.entries.last().time;
    // A full batch has more behind it. After a small one, the source has caught up.
    input.mayStillSend.setRemainingTime(batch.lines.entries.size() > 20 ? 300ms : 0ms);
    // A stack trace may be on its way.
    if (const LogMark last = batch.lines.entries.last().mark;
        input.mayStillSend.hasExpired() && (last.isTrace || last.level >= LogLevel::Error))
        input.mayStillSend.setRemainingTime(150ms);
    m_queuedWeight += batch.lines.weight();
    input.batches.append(std::move(batch));
    m_mergeTimer.start(0ms);
}

void LogFeed::merge()
{
    bool hasDelivered = false;
    // A line of a stack trace is due at once, because the line that it belongs to has gone ahead.
    const auto timeOf = [](const Input *input) {
        const Batch &batch = input->batches.head();
        const LogLines::Entry &entry = batch.lines.entries[batch.next];
        return entry.mark.isTrace ? 0 : entry.time;
    };
    using Next = std::tuple<qint64, int, Input *>;
    std::priority_queue<Next, std::vector<Next>, std::greater<>> ready;
    qint64 horizon = m_lookups > 0 && !m_waitsForLookups.hasExpired() ? 0 : std::numeric_limits<qint64>::max();
    for (auto &[source, input] : m_inputs) {
        if (!input.mayStillSend.hasExpired() && m_inputs.size() > 1)
            horizon = std::min(horizon, input.lastTime);
        if (!input.batches.isEmpty())
            ready.emplace(timeOf(&input), source, &input);
    }
    const QDeadlineTimer turn(8ms);
    while (!ready.empty()) {
        const auto [time, source, input] = ready.top();
        if (const bool isEarly = time > horizon && m_queuedWeight < LogReader::window / 2;
            isEarly || turn.hasExpired()) {
            m_mergeTimer.start(isEarly ? 50ms : 0ms);
            break;
        }
        ready.pop();
        Batch &batch = input->batches.head();
        const LogLines::Entry &entry = batch.lines.entries.at(batch.next);
        m_sink({source, entry.time, batch.lines.line(batch.next), batch.isRemark, entry.mark});
        hasDelivered = true;
        if (++batch.next == batch.lines.entries.size()) {
            m_queuedWeight -= batch.lines.weight();
            if (!batch.isRemark)
                input->reader->consumed(batch.lines.weight());
            input->batches.dequeue();
        }
        if (!input->batches.isEmpty())
            ready.emplace(timeOf(input), source, input);
    }
    const auto ended = std::erase_if(m_inputs, [this](const auto &entry) {
        return entry.second.batches.isEmpty()
            && m_sources[entry.first].state == WatchState{WatchState::Phase::Stopped, {}};
    });
    if (hasDelivered)
        emit delivered();
    if (ended > 0 || (hasDelivered && m_queuedWeight == 0 && state().phase == WatchState::Phase::Stopped))
        emit changed();
}

WatchState LogFeed::state() const
{
    QList<WatchState> states;
    for (const ResourceModel *pods : m_watches)
        states.append(pods->state());
    for (const Source &source : m_sources)
        states.append(source.state);
    states.append(m_lookupState);

    const auto anyIs = [&states](WatchState::Phase phase) {
        return std::ranges::count(states, phase, &WatchState::phase) > 0;
    };
    const auto failing = std::ranges::find_if(states, [](const WatchState &each) { return each.error.has_value(); });
    const std::optional<Error> error = failing == states.end() ? std::nullopt : failing->error;
    if (anyIs(WatchState::Phase::Retrying))
        return {WatchState::Phase::Retrying, error};
    if (anyIs(WatchState::Phase::Live) || m_queuedWeight > 0)
        return {WatchState::Phase::Live, error};
    if (anyIs(WatchState::Phase::Loading) || m_lookups > 0)
        return {WatchState::Phase::Loading, error};
    return {WatchState::Phase::Stopped, error};
}

} // namespace Podhatch
