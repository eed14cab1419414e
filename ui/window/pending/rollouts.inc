// In addTableCommands(): timelineCommand after logsCommand, and the others after restartWorkloadCommand.
startGroup(list);
ADD(timelineCommand);
ADD(undoRolloutCommand);
ADD(pauseRolloutCommand);
ADD(resumeRolloutCommand);
ADD(setImageCommand);
