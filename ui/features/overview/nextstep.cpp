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

} // namespace

NextStep NextStep::of(const Problem::Step &step)
{
    return {step.text(), commandOf(step.action), step.target, step.container};
}

NextStep NextStep::opening(const ObjectRef &object)
{
    return of({Problem::Step::Action::Open, object});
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
        desk.run(command, subject);
    } else {
        Navigator::of(desk).showObject(target);
    }
}

} // namespace Podhatch
