#include "core/cluster/objectref.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/apicall.h"
#include "core/threads/threads.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

HttpRequest withJson(const QByteArray &method, const QByteArray &target, const QJsonObject &body)
{
    return {method, target, {{"Content-Type", "application/json"}}, QJsonDocument(body).toJson(QJsonDocument::Compact)};
}

QJsonObject nested(const QStringList &path, const QJsonValue &value)
{
    return {{path.first(), path.size() == 1 ? value : nested(path.mid(1), value)}};
}

} // namespace

ObjectRef ObjectRef::pod(const ClusterPtr &cluster, const QString &namespaceName, const QString &name)
{
    return {cluster, ResourceKind::pods(), namespaceName, name};
}

QByteArray ObjectRef::target(const QString &subresource, const QueryItems &parameters) const
{
    QStringList segments = kind.pathIn(namespaceName) << name;
    if (!subresource.isEmpty())
        segments << subresource;
    return apiTarget(segments, parameters);
}

QString ObjectRef::text() const
{
    return kind.word() + u'/' + printable(name);
}

Job<QJsonObject> *requestObject(const ClusterPtr &cluster, const HttpRequest &request, QObject *owner)
{
    return runOnIoThread<QJsonObject>(owner, [cluster, request](QObject *scope) {
        auto *job = new Job<QJsonObject>(scope);
        HttpRequest asking = request;
        asking.headers.emplaceBack("Accept", "application/json");
        (new ApiCall(cluster, asking, job))->thenOrFail(job, [job](const QByteArray &body) {
            const QJsonObject json = parseJson(body).object();
            job->finish(json.contains(u"kind") ? Result(json) : notKubernetes());
        });
        return job;
    });
}

Job<QJsonObject> *fetchObject(const ObjectRef &object, QObject *owner)
{
    return requestObject(object.cluster, {"GET", object.target(), {}, {}}, owner);
}

HttpRequest mergePatch(const QByteArray &target, const QJsonObject &patch)
{
    HttpRequest request = withJson("PATCH", target, patch);
    request.headers = {{"Content-Type", "application/merge-patch+json"}};
    return request;
}

Job<QJsonObject> *deleteObject(const ObjectRef &object, QObject *owner)
{
    QJsonObject options{{u"propagationPolicy"_s, u"Background"_s}};
    if (!object.uid.isEmpty())
        options.insert(u"preconditions", QJsonObject{{u"uid"_s, object.uid}});
    return requestObject(object.cluster, withJson("DELETE", object.target(), options), owner);
}

Job<QJsonObject> *scaleObject(const ObjectRef &object, int replicas, QObject *owner)
{
    return requestObject(object.cluster,
                         mergePatch(object.target(u"scale"_s), nested({u"spec"_s, u"replicas"_s}, replicas)), owner);
}

// A changed template rolls the pods. The annotation is the one that kubectl uses.
Job<QJsonObject> *restartObject(const ObjectRef &object, QObject *owner)
{
    const QJsonObject patch =
        nested({u"spec"_s, u"template"_s, u"metadata"_s, u"annotations"_s, u"kubectl.kubernetes.io/restartedAt"_s},
               QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs));
    return requestObject(object.cluster, mergePatch(object.target(), patch), owner);
}

Job<bool> *mayDo(const QString &verb, const ObjectRef &object, const QString &subresource, QObject *owner)
{
    const QJsonObject attributes{{u"verb"_s, verb},
                                 {u"group"_s, object.kind.group},
                                 {u"resource"_s, object.kind.resource},
                                 {u"subresource"_s, subresource},
                                 {u"namespace"_s, object.namespaceName},
                                 {u"name"_s, object.name}};
    auto *job = new Job<bool>(owner);
    requestObject(object.cluster,
                  withJson("POST", "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
                           nested({u"spec"_s, u"resourceAttributes"_s}, attributes)),
                  job)
        ->thenOrFail(job, [job](const QJsonObject &review) { job->finish(review[u"status"][u"allowed"].toBool()); });
    return job;
}

std::optional<Owner> ownerOf(const QJsonObject &json)
{
    std::optional<Owner> found;
    for (const QJsonValue owner : json[u"metadata"][u"ownerReferences"].toArray()) {
        if (!found || owner[u"controller"].toBool())
            found = {owner[u"apiVersion"].toString(), owner[u"kind"].toString(), owner[u"name"].toString()};
    }
    return found;
}

} // namespace Podhatch
