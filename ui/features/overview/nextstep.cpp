#include "ui/features/overview/nextstep.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/helm/helmrevision.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/views/contextpage.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Helm keeps its records in Secrets, unless it was told to use ConfigMaps.
void openRelease(Desk &desk, QWidget &origin, const ObjectRef &release, HelmRevision::Storage storage,
                 const std::optional<Error> &earlier = {})
{
    ResourceQuery query = HelmRevision::query(storage, release.namespaceName);
    query.labelSelector += ",name="_L1 + release.name;
    const auto take = [&desk, &origin, release, storage, earlier](const Result<Table> &table) {
        QList<HelmRevision> revisions;
        for (const TableRow &row : table ? table->rows : QList<TableRow>()) {
            if (const std::optional<HelmRevision> revision = HelmRevision::fromRow(storage, row))
                revisions.append(*revision);
        }
        if (!revisions.isEmpty()) {
            const ObjectRef record{release.cluster, HelmRevision::kindOf(storage), release.namespaceName,
                                   latestRevisions(revisions).constFirst().recordName};
            desk.run(CommandId::release, Subject::of({record}).from(&origin));
        } else if (storage == HelmRevision::Storage::Secret) {
            openRelease(desk, origin, release, HelmRevision::Storage::ConfigMap,
                        table ? std::nullopt : std::optional(table.error()));
        } else {
            desk.warn(earlier.value_or(
                Error(Error::Kind::NotFound, Tr::tr("The release %1 is gone.").arg(printable(release.name)))));
        }
    };
    listTable(release.cluster, query, &origin)->then(take);
}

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
    using Action = Problem::Step::Action;
    return of({object.kind == Problem::releaseKind() ? Action::Release : Action::Open, object});
}

NextStep NextStep::timelineOf(const ObjectRef &workload, qint64 revision)
{
    return {Tr::tr("Timeline"), CommandId::timeline, workload, {}, revision};
}

void NextStep::take(Desk &desk, QWidget &origin) const
{
    if (target.kind == Problem::releaseKind()) {
        openRelease(desk, origin, target, HelmRevision::Storage::Secret);
    } else if (!command.isEmpty()) {
        Subject subject = Subject::of({target}, container).from(&origin);
        subject.menuPosition = origin.mapToGlobal(origin.rect().center());
        if (revision > 0)
            subject.dataKey = QString::number(revision);
        desk.run(command, subject);
    } else if (leadsAnywhere()) {
        Navigator::of(desk).showObject(target);
    }
}

} // namespace Podhatch
