#include "core/api/resourcequery.h"

#include "core/api/apicall.h"
#include "core/base/threads.h"
#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class Pager : public Job<QByteArray>
{
public:
    Pager(ClusterPtr cluster, ResourceQuery query, std::function<void(const Table &)> onPage, QObject *owner)
        : Job(owner)
        , m_cluster(std::move(cluster))
        , m_query(std::move(query))
        , m_onPage(std::move(onPage))
    {
        fetch({});
    }

private:
    void fetch(const QByteArray &token)
    {
        const HttpRequest request = m_query.tableRequest({{"limit", "500"}, {"continue", token}});
        (new ApiCall(m_cluster, request, this))->thenOrFail(this, [this, token](const QByteArray &body) {
            const Result<Table> page = Table::fromPage(body);
            if (!page) {
                finish(page.error());
                return;
            }
            m_onPage(*page);
            if (page->continueToken.isEmpty())
                finish(page->resourceVersion);
            else if (page->continueToken == token)
                finish(Error(Error::Kind::Server, Tr::tr("The server keeps sending the same page of the list.")));
            else
                fetch(page->continueToken);
        });
    }

    ClusterPtr m_cluster;
    ResourceQuery m_query;
    std::function<void(const Table &)> m_onPage;
};

} // namespace

ResourceQuery ResourceQuery::pods(const QString &namespaceName)
{
    return {{u"api"_s, u"v1"_s}, u"pods"_s, namespaceName, {}, {}};
}

ResourceQuery ResourceQuery::namespaces()
{
    return {{u"api"_s, u"v1"_s}, u"namespaces"_s, {}, {}, {}};
}

QByteArray ResourceQuery::target(QList<std::pair<QByteArray, QByteArray>> parameters) const
{
    QStringList segments = groupVersion;
    if (!namespaceName.isEmpty())
        segments << u"namespaces"_s << namespaceName;
    segments << resource;
    if (!name.isEmpty())
        segments << name;
    parameters.append({"labelSelector", labelSelector.toUtf8()});
    return apiTarget(segments, parameters);
}

HttpRequest ResourceQuery::tableRequest(const QList<std::pair<QByteArray, QByteArray>> &parameters) const
{
    return {
        "GET", target(parameters), {{"Accept", "application/json;as=Table;v=v1;g=meta.k8s.io,application/json"}}, {}};
}

Job<QByteArray> *listPages(const ClusterPtr &cluster, const ResourceQuery &query,
                           std::function<void(const Table &)> onPage, QObject *owner)
{
    return new Pager(cluster, query, std::move(onPage), owner);
}

Job<Table> *listTable(const ClusterPtr &cluster, const ResourceQuery &query, QObject *owner)
{
    return runOnIoThread<Table>(owner, [cluster, query](QObject *scope) {
        auto *job = new Job<Table>(scope);
        const auto whole = std::make_shared<Table>();
        const auto collect = [whole](const Table &page) {
            whole->columns = page.columns;
            whole->rows += page.rows;
        };
        listPages(cluster, query, collect, job)->thenOrFail(job, [job, whole](const QByteArray &) {
            job->finish(*whole);
        });
        return job;
    });
}

} // namespace Podhatch
