// After ADD(copyAsKubectlCommand):
startGroup(list);
ADD(compareCommand);
// After startGroup(list, ContextView::commands()):
startGroup(list);
ADD(showTogetherCommand);
ADD(showAloneCommand);
