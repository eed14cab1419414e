#include "core/base/tr.h"
#include "core/resources/events.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/browser/explorer.h"

#include <QClipboard>
#include <QGuiApplication>

namespace Podhatch {

Command showPodsCommand()
{
    return {
        .id = CommandId::pods,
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
        .appliesTo = [](const ResourceKind &kind) { return kind.isNamespaced && !isEvents(kind); },
        .needs = Need::Single,
        .run =
            [](Desk &, const Subject &subject) {
                toolOf<Explorer>(subject)->current()->showOwnerOf(subject.objects.first());
            },
    };
}

Command showEventObjectCommand()
{
    return {
        .id = "event.object",
        .scope = Scope::Objects,
        .text = Tr::tr("Go to the object"),
        .icon = "forward",
        .keys = "Ctrl+O",
        .button = "eventObjectButton",
        .appliesTo = isEvents,
        .needs = Need::Single,
        .run =
            [](Desk &, const Subject &subject) {
                toolOf<Explorer>(subject)->current()->showObjectOfEvent(subject.objects.first());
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
         .button = "backButton",
         .isInMenu = false,
         .run = on<ContextView>([](ContextView &view) { view.step(view.m_behind, view.m_ahead); })},
        {.id = "table.forward",
         .scope = Scope::Table,
         .text = tr("Forward"),
         .icon = "forward",
         .keys = "Alt+Right",
         .button = "forwardButton",
         .isInMenu = false,
         .run = on<ContextView>([](ContextView &view) { view.step(view.m_ahead, view.m_behind); })},
        {.id = "table.filter",
         .scope = Scope::Table,
         .text = tr("Filter"),
         .icon = "search",
         .keys = "Ctrl+F",
         .isInMenu = false,
         .run = on<ContextView>([](ContextView &view) { view.focusFilter(); })},
        {.id = "table.problems",
         .scope = Scope::Table,
         .text = tr("Problems only"),
         .icon = "warning",
         .keys = "Alt+P",
         .button = "problemsButton",
         .isInMenu = false,
         .isChecked = false,
         .run = on<ContextView>([](ContextView &view) { view.applyFilter(); })},
        {.id = "table.statuses",
         .scope = Scope::Table,
         .text = tr("Filter by status…"),
         .icon = "filter",
         .button = "statusButton",
         .run = on<ContextView>([](ContextView &view) { view.showStatusMenu(); })},
        {.id = "table.sort",
         .scope = Scope::Table,
         .text = tr("Sort by…"),
         .icon = "down",
         .keys = "Alt+S",
         .run = on<ContextView>([](ContextView &view) { view.showSortMenu(); })},
        {.id = "table.pin",
         .scope = Scope::Table,
         .text = tr("Pin to the sidebar"),
         .icon = "pin",
         .keys = "Ctrl+D",
         .isChecked = false,
         .run = on<ContextView>([](ContextView &view, bool isPinned) { view.setPinned(isPinned); })},
        {.id = "table.columns",
         .scope = Scope::Table,
         .text = tr("Columns…"),
         .icon = "columns",
         .keys = "Alt+C",
         .run = on<ContextView>([](ContextView &view) { view.editColumns(); })},
        {.id = "table.wide",
         .scope = Scope::Table,
         .text = tr("Show all columns"),
         .isChecked = false,
         .run =
             on<ContextView>([](ContextView &view, bool isWide) { view.browser().table().columns().setWide(isWide); })},
        {.id = "table.resetColumns",
         .scope = Scope::Table,
         .text = tr("Reset the columns"),
         .run = on<ContextView>([](ContextView &view) { view.browser().table().columns().rearrange({}); })},
    };
}

CommandGroup Explorer::commands()
{
    return {
        {.id = "window.overview",
         .scope = Scope::Window,
         .text = tr("Go to the overview"),
         .icon = "home",
         .keys = "Alt+Home",
         .needs = Need::Context,
         .run = on<Explorer>([](Explorer &explorer) {
             explorer.setMaximised(false);
             explorer.current()->showPage(PageId::overview);
             explorer.current()->setFocus(Qt::ShortcutFocusReason);
         })},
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
         .run = on<Explorer>([](Explorer &explorer, bool shows) { explorer.want(Side::Sidebar, shows); })},
        {.id = detailsId,
         .scope = Scope::Window,
         .text = tr("Show details"),
         .icon = "details",
         .button = "detailsPaneButton",
         .isChecked = true,
         .needs = Need::Context,
         .run = on<Explorer>([](Explorer &explorer, bool shows) { explorer.want(Side::Details, shows); })},
    };
}

} // namespace Podhatch
