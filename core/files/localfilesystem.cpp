#include "core/files/localfilesystem.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QDir>
#include <QScopeGuard>

#include <array>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

namespace Podhatch {

namespace {

constexpr qint64 blockSize = qint64(256) << 10;

// Reads errno, so it must directly follow the call that failed.
Error systemError(const char *format, const QByteArray &path)
{
    const int code = errno;
    return {code == ENOENT ? Error::Kind::NotFound : Error::Kind::File,
            Tr::tr(format).arg(FilePath::display(path), qt_error_string(code))};
}

Error readError(const QByteArray &path)
{
    return systemError(QT_TRANSLATE_NOOP("Podhatch", "Cannot read %1: %2."), path);
}

Error writeError(const QByteArray &path)
{
    return systemError(QT_TRANSLATE_NOOP("Podhatch", "Cannot write %1: %2."), path);
}

// Some file systems have no modes or times, which is no reason to fail a copy.
void applyModeAndTime(int descriptor, const FileEntry &entry)
{
    const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {time_t(entry.modified), 0}}};
    futimens(descriptor, times.data());
    fchmod(descriptor, entry.mode);
}

class LocalWriter : public FileWriter
{
public:
    LocalWriter(int descriptor, QByteArray path, FileEntry entry)
        : m_descriptor(descriptor)
        , m_path(std::move(path))
        , m_entry(std::move(entry))
    {
    }
    Q_DISABLE_COPY_MOVE(LocalWriter)

    ~LocalWriter() override
    {
        if (m_descriptor >= 0)
            ::close(m_descriptor);
    }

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

    Result<Done> finish() override
    {
        applyModeAndTime(m_descriptor, m_entry);
        // A network file system reports a full disk only here.
        if (::close(std::exchange(m_descriptor, -1)) != 0)
            return writeError(m_path);
        return Done();
    }

private:
    int m_descriptor;
    QByteArray m_path;
    FileEntry m_entry;
};

class LocalSession : public FileSession
{
public:
    explicit LocalSession(const Worker &worker)
        : m_worker(worker)
    {
    }
    ~LocalSession() override { (void)LocalSession::removeStaging(); }
    Q_DISABLE_COPY_MOVE(LocalSession)

    QByteArray home() const override { return QFile::encodeName(QDir::homePath()); }
    QString checkName() const override { return {}; }

    Result<FileEntry> stat(const QByteArray &path, Links links) override
    {
        struct stat status = {};
        if (fstatat(AT_FDCWD, path.constData(), &status, links == Links::Keep ? AT_SYMLINK_NOFOLLOW : 0) != 0)
            return readError(path);
        return entryOf(FilePath::name(path), status);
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

    Result<QByteArray> readLink(const QByteArray &path) override
    {
        std::array<char, 4096> target{};
        const ssize_t size = readlink(path.constData(), target.data(), target.size());
        if (size < 0)
            return readError(path);
        return QByteArray(target.data(), size);
    }

    Result<qint64> read(const QByteArray &path, qint64 limit, const Sink &sink) override
    {
        // Not blocking, in case the file has become a pipe since it was listed.
        const int descriptor = ::open(path.constData(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (descriptor < 0)
            return readError(path);
        const auto closer = qScopeGuard([descriptor] { ::close(descriptor); });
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

    Result<Done> makeStaging(const QByteArray &path) override
    {
        if (mkdir(path.constData(), 0700) != 0)
            return systemError(QT_TRANSLATE_NOOP("Podhatch", "Cannot write in %1: %2."), FilePath::parent(path));
        m_staging = path;
        return Done();
    }

    Result<Done> removeStaging() override
    {
        std::error_code error;
        if (!m_staging.isEmpty())
            std::filesystem::remove_all(m_staging.toStdString(), error);
        if (error)
            return Error(
                Error::Kind::File,
                Tr::tr("Cannot remove %1: %2.").arg(FilePath::display(m_staging), qt_error_string(error.value())));
        m_staging.clear();
        return Done();
    }

    Result<Done> makeFolders(const QByteArrayList &paths) override
    {
        for (const QByteArray &path : paths) {
            if (mkdir(path.constData(), 0700) != 0)
                return writeError(path);
        }
        return Done();
    }

    Result<Done> makeLink(const QByteArray &target, const QByteArray &path) override
    {
        if (symlink(target.constData(), path.constData()) != 0)
            return writeError(path);
        return Done();
    }

    Result<std::unique_ptr<FileWriter>> create(const QByteArray &root, const FileEntry &entry) override
    {
        const QByteArray path = FilePath::join(root, entry.name);
        const int descriptor = ::open(path.constData(), O_WRONLY | O_CREAT | O_EXCL | O_NOFOLLOW | O_CLOEXEC, 0600);
        if (descriptor < 0)
            return writeError(path);
        return std::unique_ptr<FileWriter>(new LocalWriter(descriptor, path, entry));
    }

    Result<Done> setModesAndTimes(const QByteArray &root, const QList<FileEntry> &entries) override
    {
        for (const FileEntry &entry : entries) {
            const QByteArray path = FilePath::join(root, entry.name);
            const int descriptor = ::open(path.constData(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
            if (descriptor < 0)
                return writeError(path);
            applyModeAndTime(descriptor, entry);
            ::close(descriptor);
        }
        return Done();
    }

    Result<Done> move(const QByteArrayList &paths, const QByteArray &folder) override
    {
        for (const QByteArray &path : paths) {
            const QByteArray target = FilePath::join(folder, FilePath::name(path));
            // What replaces a file must be on the disk first, or a power cut could lose both.
            if (access(target.constData(), F_OK) == 0 && !flush(path))
                return writeError(target);
            if (rename(path.constData(), target.constData()) != 0)
                return writeError(target);
        }
        return Done();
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
                ++content.unexamined;
                continue;
            }
            FileEntry entry = entryOf(item->d_name, status);
            entry.linksToFolder = entry.type == FileEntry::Type::Link
                               && fstatat(dirfd(folder), item->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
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
                status.st_mode & 01777U,
                status.st_mtime,
                m_owners.value(status.st_uid)};
    }

    const Worker &m_worker;
    QByteArray m_staging;
    QByteArray m_block;
    QHash<uid_t, QString> m_owners;
};

} // namespace

QString LocalFileSystem::title() const
{
    return Tr::tr("This computer");
}

Result<std::unique_ptr<FileSession>> LocalFileSystem::open(const Worker &worker, Check) const
{
    return std::unique_ptr<FileSession>(new LocalSession(worker));
}

} // namespace Podhatch
