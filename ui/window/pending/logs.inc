// Just before the line with LogTab::commands().
startGroup(list, LogTab::lineCommands());
