#pragma once

#include "core/base/result.h"
#include "core/delta/chunk.h"
#include "core/files/checksum.h"
#include "core/files/fileentry.h"

#include <QByteArrayList>
#include <QHash>

#include <functional>
#include <memory>

namespace Podhatch {

struct SmallFile
{
    FileEntry entry;
    QByteArray content;
};

// What went wrong for single paths of an operation on many.
struct PathError
{
    QByteArray path;
    Error error;
};
using PathErrors = QList<PathError>;

// Every entry of the folder is in one list or the other.
struct FolderContent
{
    QList<FileEntry> entries;
    PathErrors unexamined = {}; // By name.
};

// A file being written. Nothing else may use the session until finish().
class FileWriter
{
public:
    virtual ~FileWriter() = default;
    virtual Result<Done> write(QByteArrayView bytes) = 0;
    // Adds zeros: as a hole, where the session can make one. The file has its full size even if it ends in one.
    virtual Result<Done> skip(qint64 size);
    // Adds a range of another file of the same file system, if the session makesDeltas(). If that file cannot be read
    // or is too short, this call or a later one fails with an error of kind Changed.
    virtual Result<Done> copyFrom(const QByteArray &path, ByteRange range);
    virtual Result<Done> finish() = 0;
};

// Blocking access to one file system, for one Worker. Whatever crosses the network is checked on the way:
// a read or write that succeeds has moved every byte intact. Operations take many paths at once, since
// each call may cost a round trip.
class FileSession
{
public:
    static constexpr qsizetype maximumEntries = 2'000'000;
    static constexpr qsizetype mostRanges = 4096; // In one call, or one answer.
    enum class Links { Follow, Keep };
    // AppendAnywhere also writes if the file has grown meanwhile. Its check then fails as Damaged.
    enum class Opening { Create, Append, AppendAnywhere, Overwrite };
    enum class Access { Private, Usual };
    // Mode may leave a folder the setgid bit that it has inherited, and ExactMode does not. Owner sets only the user
    // and the group, and never through a link.
    enum class Attributes { Mode, ExactMode, ModeAndTime, OwnerAndMode, Owner };
    using Sink = std::function<Result<Done>(QByteArrayView)>;

    virtual ~FileSession() = default;
    void keep(std::shared_ptr<void> hold) { m_hold = std::move(hold); } // It goes after the rest of the session.

    virtual QByteArray home() const = 0;
    virtual bool isViaDebugger() const { return false; }
    virtual QList<Checksum::Kind> checksumKinds() const = 0; // Fastest first. The first checks the traffic.
    // False once the connection is lost, or a read or write has been broken off.
    virtual bool isUsable() const { return true; }
    // A lost session may still be at work on the other side. Its successor ends it by this name.
    virtual QByteArray name() const { return {}; }
    virtual Result<Done> retire(const QByteArray &) { return Done(); }

    // The absolute path with every link followed.
    virtual Result<QByteArray> realPath(const QByteArray &path) = 0;
    // A path from the user, as the calls below need it if they are to follow its links.
    virtual Result<QByteArray> locate(const QByteArray &path) { return path; }

    Result<FileEntry> stat(const QByteArray &path, Links links);
    virtual Result<QList<Result<FileEntry>>> statAll(const QByteArrayList &paths, Links links) = 0;
    virtual Result<QList<Result<FolderContent>>> list(const QByteArrayList &folders) = 0;
    virtual Result<qint64> freeSpace(const QByteArray &folder) = 0;
    virtual Result<Done> checkWritable(const QByteArray &file) = 0;

    // Reads to the end or `limit` bytes, and returns the size read. The error is of kind Changed if a second look at
    // the file finds other bytes.
    virtual Result<qint64> read(const QByteArray &path, qint64 offset, qint64 limit, const Sink &sink) = 0;
    Result<QByteArray> readAll(const QByteArray &path, qint64 limit); // A file with more is an error.
    // A shortcut for many small files, by path. The caller reads those that are left out one by one.
    virtual Result<QHash<QByteArray, QByteArray>> readMany(const QList<FileEntry> &files);
    virtual Result<QByteArray> checksum(Checksum::Kind kind, const QByteArray &path, qint64 offset, qint64 size) = 0;
    // Of whole files; empty for one that cannot be read.
    virtual Result<QByteArrayList> checksumAll(Checksum::Kind kind, const QByteArrayList &paths);

    // The ranges' bytes, one after the other. Returns how many there were: fewer, if the file ends early.
    virtual Result<qint64> readRanges(const QByteArray &path, const ByteRanges &ranges, const Sink &sink);
    // What is not a hole within a range. If there are too many, the last one reaches to the end of `within`.
    virtual Result<ByteRanges> dataRanges(const QByteArray &, ByteRange within) { return ByteRanges{within}; }
    // Whether outline(), FileWriter::copyFrom() and FileWriter::skip() work, without those bytes crossing the network.
    virtual bool makesDeltas() const { return false; }
    // Cuts each range by itself with a Delta::Chunker. The chunks cover the ranges, unless the file ends early.
    virtual Result<Outline> outline(const QByteArray &path, const ByteRanges &ranges, qint64 usualSize);

    // To append, `offset` is the file's size.
    virtual Result<std::unique_ptr<FileWriter>> write(const QByteArray &path, Opening opening, qint64 offset) = 0;
    Result<Done> writeAll(const QByteArray &path, Opening opening, QByteArrayView content);
    // New files with their modes and times, named from `root`.
    virtual Result<PathErrors> writeMany(const QByteArray &root, const QList<SmallFile> &files);
    // Private folders are a copy's own, so making one again is no error.
    virtual Result<Done> makeFolders(const QByteArrayList &paths, Access access) = 0;
    virtual Result<PathErrors> makeLinks(const QList<FileEntry> &links) = 0;
    virtual Result<PathErrors> setAttributes(const QList<FileEntry> &entries, Attributes which) = 0;

    // Renames each path into its folder, replacing a file or link of the same name. The error for a
    // target that is a mount point is of kind Busy.
    struct Move
    {
        QByteArray path;
        QByteArray folder;
    };
    virtual Result<PathErrors> move(const QList<Move> &moves) = 0;
    // Whether move() can take what is in `staging` to each folder. Across a mount or a quota it cannot, and may
    // lose the file that it should replace. This briefly makes a staging folder of the same name in each.
    virtual Result<QList<bool>> canMoveInto(const QByteArray &staging, const QByteArrayList &folders) = 0;
    virtual Result<Done> rename(const QByteArray &from, const QByteArray &to) = 0; // Never replaces.
    // Writes one file's content over another's, in place.
    virtual Result<Done> overwrite(const QByteArray &from, const QByteArray &to) = 0;
    // With all that is inside, and never through a link. What is already gone is no error.
    virtual Result<PathErrors> remove(const QByteArrayList &paths) = 0;

    // The system's own calls, for a mount. Unlike remove(), none of them ever takes a folder's content with it.
    // The new file is empty, with exactly that mode. It fails if the name is taken.
    virtual Result<Done> createFile(const QByteArray &path, quint32 mode) = 0;
    virtual Result<Done> replace(const QByteArray &from, const QByteArray &to) = 0;     // Busy or OtherMount, if so.
    virtual Result<Done> removeEntry(const QByteArray &path, FileEntry::Type type) = 0; // A folder must be empty.

    Result<Done> checkSize(const QByteArray &path, qint64 size); // Fails as Damaged.

private:
    std::shared_ptr<void> m_hold;
};

// For a caller that needs all paths to succeed.
Result<Done> allOf(const Result<PathErrors> &errors);

} // namespace Podhatch
