#include "core/usage/usagesources.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/apitarget.h"
#include "core/cluster/resourcekind.h"
#include "core/resources/resourcequery.h"
#include "core/threads/threads.h"
#include "core/usage/boundedrequest.h"
#include "core/usage/sourcememory.h"
#include "core/usage/usageparsers.h"

#include <QJsonDocument>
#include <QJsonValue>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// One request for each namespace, one after another.
class MetricsFetch : public Job<UsageFigures>
{
public:
    MetricsFetch(ClusterPtr cluster, UsageQuery query, QObject *owner)
        : Job(owner)
        , m_cluster(std::move(cluster))
        , m_query(std::move(query))
        , m_memory(SourceMemory::of(*m_cluster))
        , m_waiting(namespacesToQuery(m_query.namespaces))
    {
        if (const std::optional<Error> failure = m_memory.recentFailure(m_group))
            finish(*failure);
        else if (m_memory.metricsVersion.isEmpty())
            discover();
        else
            askNext();
    }

private:
    static constexpr std::chrono::seconds patience{10};
    static constexpr int mostMebibytes = 64; // About 150,000 pods.

    // The API server answers this itself, even while the service behind the group is down.
    void discover()
    {
        requestWithinBounds(m_cluster, apiTarget({u"apis"_s, m_group}), patience, 1, this)
            ->then([this](const Result<QByteArray> &body) {
                const QJsonDocument group = QJsonDocument::fromJson(body ? *body : QByteArray());
                m_memory.metricsVersion = group[u"preferredVersion"][u"version"].toString().left(40);
                if (!m_memory.metricsVersion.isEmpty())
                    askNext();
                else
                    fail(body ? Error(Error::Kind::Server, Tr::tr("Discovery names no version of it.")) : body.error());
            });
    }

    void askNext()
    {
        if (m_waiting.isEmpty()) {
            finish(m_hasAnswer ? Result(m_figures) : m_figures.gaps.first());
            return;
        }
        m_namespace = m_waiting.takeFirst();
        if (const std::optional<Error> denial = m_memory.recentFailure(scope())) {
            m_figures.gaps.append(*denial);
            askNext();
            return;
        }
        if (m_memory.metricsVersion.isEmpty()) { // Forgotten meanwhile.
            m_waiting.prepend(m_namespace);
            discover();
            return;
        }
        const ResourceKind kind{m_group, m_memory.metricsVersion, resource(), {}, m_query.of == UsageQuery::Of::Pods};
        QStringList path = kind.pathIn(m_namespace);
        if (!m_query.name.isEmpty())
            path << m_query.name;
        const QByteArray target = apiTarget(path, {{"labelSelector", m_query.labelSelector.toUtf8()}});
        requestWithinBounds(m_cluster, target, patience, mostMebibytes, this)
            ->then([this](const Result<QByteArray> &body) { body ? parse(*body) : judge(body.error()); });
    }

    void parse(const QByteArray &body)
    {
        runOnWorker<UsageFigures>(this, [body, wantsContainers = m_query.wantsContainers](Worker &) {
            return parseMetrics(body, wantsContainers);
        })->then([this](const Result<UsageFigures> &figures) { figures ? take(*figures) : fail(figures.error()); });
    }

    void take(const UsageFigures &part)
    {
        m_hasAnswer = true;
        m_memory.noteSuccess(m_group);
        m_memory.noteSuccess(scope());
        if (m_figures.pods.isEmpty())
            m_figures.pods = part.pods;
        else
            m_figures.pods.insert(part.pods);
        m_figures.nodes = part.nodes;
        m_figures.bytesRead += part.bytesRead;
        askNext();
    }

    void judge(Error error)
    {
        if (error.status.reason == "NotFound"_L1 && !m_query.name.isEmpty()) {
            // It has not been measured, unless the whole group has gone. Discovery will tell next time.
            m_memory.metricsVersion.clear();
            take({});
        } else if (error.kind == Error::Kind::Forbidden) {
            error.message = m_namespace.isEmpty()
                              ? Tr::tr("Your role may not read %1 in metrics.k8s.io.").arg(resource())
                              : Tr::tr("Your role may not read pods in metrics.k8s.io in the namespace %1.")
                                    .arg(printable(m_namespace));
            m_memory.noteFailure(scope(), error);
            m_figures.gaps.append(error);
            askNext();
        } else if (error.status.code == 400) { // Our selector is at fault, not the service.
            finish(error);
        } else {
            fail(error);
        }
    }

    void fail(Error error)
    {
        if (!concernsWholeCluster(error)) {
            error.message = error.kind == Error::Kind::NotFound ? Tr::tr("This cluster has no metrics.k8s.io.")
                                                                : Tr::tr("metrics.k8s.io fails. %1").arg(error.message);
            error.advice = error.kind == Error::Kind::NotFound ? Tr::tr("metrics-server provides it.") : QString();
            m_memory.noteFailure(m_group, error);
            m_memory.metricsVersion.clear();
        }
        finish(error);
    }

    QString resource() const { return m_query.of == UsageQuery::Of::Nodes ? u"nodes"_s : u"pods"_s; }
    // What a role may be denied. It may have "get" without "list".
    QString scope() const { return QStringList{m_group, resource(), m_namespace, m_query.name}.join(u'/'); }

    const QString m_group = u"metrics.k8s.io"_s;
    const ClusterPtr m_cluster;
    const UsageQuery m_query;
    SourceMemory &m_memory;
    QStringList m_waiting;
    QString m_namespace;
    UsageFigures m_figures;
    bool m_hasAnswer = false;
};

} // namespace

Job<UsageFigures> *askMetricsApi(const ClusterPtr &cluster, const UsageQuery &query, QObject *owner)
{
    return new MetricsFetch(cluster, query, owner);
}

} // namespace Podhatch
