#pragma once

#include "core/kinds/health.h"
#include "core/rollout/revisions.h"

#include <QSet>

namespace Podhatch {

// One of Kubernetes' events. Its text is printable.
struct ObjectEvent
{
    QString kind; // These three are of the object that it is about.
    QString name;
    QString uid;
    bool isWarning = false;
    QString reason = {};
    QString message = {};
    QString part = {}; // "spec.containers{web}"
    QDateTime first = {};
    QDateTime last = {};
    qint64 count = 1;
};

// One line of a workload's timeline. Its text is printable and bounded.
struct TimelineEntry
{
    enum class Kind { Revision, Event, Restart };

    bool operator==(const TimelineEntry &) const = default;

    Kind kind = Kind::Event;
    QString key = {}; // It stays the same while the entry gains repeats.
    Health health = Health::Unknown;
    QDateTime time = {};  // The latest,
    QDateTime since = {}; // and the first, of what is folded into it.
    QString title = {};   // "Revision 3", "BackOff", "web restarted"
    QString text = {};
    QString source = {}; // "pod/web-0", "50 pods", or a revision's change cause.
    qint64 count = 1;
    QStringList pods = {}; // The one of `time` first.

    qint64 revision = 0;
    QString record = {}; // The UID of that revision's ReplicaSet or ControllerRevision.
    bool isCurrent = false;
    QString container = {}; // Of a restart.
};

struct TimelineFacts
{
    RolloutHistory history;
    QList<ObjectEvent> events = {};        // Those about other objects are left out.
    QSet<QString> podUids = {};            // Of the workload's pods, present or past.
    QList<QJsonObject> restartedPods = {}; // A pod's status tells only of each container's last restart.
};

// The newest first. Like events are folded into one entry for each revision under which they happened.
QList<TimelineEntry> timelineOf(const TimelineFacts &facts);

} // namespace Podhatch
