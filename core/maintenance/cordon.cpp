#include "core/maintenance/cordon.h"

#include "core/cluster/changerequest.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

const Permission toCordon{u"patch"_s};

Job<ChangeResults> *setCordons(const Permit &permit, bool isWanted, QObject *owner)
{
    return changeEach(permit, toCordon, owner, [=](const ObjectRef &node, const Worker &worker) -> Result<Effect> {
        const QString word = isWanted ? u"cordoned"_s : u"uncordoned"_s;
        const Result<QJsonObject> json = fetchSame(node, worker);
        if (!json)
            return json.error();
        if ((*json)[u"spec"][u"unschedulable"].toBool() == isWanted)
            return Effect::unchanged("already "_L1 + word);
        const QJsonObject spec{{u"unschedulable"_s, isWanted ? QJsonValue(true) : QJsonValue()}};
        return sendFor(word, permit, mergePatch(node.target(), {{u"spec"_s, spec}}), worker);
    });
}

} // namespace

Change cordoningOf(const QList<ObjectRef> &nodes)
{
    return {nodes, toCordon};
}

Job<ChangeResults> *cordonEach(const Permit &permit, QObject *owner)
{
    return setCordons(permit, true, owner);
}

Job<ChangeResults> *uncordonEach(const Permit &permit, QObject *owner)
{
    return setCordons(permit, false, owner);
}

} // namespace Podhatch
