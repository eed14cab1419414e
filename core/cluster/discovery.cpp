#include "core/cluster/discovery.h"

#include "core/base/text.h"
#include "core/cluster/apicall.h"
#include "core/threads/threads.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>

#include <map>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

ResourceKind withNames(ResourceKind kind, const QJsonValue &entry, QStringView singular)
{
    kind.otherNames = entry[u"shortNames"].toVariant().toStringList() << entry[singular].toString();
    kind.verbs = entry[u"verbs"].toVariant().toStringList();
    kind.categories = entry[u"categories"].toVariant().toStringList();
    return kind;
}

// Two requests where the server aggregates discovery, and one more for each group's version where it does not.
class Discovery : public Job<ResourceKinds>
{
public:
    Discovery(ClusterPtr cluster, QObject *owner)
        : Job(owner)
        , m_cluster(std::move(cluster))
    {
        askRoot(0, "/api");
        askRoot(1, "/apis");
    }

private:
    using Place = std::pair<int, int>; // Answers come in any order, and are put back into the server's.

    void ask(const QByteArray &target, bool isNeeded, const std::function<void(const QJsonObject &)> &read)
    {
        const QByteArray accept = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,"
                                  "application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,"
                                  "application/json";
        ++m_pending;
        (new ApiCall(m_cluster, {"GET", target, {{"Accept", isNeeded ? accept : "application/json"}}, {}}, this))
            ->then([this, isNeeded, read](const Result<QByteArray> &body) {
                const QJsonObject answer = body ? QJsonDocument::fromJson(*body).object() : QJsonObject();
                if (isNeeded && !answer.contains(u"kind"))
                    finish(body ? notKubernetes() : body.error());
                read(answer);
                if (--m_pending == 0)
                    conclude();
            });
    }

    void askRoot(int root, const QByteArray &target)
    {
        ask(target, true, [this, root](const QJsonObject &answer) {
            for (const QJsonValue group : answer[u"items"].toArray()) {
                for (const QJsonValue version : group[u"versions"].toArray())
                    readAggregated({root, 0}, group[u"metadata"][u"name"].toString(), version);
            }
            int order = 0;
            for (const QJsonValue version : answer[u"versions"].toArray())
                askVersion({root, ++order}, {}, version.toString());
            for (const QJsonValue group : answer[u"groups"].toArray()) {
                for (const QJsonValue version : group[u"versions"].toArray())
                    askVersion({root, ++order}, group[u"name"].toString(), version[u"version"].toString());
            }
        });
    }

    void readAggregated(Place place, const QString &group, const QJsonValue &version)
    {
        for (const QJsonValue entry : version[u"resources"].toArray()) {
            ResourceKind kind{group, version[u"version"].toString(), entry[u"resource"].toString(),
                              entry[u"responseKind"][u"kind"].toString(), entry[u"scope"] == "Namespaced"_L1};
            for (const QJsonValue part : entry[u"subresources"].toArray())
                kind.isScalable |= part[u"subresource"] == "scale"_L1;
            m_found[place].append(withNames(kind, entry, u"singularResource"));
        }
    }

    void askVersion(Place place, const QString &group, const QString &version)
    {
        const QStringList path =
            group.isEmpty() ? QStringList{u"api"_s, version} : QStringList{u"apis"_s, group, version};
        ask(apiTarget(path), false, [this, place, group, version](const QJsonObject &answer) {
            const QJsonArray entries = answer[u"resources"].toArray();
            QSet<QString> names;
            for (const QJsonValue entry : entries)
                names.insert(entry[u"name"].toString());
            for (const QJsonValue entry : entries) {
                const QString name = entry[u"name"].toString();
                if (!name.contains(u'/')) {
                    m_found[place].append(withNames({group, version, name, entry[u"kind"].toString(),
                                                     entry[u"namespaced"].toBool(), names.contains(name + "/scale"_L1)},
                                                    entry, u"singularName"));
                }
            }
        });
    }

    void conclude()
    {
        ResourceKinds kinds;
        QSet<QString> seen;
        for (const auto &[place, found] : m_found) {
            for (ResourceKind kind : found) {
                kind.isPreferred = !seen.contains(kind.id());
                seen.insert(kind.id());
                if (!kind.kind.isEmpty())
                    kinds.append(kind);
            }
        }
        finish(kinds);
    }

    ClusterPtr m_cluster;
    std::map<Place, QList<ResourceKind>> m_found;
    int m_pending = 0;
};

} // namespace

Job<ResourceKinds> *discoverKinds(const ClusterPtr &cluster, QObject *owner)
{
    return runOnIoThread<ResourceKinds>(owner, [cluster](QObject *scope) { return new Discovery(cluster, scope); });
}

Job<QString> *fetchVersion(const ClusterPtr &cluster, QObject *owner)
{
    auto *job = new Job<QString>(owner);
    cluster->request({"GET", "/version", {}, {}}, job)->thenOrFail(job, [job](const QByteArray &body) {
        job->finish(printable(QJsonDocument::fromJson(body)[u"gitVersion"].toString().left(40)));
    });
    return job;
}

} // namespace Podhatch
