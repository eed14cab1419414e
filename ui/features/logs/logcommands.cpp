#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/logs/logpane.h"
#include "ui/features/logs/logtab.h"
#include "ui/features/logs/logview.h"

#include <QClipboard>
#include <QGuiApplication>

namespace Podhatch {

namespace {

void openLog(Desk &desk, const Subject &subject, bool ofPreviousRun)
{
    if (subject.objects.size() > LogFeed::maximumOpen) {
        desk.warn(
            {Error::Kind::Invalid,
             Tr::tr("%1 are selected, and one log takes at most %2.").arg(subject.name()).arg(LogFeed::maximumOpen)});
        return;
    }
    if (const qsizetype count = clustersOf(subject.objects).size(); count > LogTab::mostContexts) {
        desk.warn({Error::Kind::Invalid, Tr::tr("The selection spans %1 contexts, and one log takes at most %2.")
                                             .arg(count)
                                             .arg(LogTab::mostContexts)});
        return;
    }
    auto *tab = new LogTab(desk, subject.objects, subject.containers.value(0).container, ofPreviousRun);
    desk.openTab(tab, "logs", tab->windowTitle(), tabDescription(*tab));
}

void copyFromLog(LogView &view)
{
    if (const QString text = view.copiedText(); !text.isEmpty())
        QGuiApplication::clipboard()->setText(text);
}

} // namespace

Command logsCommand()
{
    return {
        .id = CommandId::logs,
        .scope = Scope::Objects,
        .text = Tr::tr("Logs"),
        .icon = "logs",
        .keys = "Ctrl+L",
        .button = "logsButton",
        .appliesTo = Applies::toPodsAndTheirOwners,
        .needs = Need::Selection,
        .run = [](Desk &desk, const Subject &subject) { openLog(desk, subject, false); },
    };
}

Command previousLogsCommand()
{
    return {
        .id = CommandId::previousLogs,
        .scope = Scope::Objects,
        .text = Tr::tr("Log of the previous run"),
        .icon = "history",
        .appliesTo = Applies::toPods,
        .needs = Need::Single,
        .run = [](Desk &desk, const Subject &subject) { openLog(desk, subject, true); },
    };
}

CommandGroup LogTab::commands()
{
    return {
        {.id = "logs.previous",
         .scope = Scope::Logs,
         .text = tr("Previous run"),
         .icon = "history",
         .keys = "Alt+P",
         .button = "previousButton",
         .isInMenu = false,
         .isChecked = false,
         .run = on<LogTab>([](LogTab &tab) { tab.restart(); })},
        {.id = "logs.times",
         .scope = Scope::Logs,
         .text = tr("Timestamps"),
         .icon = "waiting",
         .keys = "Alt+T",
         .button = "timesButton",
         .isInMenu = false,
         .isChecked = false,
         .run = on<LogFrame>([](LogFrame &tab) { tab.updateLabels(); })},
        {.id = "logs.wrap",
         .scope = Scope::Logs,
         .text = tr("Wrap"),
         .icon = "wrap",
         .keys = "Alt+W",
         .button = "wrapButton",
         .isInMenu = false,
         .isChecked = false,
         .run = on<LogView>([](LogView &view, bool wraps) { view.setWrapping(wraps); })},
        {.id = "logs.follow",
         .scope = Scope::Logs,
         .text = tr("Follow"),
         .icon = "follow",
         .keys = "Alt+F",
         .button = "followButton",
         .isInMenu = false,
         .isChecked = true,
         .run = on<LogView>([](LogView &view, bool follows) { view.setFollowing(follows); })},
        {.id = "logs.raw",
         .scope = Scope::Logs,
         .text = tr("Raw text"),
         .icon = "raw",
         .keys = "Alt+R",
         .isInMenu = false,
         .isChecked = false,
         .run = on<LogView>([](LogView &view, bool isRaw) { view.setRaw(isRaw); })},
        {.id = "logs.columns",
         .scope = Scope::Logs,
         .text = tr("Columns…"),
         .icon = "columns",
         .keys = "Alt+O",
         .isInMenu = false,
         .run = on<LogPane>([](LogPane &pane) { pane.chooseColumns(); })},
        {.id = "logs.contexts",
         .scope = Scope::Logs,
         .text = tr("Also in other contexts…"),
         .icon = "together",
         .keys = "Alt+K",
         .isInMenu = false,
         .run = on<LogTab>([](LogTab &tab) { tab.chooseContexts(); })},
        {.id = "logs.save",
         .scope = Scope::Logs,
         .text = tr("Save what is shown…"),
         .icon = "save",
         .keys = "Ctrl+S",
         .isInMenu = false,
         .run = on<LogFrame>([](LogFrame &tab) { tab.chooseFile(); })},
        {.id = "logs.copy",
         .scope = Scope::Logs,
         .text = tr("Copy"),
         .icon = "copy",
         .keys = "Ctrl+C",
         .run = on<LogView>(copyFromLog)},
        {.id = "logs.selectAll",
         .scope = Scope::Logs,
         .text = tr("Select all"),
         .keys = "Ctrl+A",
         .run = on<LogView>([](LogView &view) { view.selectAll(); })},
        {.id = "logs.clear",
         .scope = Scope::Logs,
         .text = tr("Clear"),
         .keys = "Ctrl+K",
         .run = on<LogFrame>([](LogFrame &tab) { tab.clear(); })},
        {.id = "logs.find",
         .scope = Scope::Logs,
         .text = tr("Find"),
         .icon = "search",
         .keys = "Ctrl+F",
         .isInMenu = false,
         .run = on<FindBar>([](FindBar &bar) { bar.open(); })},
    };
}

CommandGroup LogTab::lineCommands()
{
    return {
        {.id = "logs.fields",
         .scope = Scope::Logs,
         .text = tr("Show or hide the fields"),
         .icon = "details",
         .keys = "Alt+Return",
         .run = on<LogView>([](LogView &view) { view.toggleFields(); })},
        {.id = "logs.context",
         .scope = Scope::Logs,
         .text = tr("Show in context"),
         .icon = "context",
         .keys = "Alt+C",
         .isChecked = false,
         .run = on<LogPane>([](LogPane &pane) { pane.toggleContext(); })},
        {.id = "logs.keep",
         .scope = Scope::Logs,
         .text = tr("Keep lines with this value"),
         .icon = "filter",
         .keys = "Alt+I",
         .run = on<LogPane>([](LogPane &pane) { pane.filterByField(true); })},
        {.id = "logs.hide",
         .scope = Scope::Logs,
         .text = tr("Hide lines with this value"),
         .icon = "filter-out",
         .keys = "Alt+X",
         .run = on<LogPane>([](LogPane &pane) { pane.filterByField(false); })},
        {.id = "logs.column",
         .scope = Scope::Logs,
         .text = tr("Show or hide as a column"),
         .icon = "columns",
         .keys = "Alt+L",
         .run = on<LogPane>([](LogPane &pane) { pane.toggleColumn(); })},
        {.id = "logs.previousError",
         .scope = Scope::Logs,
         .text = tr("Previous error"),
         .icon = "up",
         .keys = "Shift+F8",
         .isInMenu = false,
         .run = on<LogFrame>([](LogFrame &tab) { tab.goToError(true); })},
        {.id = "logs.nextError",
         .scope = Scope::Logs,
         .text = tr("Next error"),
         .icon = "down",
         .keys = "F8",
         .isInMenu = false,
         .run = on<LogFrame>([](LogFrame &tab) { tab.goToError(false); })},
    };
}

} // namespace Podhatch
