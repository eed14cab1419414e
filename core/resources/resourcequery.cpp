#include "core/resources/resourcequery.h"

#include "core/base/tr.h"
#include "core/kinds/kinddescription.h"
#include "core/resources/lineage.h"
#include "core/threads/threads.h"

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
        , m_lineage(m_cluster, m_query)
        , m_onPage(std::move(onPage))
    {
        fetch({});
    }

private:
    // The first page is small, so that rows show early; the others are larger, to save round trips.
    void fetch(const QByteArray &token)
    {
        const HttpRequest request =
            m_query.tableRequest({{"limit", token.isEmpty() ? "500" : "1000"}, {"continue", token}});
        (new ApiCall(m_cluster, request, this))->thenOrFail(this, [this, token](const QByteArray &body) {
            runOnWorker<Table>(this, [body](Worker &) {
                return Table::fromPage(body);
            })->thenOrFail(this, [this, token](const Table &page) { sift(page, token); });
        });
    }

    void sift(const Table &page, const QByteArray &token)
    {
        if (!m_query.ancestor) {
            take(page, token);
            return;
        }
        m_lineage.sift(page.rows, this)->thenOrFail(this, [this, page, token](const QList<TableRow> &rows) {
            Table own = page;
            own.rows = rows;
            own.rows.removeIf([](const TableRow &row) { return row.deleted; });
            take(own, token);
        });
    }

    void take(const Table &page, const QByteArray &token)
    {
        m_onPage(page);
        if (page.continueToken.isEmpty())
            finish(page.resourceVersion);
        else if (page.continueToken == token)
            finish(Error(Error::Kind::Server, Tr::tr("The server keeps sending the same page of the list.")));
        else
            fetch(page.continueToken);
    }

    ClusterPtr m_cluster;
    ResourceQuery m_query;
    Lineage m_lineage;
    std::function<void(const Table &)> m_onPage;
};

} // namespace

QStringList ResourceQuery::path() const
{
    QStringList segments = kind.pathIn(namespaceName);
    if (!name.isEmpty())
        segments << name;
    return segments;
}

QByteArray ResourceQuery::target(QueryItems parameters) const
{
    parameters.append({"labelSelector", labelSelector.toUtf8()});
    parameters.append({"fieldSelector", fieldSelector.toUtf8()});
    return apiTarget(path(), parameters);
}

HttpRequest ResourceQuery::tableRequest(const QueryItems &parameters) const
{
    QueryItems all = parameters;
    if (const KindDescription &description = KindDescription::of(kind);
        wantsHealth && description.judge && !description.judgeRow)
        all.emplaceBack("includeObject", "Object");
    return {"GET", target(all), {{"Accept", "application/json;as=Table;v=v1;g=meta.k8s.io,application/json"}}, {}};
}

ResourceQuery ResourceQuery::withName(const QString &wanted) const
{
    ResourceQuery one = *this;
    one.fieldSelector = "metadata.name="_L1 + wanted;
    return one;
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
        listPages(cluster, query, collect, job)->thenOrFail(job, [job, whole](const QByteArray &version) {
            whole->resourceVersion = version;
            job->finish(*whole);
        });
        return job;
    });
}

} // namespace Podhatch
