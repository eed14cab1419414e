#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/helm/helmchanges.h"
#include "ui/features/helm/releasetab.h"
#include "ui/kit/findbar.h"

namespace Podhatch {

Command releaseCommand()
{
    const auto open = [](Desk &desk, const Subject &subject) {
        const ObjectRef &record = subject.objects.first();
        const auto storage =
            record.kind.is(u"secrets") ? HelmRevision::Storage::Secret : HelmRevision::Storage::ConfigMap;
        if (const std::optional<HelmRevision> revision =
                HelmRevision::fromName(storage, record.namespaceName, record.name))
            ReleaseTab::open(desk, record.cluster, *revision);
        else
            desk.warn({Error::Kind::Invalid, Tr::tr("%1 is not the record of a Helm release.").arg(record.text()),
                       Tr::tr("Their names start with sh.helm.release.v1.")});
    };
    return {
        .id = CommandId::release,
        .scope = Scope::Objects,
        .text = Tr::tr("Open as a Helm release"),
        .icon = "release",
        .appliesTo = [](const ResourceKind &kind) { return kind.is(u"secrets") || kind.is(u"configmaps"); },
        .needs = Need::Single,
        .run = open,
    };
}

CommandGroup ReleaseTab::commands()
{
    const Command::Run showAgain = on<ReleaseTab>([](ReleaseTab &tab) { tab.refresh(); });
    return {
        {.id = "release.defaults",
         .scope = Scope::Release,
         .text = tr("With the chart's defaults"),
         .icon = "layers",
         .button = "defaultsButton",
         .isInMenu = false,
         .isChecked = false,
         .run = showAgain},
        {.id = "release.reveal",
         .scope = Scope::Release,
         .text = tr("Show secret values"),
         .icon = "eye",
         .button = "revealButton",
         .isInMenu = false,
         .isChecked = false,
         .run = showAgain},
        {.id = "release.find",
         .scope = Scope::Release,
         .text = tr("Find"),
         .icon = "search",
         .keys = "Ctrl+F",
         .button = "findButton",
         .isButtonLabelled = false,
         .isInMenu = false,
         .run = [](Desk &, const Subject &subject) { toolOf<ReleaseTab>(subject)->m_find->open(); }},
        {.id = "release.rollBack",
         .scope = Scope::Release,
         .text = tr("Roll back…"),
         .icon = "roll-back",
         .button = "releaseRollBackButton",
         .isInMenu = false,
         .run =
             [](Desk &desk, const Subject &subject) {
                 auto *tab = toolOf<ReleaseTab>(subject);
                 if (const std::optional<HelmRevision> wanted = tab->revisionToReturnTo())
                     rollBackRelease(desk, tab->m_cluster, tab->m_revisions.first(), *wanted, tab);
             }},
        {.id = "release.uninstall",
         .scope = Scope::Release,
         .text = tr("Uninstall…"),
         .icon = "delete",
         .button = "releaseUninstallButton",
         .isButtonLabelled = false,
         .isInMenu = false,
         .run =
             [](Desk &desk, const Subject &subject) {
                 if (auto *tab = toolOf<ReleaseTab>(subject); !tab->m_revisions.isEmpty())
                     uninstallRelease(desk, tab->m_cluster, tab->m_revisions.first(), tab);
             }},
    };
}

CommandGroup releaseTabCommands()
{
    return ReleaseTab::commands();
}

} // namespace Podhatch
