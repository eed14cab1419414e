#include "core/cluster/objectref.h"

#include "core/base/boundedtext.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/apicall.h"
#include "core/threads/threads.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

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

QString placeOf(const ObjectRef &object)
{
    const QString name = bounded(object.text(), 160); // So that the namespace stays in sight.
    return object.namespaceName.isEmpty() ? name : Tr::tr("%1 in %2").arg(name, printable(object.namespaceName));
}

QStringList namespacesOf(const QList<ObjectRef> &objects)
{
    QStringList names;
    for (const ObjectRef &object : objects) {
        if (!object.namespaceName.isEmpty())
            names.append(object.namespaceName);
    }
    names.removeDuplicates();
    return names;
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

Job<bool> *mayDo(const QString &verb, const ObjectRef &object, const QString &subresource, QObject *owner)
{
    const QJsonObject attributes{{u"verb"_s, verb},
                                 {u"group"_s, object.kind.group},
                                 {u"resource"_s, object.kind.resource},
                                 {u"subresource"_s, subresource},
                                 {u"namespace"_s, object.namespaceName},
                                 {u"name"_s, object.name}};
    const QJsonObject question{{u"spec"_s, QJsonObject{{u"resourceAttributes"_s, attributes}}}};
    const HttpRequest request{"POST",
                              "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
                              {{"Content-Type", "application/json"}},
                              QJsonDocument(question).toJson(QJsonDocument::Compact)};
    auto *job = new Job<bool>(owner);
    requestObject(object.cluster, request, job)->thenOrFail(job, [job](const QJsonObject &review) {
        job->finish(review[u"status"][u"allowed"].toBool());
    });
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
