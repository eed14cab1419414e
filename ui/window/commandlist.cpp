#include "ui/window/commandlist.h"

#include "ui/commands/findcommands.h"
#include "ui/features/browser/explorer.h"
#include "ui/features/editor/editortab.h"
#include "ui/features/files/fileactions.h"
#include "ui/features/files/filepane.h"
#include "ui/features/files/panebar.h"
#include "ui/features/logs/logtab.h"
#include "ui/features/manifest/manifesttab.h"
#include "ui/features/shell/terminaltab.h"
#include "ui/screen/terminalframe.h"
#include "ui/window/mainwindow.h"
#include "ui/window/tooltabs.h"

// Declares the function that makes a command, and adds what it gives. So a command needs no header, only its line here.
#define ADD(function)                                                                                                  \
    do {                                                                                                               \
        extern Command function();                                                                                     \
        list.last().append(function());                                                                                \
    } while (false)

namespace Podhatch {

static void startGroup(CommandList &list, const CommandGroup &first = {})
{
    list.append(first);
}

static void addWindowCommands(CommandList &list)
{
    startGroup(list);
    ADD(addKubeConfigCommand);
    ADD(pasteKubeConfigCommand);
    ADD(kubeConfigsCommand);
    ADD(proxySettingsCommand);
    ADD(contextSettingsCommand);
    ADD(doctorCommand);
    ADD(newObjectCommand);
    ADD(localTerminalCommand);
    startGroup(list, MainWindow::commands() + Explorer::commands());
    startGroup(list);
    ADD(limitSpeedCommand);
    ADD(clearTransfersCommand);
    startGroup(list, ToolTabs::commands());
    ADD(detachedShellsCommand);
    ADD(reconnectAllCommand);
    startGroup(list);
    ADD(preferencesCommand);
    ADD(shortcutsCommand);
    ADD(supportReportCommand);
    ADD(aboutCommand);
    ADD(quitCommand);
}

static void addTableCommands(CommandList &list)
{
    startGroup(list);
    ADD(shellCommand);
    ADD(nodeShellCommand);
    ADD(filesCommand);
    ADD(showPodsCommand);
    ADD(showEventObjectCommand);
    ADD(logsCommand);
    ADD(timelineCommand);
    ADD(yamlCommand);
    ADD(runInPodsCommand);
    ADD(customShellCommand);
    ADD(attachCommand);
    ADD(debugCopyCommand);
    ADD(previousLogsCommand);
    ADD(forwardCommand);
    ADD(showOwnerCommand);
    ADD(copyNamesCommand);
    ADD(copyAsKubectlCommand);
    ADD(compareCommand);
    ADD(releaseCommand);
    startGroup(list);
    ADD(editKeyCommand);
    ADD(scaleCommand);
    ADD(restartCommand);
    ADD(restartWorkloadCommand);
    ADD(undoRolloutCommand);
    ADD(pauseRolloutCommand);
    ADD(resumeRolloutCommand);
    ADD(setImageCommand);
    ADD(cordonCommand);
    ADD(uncordonCommand);
    ADD(drainCommand);
    ADD(runNowCommand);
    ADD(suspendScheduleCommand);
    ADD(resumeScheduleCommand);
    ADD(runAgainCommand);
    ADD(evictCommand);
    ADD(deleteCommand);
    ADD(forceDeleteCommand);
    startGroup(list, ContextView::commands());
    startGroup(list);
    ADD(showTogetherCommand);
    ADD(showAloneCommand);
}

static void addToolCommands(CommandList &list)
{
    startGroup(list, TerminalFrame::commands() + ShellPane::commands());
    startGroup(list, TerminalTab::commands());
    startGroup(list);
    ADD(terminalSettingsCommand);

    startGroup(list);
    ADD(editFileCommand);
    ADD(otherProgramCommand);
    ADD(shellHereCommand);
    ADD(mountCommand);
    ADD(followFileCommand);
    ADD(compareFileCommand);
    ADD(measureFilesCommand);
    startGroup(list, FileActions::sendingCommands());
    ADD(archiveCommand);
    ADD(syncCommand);
    startGroup(list, FileActions::clipboardCommands() + FileActions::changingCommands());
    startGroup(list);
    ADD(findFilesCommand);
    list.last() += FilePane::commands() + PaneBar::commands();

    startGroup(list, LogTab::lineCommands());
    startGroup(list, LogTab::commands() + findCommands(Scope::Logs));
    startGroup(list, EditorTab::commands() + findCommands(Scope::Editor));
    startGroup(list, ManifestTab::commands() + findCommands(Scope::Manifest));

    extern CommandGroup releaseTabCommands();
    extern CommandList forwardsPageCommands();
    startGroup(list, releaseTabCommands() + findCommands(Scope::Release));
    list += forwardsPageCommands();
}

CommandList allCommands()
{
    CommandList list;
    addWindowCommands(list);
    addTableCommands(list);
    addToolCommands(list);
    return list;
}

} // namespace Podhatch

#undef ADD
