#include "core/platform/disk.h"

#include <QScopeGuard>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <limits>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace Podhatch::Disk {

namespace {

// For what a system call has just returned.
Fault faultOf(qint64 returned)
{
    return Fault(returned < 0 ? errno : 0);
}

std::array<timespec, 2> timesOf(qint64 modified)
{
    return {{{0, UTIME_OMIT}, {time_t(modified), 0}}};
}

int flagsFor(File::Opening opening)
{
    constexpr int writing = O_WRONLY | O_NOFOLLOW;
    switch (opening) {
    case File::Opening::Create:
        return writing | O_CREAT | O_EXCL;
    case File::Opening::Append:
        return writing | O_APPEND;
    case File::Opening::Overwrite:
        return writing | O_TRUNC;
    case File::Opening::Read:
        break;
    }
    return O_RDONLY | O_NONBLOCK;
}

Fault examineAt(int folder, const char *name, Links links, Status &status)
{
    struct stat found = {};
    if (const Fault fault = faultOf(fstatat(folder, name, &found, links == Links::Keep ? AT_SYMLINK_NOFOLLOW : 0)))
        return fault;
    status = {found.st_mode, found.st_size, found.st_mtime, found.st_ctime,
              found.st_uid,  found.st_gid,  found.st_dev,   found.st_ino};
    status.hasHoles = S_ISREG(found.st_mode) && found.st_blocks * 512 < found.st_size;
    return {};
}

FolderItem itemOf(int folder, const char *name)
{
    FolderItem item{name};
    item.fault = examineAt(folder, name, Links::Keep, item.status);
    if (item.fault || !S_ISLNK(item.status.mode))
        return item;
    std::array<char, PATH_MAX> target{};
    const ssize_t size = readlinkat(folder, name, target.data(), target.size());
    item.linkTarget = QByteArray(target.data(), std::max<ssize_t>(size, 0));
    Status reached;
    item.linksToFolder = !examineAt(folder, name, Links::Follow, reached) && S_ISDIR(reached.mode);
    return item;
}

} // namespace

Fault Fault::nameTaken()
{
    return Fault(EEXIST);
}

Error::Kind Fault::kind() const
{
    switch (m_code) {
    case ENOENT:
        return Error::Kind::NotFound;
    case ENOSPC:
    case EDQUOT:
        return Error::Kind::NoSpace;
    case EBUSY:
        return Error::Kind::Busy;
    default:
        return Error::Kind::File;
    }
}

bool Fault::crossesMounts() const
{
    return m_code == EXDEV;
}

QString Fault::text() const
{
    return qt_error_string(m_code);
}

File::~File()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

Fault File::open(const QByteArray &path, Opening opening)
{
    Q_ASSERT(m_descriptor < 0);
    m_descriptor = ::open(path.constData(), flagsFor(opening) | O_CLOEXEC, 0600);
    return faultOf(m_descriptor);
}

Fault File::seek(qint64 offset) const
{
    return faultOf(lseek(m_descriptor, offset, SEEK_SET));
}

Fault File::read(char *buffer, qint64 room, qint64 &size) const
{
    do {
        size = ::read(m_descriptor, buffer, size_t(room));
    } while (size < 0 && errno == EINTR);
    return faultOf(size);
}

Fault File::write(QByteArrayView bytes) const
{
    while (!bytes.isEmpty()) {
        const ssize_t written = ::write(m_descriptor, bytes.data(), size_t(bytes.size()));
        if (written < 0 && errno != EINTR)
            return Fault(errno);
        bytes = bytes.sliced(std::max<ssize_t>(written, 0));
    }
    return {};
}

Fault File::addHole(qint64 size) const
{
    const off_t end = lseek(m_descriptor, size, SEEK_END);
    return faultOf(end < 0 ? end : ftruncate(m_descriptor, end));
}

Fault File::findData(qint64 offset, qint64 &start, qint64 &end) const
{
    start = lseek(m_descriptor, offset, SEEK_DATA);
    end = start < 0 ? start : lseek(m_descriptor, start, SEEK_HOLE);
    if (end >= 0)
        return {};
    const int code = errno;
    start = offset;
    end = code == ENXIO ? offset : std::numeric_limits<qint64>::max();
    // A file system that knows no holes may refuse the question.
    return code == ENXIO || code == EINVAL ? Fault() : Fault(code);
}

Fault File::setMode(quint32 mode) const
{
    return faultOf(fchmod(m_descriptor, mode));
}

void File::trySetAttributes(quint32 mode, qint64 modified) const
{
    futimens(m_descriptor, timesOf(modified).data());
    fchmod(m_descriptor, mode);
}

Fault File::close()
{
    return faultOf(::close(std::exchange(m_descriptor, -1)));
}

Fault list(const QByteArray &folder, const std::function<bool(const FolderItem &)> &take)
{
    DIR *stream = opendir(folder.constData());
    if (!stream)
        return Fault(errno);
    const auto closer = qScopeGuard([stream] { closedir(stream); });
    while (true) {
        errno = 0;
        const dirent *entry = readdir(stream);
        if (!entry)
            return Fault(errno);
        const bool isOwnOrParent = qstrcmp(entry->d_name, ".") == 0 || qstrcmp(entry->d_name, "..") == 0;
        if (!isOwnOrParent && !take(itemOf(dirfd(stream), entry->d_name)))
            return {};
    }
}

Fault examine(const QByteArray &path, Links links, Status &status)
{
    return examineAt(AT_FDCWD, path.constData(), links, status);
}

bool exists(const QByteArray &path)
{
    return access(path.constData(), F_OK) == 0;
}

Fault resolve(const QByteArray &path, QByteArray &realPath)
{
    std::array<char, PATH_MAX> resolved{};
    if (!realpath(path.constData(), resolved.data()))
        return Fault(errno);
    realPath = resolved.data();
    return {};
}

Fault freeSpace(const QByteArray &folder, qint64 &bytes)
{
    struct statvfs status = {};
    const Fault fault = faultOf(statvfs(folder.constData(), &status));
    bytes = qint64(status.f_bavail) * qint64(status.f_frsize);
    return fault;
}

Fault checkWritable(const QByteArray &path)
{
    return faultOf(access(path.constData(), W_OK));
}

QString userName(quint32 user)
{
    passwd entry{};
    passwd *found = nullptr;
    std::array<char, 4096> buffer{};
    getpwuid_r(user, &entry, buffer.data(), buffer.size(), &found);
    return found ? QString::fromLocal8Bit(found->pw_name) : QString::number(user);
}

Fault makeFolder(const QByteArray &path, quint32 mode)
{
    return faultOf(mkdir(path.constData(), mode));
}

Fault makeLink(const QByteArray &path, const QByteArray &target)
{
    return faultOf(symlink(target.constData(), path.constData()));
}

Fault setOwner(const QByteArray &path, quint32 user, quint32 group)
{
    return faultOf(chown(path.constData(), user, group));
}

Fault setOwnerOfEntry(const QByteArray &path, quint32 user, quint32 group)
{
    return faultOf(lchown(path.constData(), user, group));
}

Fault setMode(const QByteArray &path, quint32 mode)
{
    return faultOf(chmod(path.constData(), mode));
}

Fault setModified(const QByteArray &path, qint64 modified)
{
    return faultOf(utimensat(AT_FDCWD, path.constData(), timesOf(modified).data(), 0));
}

Fault rename(const QByteArray &from, const QByteArray &to)
{
    return faultOf(std::rename(from.constData(), to.constData()));
}

Fault removeFile(const QByteArray &path)
{
    return faultOf(unlink(path.constData()));
}

Fault removeEmptyFolder(const QByteArray &path)
{
    return faultOf(rmdir(path.constData()));
}

Fault removeTree(const QByteArray &path)
{
    std::error_code error;
    std::filesystem::remove_all(path.toStdString(), error);
    return Fault(error.value());
}

Fault flush(const QByteArray &path)
{
    const int descriptor = ::open(path.constData(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return {};
    const Fault fault = faultOf(fsync(descriptor));
    ::close(descriptor);
    return fault == Fault(EINVAL) ? Fault() : fault;
}

} // namespace Podhatch::Disk
