#pragma once

#include "core/base/error.h"

#include <QByteArray>

#include <functional>

// This computer's files, one system call at a time. Paths are bytes: Qt's own classes cannot name a file that is not
// valid UTF-8. Everything here blocks.
namespace Podhatch::Disk {

// Why a call failed. It is false if the call succeeded.
class [[nodiscard]] Fault
{
public:
    Fault() = default;
    explicit Fault(int systemCode)
        : m_code(systemCode)
    {
    }
    static Fault nameTaken();

    explicit operator bool() const { return m_code != 0; }
    bool operator==(const Fault &) const = default;

    Error::Kind kind() const; // NotFound, NoSpace, Busy or File.
    bool crossesMounts() const;
    QString text() const;

private:
    int m_code = 0;
};

struct Status
{
    quint32 mode = 0; // The type and the permissions, in the bits that Unix uses.
    qint64 size = 0;
    qint64 modified = 0; // Seconds since the epoch.
    qint64 changed = 0;
    quint32 user = 0;
    quint32 group = 0;
    quint64 device = 0;
    quint64 inode = 0;
    bool hasHoles = false; // It takes less room than its size.
};

enum class Links { Follow, Keep };

// An open file. It closes with this object, and no child process inherits it.
class File
{
public:
    enum class Opening {
        Read,   // It never waits, even if the file has become a pipe.
        Create, // Only for its owner. It fails if the name is taken.
        Append,
        Overwrite,
    };

    File() = default;
    ~File();
    Q_DISABLE_COPY_MOVE(File)

    Fault open(const QByteArray &path, Opening opening); // Only Read follows a link.
    Fault seek(qint64 offset) const;
    Fault read(char *buffer, qint64 room, qint64 &size) const; // The size is 0 at the end.
    Fault write(QByteArrayView bytes) const;                   // All of them.
    Fault addHole(qint64 size) const;                          // At the end, where writing then goes on.
    // The first stretch from `offset` on that is not a hole. It is empty if there is none. This moves the position.
    Fault findData(qint64 offset, qint64 &start, qint64 &end) const;
    Fault setMode(quint32 mode) const;
    void trySetAttributes(quint32 mode, qint64 modified) const;
    Fault close(); // A network file system reports a full disk only here.

private:
    int m_descriptor = -1;
};

struct FolderItem
{
    QByteArray name;
    Fault fault = {}; // If set, nothing else is known.
    Status status = {};
    QByteArray linkTarget = {};
    bool linksToFolder = false;
};

// Calls `take` for each item but "." and "..", until it returns false.
Fault list(const QByteArray &folder, const std::function<bool(const FolderItem &)> &take);
Fault examine(const QByteArray &path, Links links, Status &status);
bool exists(const QByteArray &path); // A link counts only if it leads somewhere.
Fault resolve(const QByteArray &path, QByteArray &realPath);
Fault freeSpace(const QByteArray &folder, qint64 &bytes);
Fault checkWritable(const QByteArray &path);
QString userName(quint32 user); // The number, if it has none.

Fault makeFolder(const QByteArray &path, quint32 mode);
Fault makeLink(const QByteArray &path, const QByteArray &target);
Fault setOwner(const QByteArray &path, quint32 user, quint32 group);
Fault setOwnerOfEntry(const QByteArray &path, quint32 user, quint32 group); // Of a link itself.
Fault setMode(const QByteArray &path, quint32 mode);
Fault setModified(const QByteArray &path, qint64 modified);
Fault rename(const QByteArray &from, const QByteArray &to); // Replaces in one step, and never copies.
Fault removeFile(const QByteArray &path);
Fault removeEmptyFolder(const QByteArray &path);
Fault removeTree(const QByteArray &path); // Never through a link.

// Puts a file's content, or a folder's names, on the disk. It is no fault if that cannot be asked for: of a link, of
// a file that may not be read, or of a file system that does not know how.
Fault flush(const QByteArray &path);

} // namespace Podhatch::Disk
