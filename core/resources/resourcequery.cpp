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
            runOnWorker<Table>(this, [body, added = AddedCells(m_query.kind, m_query.added)](Worker &) {
                return Table::fromPage(body, added);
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

class NameLister : public Job<NameList>
{
public:
    NameLister(ClusterPtr cluster, ResourceQuery query, qsizetype most, QObject *owner)
        : Job(owner)
        , m_cluster(std::move(cluster))
        , m_query(std::move(query))
        , m_most(most)
    {
        fetch({});
    }

private:
    static constexpr int pageSize = 500;

    void fetch(const QByteArray &token)
    {
        const HttpRequest request{"GET",
                                  m_query.target({{"limit", QByteArray::number(pageSize)}, {"continue", token}}),
                                  {{"Accept", "application/json;as=PartialObjectMetadataList;v=v1;g=meta.k8s.io"}},
                                  {}};
        m_cluster->request(request, this)->thenOrFail(this, [this](const QByteArray &body) {
            runOnWorker<Table>(this, [body](Worker &) {
                return Table::fromPage(body);
            })->thenOrFail(this, [this](const Table &page) { take(page); });
        });
    }

    void take(const Table &page)
    {
        const qsizetype room = m_most - m_list.names.size();
        for (const TableRow &row : page.rows.mid(0, room))
            m_list.names.append({row.namespaceName, row.name});
        m_list.isComplete = page.continueToken.isEmpty() && page.rows.size() <= room;
        // Pages are counted too, since a server may send empty ones for ever.
        if (m_list.isComplete || m_list.names.size() >= m_most || ++m_pages > m_most / pageSize)
            finish(m_list);
        else
            fetch(page.continueToken);
    }

    ClusterPtr m_cluster;
    ResourceQuery m_query;
    qsizetype m_most;
    qsizetype m_pages = 0;
    NameList m_list;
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
    const KindDescription &description = KindDescription::of(kind);
    if ((wantsHealth && description.judge && !description.judgeRow) || AddedCells(kind, added).needsWholeObjects())
        all.emplaceBack("includeObject", "Object");
    return {"GET", target(all), {{"Accept", "application/json;as=Table;v=v1;g=meta.k8s.io,application/json"}}, {}};
}

ResourceQuery ResourceQuery::withName(const QString &wanted) const
{
    ResourceQuery one = *this;
    one.fieldSelector = "metadata.name="_L1 + wanted;
    return one;
}

QStringList namespacesToQuery(const QStringList &chosen)
{
    return chosen.isEmpty() ? QStringList{QString()} : chosen;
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

Job<NameList> *listNames(const ClusterPtr &cluster, const ResourceQuery &query, qsizetype most, QObject *owner)
{
    return new NameLister(cluster, query, most, owner);
}

} // namespace Podhatch
