#include "core/base/text.h"
#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/manifest/manifesttab.h"
#include "ui/kit/findbar.h"

namespace Podhatch {

Command yamlCommand()
{
    const auto open = [](Desk &desk, const Subject &subject) {
        auto *tab = new ManifestTab(desk, subject.cluster);
        tab->edit(subject.objects.first());
        desk.openTabFor(subject, tab, "edit");
    };
    return {
        .id = CommandId::yaml,
        .scope = Scope::Objects,
        .text = Tr::tr("YAML"),
        .icon = "edit",
        .keys = "Ctrl+E",
        .button = "yamlButton",
        .appliesTo = Applies::toAll,
        .needs = Need::Single,
        .run = open,
    };
}

Command newObjectCommand()
{
    const auto open = [](Desk &desk, const Subject &subject) {
        auto *tab = new ManifestTab(desk, subject.cluster);
        tab->compose(subject.namespaceName);
        desk.openTab(tab, "add", Tr::tr("New object · %1").arg(printable(subject.cluster->id().name)));
    };
    return {
        .id = "manifest.new",
        .scope = Scope::Window,
        .text = Tr::tr("New object from YAML"),
        .icon = "add",
        .keys = "Ctrl+N",
        .needs = Need::Context,
        .run = open,
    };
}

CommandGroup ManifestTab::commands()
{
    const Command::Run showAgain = on<ManifestTab>([](ManifestTab &tab) { tab.showObject(tab.m_proposal.original); });
    return {
        {.id = "manifest.reveal",
         .scope = Scope::Manifest,
         .text = tr("Show secret values"),
         .icon = "eye",
         .button = "revealButton",
         .isChecked = false,
         .run = showAgain},
        {.id = "manifest.managed",
         .scope = Scope::Manifest,
         .text = tr("Managed fields"),
         .icon = "layers",
         .button = "managedButton",
         .isChecked = false,
         .run = showAgain},
        {.id = "manifest.find",
         .scope = Scope::Manifest,
         .text = tr("Find"),
         .icon = "search",
         .keys = "Ctrl+F",
         .button = "findButton",
         .isButtonLabelled = false,
         .run = on<FindBar>([](FindBar &bar) { bar.open(); })},
        {.id = "manifest.reload",
         .scope = Scope::Manifest,
         .text = tr("Load again"),
         .icon = "refresh",
         .keys = "Ctrl+R",
         .button = "refreshButton",
         .run = on<ManifestTab>([](ManifestTab &tab) { tab.askToLoad(); })},
        {.id = "manifest.review",
         .scope = Scope::Manifest,
         .text = tr("Review and apply"),
         .icon = "passed",
         .keys = "Ctrl+S",
         .button = "reviewButton",
         .run = on<ManifestTab>([](ManifestTab &tab) { tab.review(false); })},
    };
}

} // namespace Podhatch
