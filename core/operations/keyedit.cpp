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

Job<ChangeResults> *storeKey(const Permit &permit, const DataKey &key, const QString &resourceVersion, QObject *owner)
{
    const QString stored = key.isEncoded ? QString::fromLatin1(key.value.toBase64()) : exactText(key.value);
    const QJsonObject patch{{u"metadata"_s, QJsonObject{{u"resourceVersion"_s, resourceVersion}}},
                            {key.field, QJsonObject{{key.name, stored}}}};
    return changeEach(permit, {u"patch"_s}, owner, [permit, patch](const ObjectRef &object, const Worker &worker) {
        Result<Effect> saved = sendFor(u"edited"_s, permit, mergePatch(object.target(), patch), worker);
        if (!saved && saved.error().kind == Error::Kind::Changed)
            saved = Error(Error::Kind::Changed,
                          Tr::tr("Someone else has changed %1, so nothing was saved.").arg(object.text()),
                          Tr::tr("Copy your text, cancel, and edit the key again."));
        return saved;
    });
}

} // namespace Podhatch
