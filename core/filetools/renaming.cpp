#include "core/filetools/renaming.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

// It does not reconnect, since a rename whose answer was lost cannot be repeated.
class Renamer
{
public:
    Renamer(const FileSystem &system, FileSession &session, QByteArray realFolder)
        : m_system(system)
        , m_session(session)
        , m_folder(std::move(realFolder))
    {
    }

    Result<Renaming> run(const QByteArrayList &paths, const Worker &worker)
    {
        for (const QByteArray &path : paths) {
            const Result<Done> done = worker.isCancelled() ? Worker::cancelledError() : rename(path);
            if (!done && !done.error().concernsOnePath())
                return done.error();
            if (!done)
                m_outcome.failures.add(done.error().message);
        }
        return m_outcome;
    }

private:
    Result<Done> rename(const QByteArray &path)
    {
        if (const QByteArray parent = FilePath::parent(path); parent != m_parent) {
            const Result<QByteArray> real = m_session.realPath(parent);
            if (!real)
                return real.error();
            m_parent = parent;
            m_realParent = *real;
            m_isOnOneMount.reset();
        }
        const QByteArray name = FilePath::name(path);
        const QByteArray source = FilePath::join(m_realParent, name);
        const QByteArray target = FilePath::join(m_folder, name);
        if (source == target)
            return Error(Error::Kind::File, Tr::tr("%1 is in that folder already.").arg(FilePath::display(name)));
        if (FilePath::withSlash(m_folder).startsWith(source + '/'))
            return Error(Error::Kind::File, Tr::tr("%1 cannot be moved into itself.").arg(FilePath::display(name)));

        const Result<FileEntry> old = m_session.stat(target, FileSession::Links::Keep);
        if (!old && old.error().kind != Error::Kind::NotFound)
            return old.error();
        if (!old && !m_isOnOneMount) {
            const Result<bool> probed = probeMount();
            if (!probed)
                return probed.error();
            m_isOnOneMount = *probed;
        }
        if (!old && *m_isOnOneMount)
            return m_session.rename(source, target);
        m_outcome.toCopy.append(path);
        return Done();
    }

    // Across a mount, a container's mv would make a copy that nothing checks.
    Result<bool> probeMount()
    {
        const auto ends = m_session.statAll({m_realParent, m_folder}, FileSession::Links::Follow);
        if (!ends)
            return ends.error();
        for (const Result<FileEntry> &end : *ends) {
            if (!end)
                return end.error();
        }
        if (ends->first()->device != ends->last()->device)
            return false;

        const QByteArray id = FilePath::newStagingId();
        const QByteArray staging = FilePath::staging(m_realParent, id);
        const Result<Done> made = m_session.makeFolders({staging}, FileSession::Access::Private);
        const Result<QList<bool>> reached = made ? m_session.canMoveInto(staging, {m_folder}) : made.error();
        if (!m_session.isUsable() || (made && !allOf(m_session.remove({staging}))))
            (void)m_system.cleanUp({staging, FilePath::staging(m_folder, id)}, m_session.name());
        return reached ? Result(reached->value(0)) : FilePath::asIfInPlace(reached.error(), staging);
    }

    const FileSystem &m_system;
    FileSession &m_session;
    const QByteArray m_folder;
    // Of the last path.
    QByteArray m_parent;
    QByteArray m_realParent;
    std::optional<bool> m_isOnOneMount;
    Renaming m_outcome;
};

} // namespace

Job<Renaming> *renameInto(const Permit &permit, const FileSystemPtr &system, const QByteArrayList &paths,
                          const QByteArray &folder, QObject *owner)
{
    if (const Result<Done> covered = mayChange(permit, *system, Risk::None); !covered)
        return Job<Renaming>::finished(covered.error(), owner);
    return runOnWorker<Renaming>(owner, [system, paths, folder](Worker &worker) -> Result<Renaming> {
        const Result<std::unique_ptr<FileSession>> session = system->open(worker, FileSystem::Check::SizeOnly, {});
        const Result<QByteArray> real = session ? (*session)->realPath(folder) : session.error();
        if (!real)
            return real.error();
        return Renamer(*system, **session, *real).run(paths, worker);
    });
}

} // namespace Podhatch
