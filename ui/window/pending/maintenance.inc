// In addTableCommands(): all but the last before ADD(deleteCommand), and the last after it.
startGroup(list);
ADD(cordonCommand);
ADD(uncordonCommand);
ADD(drainCommand);
ADD(runNowCommand);
ADD(suspendScheduleCommand);
ADD(resumeScheduleCommand);
ADD(runAgainCommand);
ADD(evictCommand);
ADD(forceDeleteCommand);
