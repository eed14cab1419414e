#include "core/base/tr.h"
#include "ui/commands/desk.h"
#include "ui/features/browser/explorer.h"

#include <QClipboard>
#include <QGuiApplication>

namespace Podhatch {

Command showPodsCommand()
{
    return {
        .id = "object.pods",
        .scope = Scope::Objects,
        .text = Tr::tr("Pods"),
        .icon = "pod",
        .keys = "Ctrl+P",
        .button = "podsButton",
        .appliesTo = hasPods,
        .needs = Need::Single,
        .run =
            [](Desk &, const Subject &subject) {
                toolOf<Explorer>(subject)->current()->showPodsOf(subject.objects.first());
            },
    };
}

Command showOwnerCommand()
{
    return {
        .id = "object.owner",
        .scope = Scope::Objects,
        .text = Tr::tr("Go to the owner"),
        .icon = "up",
        .keys = "Ctrl+O",
        .appliesTo = [](const ResourceKind &kind) { return kind.isNamespaced; },
        .needs = Need::Single,
        .run =
            [](Desk &, const Subject &subject) {
                toolOf<Explorer>(subject)->current()->showOwnerOf(subject.objects.first());
            },
    };
}

Command copyNamesCommand()
{
    const auto copy = [](Desk &, const Subject &subject) {
        QStringList names;
        for (const ObjectRef &object : subject.objects)
            names.append(object.name);
        QGuiApplication::clipboard()->setText(names.join(u'\n'));
    };
    return {
        .id = "object.copyNames",
        .scope = Scope::Objects,
        .text = Tr::tr("Copy the name"),
        .icon = "copy",
        .keys = "Ctrl+C",
        .appliesTo = Applies::toAll,
        .needs = Need::Selection,
        .run = copy,
    };
}

CommandGroup ContextView::commands()
{
    return {
        {.id = "table.back",
         .scope = Scope::Table,
         .text = tr("Back"),
         .icon = "back",
         .keys = "Alt+Left",
         .isInMenu = false,
         .run = on<ContextView>([](ContextView &view) { view.enter(view.m_history.takeLast()); })},
        {.id = "table.filter",
         .scope = Scope::Table,
         .text = tr("Filter"),
         .keys = "Ctrl+F",
         .isInMenu = false,
         .run = on<ContextView>([](ContextView &view) { view.focusFilter(); })},
        {.id = "table.wide",
         .scope = Scope::Table,
         .text = tr("Show all columns"),
         .isChecked = false,
         .run = on<ContextView>([](ContextView &view, bool isWide) { view.browser().rows().setWide(isWide); })},
    };
}

CommandGroup Explorer::commands()
{
    return {
        {.id = "window.filter",
         .scope = Scope::Window,
         .text = tr("Filter the table"),
         .keys = "Ctrl+Shift+F",
         .needs = Need::Context,
         .run = on<Explorer>([](Explorer &explorer) { explorer.current()->focusFilter(); })},
        {.id = sidebarId,
         .scope = Scope::Window,
         .text = tr("Show the sidebar"),
         .icon = "sidebar",
         .button = "sidebarButton",
         .isChecked = true,
         .run = on<Explorer>([](Explorer &explorer, bool shows) { explorer.showSidebar(shows); })},
        {.id = detailsId,
         .scope = Scope::Window,
         .text = tr("Show details"),
         .icon = "details",
         .button = "detailsPaneButton",
         .isChecked = true,
         .run = on<Explorer>([](Explorer &explorer, bool shows) { explorer.showDetails(shows); })},
    };
}

} // namespace Podhatch
