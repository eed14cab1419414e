#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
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
    desk.openTabFor(subject, new LogTab(desk, subject.objects, subject.containers.value(0).container, ofPreviousRun),
                    "logs");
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
         .run = on<LogTab>([](LogTab &tab) { tab.updateLabels(); })},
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
        {.id = "logs.save",
         .scope = Scope::Logs,
         .text = tr("Save what is shown…"),
         .icon = "save",
         .keys = "Ctrl+S",
         .isInMenu = false,
         .run = on<LogTab>([](LogTab &tab) { tab.chooseFile(); })},
        {.id = "logs.copy",
         .scope = Scope::Logs,
         .text = tr("Copy"),
         .icon = "copy",
         .keys = "Ctrl+C",
         .run = on<LogView>([](LogView &view) { QGuiApplication::clipboard()->setText(view.selectedText()); })},
        {.id = "logs.selectAll",
         .scope = Scope::Logs,
         .text = tr("Select all"),
         .keys = "Ctrl+A",
         .run = on<LogView>([](LogView &view) { view.selectAll(); })},
        {.id = "logs.clear",
         .scope = Scope::Logs,
         .text = tr("Clear"),
         .keys = "Ctrl+K",
         .run = on<LogTab>([](LogTab &tab) { tab.m_document.clear(); })},
        {.id = "logs.find",
         .scope = Scope::Logs,
         .text = tr("Find"),
         .icon = "search",
         .keys = "Ctrl+F",
         .isInMenu = false,
         .run = on<FindBar>([](FindBar &bar) { bar.open(); })},
    };
}

} // namespace Podhatch
