#include "core/problems/summary.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

void checkReleases(Inspection &inspection)
{
    constexpr qint64 timeToFinish = 1800; // As HelmRevision::verdict() allows.
    for (const ReleaseFacts &each : releasesIn(inspection)) {
        const HelmRevision &revision = each.revision;
        const qint64 deadline = revision.changed + timeToFinish;
        const bool hasFailed = revision.verdict(revision.changed).health == Health::Bad;
        const Verdict atLast = revision.verdict(deadline);
        if (atLast.health != Health::Bad || (!hasFailed && !inspection.hasCome(deadline)))
            continue;
        inspection.report({.object = each.release,
                           .severity = hasFailed ? Problem::Severity::Fault : Problem::Severity::Warning,
                           .reason = hasFailed ? u"ReleaseFailed"_s : u"ReleaseStuck"_s,
                           .text = atLast.reason.endsWith(u'.') ? atLast.reason.chopped(1) : atLast.reason,
                           .since = revision.changed,
                           .steps = {{Problem::Step::Action::Release, each.record}}});
    }
}

} // namespace Podhatch
