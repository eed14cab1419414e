#pragma once

#include "core/operations/changeeach.h"

namespace Podhatch {

// A CronJob gives a Job from its template, and a Job gives a copy of itself.
Change runOf(const QList<ObjectRef> &sources);
Job<ChangeResults> *runEach(const Permit &permit, QObject *owner);

Change suspensionOf(const QList<ObjectRef> &cronJobs); // For both directions.
Job<ChangeResults> *suspendEach(const Permit &permit, QObject *owner);
Job<ChangeResults> *unsuspendEach(const Permit &permit, QObject *owner);

// The Job to create. Its name ends in `suffix`.
QJsonObject manualJobOf(const QJsonObject &cronJob, const QString &suffix);
QJsonObject copyOfJob(const QJsonObject &job, const QString &suffix);

} // namespace Podhatch
