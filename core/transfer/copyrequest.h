#pragma once

#include "core/cluster/guard.h"
#include "core/files/filesystem.h"
#include "core/transfer/speedlimit.h"
#include "core/transfer/sync/excludes.h"

#include <QSet>

namespace Podhatch {

// What to do with a file whose name is taken.
enum class Conflict { Ask, Replace, Skip, Rename, NewerOnly };

Risk riskOf(Conflict choice);

struct SyncOptions
{
    bool deleteExtra = false;
    std::optional<QSet<QByteArray>> approvedDeletions = {}; // If set, nothing else is deleted.
    bool dryRun = false;
    // Files touched since then are compared by content, whatever the other end's clock says.
    qint64 watchedSince = std::numeric_limits<qint64>::max();
    Excludes excludes = {};
};

struct CopyRequest
{
    ClusterPtr changedCluster() const; // Null if it writes to none.
    Risk risk() const;                 // A loss, if it may replace or delete a file without asking.

    FileSystemPtr from;
    QByteArrayList sources;
    FileSystemPtr to;
    // An existing folder receives the sources. Anything else is the new name of the one source.
    QByteArray destination;
    Conflict conflicts = Conflict::Replace;
    FileSystem::Check check = FileSystem::Check::Checksum;
    // Makes `destination` like the one source, a folder, by sending what differs.
    std::optional<SyncOptions> sync;
    bool allowsInPlace = false;                  // Otherwise the user is asked.
    int tries = 8;                               // How many in a row may fail without progress.
    std::shared_ptr<SpeedLimit> speedLimit = {}; // Several copies may share one. It is not stored.
    // How long deltas may take before the copy finds out whether its link is faster.
    std::chrono::seconds deltaTrial{2};
};

// What a copy must know to carry on after the program has ended. Its partial files tell the rest.
struct CopyMemory
{
    QByteArray stagingId;
    QByteArrayList stagedIn; // The folders that may hold partial files.
    QString fromInstance;
    QString toInstance;
    QHash<QByteArray, Conflict> answers; // By path; the empty path stands for all.
};

struct CopyProgress
{
    enum class Phase { Scanning, Copying, Verifying, Reconnecting, Waiting, Comparing };

    double fraction() const { return double(bytesDone) / double(std::max<qint64>({bytesTotal, bytesDone, 1})); }
    QString text() const; // "3 MiB of 9 MiB · 1 MiB/s · 6s left"

    Phase phase = Phase::Scanning;
    qint64 bytesDone = 0;
    qint64 bytesTotal = 0;
    qint64 bytesMoved = 0; // By this run, repeats included.
    qint64 filesDone = 0;
    double bytesPerSecond = 0;
    QString setback; // Why it is reconnecting, or what it is waiting for.
};

struct CopyQuestion
{
    enum class Kind {
        Conflict, // Answered with what to do.
        InPlace,  // These two are answered with Replace to go on, and Skip not to.
        PodReplaced,
    };

    Kind kind = Kind::Conflict;
    QString text;
    bool canReplace = true;
};

struct CopyAnswer
{
    Conflict choice = Conflict::Skip;
    bool forAll = false;
};

// A running copy's line to its owner. Every call comes from the copy's worker.
class CopyObserver
{
public:
    virtual ~CopyObserver() = default;
    virtual void progressed(const CopyProgress &progress) = 0;
    virtual void remember(const CopyMemory &memory) = 0;
    virtual Result<CopyAnswer> ask(const CopyQuestion &question) = 0; // Blocks.
};

struct PathResult
{
    enum class Outcome { Copied, Replaced, Renamed, ModeSet, Deleted, Skipped, Failed };

    QByteArray path; // At the destination.
    Outcome outcome = Outcome::Copied;
    FileEntry::Type type = FileEntry::Type::File;
    qint64 size = 0;
    QString note;            // For a failure, a whole sentence that names the path.
    QByteArray savedAs = {}; // The path that a renamed one has.
};

struct CopyResult
{
    qsizetype count(PathResult::Outcome outcome) const;
    QStringList failures() const;
    bool isWhole() const { return !error && count(PathResult::Outcome::Failed) == 0; }
    QString summary() const; // "3 files, 1.2 MiB, verified by MD5"

    std::optional<Error> error; // What stopped the copy.
    bool canResume = false;     // Partial files are kept for that.
    QList<PathResult> paths;    // For a dry run, what would happen.
    QStringList warnings;
    qint64 files = 0;
    qint64 bytes = 0;
    int outages = 0;        // However many attempts each took.
    QStringList checks;     // The checksums used; empty if only sizes were compared.
    qint64 bytesReused = 0; // Of `bytes`, those that deltas took from the files that they replaced.
};

} // namespace Podhatch
