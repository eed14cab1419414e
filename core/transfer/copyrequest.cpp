#include "core/transfer/copyrequest.h"

#include "core/base/tr.h"
#include "core/resources/table.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Risk riskOf(Conflict choice)
{
    return choice == Conflict::Replace || choice == Conflict::NewerOnly ? Risk::Loss : Risk::None;
}

ClusterPtr CopyRequest::changedCluster() const
{
    return sync && sync->dryRun ? nullptr : to->cluster();
}

Risk CopyRequest::risk() const
{
    return sync ? Risk::Loss : riskOf(conflicts);
}

QString CopyProgress::text() const
{
    if (phase == Phase::Scanning)
        return Tr::tr("Looking at the files…");
    const QString amount = Tr::tr("%1 of %2").arg(formatSize(bytesDone), formatSize(bytesTotal));
    if (phase == Phase::Reconnecting)
        return Tr::tr("%1 · reconnecting").arg(amount);
    if (phase == Phase::Waiting)
        return Tr::tr("%1 · waiting").arg(amount);
    if (phase == Phase::Verifying)
        return Tr::tr("%1 · verifying").arg(amount);
    if (phase == Phase::Comparing)
        return Tr::tr("%1 · looking for changes").arg(amount);
    if (bytesPerSecond < 1)
        return amount;
    const double secondsLeft = std::clamp(double(bytesTotal - bytesDone) / bytesPerSecond, 0.0, 1e9);
    return Tr::tr("%1 · %2/s · %3 left")
        .arg(amount, formatSize(qint64(bytesPerSecond)), formatAge(qint64(secondsLeft)));
}

qsizetype CopyResult::count(PathResult::Outcome outcome) const
{
    return std::ranges::count(paths, outcome, &PathResult::outcome);
}

QStringList CopyResult::failures() const
{
    QStringList notes;
    for (const PathResult &path : paths) {
        if (path.outcome == PathResult::Outcome::Failed)
            notes.append(path.note);
    }
    return notes;
}

QString CopyResult::summary() const
{
    QStringList parts{files == 1 ? Tr::tr("1 file") : Tr::tr("%n files", nullptr, int(files)), formatSize(bytes),
                      checks.isEmpty() ? Tr::tr("size checked only")
                                       : Tr::tr("verified by %1").arg(checks.join(Tr::tr(" and ")))};
    if (bytesReused > 0)
        parts.append(Tr::tr("only %1 sent").arg(formatSize(bytes - bytesReused)));
    if (const qsizetype skipped = count(PathResult::Outcome::Skipped))
        parts.append(Tr::tr("%1 skipped").arg(skipped));
    if (const qsizetype deleted = count(PathResult::Outcome::Deleted))
        parts.append(Tr::tr("%1 deleted").arg(deleted));
    return parts.join(", "_L1);
}

} // namespace Podhatch
