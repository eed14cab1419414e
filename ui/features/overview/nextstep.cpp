#include "ui/features/overview/nextstep.h"

#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/views/contextpage.h"

namespace Podhatch {

namespace {

QByteArray commandOf(Problem::Step::Action action)
{
    using Action = Problem::Step::Action;
    switch (action) {
    case Action::Log:
        return CommandId::logs;
    case Action::PreviousLog:
        return CommandId::previousLogs;
    case Action::RollBack:
        return CommandId::undoRollout;
    case Action::Pods:
        return CommandId::pods;
    case Action::Release:
        return CommandId::release;
    case Action::Open:
        break;
    }
    return {};
}

// While a container is down, the run that crashed is still its current one. If the kubelet were then asked for the
// previous run, it might look for the one before that, whose log it has already removed.
void openLogOfCrash(Desk &desk, const Subject &subject)
{
    const ContainerRef where = subject.containers.value(0);
    Pod::fetch(subject.cluster, where.namespaceName, where.pod, subject.origin)
        ->then([&desk, subject, name = where.container](const Result<Pod> &pod) {
            const bool isDown = pod && std::ranges::any_of(pod->everyContainer, [&name](const Pod::Container &each) {
                                    return each.name == name && !each.isRunning();
                                });
            desk.run(isDown ? CommandId::logs : CommandId::previousLogs, subject);
        });
}

} // namespace

NextStep NextStep::of(const Problem::Step &step)
{
    return {step.text(), commandOf(step.action), step.target, step.container};
}

NextStep NextStep::opening(const ObjectRef &object)
{
    return of({Problem::Step::Action::Open, object});
}

NextStep NextStep::debuggingOf(const Problem &problem)
{
    return {Tr::tr("Debug in a copy…"), CommandId::debugCopy,
            ObjectRef::pod(problem.object.cluster, problem.object.namespaceName, problem.pod), problem.container};
}

NextStep NextStep::timelineOf(const ObjectRef &workload, qint64 revision)
{
    return {Tr::tr("Timeline"), CommandId::timeline, workload, {}, revision};
}

void NextStep::take(Desk &desk, QWidget &origin) const
{
    if (!leadsAnywhere())
        return;
    if (!command.isEmpty()) {
        Subject subject = Subject::of({target}, container).from(&origin);
        subject.menuPosition = origin.mapToGlobal(origin.rect().center());
        if (revision > 0)
            subject.dataKey = QString::number(revision);
        if (command == CommandId::previousLogs)
            openLogOfCrash(desk, subject);
        else
            desk.run(command, subject);
    } else {
        Navigator::of(desk).showObject(target);
    }
}

} // namespace Podhatch
