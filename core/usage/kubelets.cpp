#include "core/usage/usagesources.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/resources/resourcequery.h"
#include "core/threads/threads.h"
#include "core/usage/boundedrequest.h"
#include "core/usage/sourcememory.h"
#include "core/usage/usageparsers.h"

#include <QSet>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// First finds the nodes that matter, and then asks a few of them at a time.
class KubeletFetch : public Job<UsageFigures>
{
public:
    KubeletFetch(ClusterPtr cluster, UsageQuery query, QObject *owner)
        : Job(owner)
        , m_cluster(std::move(cluster))
        , m_query(std::move(query))
        , m_memory(SourceMemory::of(*m_cluster))
    {
        m_figures.source = UsageSource::Kubelet;
        if (const std::optional<Error> denial = m_memory.recentFailure(m_right))
            finish(*denial);
        else if (goesByPods())
            listPodsIn(namespacesToQuery(m_query.namespaces));
        else
            listNodes();
    }

private:
    static constexpr qsizetype mostNodes = 500;
    static constexpr int mostAtOnce = 6;
    static constexpr std::chrono::seconds patience{8};
    static constexpr int mostMebibytes = 32;
    static constexpr qint64 bytesOfRow = 1500; // About what a listed object weighs.

    bool goesByPods() const
    {
        return m_query.of != UsageQuery::Of::Nodes
            && (!m_query.namespaces.isEmpty() || !m_query.labelSelector.isEmpty());
    }

    static qsizetype columnIn(const Table &table, QStringView name)
    {
        return std::ranges::find(table.columns, name, &TableColumn::name) - table.columns.cbegin();
    }

    void list(const ResourceQuery &objects, const std::function<void(const Table &)> &onPage,
              const std::function<void()> &next)
    {
        const auto count = [this, onPage](const Table &page) {
            m_figures.bytesRead += bytesOfRow * page.rows.size();
            onPage(page);
            if (m_waiting.size() > mostNodes)
                finish(Error(Error::Kind::Rejected,
                             Tr::tr("Podhatch asks at most %L1 kubelets, and this needs more.").arg(mostNodes)));
        };
        listPages(m_cluster, objects, count, this)->then([this, next, objects](const Result<QByteArray> &listed) {
            if (listed) {
                next();
                return;
            }
            Error error = listed.error();
            if (error.kind == Error::Kind::Forbidden && goesByPods() && m_query.namespaces.size() > 1) {
                error.message = Tr::tr("Your role may not list pods in the namespace %1, so their kubelets cannot be "
                                       "asked.")
                                    .arg(printable(objects.namespaceName));
                m_figures.gaps.append(error);
                next();
                return;
            }
            if (error.kind == Error::Kind::Forbidden)
                error.message =
                    Tr::tr("Your role may not list %1, so the kubelets cannot be asked.").arg(objects.kind.resource);
            else if (!concernsWholeCluster(error))
                error.message = Tr::tr("The kubelets cannot be asked. %1").arg(error.message);
            finish(error);
        });
    }

    void listNodes()
    {
        ResourceQuery nodes{ResourceKind::nodes()};
        nodes.labelSelector = m_query.labelSelector;
        if (m_query.of == UsageQuery::Of::Nodes && !m_query.name.isEmpty())
            nodes = nodes.withName(m_query.name);
        const auto take = [this](const Table &page) {
            const qsizetype status = columnIn(page, u"Status");
            for (const TableRow &row : page.rows) {
                // Its kubelet would most likely keep us waiting.
                if (const QString word = row.cells.value(status).section(u',', 0, 0);
                    word == "NotReady"_L1 || word == "Unknown"_L1)
                    m_figures.gaps.emplaceBack(Error::Kind::Server,
                                               Tr::tr("The node %1 is not ready.").arg(printable(row.name)));
                else
                    m_waiting.insert(row.name);
            }
        };
        list(nodes, take, [this] { askMore(); });
    }

    void listPodsIn(QStringList namespaces)
    {
        if (namespaces.isEmpty()) {
            askMore();
            return;
        }
        ResourceQuery pods = ResourceQuery::pods(namespaces.takeFirst());
        pods.fieldSelector = u"status.phase!=Succeeded,status.phase!=Failed"_s;
        if (m_query.of == UsageQuery::Of::Pods) {
            pods.labelSelector = m_query.labelSelector;
            if (!m_query.name.isEmpty())
                pods.fieldSelector = pods.withName(m_query.name).fieldSelector;
        }
        const auto take = [this](const Table &page) {
            const qsizetype column = columnIn(page, u"Node");
            for (const TableRow &row : page.rows) {
                m_pods.insert({row.namespaceName, row.name});
                if (const QString node = row.cells.value(column); !node.isEmpty() && node != "<none>"_L1)
                    m_waiting.insert(node);
            }
        };
        list(pods, take, [this, namespaces] { listPodsIn(namespaces); });
    }

    void askMore()
    {
        // One goes alone at first, so that a role without the right causes one denial and not many.
        while (!isFinished() && !m_waiting.isEmpty() && m_running < (m_hasHeard ? mostAtOnce : 1)) {
            const QString node = *m_waiting.cbegin();
            m_waiting.remove(node);
            if (const std::optional<Error> failure = m_memory.recentFailure(node))
                m_figures.gaps.append(*failure);
            else
                ask(node);
        }
        if (m_running > 0)
            return;
        std::ranges::sort(m_figures.gaps, {}, &Error::message);
        finish(m_hasAnswer || m_figures.gaps.isEmpty() ? Result(m_figures) : m_figures.gaps.first());
    }

    void ask(const QString &node)
    {
        ++m_running;
        const QByteArray target =
            apiTarget({u"api"_s, u"v1"_s, u"nodes"_s, node, u"proxy"_s, u"stats"_s, u"summary"_s},
                      {{"only_cpu_and_memory", m_query.of == UsageQuery::Of::Claims ? "" : "true"}});
        requestWithinBounds(m_cluster, target, patience, mostMebibytes, this)
            ->then([this, node](const Result<QByteArray> &body) {
                if (!body) {
                    conclude(node, body.error());
                    return;
                }
                runOnWorker<UsageFigures>(this, [json = *body, wantsContainers = m_query.wantsContainers](Worker &) {
                    return parseKubeletSummary(json, wantsContainers);
                })->then([this, node](const Result<UsageFigures> &summary) { conclude(node, summary); });
            });
    }

    void conclude(const QString &node, const Result<UsageFigures> &summary)
    {
        --m_running;
        m_hasHeard = true;
        if (summary)
            take(node, *summary);
        else
            judge(node, summary.error());
        askMore();
    }

    void take(const QString &node, const UsageFigures &summary)
    {
        m_hasAnswer = true;
        m_memory.noteSuccess(node);
        m_memory.noteSuccess(m_right);
        m_figures.bytesRead += summary.bytesRead;
        if (m_query.of == UsageQuery::Of::Nodes && !summary.nodes.isEmpty())
            m_figures.nodes.insert(node, *summary.nodes.cbegin());
        for (auto pod = summary.pods.cbegin(); pod != summary.pods.cend(); ++pod) {
            if (m_query.of == UsageQuery::Of::Pods && (!goesByPods() || m_pods.contains(pod.key())))
                m_figures.pods.insert(pod.key(), pod.value());
        }
        for (auto claim = summary.claims.cbegin(); claim != summary.claims.cend(); ++claim) {
            if (m_query.of == UsageQuery::Of::Claims
                && (m_query.namespaces.isEmpty() || m_query.namespaces.contains(claim.key().first)))
                m_figures.claims.insert(claim.key(), claim.value());
        }
    }

    void judge(const QString &node, Error error)
    {
        if (concernsWholeCluster(error) && error.kind != Error::Kind::ConnectionLost) {
            finish(error);
        } else if (error.kind == Error::Kind::Forbidden && !m_hasAnswer) {
            error.message = Tr::tr("Your role may not ask the kubelets: that needs \"get\" on nodes/proxy.");
            error.advice.clear();
            m_memory.noteFailure(m_right, error);
            finish(error);
        } else {
            error = {Error::Kind::Server, Tr::tr("The kubelet of %1 fails. %2").arg(printable(node), error.message)};
            m_memory.noteFailure(node, error);
            m_figures.gaps.append(error);
        }
    }

    const QString m_right = u"nodes/proxy"_s;
    const ClusterPtr m_cluster;
    const UsageQuery m_query;
    SourceMemory &m_memory;
    QSet<QString> m_waiting;
    QSet<UsageFigures::Key> m_pods;
    UsageFigures m_figures;
    int m_running = 0;
    bool m_hasHeard = false;
    bool m_hasAnswer = false;
};

} // namespace

Job<UsageFigures> *askKubelets(const ClusterPtr &cluster, const UsageQuery &query, QObject *owner)
{
    return new KubeletFetch(cluster, query, owner);
}

} // namespace Podhatch
