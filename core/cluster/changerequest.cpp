#include "core/cluster/changerequest.h"

#include "core/base/json.h"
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

HttpRequest mergePatch(const QByteArray &target, const QJsonObject &patch)
{
    return {"PATCH",
            target,
            {{"Content-Type", "application/merge-patch+json"}},
            QJsonDocument(patch).toJson(QJsonDocument::Compact)};
}

} // namespace Podhatch
