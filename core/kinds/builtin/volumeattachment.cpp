#include "core/kinds/kinddescription.h"

#include "core/base/text.h"
#include "core/base/tr.h"

namespace Podhatch {

namespace {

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

KindDescription describeVolumeAttachment()
{
    return {
        .group = u"storage.k8s.io",
        .kind = u"VolumeAttachment",
        .judge = judgeAttachment,
    };
}

} // namespace Podhatch
