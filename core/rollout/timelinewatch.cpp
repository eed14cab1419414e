#include "core/rollout/timelinewatch.h"

#include "core/base/tr.h"
#include "core/resources/podsof.h"

using namespace std::chrono_literals;
using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The server's own columns give times only as rough ages.
enum class EventField { Kind, Name, Uid, Part, First, Last, Moment, SeriesLast, Count, SeriesCount };

const QList<AddedColumn> &eventColumns()
{
    static const QList<AddedColumn> columns = [] {
        QList<AddedColumn> made;
        for (const char *path :
             {".involvedObject.kind", ".involvedObject.name", ".involvedObject.uid", ".involvedObject.fieldPath",
              ".firstTimestamp", ".lastTimestamp", ".eventTime", ".series.lastObservedTime", ".count", ".series.count"})
            made.append({AddedColumn::Source::Path, QLatin1String(path), QLatin1String(path)});
        return made;
    }();
    return columns;
}

int cellNamed(const ResourceModel &model, QStringView id)
{
    return model.columns().value(model.columnNamed(id)).cell;
}

// The rows of the events, in a form that a worker can read.
struct EventRows
{
    // A busy namespace has thousands, so it takes only those with the workload's name or a known UID.
    EventRows(const ResourceModel &model, const QString &workload, const QSet<QString> &uids)
        : type(cellNamed(model, u"Type"))
        , reason(cellNamed(model, u"Reason"))
        , message(cellNamed(model, u"Message"))
    {
        for (const AddedColumn &column : eventColumns())
            added.append(cellNamed(model, column.id()));
        const QString stem = workload.left(50); // The names of pods cut a long one short.
        for (int index = 0; index < model.rowCount(); ++index) {
            const TableRow &row = model.row(index);
            if (row.cells.value(added[int(EventField::Name)]).startsWith(stem)
                || uids.contains(row.cells.value(added[int(EventField::Uid)])))
                rows.append(row);
        }
    }

    ObjectEvent eventOf(const TableRow &row) const
    {
        using enum EventField;
        const auto cell = [&](EventField field) { return row.cells.value(added[int(field)]); };
        const auto timeIn = [&](std::initializer_list<EventField> fields) {
            for (const EventField field : fields) {
                if (const QDateTime time = QDateTime::fromString(cell(field), Qt::ISODate); time.isValid())
                    return time;
            }
            return QDateTime::fromSecsSinceEpoch(row.created).toUTC();
        };
        return {.kind = cell(Kind),
                .name = cell(Name),
                .uid = cell(Uid),
                .isWarning = row.cells.value(type) == "Warning"_L1,
                .reason = row.cells.value(reason),
                .message = row.cells.value(message),
                .part = cell(Part),
                .first = timeIn({First, Moment}),
                .last = timeIn({SeriesLast, Last, Moment}),
                .count = std::max({cell(Count).toInt(), cell(SeriesCount).toInt(), 1})};
    }

    int type;
    int reason;
    int message;
    QList<int> added;
    QList<TableRow> rows;
};

bool concernsOnePart(const Error &error)
{
    return error.kind == Error::Kind::Forbidden || error.kind == Error::Kind::NotFound
        || error.kind == Error::Kind::Rejected;
}

} // namespace

TimelineWatch::TimelineWatch(ObjectRef workload, QObject *parent)
    : QObject(parent)
    , m_workload(std::move(workload))
    , m_object(m_workload)
{
    for (QTimer *timer : {&m_historyTimer, &m_foldTimer, &m_retryTimer})
        timer->setSingleShot(true);
    m_historyTimer.callOnTimeout(this, &TimelineWatch::refreshHistory);
    m_foldTimer.callOnTimeout(this, &TimelineWatch::fold);
    m_retryTimer.callOnTimeout(this, [this] {
        m_restartError.reset();
        askForWorkload();
    });
    connect(&m_object, &ObjectWatch::seen, this, &TimelineWatch::takeWorkload);
    connect(&m_records, &ResourceModel::changed, this, [this] {
        if (!m_historyTimer.isActive())
            m_historyTimer.start(300ms);
    });
    connect(&m_pods, &ResourceModel::changed, this, &TimelineWatch::scheduleFolding);
    connect(&m_events, &ResourceModel::changed, this, &TimelineWatch::scheduleFolding);
    // The server cannot select the events of several objects, so this takes those of the namespace.
    ResourceQuery events{ResourceKind::events(), m_workload.namespaceName};
    events.added = eventColumns();
    m_events.watch(m_workload.cluster, events);
    askForWorkload();
}

// An ObjectWatch does not say why it is silent.
void TimelineWatch::askForWorkload()
{
    fetchObject(m_workload, this)->then([this](const Result<QJsonObject> &json) {
        if (json || json.error().kind == Error::Kind::NotFound) {
            takeWorkload(json ? *json : QJsonObject());
            return;
        }
        m_workloadError = json.error();
        if (json.error().isTransient())
            m_retryTimer.start(15s);
        scheduleFolding();
    });
}

// It follows the name, so a workload that is made again starts a new timeline.
void TimelineWatch::takeWorkload(const QJsonObject &json)
{
    scheduleFolding();
    if (json.isEmpty()) {
        m_workloadError = Error(Error::Kind::NotFound, Tr::tr("%1 does not exist.").arg(placeOf(m_workload)));
        return;
    }
    m_workloadError.reset();
    const QJsonObject before = std::exchange(m_json, json);
    if (before[u"metadata"][u"uid"] != json[u"metadata"][u"uid"]) {
        delete m_historyJob;
        delete m_restartJob;
        m_history.reset();
        m_revisions.clear();
        m_podUids.clear();
        m_restarted.clear();
        if (const Result<ResourceQuery> pods = podsOf(m_workload, json)) {
            m_pods.watch(m_workload.cluster, *pods);
            m_records.watch(
                m_workload.cluster,
                ResourceQuery{revisionKindOf(m_workload.kind), m_workload.namespaceName, {}, pods->labelSelector});
        }
    }
    if (!m_history || !*m_history || before[u"spec"] != json[u"spec"] || m_records.state().error)
        refreshHistory();
}

void TimelineWatch::refreshHistory()
{
    if (m_historyJob) {
        m_historyTimer.start(300ms);
        return;
    }
    m_historyJob = fetchHistory(m_workload, m_json, this)->then([this](const Result<RolloutHistory> &history) {
        m_historyJob.clear();
        m_history = history;
        if (history)
            m_revisions = history->revisions;
        else if (history.error().isTransient())
            m_retryTimer.start(15s);
        scheduleFolding();
    });
}

// A row has the number of restarts, and only the whole pod has their cause. The restarts of a pod that has gone stay.
void TimelineWatch::refreshRestarts()
{
    const int cell = cellNamed(m_pods, u"Restarts");
    QList<std::pair<ObjectRef, qint64>> wanted;
    qsizetype restarted = 0;
    for (int index = 0; index < m_pods.rowCount(); ++index) {
        const TableRow &row = m_pods.row(index);
        m_podUids.insert(row.uid);
        const qint64 restarts = row.cells.value(cell).section(u' ', 0, 0).toLongLong();
        if (restarts > 0 && ++restarted <= mostRestartedPods && m_restarted.value(row.uid).restarts != restarts)
            wanted.append({{m_workload.cluster, ResourceKind::pods(), row.namespaceName, row.name, row.uid}, restarts});
    }
    m_hasMoreRestarts = restarted > mostRestartedPods;
    if (m_restartJob || m_restartError || wanted.isEmpty())
        return;
    // Whatever runs for long must not grow without end.
    if (m_restarted.size() > 2 * mostRestartedPods)
        m_restarted.clear();
    using Fetched = QHash<QString, RestartedPod>;
    Job<Fetched> *job = runOnWorker<Fetched>(this, [some = wanted.mid(0, 20)](Worker &worker) -> Result<Fetched> {
        Fetched fetched;
        for (const auto &[pod, restarts] : some) {
            const Result<QJsonObject> json = worker.await(fetchObject(pod, nullptr));
            if (!json && json.error().kind != Error::Kind::NotFound)
                return json.error();
            const bool isSame = json && (*json)[u"metadata"][u"uid"] == pod.uid;
            fetched.insert(pod.uid, {restarts, isSame ? *json : QJsonObject()});
        }
        return fetched;
    });
    m_restartJob = job->then([this](const Result<Fetched> &fetched) {
        m_restartJob.clear();
        if (fetched)
            m_restarted.insert(*fetched);
        else
            m_restartError = fetched.error();
        if (m_restartError && m_restartError->isTransient())
            m_retryTimer.start(15s);
        scheduleFolding();
    });
}

void TimelineWatch::scheduleFolding()
{
    if (!m_foldTimer.isActive())
        m_foldTimer.start(m_state.isLoading ? 50ms : 250ms);
}

void TimelineWatch::judgeParts(State &state) const
{
    state.error = m_workloadError;
    const auto note = [&state](const std::optional<Error> &error, const QString &part, const QString &resource) {
        if (!error)
            return;
        if (error->kind == Error::Kind::Forbidden)
            state.gaps << Tr::tr("%1 are missing, because you may not read %2.").arg(part, resource);
        else if (concernsOnePart(*error) || error->kind == Error::Kind::Server)
            state.gaps << Tr::tr("%1 are missing or out of date. %2").arg(part, error->message);
        else if (!state.error)
            state.error = error;
    };
    const WatchState events = m_events.state();
    const WatchState pods = m_pods.state();
    if (m_history && !*m_history)
        note(m_history->error(), Tr::tr("Revisions"), revisionKindOf(m_workload.kind).resource);
    note(events.error, Tr::tr("Events"), u"events"_s);
    note(pods.error ? pods.error : m_restartError, Tr::tr("Restarts"), u"pods"_s);
    if (m_hasMoreRestarts)
        state.gaps << Tr::tr("Only the restarts of %L1 pods are shown.").arg(mostRestartedPods);
    state.isLoading =
        !state.error
        && (!m_history || events.phase == WatchState::Phase::Loading || pods.phase == WatchState::Phase::Loading);
}

void TimelineWatch::fold()
{
    if (m_foldJob) {
        scheduleFolding();
        return;
    }
    refreshRestarts();
    State next{.history = {m_json, m_revisions}};
    judgeParts(next);
    if (m_pods.state().phase == WatchState::Phase::Live) {
        next.livePods.emplace();
        for (int index = 0; index < m_pods.rowCount(); ++index)
            next.livePods->insert(m_pods.row(index).name);
    }
    TimelineFacts facts{next.history, {}, m_podUids};
    for (const RestartedPod &pod : std::as_const(m_restarted))
        facts.restartedPods.append(pod.json);
    QSet<QString> uids = m_podUids;
    for (const Revision &revision : std::as_const(m_revisions))
        uids.insert(revision.uid);
    const EventRows events(m_events, m_workload.name, uids);
    Job<State> *job = runOnWorker<State>(this, [next, facts, events](Worker &) {
        TimelineFacts all = facts;
        for (const TableRow &row : events.rows)
            all.events.append(events.eventOf(row));
        State state = next;
        if (!state.history.workload.isEmpty())
            state.entries = timelineOf(all);
        return Result(state);
    });
    m_foldJob = job->then([this](const Result<State> &state) {
        m_foldJob.clear();
        if (state)
            m_state = *state;
        emit changed();
    });
}

} // namespace Podhatch
