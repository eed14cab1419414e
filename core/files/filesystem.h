#pragma once

#include "core/base/threads.h"

#include <QByteArrayList>
#include <QHash>

namespace Podhatch {

struct FileEntry
{
    enum class Type { File, Folder, Link, Other };

    static Type typeOf(quint32 unixMode);
    QString modeText() const; // "drwxr-xr-x"
    bool opensAsFolder() const { return type == Type::Folder || linksToFolder; }

    QByteArray name; // In a tree, the path from its root.
    Type type = Type::File;
    qint64 size = 0;
    quint32 mode = 0;    // The permission bits, without setuid and setgid.
    qint64 modified = 0; // Seconds since the epoch.
    QString owner;
    bool linksToFolder = false;
};

struct FolderContent
{
    QList<FileEntry> entries;
    qsizetype unexamined = 0; // Entries that vanished or could not be examined.
};

struct SmallFile
{
    FileEntry entry;
    QByteArray content;
};

// A file being written. Nothing else may use the session until finish().
class FileWriter
{
public:
    virtual ~FileWriter() = default;
    virtual Result<Done> write(QByteArrayView bytes) = 0;
    virtual Result<Done> finish() = 0;
};

// Blocking access to one file system, for one Worker. Whatever crosses the network is checked on the
// way: a read or write that succeeds has moved every byte intact. An error of kind File or NotFound
// concerns that path alone; after any other, and after a failed write, the session is unusable.
class FileSession
{
public:
    static constexpr qsizetype maximumEntries = 2'000'000;
    enum class Links { Follow, Keep };
    using Sink = std::function<Result<Done>(QByteArrayView)>;

    virtual ~FileSession() = default;

    virtual QByteArray home() const = 0;
    virtual QString checkName() const = 0; // "SHA-256", or empty if only sizes are compared.

    virtual Result<FileEntry> stat(const QByteArray &path, Links links) = 0;
    virtual Result<QList<Result<FolderContent>>> list(const QByteArrayList &folders) = 0;
    virtual Result<QByteArray> readLink(const QByteArray &path) = 0;
    // Reads to the end or to `limit`, and returns the size read.
    virtual Result<qint64> read(const QByteArray &path, qint64 limit, const Sink &sink) = 0;
    // A shortcut for many small files. The caller reads those that are left out one by one.
    virtual Result<QHash<QByteArray, QByteArray>> readMany(const QByteArray &root, const QList<FileEntry> &files);

    // A private folder that goes, with all in it, at removeStaging() or when the session ends.
    virtual Result<Done> makeStaging(const QByteArray &path) = 0;
    virtual Result<Done> removeStaging() = 0;
    virtual Result<Done> makeFolders(const QByteArrayList &paths) = 0;
    virtual Result<Done> makeLink(const QByteArray &target, const QByteArray &path) = 0;
    // A new file of exactly entry.size bytes, with the entry's mode and time.
    virtual Result<std::unique_ptr<FileWriter>> create(const QByteArray &root, const FileEntry &entry) = 0;
    virtual Result<Done> writeMany(const QByteArray &root, const QList<SmallFile> &files);
    virtual Result<Done> setModesAndTimes(const QByteArray &root, const QList<FileEntry> &entries) = 0;
    // Renames each path into `folder`, replacing files and links of the same name.
    virtual Result<Done> move(const QByteArrayList &paths, const QByteArray &folder) = 0;
};

struct Listing
{
    QByteArray folder; // Absolute.
    QList<FileEntry> entries;
};

// This computer, or a container.
class FileSystem : public std::enable_shared_from_this<FileSystem>
{
public:
    enum class Check { Checksum, SizeOnly };

    virtual ~FileSystem() = default;

    virtual QString title() const = 0;
    virtual bool isLocal() const = 0;
    virtual Result<std::unique_ptr<FileSession>> open(const Worker &worker, Check check) const = 0;

    // A relative path, or an empty one, starts from the home or working folder.
    Job<Listing> *list(const QByteArray &folder, QObject *owner) const;
};

using FileSystemPtr = std::shared_ptr<const FileSystem>;

} // namespace Podhatch
