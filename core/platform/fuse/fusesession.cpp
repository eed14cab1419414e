#include "core/platform/fuse/fusesession.h"

#include "core/base/tr.h"

#include <QDateTime>
#include <QHash>

#define FUSE_USE_VERSION 35
#include <fuse3/fuse_lowlevel.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <mutex>
#include <poll.h>
#include <sys/eventfd.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace Podhatch::Fuse {

namespace {

// The structures that we pass are those of the headers, so only the library that goes with them will do.
constexpr const char *libraryName = FUSE_MINOR_VERSION >= 17 ? "libfuse3.so.4" : "libfuse3.so.3";
constexpr int servingThreads = 12;
constexpr int blockBytes = 4096;

struct Library
{
    // An older version of a function may be there under its first version's name alone.
    template<typename Function>
    Function *find(const char *name)
    {
        void *found = handle ? dlsym(handle, name) : nullptr;
        if (handle && !found)
            found = dlvsym(handle, name, "FUSE_3.0");
        isComplete = isComplete && found != nullptr;
        return reinterpret_cast<Function *>(found);
    }

    void *handle = dlopen(libraryName, RTLD_NOW);
    bool isComplete = true;

    using NewSession = fuse_session *(fuse_args *, const fuse_lowlevel_ops *, size_t, void *);
    NewSession *newSession = find<NewSession>("fuse_session_new");
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name of a member.
#define PODHATCH_FUSE_CALL(name)                                                                                       \
    std::add_pointer_t<decltype(::fuse_##name)> name = find<decltype(::fuse_##name)>("fuse_" #name)
    // NOLINTEND(bugprone-macro-parentheses)
    PODHATCH_FUSE_CALL(opt_free_args);
    PODHATCH_FUSE_CALL(session_mount);
    PODHATCH_FUSE_CALL(session_receive_buf);
    PODHATCH_FUSE_CALL(session_process_buf);
    PODHATCH_FUSE_CALL(session_destroy);
    PODHATCH_FUSE_CALL(req_userdata);
    PODHATCH_FUSE_CALL(req_ctx);
    PODHATCH_FUSE_CALL(add_direntry);
    PODHATCH_FUSE_CALL(reply_attr);
    PODHATCH_FUSE_CALL(reply_buf);
    PODHATCH_FUSE_CALL(reply_create);
    PODHATCH_FUSE_CALL(reply_entry);
    PODHATCH_FUSE_CALL(reply_err);
    PODHATCH_FUSE_CALL(reply_none);
    PODHATCH_FUSE_CALL(reply_open);
    PODHATCH_FUSE_CALL(reply_readlink);
    PODHATCH_FUSE_CALL(reply_statfs);
    PODHATCH_FUSE_CALL(reply_write);
#undef PODHATCH_FUSE_CALL
};

const Library &lib()
{
    static const Library loaded;
    return loaded;
}

class RunningSession : public Session
{
public:
    RunningSession(Handler &handler, std::function<void()> onUnmounted)
        : handler(handler)
        , m_onUnmounted(std::move(onUnmounted))
    {
    }
    ~RunningSession() override;
    Q_DISABLE_COPY_MOVE(RunningSession)

    bool begin(int device);

    Handler &handler;
    std::mutex listingsMutex;
    QHash<quint64, QList<Item>> listings; // Of the open folders.
    quint64 lastListing = 0;

private:
    void serve();
    bool receive(fuse_buf &request);

    const std::function<void()> m_onUnmounted;
    fuse_session *m_session = nullptr;
    int m_device = -1;
    const int m_stop = eventfd(0, EFD_CLOEXEC);
    std::mutex m_turn; // Only one thread waits for the next request, or each would wake them all.
    std::vector<std::thread> m_threads;
};

RunningSession &sessionOf(fuse_req_t request)
{
    return *static_cast<RunningSession *>(lib().req_userdata(request));
}

Handler &handlerOf(fuse_req_t request)
{
    return sessionOf(request).handler;
}

bool isOwn(fuse_req_t request)
{
    return tgkill(getpid(), lib().req_ctx(request)->pid, 0) == 0;
}

void reply(fuse_req_t request, Refusal refusal)
{
    constexpr std::array numbers{0, ENOENT, EEXIST, ENOTEMPTY, EACCES, EPERM, EROFS, ENOSPC, EBUSY, EXDEV, ESTALE, EIO};
    static_assert(numbers.size() == size_t(Refusal::Failed) + 1);
    lib().reply_err(request, numbers.at(size_t(refusal)));
}

// For the table of operations.
template<auto operation, typename... Arguments>
void forOthers(fuse_req_t request, Arguments... arguments)
{
    if (isOwn(request))
        reply(request, Refusal::NotAllowed);
    else
        operation(request, arguments...);
}

mode_t bitsOf(Type type)
{
    return std::array<mode_t, 5>{S_IFREG, S_IFDIR, S_IFLNK, S_IFSOCK, 0}.at(size_t(type));
}

struct stat statusOf(const Attributes &attributes)
{
    struct stat status = {};
    status.st_ino = attributes.node;
    status.st_mode = bitsOf(attributes.type) | attributes.mode;
    status.st_nlink = 1; // For a folder, this tells find that the number of folders inside is not known.
    status.st_uid = getuid();
    status.st_gid = getgid();
    status.st_size = attributes.size;
    status.st_blksize = 32 * blockBytes;
    status.st_blocks = attributes.size / 512 + (attributes.size % 512 == 0 ? 0 : 1);
    status.st_atime = status.st_mtime = attributes.modified;
    status.st_ctime = attributes.changed;
    return status;
}

fuse_entry_param entryOf(const Attributes &attributes)
{
    fuse_entry_param entry = {};
    entry.ino = attributes.node;
    entry.attr = statusOf(attributes);
    entry.entry_timeout = 1;
    return entry;
}

Opening openingOf(const fuse_file_info &file)
{
    return {.writes = (file.flags & O_ACCMODE) != O_RDONLY,
            .appends = (file.flags & O_APPEND) != 0,
            .truncates = (file.flags & O_TRUNC) != 0,
            .peeks = (file.flags & O_NOATIME) != 0};
}

void replyWithEntry(fuse_req_t request, const Answer<Attributes> &found)
{
    Handler &handler = handlerOf(request);
    const fuse_entry_param entry = entryOf(found.value);
    if (!found)
        reply(request, found.refusal);
    else if (lib().reply_entry(request, &entry) != 0)
        handler.forget(entry.ino, 1);
}

void replyWithAttributes(fuse_req_t request, const Answer<Attributes> &found)
{
    const struct stat status = statusOf(found.value);
    if (found)
        lib().reply_attr(request, &status, 0);
    else
        reply(request, found.refusal);
}

void onLookUp(fuse_req_t request, fuse_ino_t folder, const char *name)
{
    replyWithEntry(request, handlerOf(request).lookUp(folder, name));
}

void onForget(fuse_req_t request, fuse_ino_t node, uint64_t times)
{
    handlerOf(request).forget(node, times);
    lib().reply_none(request);
}

void onAttributes(fuse_req_t request, fuse_ino_t node, fuse_file_info *)
{
    replyWithAttributes(request,
                        node != rootNode && isOwn(request) ? Refusal::NotAllowed : handlerOf(request).attributes(node));
}

void onAlter(fuse_req_t request, fuse_ino_t node, struct stat *status, int which, fuse_file_info *file)
{
    if (((which & FUSE_SET_ATTR_UID) && status->st_uid != getuid())
        || ((which & FUSE_SET_ATTR_GID) && status->st_gid != getgid())) {
        reply(request, Refusal::NotPossible);
        return;
    }
    Alteration alteration;
    alteration.isThroughHandle = file != nullptr;
    if (which & FUSE_SET_ATTR_MODE)
        alteration.mode = status->st_mode & 07777U;
    if (which & FUSE_SET_ATTR_SIZE)
        alteration.size = status->st_size;
    else if (which & FUSE_SET_ATTR_MTIME_NOW)
        alteration.modified = QDateTime::currentSecsSinceEpoch();
    else if (which & FUSE_SET_ATTR_MTIME)
        alteration.modified = status->st_mtime;
    replyWithAttributes(request, handlerOf(request).alter(node, alteration));
}

void onLinkTarget(fuse_req_t request, fuse_ino_t node)
{
    if (const Answer<QByteArray> target = handlerOf(request).linkTarget(node))
        lib().reply_readlink(request, target.value.constData());
    else
        reply(request, target.refusal);
}

void onMakeNode(fuse_req_t request, fuse_ino_t folder, const char *name, mode_t mode, dev_t)
{
    replyWithEntry(request,
                   S_ISREG(mode) ? handlerOf(request).makeFile(folder, name, mode & 07777U) : Refusal::NotPossible);
}

void onMakeFolder(fuse_req_t request, fuse_ino_t folder, const char *name, mode_t mode)
{
    replyWithEntry(request, handlerOf(request).makeFolder(folder, name, mode & 07777U));
}

void onMakeLink(fuse_req_t request, const char *target, fuse_ino_t folder, const char *name)
{
    replyWithEntry(request, handlerOf(request).makeLink(folder, name, target));
}

// This is what FAT answers too, so programs know to rename or copy instead.
void onMakeHardLink(fuse_req_t request, fuse_ino_t, fuse_ino_t, const char *)
{
    reply(request, Refusal::NotPossible);
}

template<bool isFolder>
void onRemove(fuse_req_t request, fuse_ino_t folder, const char *name)
{
    reply(request, handlerOf(request).remove(folder, name, isFolder));
}

void onRename(fuse_req_t request, fuse_ino_t folder, const char *name, fuse_ino_t newFolder, const char *newName,
              unsigned flags)
{
    if (flags == 0 || flags == RENAME_NOREPLACE)
        reply(request, handlerOf(request).rename(folder, name, newFolder, newName, flags == 0));
    else
        lib().reply_err(request, EINVAL);
}

// Past the system's cache, a read ends where the file does, whatever size it was last said to have.
void onOpen(fuse_req_t request, fuse_ino_t node, fuse_file_info *file)
{
    Handler &handler = handlerOf(request);
    const Answer<HandleId> handle = handler.open(node, openingOf(*file));
    file->fh = handle.value;
    file->direct_io = 1;
    if (!handle)
        reply(request, handle.refusal);
    else if (lib().reply_open(request, file) != 0)
        handler.release(handle.value);
}

void onCreate(fuse_req_t request, fuse_ino_t folder, const char *name, mode_t mode, fuse_file_info *file)
{
    Handler &handler = handlerOf(request);
    Answer<Attributes> found = handler.makeFile(folder, name, mode & 07777U);
    Opening opening = openingOf(*file);
    opening.isNew = bool(found);
    if (found.refusal == Refusal::Exists && !(file->flags & O_EXCL))
        found = handler.lookUp(folder, name);
    if (!found) {
        reply(request, found.refusal);
        return;
    }
    const fuse_entry_param entry = entryOf(found.value);
    const Answer<HandleId> handle = found.value.type == Type::File ? handler.open(entry.ino, opening) : Refusal::Stale;
    file->fh = handle.value;
    file->direct_io = 1;
    if (!handle)
        reply(request, handle.refusal);
    else if (lib().reply_create(request, &entry, file) == 0)
        return;
    else
        handler.release(handle.value);
    handler.forget(entry.ino, 1);
}

void onRead(fuse_req_t request, fuse_ino_t, size_t size, off_t offset, fuse_file_info *file)
{
    if (const Answer<QByteArray> bytes = handlerOf(request).read(file->fh, offset, qint64(size)))
        lib().reply_buf(request, bytes.value.constData(), size_t(bytes.value.size()));
    else
        reply(request, bytes.refusal);
}

void onWrite(fuse_req_t request, fuse_ino_t, const char *bytes, size_t size, off_t offset, fuse_file_info *file)
{
    const Refusal refusal = handlerOf(request).write(file->fh, offset, QByteArrayView(bytes, qsizetype(size)));
    if (refusal == Refusal::None)
        lib().reply_write(request, size);
    else
        reply(request, refusal);
}

void onFlush(fuse_req_t request, fuse_ino_t, fuse_file_info *file)
{
    reply(request, handlerOf(request).flush(file->fh));
}

void onSync(fuse_req_t request, fuse_ino_t, int, fuse_file_info *file)
{
    reply(request, handlerOf(request).sync(file->fh));
}

void onRelease(fuse_req_t request, fuse_ino_t, fuse_file_info *file)
{
    handlerOf(request).release(file->fh);
    reply(request, Refusal::None);
}

// The folder is listed here and not as it is read, because GLib takes an error in reading for the end of the folder.
void onOpenFolder(fuse_req_t request, fuse_ino_t node, fuse_file_info *file)
{
    RunningSession &session = sessionOf(request);
    const Answer<QList<Item>> items = session.handler.list(node);
    if (!items) {
        reply(request, items.refusal);
        return;
    }
    const std::scoped_lock lock(session.listingsMutex);
    file->fh = ++session.lastListing;
    if (lib().reply_open(request, file) == 0)
        session.listings.insert(file->fh, QList<Item>{{".", Type::Folder}, {"..", Type::Folder}} + items.value);
}

void onReadFolder(fuse_req_t request, fuse_ino_t, size_t room, off_t offset, fuse_file_info *file)
{
    RunningSession &session = sessionOf(request);
    const std::scoped_lock lock(session.listingsMutex);
    const QList<Item> items = session.listings.value(file->fh);
    std::vector<char> buffer(room);
    size_t used = 0;
    for (qsizetype next = std::max<qsizetype>(offset, 0); next < items.size(); ++next) {
        struct stat status = {};
        status.st_ino = 0xffffffff; // It stands for "not known". Readers skip an entry whose number is 0.
        status.st_mode = bitsOf(items[next].type);
        const size_t size = lib().add_direntry(request, buffer.data() + used, room - used, items[next].name.constData(),
                                               &status, next + 1);
        if (size > room - used)
            break;
        used += size;
    }
    lib().reply_buf(request, buffer.data(), used);
}

void onReleaseFolder(fuse_req_t request, fuse_ino_t, fuse_file_info *file)
{
    RunningSession &session = sessionOf(request);
    const std::scoped_lock lock(session.listingsMutex);
    session.listings.remove(file->fh);
    reply(request, Refusal::None);
}

void onFreeSpace(fuse_req_t request, fuse_ino_t)
{
    const std::optional<qint64> bytes = isOwn(request) ? std::nullopt : handlerOf(request).freeSpace();
    struct statvfs status = {};
    status.f_bsize = status.f_frsize = blockBytes;
    status.f_blocks = status.f_bfree = status.f_bavail = fsblkcnt_t(bytes.value_or(0) / blockBytes);
    status.f_namemax = 255;
    lib().reply_statfs(request, &status);
}

// There are none for locks, so the system keeps those itself.
fuse_lowlevel_ops allOperations()
{
    fuse_lowlevel_ops operations = {};
    operations.lookup = forOthers<onLookUp>;
    operations.forget = onForget;
    operations.getattr = onAttributes;
    operations.setattr = forOthers<onAlter>;
    operations.readlink = forOthers<onLinkTarget>;
    operations.mknod = forOthers<onMakeNode>;
    operations.mkdir = forOthers<onMakeFolder>;
    operations.unlink = forOthers<onRemove<false>>;
    operations.rmdir = forOthers<onRemove<true>>;
    operations.symlink = forOthers<onMakeLink>;
    operations.rename = forOthers<onRename>;
    operations.link = onMakeHardLink;
    operations.open = forOthers<onOpen>;
    operations.create = forOthers<onCreate>;
    operations.read = onRead;
    operations.write = onWrite;
    operations.flush = onFlush;
    operations.fsync = onSync;
    operations.release = onRelease;
    operations.opendir = forOthers<onOpenFolder>;
    operations.readdir = onReadFolder;
    operations.releasedir = onReleaseFolder;
    operations.statfs = onFreeSpace;
    return operations;
}

bool RunningSession::begin(int device)
{
    QByteArray program = "podhatch";
    std::array<char *, 2> words{program.data(), nullptr};
    fuse_args arguments{1, words.data(), 0};
    const fuse_lowlevel_ops operations = allOperations();
    m_session = m_stop < 0 ? nullptr : lib().newSession(&arguments, &operations, sizeof operations, this);
    lib().opt_free_args(&arguments);
    // By this name, the library takes a device that is mounted already. It closes it in the end.
    const QByteArray name = "/dev/fd/" + QByteArray::number(device);
    if (!m_session || fcntl(device, F_SETFL, O_NONBLOCK) != 0
        || lib().session_mount(m_session, name.constData()) != 0) {
        ::close(device);
        return false;
    }
    m_device = device;
    for (int count = 0; count < servingThreads; ++count)
        m_threads.emplace_back([this] { serve(); });
    return true;
}

RunningSession::~RunningSession()
{
    eventfd_write(m_stop, 1);
    for (std::thread &thread : m_threads)
        thread.join();
    if (m_session)
        lib().session_destroy(m_session);
    ::close(m_stop);
}

void RunningSession::serve()
{
    fuse_buf request = {}; // NOLINT(bugprone-invalid-enum-default-initialization): no flag is set.
    while (receive(request))
        lib().session_process_buf(m_session, &request);
    std::free(request.mem);
}

// The library's own loop waits in read(), which nothing ends while a program still holds a file of the mount.
bool RunningSession::receive(fuse_buf &request)
{
    const std::scoped_lock lock(m_turn);
    while (true) {
        std::array<pollfd, 2> awaited{{{m_stop, POLLIN, 0}, {m_device, POLLIN, 0}}};
        if (poll(awaited.data(), awaited.size(), -1) > 0 && awaited[0].revents != 0)
            return false;
        const int size = lib().session_receive_buf(m_session, &request);
        if (size > 0)
            return true;
        if (size != -EAGAIN && size != -EINTR) {
            eventfd_write(m_stop, 1);
            m_onUnmounted();
            return false;
        }
    }
}

} // namespace

Result<Done> Session::checkLibrary()
{
    if (lib().isComplete)
        return Done();
    return Error(Error::Kind::Invalid,
                 Tr::tr("Mounting needs the library %1, which cannot be loaded.").arg(QLatin1String(libraryName)),
                 Tr::tr("Install the package fuse3."));
}

Result<std::unique_ptr<Session>> Session::start(int device, Handler &handler, std::function<void()> onUnmounted)
{
    Q_ASSERT(lib().isComplete);
    auto session = std::make_unique<RunningSession>(handler, std::move(onUnmounted));
    if (!session->begin(device))
        return Error(Error::Kind::File,
                     Tr::tr("The library %1 did not take the mount.").arg(QLatin1String(libraryName)));
    return std::unique_ptr<Session>(std::move(session));
}

} // namespace Podhatch::Fuse
