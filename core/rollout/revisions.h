#pragma once

#include "core/cluster/objectref.h"
#include "core/operations/linediff.h"

#include <QDateTime>

namespace Podhatch {

bool hasRollouts(const ResourceKind &kind); // Deployments, StatefulSets and DaemonSets.

// One version of a workload's pod template, as a ReplicaSet or a ControllerRevision keeps it. Its text is as the
// cluster sent it.
struct Revision
{
    static Revision of(const QJsonObject &record);

    bool isRollback() const { return time > created || !formerNumbers.isEmpty(); }

    qint64 number = 0;
    QDateTime created = {};
    // When it took this number. A rollback gives an old record a new number. Kubernetes does not note when, so this
    // is then an estimate, from the times at which the objects were last written.
    QDateTime time = {};
    QString changeCause = {};
    QJsonObject podTemplate = {};     // Without the label that its controller adds.
    bool isCurrent = false;           // The workload has this template.
    QList<qint64> formerNumbers = {}; // Those that it had before rollbacks. Only a Deployment records them.
    QDateTime lastWritten = {};
    QString name = {}; // Of its record.
    QString uid = {};
    QJsonObject annotations = {};
};

struct RolloutHistory
{
    // It leaves out the records that the workload does not control, so `records` may be those of a whole namespace.
    static RolloutHistory of(const QJsonObject &workload, const QList<QJsonObject> &records);

    const Revision *find(qint64 number) const;
    const Revision *before(qint64 number) const; // The one that it replaced, or the nearest that is still kept.
    const Revision *current() const;             // Null until the controller has recorded the template.
    const Revision *previous() const;            // Where an undo goes unless told otherwise.

    QJsonObject workload;
    QList<Revision> revisions; // The oldest first.
};

QJsonObject podTemplateOf(const QJsonObject &workload);    // In the form of a revision's.
ResourceKind revisionKindOf(const ResourceKind &workload); // ReplicaSets or ControllerRevisions.

// These work from any thread, and parse on a worker. The first fetches the workload too.
Job<RolloutHistory> *fetchHistory(const ObjectRef &workload, QObject *owner);
Job<RolloutHistory> *fetchHistory(const ObjectRef &workload, const QJsonObject &json, QObject *owner);

// "image 4.1 → 4.2, memory 2Gi → 8Gi", or "restarted". It is printable and short, and never holds the value of a
// variable, an argument or an annotation. Empty if the templates are the same.
QString summaryOfChange(const QJsonObject &templateBefore, const QJsonObject &templateAfter);
// Against the revision before it. The oldest says "created", or names its images if earlier ones are gone.
QString summaryOf(const RolloutHistory &history, const Revision &revision);
// Of their YAML. It shows every value, as the workload's YAML does.
QList<DiffLine> diffOfTemplates(const QJsonObject &before, const QJsonObject &after);

} // namespace Podhatch
