#include "core/problems/itemwatch.h"

#include "core/base/log.h"
#include "core/cluster/recovery.h"
#include "core/resources/resourcequery.h"
#include "core/threads/threads.h"

#include <QElapsedTimer>

namespace Podhatch {

using namespace std::chrono_literals;

// Built-in kinds have their list's metadata before the items. This is only a guess, which the parser then confirms.
static QByteArray likelyTokenIn(const QByteArray &json)
{
    const QByteArray key = R"("continue":")";
    const QByteArray head = json.left(2000);
    const qsizetype start = head.indexOf(key);
    if (start < 0 || start > head.indexOf(R"("items":)"))
        return {};
    return head.mid(start + key.size()).split('"').constFirst();
}

ItemWatch::ItemWatch(ClusterPtr cluster, Shelf shelf, bool isLive, QObject *parent)
    : QObject(parent)
    , m_cluster(std::move(cluster))
    , m_shelf(std::move(shelf))
    , m_isLive(isLive)
{
    m_retryTimer.setSingleShot(true);
    m_retryTimer.callOnTimeout(this, [this] { m_version.isEmpty() ? list() : watch(); });
    if (m_isLive)
        connect(m_cluster.get(), &Cluster::reconnectWanted, this, &ItemWatch::start);
}

void ItemWatch::start()
{
    m_retryTimer.stop();
    m_backoff.reset();
    m_version.clear();
    list();
}

HttpRequest ItemWatch::request(const QueryItems &parameters, const QByteArray &metadataKind) const
{
    const SourceDescription &source = SourceDescription::of(m_shelf.source);
    const ResourceQuery query{
        .kind = m_shelf.kind, .namespaceName = m_shelf.namespaceName, .fieldSelector = source.fieldSelector};
    QByteArray accepted = "application/json";
    if (source.needsOnlyMetadata())
        accepted += ";as=" + metadataKind + ";v=v1;g=meta.k8s.io";
    return {"GET", query.target(parameters), {{"Accept", accepted}}, {}};
}

void ItemWatch::list()
{
    dropList();
    fetch({});
}

void ItemWatch::dropList()
{
    delete m_call;
    delete m_parsing;
    m_unparsed.reset();
    m_arriving.clear();
}

void ItemWatch::fetch(const QByteArray &token)
{
    const HttpRequest page = request({{"limit", "500"}, {"continue", token}}, "PartialObjectMetadataList");
    m_token = token;
    m_call = new ApiCall(m_cluster, page, this);
    m_call->then([this](const Result<QByteArray> &body) {
        if (!body) {
            failed(body.error());
            return;
        }
        m_unparsed = *body;
        parseNext();
    });
}

// The server prepares the next page while a worker parses this one. So at most two are in memory.
void ItemWatch::parseNext()
{
    if (m_parsing || !m_unparsed)
        return;
    const QByteArray json = *std::exchange(m_unparsed, std::nullopt);
    const QByteArray token = m_token;
    if (const QByteArray next = likelyTokenIn(json); !next.isEmpty() && next != token)
        fetch(next);
    const auto parse = [source = m_shelf.source, json](Worker &) { return ItemBatch::fromPage(source, json); };
    m_parsing = runOnWorker<ItemBatch>(this, parse)->then([this, token](const Result<ItemBatch> &page) {
        m_parsing.clear();
        page ? take(*page, token) : failed(page.error());
    });
}

void ItemWatch::take(const ItemBatch &page, const QByteArray &token)
{
    for (const ItemPtr &item : page.items)
        m_arriving.insert({item->namespaceName, item->name}, item);
    if (!page.continueToken.isEmpty() && page.continueToken == token) {
        failed(Error(Error::Kind::Server, tr("The server keeps sending the same page of the list.")));
        return;
    }
    if (!page.continueToken.isEmpty() && page.continueToken == m_token) {
        parseNext();
        return;
    }
    delete m_call;
    m_unparsed.reset();
    if (!page.continueToken.isEmpty()) {
        fetch(page.continueToken);
        return;
    }
    delete m_recovery;
    m_version = page.resourceVersion;
    m_shelf.items = std::exchange(m_arriving, {});
    m_shelf.isSettled = true;
    m_shelf.error.reset();
    if (m_isLive)
        watch();
    emit changed();
}

void ItemWatch::watch()
{
    QElapsedTimer age;
    age.start();
    m_call = openWatch(
        m_cluster,
        {.version = m_version,
         .request = [this](const QueryItems &parameters) { return request(parameters, "PartialObjectMetadata"); },
         .onAccepted = [this] { m_wasCut = false; },
         .onEvent = [this](const QByteArray &json) { return apply(json); }},
        this);
    m_call->then([this, age](const Result<QByteArray> &end) {
        const bool lasted = age.hasExpired(5000);
        if (lasted)
            m_backoff.reset();
        if (!end)
            watchFailed(end.error());
        else if (lasted)
            watch();
        else
            m_retryTimer.start(m_backoff.next());
    });
}

// Most changes to an object leave its item as it was, and cost nothing further.
Result<Done> ItemWatch::apply(const QByteArray &json)
{
    const Result<ItemBatch> event = ItemBatch::fromEvent(m_shelf.source, json);
    if (!event)
        return event.error();
    if (!event->resourceVersion.isEmpty())
        m_version = event->resourceVersion;
    for (const ItemPtr &item : event->items) {
        const ItemKey key{item->namespaceName, item->name};
        const ItemPtr known = m_shelf.items.value(key);
        if (event->areGone)
            m_shelf.items.remove(key);
        else if (!known || *known != *item)
            m_shelf.items.insert(key, item);
        else
            continue;
        emit changed();
    }
    return Done();
}

void ItemWatch::watchFailed(const Error &error)
{
    // After a restore from backup the server answers 504 to a version that it has not reached.
    if (error.kind == Error::Kind::Expired || error.kind == Error::Kind::Server || !error.isTransient())
        m_version.clear();
    if (error.kind == Error::Kind::Forbidden) // A role may list without watching.
        m_retryTimer.start(30s);
    else if (error.kind == Error::Kind::Expired || (error.isTransient() && !std::exchange(m_wasCut, true)))
        m_retryTimer.start(m_backoff.next()); // One cut is no news, if the next try works.
    else
        failed(error);
}

void ItemWatch::failed(const Error &error)
{
    qCInfo(Log::watch).noquote() << "The survey of" << m_shelf.kind.resource << "failed:" << Log::brief(error);
    dropList();
    // The server accepts a watch before it says that the version has expired, so only a new list ends a failure.
    m_version.clear();
    if (!error.isTransient() && !isAboutRoute(error))
        m_shelf.items.clear();
    if (m_isLive) {
        if (error.isTransient())
            m_retryTimer.start(m_backoff.next());
        delete m_recovery;
        m_recovery = awaitRecovery(m_cluster, error, this)->then([this, error](const Result<Done> &) {
            if (m_retryTimer.isActive() || (m_shelf.error && !error.isTransient() && !m_call))
                m_retryTimer.start(0);
        });
    }
    m_shelf.isSettled = true;
    if (std::exchange(m_shelf.error, error) != error)
        emit changed();
}

} // namespace Podhatch
