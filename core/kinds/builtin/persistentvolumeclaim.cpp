#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"
#include "core/kinds/page/podsections.h"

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

void addVolumeOfClaim(PageDraft &page)
{
    const Lookup volume = page.nearby(u"PersistentVolume", page.spec[u"volumeName"].toString());
    PageSection card{.title = Tr::tr("Volume"), .whenEmpty = Tr::tr("It has none yet."), .isCard = true};
    const Found *found = volume.name.isEmpty() ? nullptr : page.find(volume, card);
    if (found && found->objects.isEmpty())
        card.add({}, Tr::tr("The volume %1 does not exist.").arg(volume.name), Health::Bad);
    else
        card.addPhrase(Tr::tr("Name"), {page.linkTo(volume)});
    const QJsonObject json = found ? found->objects.value(0) : QJsonObject();
    const QJsonValue spec = json[u"spec"];
    card.aside = json[u"status"][u"phase"].toString();
    card.add(Tr::tr("Size"), scalarText(spec[u"capacity"][u"storage"]));
    card.add(Tr::tr("Driver"), spec[u"csi"][u"driver"].toString());
    card.add(Tr::tr("Path"), spec[u"hostPath"][u"path"].toString(spec[u"local"][u"path"].toString()));
    card.add(Tr::tr("Reclaim"), spec[u"persistentVolumeReclaimPolicy"].toString());
    page.add(card);
}

void addClassOfClaim(PageDraft &page)
{
    const Lookup storageClass = page.nearby(u"StorageClass", page.spec[u"storageClassName"].toString());
    PageSection card{.title = Tr::tr("Class"), .whenEmpty = Tr::tr("It has none."), .isCard = true};
    const Found *found = storageClass.name.isEmpty() ? nullptr : page.find(storageClass, card);
    // A volume that was made by hand may name a class that is only a word.
    if (found && found->objects.isEmpty())
        card.add({}, Tr::tr("There is no class %1.").arg(storageClass.name),
                 page.status[u"phase"] == "Bound"_L1 ? Health::Unknown : Health::Waiting);
    else
        card.addPhrase(Tr::tr("Name"), {page.linkTo(storageClass)});
    const QJsonObject json = found ? found->objects.value(0) : QJsonObject();
    card.add(Tr::tr("Made by"), json[u"provisioner"].toString());
    card.add(Tr::tr("Binds"), json[u"volumeBindingMode"].toString());
    page.add(card);
}

void writeClaimPage(PageDraft &page)
{
    page.summary.add(Tr::tr("Phase"), page.status[u"phase"].toString());
    page.summary.add(Tr::tr("Requests"), scalarText(page.spec[u"resources"][u"requests"][u"storage"]));
    page.summary.add(Tr::tr("Access"), listText(page.spec[u"accessModes"]));
    if (page.status[u"phase"] == "Bound"_L1 && page.spec[u"volumeMode"] != "Block"_L1)
        page.report.likelyAction = PageLink::Action::Files;
    addVolumeOfClaim(page);
    addClassOfClaim(page);
    PageSection users = usersSection(page);
    page.shorten(users, 8);
    page.add(users);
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
        .page = writeClaimPage,
    };
}

} // namespace Podhatch
