#include "core/cluster/changerequest.h"

#include "core/base/json.h"
#include "core/base/tr.h"
#include "core/threads/threads.h"

#include <QJsonDocument>

namespace Podhatch {

Job<ChangeAnswer> *sendChange(const Permit &permit, const HttpRequest &request, QObject *owner)
{
    return runOnIoThread<ChangeAnswer>(owner, [permit, request](QObject *scope) {
        auto *job = new Job<ChangeAnswer>(scope);
        const auto warnings = std::make_shared<QStringList>();
        HttpRequest asking = request;
        asking.headers.emplaceBack("Accept", "application/json");
        (new ApiCall(permit, asking, job))
            ->warningsTo([warnings](const QStringList &said) { *warnings = said; })
            ->thenOrFail(job, [job, warnings](const QByteArray &body) {
                const QJsonObject json = parseJson(body).object();
                job->finish(json.contains(u"kind") ? Result(ChangeAnswer{json, *warnings}) : notKubernetes());
            });
        return job;
    });
}

Result<QJsonObject> fetchSame(const ObjectRef &object, const Worker &worker)
{
    Result<QJsonObject> json = worker.await(fetchObject(object, nullptr));
    if (json && !object.uid.isEmpty() && json->value(u"metadata")[u"uid"] != object.uid)
        return Error(Error::Kind::Changed,
                     Tr::tr("%1 has been deleted and created anew since you chose it.").arg(placeOf(object)));
    return json;
}

HttpRequest jsonRequest(const QByteArray &method, const QByteArray &target, const QJsonObject &body,
                        const QByteArray &contentType)
{
    return {method, target, {{"Content-Type", contentType}}, QJsonDocument(body).toJson(QJsonDocument::Compact)};
}

HttpRequest mergePatch(const QByteArray &target, const QJsonObject &patch)
{
    return jsonRequest("PATCH", target, patch, "application/merge-patch+json");
}

} // namespace Podhatch
