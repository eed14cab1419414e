#pragma once

#include "core/problems/problem.h"

class QWidget;

namespace Podhatch {

class Desk;

// Where a row or a link of the overview leads.
struct NextStep
{
    static NextStep of(const Problem::Step &step);
    static NextStep opening(const ObjectRef &object);
    static NextStep debuggingOf(const Problem &problem); // A copy of its pod.
    static NextStep timelineOf(const ObjectRef &workload, qint64 revision = 0);

    bool leadsAnywhere() const { return !target.kind.resource.isEmpty() && target.kind != Problem::releaseKind(); }
    void take(Desk &desk, QWidget &origin) const;
    bool operator==(const NextStep &) const = default;

    QString text = {};
    QByteArray command = {}; // Without one, the target is shown in its table.
    ObjectRef target = {};
    QString container = {};
    qint64 revision = 0; // To select in a timeline.
};

} // namespace Podhatch
