#pragma once

#include "core/transfer/crossing.h"

namespace Podhatch {

struct PlanItem
{
    static constexpr qint64 smallSize = qint64(256) << 10;       // Up to this, files travel together.
    static constexpr qint64 smallGrowthLimit = qint64(64) << 20; // Files in /proc claim to be empty.

    enum class Arrival {
        Inside,   // It moves into place with its folder, which is new.
        New,      // Its name is free in a folder that exists.
        Replaces, // A file or link that is there.
        Displaces // A sync deletes what is there, which is of another type.
    };

    FileEntry entry; // Named from the part's folder.
    QByteArray source;
    Arrival arrival = Arrival::Inside;
    QByteArray firstChoice; // The path that it would have had, if it was renamed.
    bool isStaged = false;
    bool isLeftOut = false;
    qint64 stagedSize = 0; // Of a partial file that an earlier run left.
    // Of the file that it replaces, from which a delta can take bytes.
    qint64 basisSize = 0;
    bool basisHasHoles = false;
    qint64 bytesReused = 0;
};

// What goes into one existing folder through one staging folder, and so stays on one volume.
struct PlanPart
{
    // Takes out the items of each existing subfolder, as parts of their own.
    QList<PlanPart> takeInnerParts();
    // The same for these subfolders alone, which may be at any depth.
    QList<PlanPart> takeInnerParts(const QSet<QByteArray> &subfolders);
    QByteArrayList receivingSubfolders() const; // Those that exist, and into which an item is moved.

    QByteArray folder;
    QList<PlanItem> items; // Parents first.
};

// What a sync finds only at the destination.
struct ExtraEntry
{
    FileEntry entry;   // Named by its path.
    QByteArray source; // Its path if the source had it.
    QByteArray within; // Its path below the synced folder.
};

struct Plan
{
    QList<PlanPart> parts;
    // For a sync, by their paths at the destination.
    QList<FileEntry> newModes;
    QList<FileEntry> newTimes; // Large files with the right content, so that it is not compared again.
    QList<ExtraEntry> extra;   // Only if the sync deletes. Its folders may hold what is excluded.
};

// Looks at both ends, and settles every conflict, before anything is written. What is skipped or cannot
// be copied goes straight into `result`.
Result<Plan> planCopy(const CopyRequest &request, Crossing &crossing, CopyMemory &memory, CopyObserver &observer,
                      CopyResult &result);

} // namespace Podhatch
