#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Verdict judgeClaim(const Observed &claim)
{
    const QString phase = claim.status[u"phase"].toString();
    if (phase == "Lost"_L1)
        return {Health::Bad, Tr::tr("Its volume is gone.")};
    if (const std::optional<Verdict> trouble = claim.worstCondition())
        return *trouble;
    if (phase == "Pending"_L1)
        return {Health::Waiting, Tr::tr("It has no volume yet; the events say why.")};
    return {phase == "Bound"_L1 ? Health::Good : Health::Unknown};
}

} // namespace

KindDescription describePersistentVolumeClaim()
{
    return {
        .group = u"",
        .kind = u"PersistentVolumeClaim",
        .judge = judgeClaim,
        .meanings = {ConditionMeaning::unwanted(u"Resizing", Health::Waiting),
                     ConditionMeaning::unwanted(u"FileSystemResizePending", Health::Waiting),
                     ConditionMeaning::unwanted(u"ModifyingVolume", Health::Waiting),
                     ConditionMeaning::unwanted(u"ControllerResizeError"),
                     ConditionMeaning::unwanted(u"NodeResizeError"), ConditionMeaning::unwanted(u"ModifyVolumeError")},
    };
}

} // namespace Podhatch
