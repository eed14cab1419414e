#include "core/files/localsession.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QDir>
#include <QScopeGuard>

#include <array>
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace Podhatch {

namespace {

constexpr qint64 blockSize = qint64(256) << 10;

Error::Kind kindOfSystemError(int code)
{
    if (code == ENOENT)
        return Error::Kind::NotFound;
    if (code == ENOSPC || code == EDQUOT)
        return Error::Kind::NoSpace;
    return code == EBUSY ? Error::Kind::Busy : Error::Kind::File;
}

int flagsFor(FileSession::Opening opening)
{
    if (opening == FileSession::Opening::Create)
        return O_CREAT | O_EXCL;
    return opening == FileSession::Opening::Append ? O_APPEND : O_TRUNC;
}

Error systemError(const char *format, const QByteArray &path, int code)
{
    return {kindOfSystemError(code), Tr::tr(format).arg(FilePath::display(path), qt_error_string(code))};
}

// These read errno, so they must directly follow the call that failed.
Error readError(const QByteArray &path)
{
    return systemError(QT_TRANSLATE_NOOP("Podhatch", "Cannot read %1: %2."), path, errno);
}

Error writeError(const QByteArray &path)
{
    return systemError(QT_TRANSLATE_NOOP("Podhatch", "Cannot write %1: %2."), path, errno);
}

std::array<timespec, 2> timesOf(const FileEntry &entry)
{
    return {{{0, UTIME_OMIT}, {time_t(entry.modified), 0}}};
}

class LocalWriter : public FileWriter
{
public:
    LocalWriter(QByteArray path, int flags)
        : m_path(std::move(path))
        , m_descriptor(::open(m_path.constData(), flags | O_WRONLY | O_NOFOLLOW | O_CLOEXEC, 0600))
    {
    }
    Q_DISABLE_COPY_MOVE(LocalWriter)

    ~LocalWriter() override
    {
        if (m_descriptor >= 0)
            ::close(m_descriptor);
    }

    int descriptor() const { return m_descriptor; }

    Result<Done> write(QByteArrayView bytes) override
    {
        while (!bytes.isEmpty()) {
            const ssize_t written = ::write(m_descriptor, bytes.data(), size_t(bytes.size()));
            if (written < 0 && errno != EINTR)
                return writeError(m_path);
            bytes = bytes.sliced(std::max<ssize_t>(written, 0));
        }
        return Done();
    }

    // A network file system reports a full disk only here.
    Result<Done> finish() override
    {
        return ::close(std::exchange(m_descriptor, -1)) == 0 ? Result(Done()) : writeError(m_path);
    }

private:
    QByteArray m_path;
    int m_descriptor;
};

class LocalSession : public FileSession
{
public:
    explicit LocalSession(const Worker &worker)
        : m_worker(worker)
    {
    }

    QByteArray home() const override { return QFile::encodeName(QDir::homePath()); }
    QList<Checksum::Kind> checksumKinds() const override
    {
        return {Checksum::Kind::Crc, Checksum::Kind::Md5, Checksum::Kind::Sha256};
    }

    Result<QByteArray> realPath(const QByteArray &path) override
    {
        std::array<char, PATH_MAX> resolved{};
        return realpath(path.constData(), resolved.data()) ? Result(QByteArray(resolved.data())) : readError(path);
    }

    Result<QList<Result<FileEntry>>> statAll(const QByteArrayList &paths, Links links) override
    {
        QList<Result<FileEntry>> entries;
        for (const QByteArray &path : paths) {
            struct stat status = {};
            const bool found =
                fstatat(AT_FDCWD, path.constData(), &status, links == Links::Keep ? AT_SYMLINK_NOFOLLOW : 0) == 0;
            entries.append(found ? Result(entryOf(FilePath::name(path), status)) : readError(path));
        }
        return entries;
    }

    Result<QList<Result<FolderContent>>> list(const QByteArrayList &folders) override
    {
        QList<Result<FolderContent>> contents;
        for (const QByteArray &folder : folders)
            contents.append(listOne(folder));
        if (m_worker.isCancelled())
            return Worker::cancelledError();
        return contents;
    }

    Result<qint64> freeSpace(const QByteArray &folder) override
    {
        struct statvfs status = {};
        return statvfs(folder.constData(), &status) == 0 ? Result(qint64(status.f_bavail * status.f_frsize))
                                                         : readError(folder);
    }

    Result<Done> checkWritable(const QByteArray &file) override
    {
        return access(file.constData(), W_OK) == 0 ? Result(Done()) : writeError(file);
    }

    Result<qint64> read(const QByteArray &path, qint64 offset, qint64 limit, const Sink &sink) override
    {
        // Not blocking, in case the file has become a pipe since it was listed.
        const int descriptor = ::open(path.constData(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (descriptor < 0)
            return readError(path);
        const auto closer = qScopeGuard([descriptor] { ::close(descriptor); });
        if (offset > 0 && lseek(descriptor, offset, SEEK_SET) < 0)
            return readError(path);
        m_block.resize(blockSize);
        qint64 total = 0;
        while (total < limit) {
            if (m_worker.isCancelled())
                return Worker::cancelledError();
            const ssize_t size = ::read(descriptor, m_block.data(), size_t(std::min(blockSize, limit - total)));
            if (size == 0)
                break;
            if (size < 0 && errno == EINTR)
                continue;
            if (size < 0)
                return readError(path);
            if (const Result<Done> taken = sink(QByteArrayView(m_block).first(size)); !taken)
                return taken.error();
            total += size;
        }
        return total;
    }

    Result<QByteArray> checksum(Checksum::Kind kind, const QByteArray &path, qint64 offset, qint64 size) override
    {
        Checksum sum(kind);
        const Result<qint64> done = read(path, offset, size, [&sum](QByteArrayView bytes) {
            sum.add(bytes);
            return Done();
        });
        return done ? Result(sum.result()) : done.error();
    }

    // Creating fails if the name is taken, which is how two names that this disk takes for one come to light.
    Result<std::unique_ptr<FileWriter>> write(const QByteArray &path, Opening opening, qint64) override
    {
        auto writer = std::make_unique<LocalWriter>(path, flagsFor(opening));
        if (writer->descriptor() < 0)
            return writeError(path);
        return std::unique_ptr<FileWriter>(std::move(writer));
    }

    Result<PathErrors> writeMany(const QByteArray &root, const QList<SmallFile> &files) override
    {
        PathErrors errors;
        for (const SmallFile &file : files) {
            const QByteArray path = FilePath::join(root, file.entry.name);
            LocalWriter writer(path, O_CREAT | O_EXCL);
            if (writer.descriptor() < 0) {
                errors.append({path, writeError(path)});
                if (!errors.last().error.concernsOnePath())
                    return errors.last().error;
                continue;
            }
            const Result<Done> written = writer.write(file.content);
            futimens(writer.descriptor(), timesOf(file.entry).data());
            fchmod(writer.descriptor(), file.entry.mode);
            if (const Result<Done> finished = written ? writer.finish() : written; !finished)
                return finished.error();
        }
        return errors;
    }

    Result<Done> makeFolders(const QByteArrayList &paths, Access access) override
    {
        for (const QByteArray &path : paths) {
            if (mkdir(path.constData(), access == Access::Private ? 0700 : 0777) == 0)
                continue;
            const int code = errno;
            const Result<FileEntry> there =
                code == EEXIST && access == Access::Private ? stat(path, Links::Keep) : FileEntry();
            if (!there || there->type != FileEntry::Type::Folder)
                return systemError(access == Access::Private ? QT_TRANSLATE_NOOP("Podhatch", "Cannot write in %1: %2.")
                                                             : QT_TRANSLATE_NOOP("Podhatch", "Cannot create %1: %2."),
                                   path, code);
        }
        return Done();
    }

    Result<PathErrors> makeLinks(const QList<FileEntry> &links) override
    {
        PathErrors errors;
        for (const FileEntry &link : links) {
            if (symlink(link.linkTarget.constData(), link.name.constData()) != 0)
                errors.append({link.name, writeError(link.name)});
        }
        return errors;
    }

    Result<PathErrors> setAttributes(const QList<FileEntry> &entries, Attributes which) override
    {
        PathErrors errors;
        for (const FileEntry &entry : entries) {
            const char *path = entry.name.constData();
            const bool isSet =
                (which != Attributes::OwnerAndMode || chown(path, entry.user, entry.group) == 0)
                && chmod(path, entry.mode) == 0
                && (which != Attributes::ModeAndTime || utimensat(AT_FDCWD, path, timesOf(entry).data(), 0) == 0);
            if (!isSet)
                errors.append({entry.name,
                               systemError(QT_TRANSLATE_NOOP("Podhatch", "Cannot change %1: %2."), entry.name, errno)});
        }
        return errors;
    }

    Result<PathErrors> move(const QList<Move> &moves) override
    {
        PathErrors errors;
        for (const Move &each : moves) {
            const QByteArray target = FilePath::join(each.folder, FilePath::name(each.path));
            // What replaces a file must be on the disk first, or a power cut could lose both.
            if ((access(target.constData(), F_OK) == 0 && !flush(each.path))
                || ::rename(each.path.constData(), target.constData()) != 0)
                errors.append({each.path, writeError(each.path)});
        }
        return errors;
    }

    // The system compares the mounts before it looks for the file. At any other border, move() fails and loses nothing.
    Result<QList<bool>> canMoveInto(const QByteArray &staging, const QByteArrayList &folders) override
    {
        const QByteArray absent = FilePath::name(staging);
        QList<bool> reached;
        for (const QByteArray &folder : folders)
            reached.append(
                ::rename(FilePath::join(staging, absent).constData(), FilePath::join(folder, absent).constData()) == 0
                || errno != EXDEV);
        return reached;
    }

    Result<Done> rename(const QByteArray &from, const QByteArray &to) override
    {
        int code = 0;
        if (stat(to, Links::Keep))
            code = EEXIST;
        else if (::rename(from.constData(), to.constData()) != 0)
            code = errno;
        return code == 0 ? Result(Done())
                         : systemError(QT_TRANSLATE_NOOP("Podhatch", "Cannot rename %1: %2."), from, code);
    }

    Result<Done> overwrite(const QByteArray &from, const QByteArray &to) override
    {
        const Result<std::unique_ptr<FileWriter>> writer = write(to, Opening::Overwrite, 0);
        if (!writer)
            return writer.error();
        const Result<qint64> copied =
            read(from, 0, qint64(1) << 60, [&writer](QByteArrayView bytes) { return (*writer)->write(bytes); });
        return copied ? (*writer)->finish() : copied.error();
    }

    Result<PathErrors> remove(const QByteArrayList &paths) override
    {
        PathErrors errors;
        for (const QByteArray &path : paths) {
            std::error_code error;
            std::filesystem::remove_all(path.toStdString(), error);
            if (error)
                errors.append(
                    {path, systemError(QT_TRANSLATE_NOOP("Podhatch", "Cannot delete %1: %2."), path, error.value())});
        }
        return errors;
    }

private:
    static bool flush(const QByteArray &path)
    {
        const int descriptor = ::open(path.constData(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
        if (descriptor < 0)
            return true; // A link, or a file whose mode forbids reading.
        const auto closer = qScopeGuard([descriptor] { ::close(descriptor); });
        return fsync(descriptor) == 0 || errno == EINVAL;
    }

    Result<FolderContent> listOne(const QByteArray &path)
    {
        DIR *folder = opendir(path.constData());
        if (!folder)
            return readError(path);
        const auto closer = qScopeGuard([folder] { closedir(folder); });
        FolderContent content;
        while (!m_worker.isCancelled()) {
            errno = 0;
            const dirent *item = readdir(folder);
            if (!item && errno != 0)
                return readError(path);
            if (!item)
                break;
            if (content.entries.size() >= maximumEntries)
                return Error(Error::Kind::File, Tr::tr("%1 has more than the limit of %2 entries.")
                                                    .arg(FilePath::display(path), QString::number(maximumEntries)));
            struct stat status = {};
            if (!FilePath::isPlainName(item->d_name))
                continue;
            if (fstatat(dirfd(folder), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
                if (const int code = errno; code != ENOENT)
                    content.unexamined.append(
                        {item->d_name, systemError(QT_TRANSLATE_NOOP("Podhatch", "Cannot read %1: %2."),
                                                   FilePath::join(path, item->d_name), code)});
                continue;
            }
            FileEntry entry = entryOf(item->d_name, status);
            if (entry.type == FileEntry::Type::Link) {
                std::array<char, PATH_MAX> target{};
                const ssize_t size = readlinkat(dirfd(folder), item->d_name, target.data(), target.size());
                entry.linkTarget = QByteArray(target.data(), std::max<ssize_t>(size, 0));
                entry.linksToFolder = fstatat(dirfd(folder), item->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
            }
            content.entries.append(entry);
        }
        return content;
    }

    FileEntry entryOf(const QByteArray &name, const struct stat &status)
    {
        if (!m_owners.contains(status.st_uid)) {
            passwd user{};
            passwd *found = nullptr;
            std::array<char, 4096> buffer{};
            getpwuid_r(status.st_uid, &user, buffer.data(), buffer.size(), &found);
            m_owners.insert(status.st_uid,
                            found ? QString::fromLocal8Bit(found->pw_name) : QString::number(status.st_uid));
        }
        return {name,
                FileEntry::typeOf(status.st_mode),
                status.st_size,
                status.st_mode & 07777U,
                status.st_mtime,
                status.st_ctime,
                status.st_uid,
                status.st_gid,
                status.st_dev,
                status.st_ino,
                m_owners.value(status.st_uid)};
    }

    const Worker &m_worker;
    QByteArray m_block;
    QHash<uid_t, QString> m_owners;
};

} // namespace

std::unique_ptr<FileSession> openLocalSession(const Worker &worker)
{
    return std::make_unique<LocalSession>(worker);
}

} // namespace Podhatch
