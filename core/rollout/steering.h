#pragma once

#include "core/operations/changeeach.h"
#include "core/rollout/revisions.h"

namespace Podhatch {

// Undo, pause, resume and set image. They all take a permit for steeringOf(). An object with a UID is refused if
// another has taken its name.
Change steeringOf(const QList<ObjectRef> &workloads);

// An undo, as it can be shown before it is done.
struct Undo
{
    // 0 stands for the previous revision. It fails for a workload that is paused, or that has no such revision.
    static Result<Undo> plan(const ObjectRef &workload, const RolloutHistory &history, qint64 toRevision);

    ObjectRef workload; // With its UID.
    QJsonObject from;   // Its template at the time.
    Revision to;
};
Job<ChangeResults> *undoEach(const Permit &permit, qint64 toRevision, QObject *owner);
// Carries out the plan that `reviewed` gives for each workload, unless its template has changed since. That function
// runs on a worker.
Job<ChangeResults> *undoEachAsReviewed(const Permit &permit,
                                       const std::function<Result<Undo>(const ObjectRef &)> &reviewed, QObject *owner);

Job<ChangeResults> *pauseEach(const Permit &permit, QObject *owner);
Job<ChangeResults> *resumeEach(const Permit &permit, QObject *owner);

struct ContainerImage
{
    QString container; // To set it, "*" stands for every one.
    QString image;
    bool isInit = false;
};
bool hasImagesToSet(const ResourceKind &kind);
QList<ContainerImage> imagesOf(const QJsonObject &object); // In the order in which the containers start.
// What to do about an object that lacks one of the containers.
enum class MissingContainer { Refuse, Skip };
Job<ChangeResults> *setImagesOfEach(const Permit &permit, const QList<ContainerImage> &images, MissingContainer missing,
                                    QObject *owner);

} // namespace Podhatch
