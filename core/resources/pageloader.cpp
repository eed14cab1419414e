#include "core/resources/pageloader.h"

#include "core/base/json.h"
#include "core/resources/events.h"
#include "core/threads/threads.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// No page reads these of another object, and they are most of its size.
QJsonObject withoutBulk(QJsonObject object)
{
    QJsonObject metadata = object.value(u"metadata").toObject();
    metadata.remove(u"managedFields");
    metadata.remove(u"annotations");
    object.insert(u"metadata", metadata);
    return object;
}

Result<Found> foundIn(const QByteArray &body, bool isList)
{
    const QJsonObject json = parseJson(body).object();
    if (!json.contains(u"kind"))
        return notKubernetes();
    if (!isList)
        return Found{{withoutBulk(json)}};
    Found found{{}, !json[u"metadata"][u"continue"].toString().isEmpty()};
    for (const QJsonValue item : json[u"items"].toArray()) {
        if (found.objects.size() == Lookup::mostObjects) { // Not every server honours the limit.
            found.isPartial = true;
            break;
        }
        found.objects.append(withoutBulk(item.toObject()));
    }
    return found;
}

QByteArray acceptedFor(const Lookup &lookup)
{
    if (lookup.form == Lookup::Form::Whole)
        return "application/json";
    QByteArray shape = lookup.name.isEmpty() ? "PartialObjectMetadataList" : "PartialObjectMetadata";
    if (lookup.form == Lookup::Form::Columns)
        shape = "Table";
    return "application/json;as=" + shape + ";v=v1;g=meta.k8s.io,application/json";
}

Job<Found> *runLookup(const ClusterPtr &cluster, const Lookup &lookup, QObject *owner)
{
    return runOnIoThread<Found>(owner, [cluster, lookup](QObject *scope) {
        auto *job = new Job<Found>(scope);
        const bool isList = lookup.name.isEmpty();
        const HttpRequest request{"GET", lookup.target(), {{"Accept", acceptedFor(lookup)}}, {}};
        (new ApiCall(cluster, request, job))->then([job, isList](const Result<QByteArray> &body) {
            if (!body) {
                const bool isAbsent = !isList && body.error().status.reason == "NotFound"_L1;
                job->finish(isAbsent ? Result(Found()) : body.error());
                return;
            }
            runOnWorker<Found>(job, [bytes = *body, isList](Worker &) {
                return foundIn(bytes, isList);
            })->then([job](const Result<Found> &found) { job->finish(found); });
        });
        return job;
    });
}

bool isDenial(const Error &error)
{
    return error.kind == Error::Kind::Forbidden;
}

void startIfIdle(QTimer &timer, int milliseconds)
{
    if (!timer.isActive())
        timer.start(milliseconds);
}

} // namespace

PageLoader::PageLoader(ObjectRef object, const ResourceKinds &kinds, const QSet<QString> &opened, QObject *parent)
    : QObject(parent)
    , m_object(std::move(object))
    , m_related{.isConnected = true, .opened = opened}
{
    for (QTimer *timer : {&m_fetchTimer, &m_pollTimer, &m_eventTimer, &m_rebuildTimer, &m_graceTimer})
        timer->setSingleShot(true);
    m_fetchTimer.callOnTimeout(this, [this] {
        if (m_isPaused && m_json)
            return;
        // Starting over at each change would never finish on a slow link.
        if (m_fetch) {
            noteChange();
            return;
        }
        fetch();
        askAgain([](const Lookup &lookup, const Result<Found> &found) {
            return found && found->objects.size() < 100 && !lookup.labelSelector.isEmpty();
        });
    });
    m_pollTimer.callOnTimeout(this, [this] {
        if (m_isPaused)
            return;
        if (!m_fetch && m_json && (*m_json || !isDenial(m_json->error())))
            fetch();
        askAgain([](const Lookup &, const Result<Found> &found) { return found || !isDenial(found.error()); });
    });
    m_eventTimer.callOnTimeout(this, [this] {
        if (m_isPaused)
            return;
        askAgain([](const Lookup &lookup, const Result<Found> &found) {
            return found && lookup.kind == ResourceKind::events();
        });
    });
    m_rebuildTimer.callOnTimeout(this, &PageLoader::rebuild);
    m_graceTimer.callOnTimeout(this, &PageLoader::rebuild);
    connect(&m_events, &ResourceModel::changed, this, [this] { startIfIdle(m_eventTimer, 500); });
    setKinds(kinds);
    m_fetchTimer.start(60); // The pause lets a held arrow key pass over rows without a request for each.
}

void PageLoader::noteChange()
{
    startIfIdle(m_fetchTimer, 250);
}

void PageLoader::retry()
{
    fetch();
    askAgain([](const Lookup &, const Result<Found> &) { return true; });
}

void PageLoader::toggle(const QString &fold)
{
    if (!m_related.opened.remove(fold))
        m_related.opened.insert(fold);
    rebuild();
}

void PageLoader::setKinds(const ResourceKinds &kinds)
{
    const qsizetype before = m_related.kinds.size();
    m_related.kinds = kinds;
    if (!kinds.contains(m_object.kind)) // Discovery may be late, or denied.
        m_related.kinds.append(m_object.kind);
    if (m_json && m_related.kinds.size() != before)
        startIfIdle(m_rebuildTimer, 0);
}

void PageLoader::setPaused(bool isPaused)
{
    if (std::exchange(m_isPaused, isPaused) && !isPaused && m_json)
        startIfIdle(m_pollTimer, 0);
}

void PageLoader::fetch()
{
    delete m_fetch;
    m_fetch = fetchObject(m_object, this)->then([this](const Result<QJsonObject> &answer) {
        m_fetch.clear();
        if (!m_json)
            m_graceTimer.start(400);
        m_json = answer;
        watchEvents();
        rebuild();
    });
}

void PageLoader::watchEvents()
{
    const QList<ResourceQuery> queries = eventsAbout(m_object, json());
    if (std::exchange(m_eventQueries, queries) == queries)
        return;
    m_events.watch(m_object.cluster, queries);
    m_related.ownEvents.clear();
    for (const ResourceQuery &query : queries)
        m_related.ownEvents.append(
            {.kind = query.kind, .namespaceName = query.namespaceName, .fieldSelector = query.fieldSelector});
}

// The old answer stays on the page until the new one is here.
void PageLoader::askAgain(const Filter &isWanted)
{
    for (const auto &[key, lookup] : m_related.wanted) {
        if (const auto answer = m_related.answers.find(key);
            answer != m_related.answers.end() && isWanted(lookup, answer->second))
            ask(key, lookup);
    }
}

void PageLoader::ask(const QString &key, const Lookup &lookup)
{
    if (m_running.contains(key))
        return;
    m_running.insert(key, runLookup(m_object.cluster, lookup, this)->then([this, key](const Result<Found> &found) {
        m_running.remove(key);
        m_related.answers.insert_or_assign(key, found);
        startIfIdle(m_rebuildTimer, m_report ? 50 : 5);
    }));
}

void PageLoader::rebuild()
{
    if (!m_json)
        return;
    m_related.wanted.clear();
    const ObjectReport report =
        *m_json ? ObjectReport::of(**m_json, m_related) : ObjectReport::ofFailure(m_json->error(), m_related);
    std::erase_if(m_related.answers, [this](const auto &answer) { return !m_related.wanted.contains(answer.first); });
    for (const QString &key : m_running.keys()) {
        if (!m_related.wanted.contains(key))
            delete m_running.take(key);
    }
    for (const auto &[key, lookup] : m_related.wanted) {
        if (!m_related.answers.contains(key))
            ask(key, lookup);
    }
    if (m_running.isEmpty() || m_report)
        startIfIdle(m_pollTimer, pollInterval());
    if (!m_report && !m_running.isEmpty() && m_graceTimer.isActive())
        return;
    m_report = report;
    emit changed();
}

// A page that costs the server more is refreshed less often.
int PageLoader::pollInterval() const
{
    qsizetype milliseconds = 3000;
    for (const auto &[key, found] : m_related.answers)
        milliseconds += 1000 + (found ? 50 * found->objects.size() : 0);
    return int(std::min<qsizetype>(milliseconds, 60'000));
}

} // namespace Podhatch
