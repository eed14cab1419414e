#include "core/kinds/rules.h"

#include "core/base/text.h"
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

Verdict judgeVolume(const Observed &volume)
{
    const QString phase = volume.status[u"phase"].toString();
    if (phase == "Failed"_L1)
        return {Health::Bad,
                Tr::tr("It could not be reclaimed. %1").arg(sentence(volume.status[u"message"].toString()))};
    if (phase == "Pending"_L1)
        return {Health::Waiting, Tr::tr("It is not available yet.")};
    if (phase == "Released"_L1)
        return {Health::Done, Tr::tr("Its claim has been deleted.")};
    return {phase == "Bound"_L1 || phase == "Available"_L1 ? Health::Good : Health::Unknown};
}

Verdict judgeAttachment(const Observed &attachment)
{
    for (const QJsonValue &error : {attachment.status[u"attachError"], attachment.status[u"detachError"]}) {
        if (error.isObject())
            return {Health::Bad, sentence(error[u"message"].toString())};
    }
    if (attachment.status[u"attached"].toBool())
        return {Health::Good};
    return {Health::Waiting, Tr::tr("The volume is not attached yet.")};
}

} // namespace

QList<KindRule> storageRules()
{
    using Meaning = ConditionMeaning;
    return {{u"",
             u"PersistentVolumeClaim",
             judgeClaim,
             {Meaning::unwanted(u"Resizing", Health::Waiting),
              Meaning::unwanted(u"FileSystemResizePending", Health::Waiting),
              Meaning::unwanted(u"ModifyingVolume", Health::Waiting), Meaning::unwanted(u"ControllerResizeError"),
              Meaning::unwanted(u"NodeResizeError"), Meaning::unwanted(u"ModifyVolumeError")}},
            {u"", u"PersistentVolume", judgeVolume},
            {u"storage.k8s.io", u"VolumeAttachment", judgeAttachment}};
}

} // namespace Podhatch
