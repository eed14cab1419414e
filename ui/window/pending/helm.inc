// After ADD(editKeyCommand), without the startGroup:
startGroup(list);
ADD(releaseCommand);
// At the end of addToolCommands:
{
    extern CommandGroup releaseTabCommands();
    extern CommandList forwardsPageCommands();
    startGroup(list, releaseTabCommands() + findCommands(Scope::Release));
    list += forwardsPageCommands();
}
