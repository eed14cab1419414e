#include "core/platform/fuse/mountpoint.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/platform/fuse/fusesession.h"
#include "core/platform/sockets.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

#include <array>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <future>
#include <sys/socket.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace Podhatch::Fuse {

namespace {

// The table of mounts is the only record, so it also says whether the folder was made for the mount.
constexpr QByteArrayView madeFolderMark = "-made";

struct TableEntry
{
    QString folder;
    QByteArray source;
};

QByteArray withoutOctalEscapes(const QByteArray &field)
{
    QByteArrayList parts = field.split('\\');
    for (qsizetype i = 1; i < parts.size(); ++i)
        parts[i] = char(parts[i].left(3).toInt(nullptr, 8)) + parts[i].mid(3);
    return parts.join();
}

// QStorageInfo would ask each file system about itself, and wait for one that does not answer.
QList<TableEntry> ownMounts()
{
    QFile table(u"/proc/self/mounts"_s);
    const QByteArray owner = "user_id=" + QByteArray::number(getuid());
    QList<TableEntry> entries;
    for (const QByteArray &line : (table.open(QIODevice::ReadOnly) ? table.readAll() : QByteArray()).split('\n')) {
        const QByteArrayList fields = line.split(' ');
        if (fields.value(2) == "fuse.podhatch" && fields.value(3).split(',').contains(owner))
            entries.append({QFile::decodeName(withoutOctalEscapes(fields[1])), fields[0]});
    }
    return entries;
}

// The owner of a mount may be suspended, so the question is put on a thread that can be left behind.
bool isDead(const QString &folder)
{
    std::packaged_task<bool()> question([path = QFile::encodeName(folder)] {
        struct stat status = {};
        return ::stat(path.constData(), &status) != 0 && (errno == ENOTCONN || errno == ECONNABORTED);
    });
    std::future<bool> answer = question.get_future();
    std::thread(std::move(question)).detach();
    return answer.wait_for(std::chrono::seconds(1)) == std::future_status::ready && answer.get();
}

QString helperProgram()
{
    return QStandardPaths::findExecutable(u"fusermount3"_s);
}

// Its complaint, if it fails. It hands the device of a new mount over through `socket`.
Result<Done> runHelper(const QStringList &arguments, int socket = -1)
{
    QProcess helper;
    if (socket >= 0) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(u"_FUSE_COMMFD"_s, QString::number(socket));
        helper.setProcessEnvironment(environment);
        helper.setChildProcessModifier([socket] { fcntl(socket, F_SETFD, 0); });
    }
    helper.start(helperProgram(), arguments);
    if (helper.waitForFinished() && helper.exitStatus() == QProcess::NormalExit && helper.exitCode() == 0)
        return Done();
    const QString complaint = withoutEscapes(helper.readAllStandardError().left(1000)).simplified();
    return Error(Error::Kind::File, complaint.isEmpty() ? Tr::tr("fusermount3 failed, and gave no reason") : complaint);
}

int receiveDescriptor(int socket)
{
    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message = {};
    message.msg_iov = &data;
    message.msg_iovlen = 1;
    message.msg_control = control.data();
    message.msg_controllen = control.size();
    const cmsghdr *header = recvmsg(socket, &message, MSG_CMSG_CLOEXEC) > 0 ? CMSG_FIRSTHDR(&message) : nullptr;
    int descriptor = -1;
    if (header && header->cmsg_type == SCM_RIGHTS)
        std::memcpy(&descriptor, CMSG_DATA(header), sizeof descriptor);
    return descriptor;
}

void unmount(const QString &folder)
{
    (void)runHelper({u"-u"_s, u"-z"_s, u"--"_s, folder});
}

} // namespace

Result<Done> checkAvailable()
{
    if (Result<Done> library = Session::checkLibrary(); !library)
        return library;
    if (helperProgram().isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("Mounting needs the program fusermount3, which is not installed."),
                     Tr::tr("Install the package fuse3."));
    if (!QFile::exists(u"/dev/fuse"_s))
        return Error(Error::Kind::Invalid, Tr::tr("Mounting needs the device /dev/fuse, which this system lacks."),
                     Tr::tr("Load the kernel module fuse. In a container, pass the device in."));
    return Done();
}

void clearDeadMounts()
{
    for (const TableEntry &entry : ownMounts()) {
        if (!isDead(entry.folder))
            continue;
        unmount(entry.folder);
        if (entry.source.endsWith(madeFolderMark))
            QDir().rmdir(entry.folder);
    }
}

// libfuse would run the same program, but leave its complaint on our own error output.
Result<std::unique_ptr<MountPoint>> MountPoint::attach(const QString &folder, bool isReadOnly)
{
    const auto failure = [&folder](const QString &reason) {
        return Error(Error::Kind::File, sentence(Tr::tr("Cannot mount at %1: %2").arg(printable(folder), reason)));
    };
    clearDeadMounts();
    std::unique_ptr<MountPoint> point(new MountPoint);
    const QFileInfo wanted(folder);
    point->m_isMade = !wanted.exists();
    if (point->m_isMade
        && (!QDir().mkpath(wanted.absolutePath()) || mkdir(QFile::encodeName(folder).constData(), 0700) != 0))
        return failure(Tr::tr("the folder cannot be made"));
    point->m_folder = QFileInfo(folder).canonicalFilePath();
    if (std::ranges::any_of(ownMounts(), [&point](const TableEntry &each) { return each.folder == point->m_folder; }))
        return failure(Tr::tr("something is mounted there already"));
    if (!QFileInfo(point->m_folder).isDir())
        return failure(Tr::tr("it is not a folder"));
    if (!QDir(point->m_folder).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot))
        return failure(Tr::tr("the folder is not empty"));

    const Result<Sockets::Pair> ends = Sockets::privatePair();
    if (!ends)
        return failure(ends.error().message);
    point->m_source = "podhatch-" + randomToken(4) + (point->m_isMade ? madeFolderMark.toByteArray() : QByteArray());
    const QString options = u"%1,nosuid,nodev,noexec,subtype=podhatch,fsname=%2"_s.arg(
        isReadOnly ? u"ro"_s : u"rw"_s, QString::fromLatin1(point->m_source));
    const Result<Done> mounted = runHelper({u"-o"_s, options, u"--"_s, point->m_folder}, int(ends->second));
    point->m_device = receiveDescriptor(int(ends->first));
    ::close(int(ends->first));
    ::close(int(ends->second));
    if (!mounted || point->m_device < 0)
        return failure(mounted ? Tr::tr("fusermount3 gave no device") : mounted.error().message);
    return point;
}

// The user may have unmounted it, and mounted something else there.
void MountPoint::detach()
{
    if (m_device >= 0)
        ::close(takeDevice());
    const QByteArray source = std::exchange(m_source, {});
    for (const TableEntry &entry : source.isEmpty() ? QList<TableEntry>() : ownMounts()) {
        if (entry.source == source && entry.folder == m_folder)
            unmount(entry.folder);
    }
    if (std::exchange(m_isMade, false) && !m_folder.isEmpty())
        QDir().rmdir(m_folder);
}

} // namespace Podhatch::Fuse
