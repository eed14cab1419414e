#pragma once

#include "core/cluster/objectref.h"
#include "core/kinds/health.h"

namespace Podhatch {

// One cause of trouble in one object. All the pods of a workload that share a cause are one problem.
struct Problem
{
    enum class Severity { Fault, Warning };

    // What to do next.
    struct Step
    {
        enum class Action {
            Open,        // The page of `target`.
            Log,         // Of the pod `target`, and its `container`.
            PreviousLog, // The same for the container's last run.
            RollBack,    // The workload `target`, to its previous revision.
            Pods,        // The pods of `target`.
            Release,     // The Helm release of which `target`, a Secret or a ConfigMap, is the latest record.
        };

        QString text() const; // "Previous log"
        bool operator==(const Step &) const = default;

        Action action = Action::Open;
        ObjectRef target = {};
        QString container = {};
        // For a while after a crash, the server has the run that ended as the current one, and the one before is gone.
        bool standsForPreviousLog = false;
    };

    // What a problem of a Helm release has as its kind. No server knows it, so such an object cannot be fetched.
    static ResourceKind releaseKind();

    bool isRelease() const { return object.kind == releaseKind(); }
    Health health() const { return severity == Severity::Fault ? Health::Bad : Health::Waiting; }
    QString key() const; // The same for as long as the problem lasts, and different for each in a list.
    bool operator==(const Problem &) const = default;

    ObjectRef object = {};
    Severity severity = Severity::Warning;
    QString reason = {};    // A stable word, such as "CrashLoop". docs/problems.md lists them.
    QString text = {};      // The cause in plain words: one line, printable and bounded.
    qsizetype pods = 0;     // How many it concerns, if it is about pods.
    QString pod = {};       // One of those, in the object's namespace. Empty for a node's problem.
    QString container = {}; // Of that pod, if one is at fault.
    qint64 since = 0;       // Seconds since the epoch, or 0 if that is not known.
    QList<Step> steps = {}; // At least one. The first is the most likely.
};

// Something that could not be looked at, so that nothing is known of its problems.
struct Unchecked
{
    bool operator==(const Unchecked &) const = default;

    QString what; // "Nodes", "Services in shop". Printable.
    Error why;
};

} // namespace Podhatch
