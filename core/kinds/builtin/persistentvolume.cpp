#include "core/kinds/kinddescription.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/page/generalsections.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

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

void writeVolumePage(PageDraft &page)
{
    page.summary.addPhrase(Tr::tr("Claimed by"), {page.linkToReference(page.spec[u"claimRef"])});
    writeGeneralPage(page);
}

} // namespace

KindDescription describePersistentVolume()
{
    return {
        .group = u"",
        .kind = u"PersistentVolume",
        .judge = judgeVolume,
        .page = writeVolumePage,
    };
}

} // namespace Podhatch
