#include "core/operations/keyedit.h"

#include "core/base/json.h"
#include "core/base/tr.h"
#include "core/cluster/changerequest.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Change keyEditOf(const QList<ObjectRef> &objects)
{
    return {objects, {u"patch"_s}};
}

Job<Done> *storeKey(const Permit &permit, const DataKey &key, const QString &resourceVersion, QObject *owner)
{
    if (const Result<Done> covered = permit.covers(Permission{u"patch"_s}); !covered)
        return Job<Done>::finished(covered, owner);
    const ObjectRef object = permit.objects().first();
    const QString stored = key.isEncoded ? QString::fromLatin1(key.value.toBase64()) : exactText(key.value);
    const QJsonObject patch{{u"metadata"_s, QJsonObject{{u"resourceVersion"_s, resourceVersion}}},
                            {key.field, QJsonObject{{key.name, stored}}}};
    auto *job = new Job<Done>(owner);
    sendChange(permit, mergePatch(object.target(), patch), job)
        ->then([job, object](const Result<ChangeAnswer> &answer) {
            if (answer)
                job->finish(Done());
            else if (answer.error().kind != Error::Kind::Changed)
                job->finish(answer.error());
            else
                job->finish(Error(Error::Kind::Changed,
                                  Tr::tr("Someone else has changed %1, so nothing was saved.").arg(object.text()),
                                  Tr::tr("Copy your text, cancel, and edit the key again.")));
        });
    return job;
}

} // namespace Podhatch
