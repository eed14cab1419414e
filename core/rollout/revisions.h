#pragma once

#include "core/cluster/objectref.h"

#include <QDateTime>

namespace Podhatch {

bool hasRollouts(const ResourceKind &kind); // Deployments, StatefulSets and DaemonSets.

// One version of a workload's pod template, as a ReplicaSet or a ControllerRevision keeps it. Its text is as the
// cluster sent it.
struct Revision
{
    static Revision of(const QJsonObject &record);

    qint64 number = 0;
    QDateTime created = {};
    // When it took this number. A rollback gives an old record a new number, and then this is later than `created`.
    QDateTime time = {};
    QString changeCause = {};
    QJsonObject podTemplate = {};     // Without the label that its controller adds.
    bool isCurrent = false;           // The workload has this template.
    QList<qint64> formerNumbers = {}; // Those that it had before rollbacks. Only a Deployment records them.
    QString name = {};                // Of its record.
    QString uid = {};
    QJsonObject annotations = {};
    QJsonObject patch = {}; // A ControllerRevision's data.
};

struct RolloutHistory
{
    // It leaves out the records that the workload does not control, so `records` may be those of a whole namespace.
    static RolloutHistory of(const QJsonObject &workload, const QList<QJsonObject> &records);

    const Revision *find(qint64 number) const;
    const Revision *before(qint64 number) const; // The nearest that is still kept.
    const Revision *current() const;             // Null until the controller has recorded the template.
    const Revision *previous() const;            // Where an undo goes unless told otherwise.

    QJsonObject workload;
    QList<Revision> revisions; // The oldest first.
};

ResourceKind revisionKindOf(const ResourceKind &workload); // ReplicaSets or ControllerRevisions.

// These work from any thread, and parse on a worker. The first fetches the workload too.
Job<RolloutHistory> *fetchHistory(const ObjectRef &workload, QObject *owner);
Job<RolloutHistory> *fetchHistory(const ObjectRef &workload, const QJsonObject &json, QObject *owner);

// "image 4.1 → 4.2, memory 2Gi → 8Gi", or "restarted". It is printable and short, and never holds the value of a
// variable, an argument or an annotation. Empty if the templates are the same.
QString summaryOfChange(const QJsonObject &templateBefore, const QJsonObject &templateAfter);
// Against the revision before it. The oldest says "created", or names its images if earlier ones are gone.
QString summaryOf(const RolloutHistory &history, const Revision &revision);

} // namespace Podhatch
