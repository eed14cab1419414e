#include "core/mount/mount.h"

#include "core/base/log.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/mount/mountedfiles.h"
#include "core/platform/fuse/fusesession.h"
#include "core/platform/fuse/mountpoint.h"

#include <QTimer>

using namespace std::chrono_literals;
using namespace Qt::StringLiterals;

namespace Podhatch {

// All that blocks, on a worker that may outlive the Mount.
struct Mount::Server
{
    explicit Server(Mount *mount);

    Result<Done> serve();
    Result<MountedFiles::Setup> examine();
    Result<Done> windDown(const MountedFiles &served) const;
    void tell(std::function<void(Mount &)> news) const;

    Mount *const mount; // Only for calls through the mailbox.
    const Options options;
    const std::shared_ptr<Mailbox> mailbox;
    const std::shared_ptr<Worker> worker = std::make_shared<Worker>();
    const std::shared_ptr<MountLink> link;
    std::mutex mutex;
    const MountedFiles *files = nullptr; // While it is mounted.
};

Mount::Server::Server(Mount *mount)
    : mount(mount)
    , options(mount->m_options)
    , mailbox(std::make_shared<Mailbox>(mount))
    , link(std::make_shared<MountLink>(options.system, options.journalFolder, options.wait,
                                       [mount, box = mailbox](MountLink::State state, const QString &cause) {
                                           box->post([=] { emit mount->linkChanged(state, cause); });
                                       }))
{
}

void Mount::Server::tell(std::function<void(Mount &)> news) const
{
    mailbox->post([receiver = mount, news = std::move(news)] { news(*receiver); });
}

// A place that has never been reached is reported at once, and in the session's own words.
Result<MountedFiles::Setup> Mount::Server::examine()
{
    const MountNews news{
        .failed = [this](const Error &error) { tell([error](Mount &to) { emit to.failed(error); }); },
        .fetching = [this](const QByteArray &path, qint64 done,
                           qint64 total) { tell([=](Mount &to) { emit to.fetching(path, done, total); }); },
        .fetched = [this] { tell([](Mount &to) { emit to.fetched(); }); },
        .passingOn = [this](const QByteArray &path) { tell([path](Mount &to) { emit to.passingOn(path); }); },
    };
    if (!options.handedOver.isEmpty()) {
        const QSet<QByteArray> names(options.handedOver.begin(), options.handedOver.end());
        return MountedFiles::Setup{options.path, {{}, FileEntry::Type::Folder, 0, 0700}, true, names, news};
    }
    const Result<std::unique_ptr<FileSession>> session = options.system->open(*worker, FileSystem::Check::SizeOnly, {});
    const Result<QByteArray> real = session ? (*session)->realPath(options.path) : session.error();
    const Result<FileEntry> root = real ? (*session)->stat(*real, FileSession::Links::Follow) : real.error();
    if (!root)
        return root.error();
    if (root->type != FileEntry::Type::Folder)
        return Error(Error::Kind::File,
                     Tr::tr("%1:%2 is not a folder.").arg(options.system->title(), FilePath::display(options.path)));
    // This also shows whether the container has the tools.
    const Result<QList<Result<FolderContent>>> listed = (*session)->list({*real});
    if (const Result<FolderContent> content = listed ? listed->first() : listed.error(); !content)
        return content.error();
    return MountedFiles::Setup{FilePath::cleaned(*real), *root, !options.permit, {}, news};
}

Result<Done> Mount::Server::serve()
{
    Result<Done> allowed = Fuse::checkAvailable();
    if (allowed && options.permit)
        allowed = options.permit->covers(options.system->cluster(), Risk::Loss);
    if (allowed && options.permit)
        allowed = link->allowChange();
    const FileSystem::Hold hold = options.system->hold();
    const Result<MountedFiles::Setup> setup = allowed ? examine() : allowed.error();
    if (!setup)
        return setup.error();

    // GNOME Files drops the modes of what it copies from a file system that is marked read-only.
    const auto point = Fuse::MountPoint::attach(options.folder, setup->isReadOnly && setup->handedOver.isEmpty());
    if (!point)
        return point.error();
    if (options.permit)
        link->discardAbandoned();
    MountedFiles served(*link, *setup);
    Result<std::unique_ptr<Fuse::Session>> session =
        Fuse::Session::start((*point)->takeDevice(), served, [this] { worker->cancel(); });
    if (!session)
        return session.error();
    const auto publish = [this](const MountedFiles *now) {
        const std::scoped_lock lock(mutex);
        files = now;
    };
    publish(&served);
    qCInfo(Log::transfer) << "Mounted a folder," << (setup->isReadOnly ? "read-only" : "for writing");
    tell([](Mount &to) {
        to.m_state = State::Mounted;
        emit to.mounted();
    });

    worker->waitUntil([] { return false; });
    (*point)->detach();
    Result<Done> outcome = windDown(served);
    link->stop();
    session->reset();
    publish(nullptr);
    qCInfo(Log::transfer) << "Unmounted a folder";
    tell([outcome](Mount &to) { to.end(outcome); });
    link->cleanUp();
    return outcome;
}

Result<Done> Mount::Server::windDown(const MountedFiles &served) const
{
    QTimer looks;
    looks.start(20ms);
    Worker::waitAtMost(3s, [&] { return served.openFiles().unsaved().isEmpty() || !link->isUp(); });
    const QByteArrayList unsaved = served.openFiles().unsaved();
    if (unsaved.isEmpty())
        return Done();
    return Error(Error::Kind::File, Tr::tr("A program was still writing to %1. Those changes may not be saved.")
                                        .arg(FilePath::displayNames(unsaved)));
}

Mount::Mount(Options options, QObject *parent)
    : QObject(parent)
    , m_options(std::move(options))
    , m_server(std::make_shared<Server>(this))
{
    if (const ClusterPtr cluster = m_options.system->cluster())
        connect(cluster.get(), &Cluster::reconnectWanted, this, [this] { m_server->link->hangUp(); });
    Worker::start(m_server->worker, [server = m_server] {
        const Result<Done> outcome = server->serve();
        server->tell([outcome](Mount &to) { to.end(outcome); });
    });
}

Mount::~Mount()
{
    m_server->mailbox->close();
    unmount();
}

void Mount::end(const Result<Done> &outcome)
{
    if (std::exchange(m_state, State::Ended) != State::Ended)
        emit ended(outcome ? std::nullopt : std::optional(outcome.error()));
}

QString Mount::title() const
{
    return u"%1: %2"_s.arg(m_options.system->title(), FilePath::display(m_options.path));
}

bool Mount::isReadOnly() const
{
    return !m_options.permit || !m_server->link->allowChange();
}

int Mount::openFiles() const
{
    const std::scoped_lock lock(m_server->mutex);
    return m_server->files ? m_server->files->openFiles().count() : 0;
}

void Mount::unmount()
{
    m_server->worker->cancel();
}

} // namespace Podhatch
