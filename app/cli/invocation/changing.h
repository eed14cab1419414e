#pragma once

#include "app/cli/invocation/invocation.h"
#include "core/operations/changeeach.h"

// What the commands that change a cluster have in common. Each of these connects if that has not been done.
namespace Podhatch {

Flag yesFlag();

// A production context needs --yes, a read-only one refuses, and one object that the role may not change withholds the
// permit for all.
Result<Permit> permitToChange(Invocation &run, const Change &change);
// For work whose objects the server judges as it goes.
Result<Permit> permitToChange(Invocation &run);

// --dry-run[=MODE], for a command that has one mode. It fails for another, so that a dry run never becomes a real one.
Result<bool> isDryRun(const Invocation &run, const QString &mode);
Flag gracePeriodFlag();
Result<std::optional<int>> gracePeriodOf(const Invocation &run); // None if it is absent or negative.

// KIND NAME… or KIND/NAME…, in the run's namespace, each once. It does not ask whether they exist. With a `usualKind`,
// plain words are names of that kind.
Result<QList<ObjectRef>> objectsNamed(Invocation &run, const QByteArrayList &words, const QString &usualKind = {});
// The operands of a command that takes only one kind.
Result<QList<ObjectRef>> objectsOfKind(Invocation &run, const ResourceKind &kind);

// "deployment.apps/web scaled" on stdout, and each failure on stderr. The exit status is 1 if any failed.
Result<int> printResults(const Result<ChangeResults> &results);

// Asks the guard, does the work and prints its results.
Result<int> changeAndPrint(Invocation &run, const Change &change,
                           const std::function<Job<ChangeResults> *(const Permit &, QObject *owner)> &work);

} // namespace Podhatch
