#include "core/mount/openfiles.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QDateTime>
#include <QScopeGuard>
#include <QSet>

namespace Podhatch {

namespace {

constexpr qint64 largestPreserved = qint64(64) << 20;
constexpr int handoverStarts = 3;

} // namespace

OpenFiles::OpenFiles(MountLink &link, EntryCache &cache, NodeTable &nodes, MountNews news, bool handsOver)
    : m_link(link)
    , m_cache(cache)
    , m_nodes(nodes)
    , m_news(std::move(news))
    , m_handsOver(handsOver)
{
}

std::shared_ptr<OpenFiles::Handle> OpenFiles::handle(Fuse::HandleId id) const
{
    const std::scoped_lock lock(m_mutex);
    return m_handles.value(id);
}

int OpenFiles::count() const
{
    const std::scoped_lock lock(m_mutex);
    return int(m_handles.size()) + m_opening;
}

QByteArrayList OpenFiles::unsaved() const
{
    const std::scoped_lock lock(m_mutex);
    QSet<QByteArray> paths;
    for (const std::shared_ptr<Handle> &each : m_handles) {
        if (each->node->draftTime != 0)
            paths.insert(m_nodes.pathOf(each->node));
    }
    paths.remove({});
    return paths.values();
}

Result<Fuse::HandleId> OpenFiles::open(const NodePtr &node, Fuse::Opening opening)
{
    ++m_opening;
    const auto opened = qScopeGuard([this] { --m_opening; });
    const std::scoped_lock lock(node->mutex);
    const QByteArray path = m_nodes.pathOf(node);
    if (path.isEmpty() && !node->draft)
        return Error(Error::Kind::NotFound, Tr::tr("The file has been deleted."));
    // What has been saved may have been changed by others since.
    if (node->draft && node->draftSize < 0 && !path.isEmpty())
        dropDraft(*node);

    const auto made = std::make_shared<Handle>(Handle{node, opening, ReadAhead(m_link, m_handsOver), node->saves});
    Result<Done> done = Done();
    if (opening.writes || opening.truncates)
        done = openToWrite(*made, path);
    else if (!node->draft)
        done = m_handsOver && !opening.peeks ? handOver(*made, path) : openToRead(*made, path);
    if (!done) {
        if (node->handles == 0)
            dropDraft(*node);
        return done.error();
    }
    ++node->handles;
    node->writers += opening.writes || opening.truncates ? 1 : 0;
    const std::scoped_lock tableLock(m_mutex);
    m_handles.insert(++m_lastId, made);
    return m_lastId;
}

// Many programs never look at what close() says, so whatever can be refused now is.
Result<Done> OpenFiles::openToWrite(const Handle &handle, const QByteArray &path)
{
    const NodePtr &node = handle.node;
    if (handle.opening.isNew)
        return startDraft(node, path, false);
    Result<Done> done = Done();
    if (!path.isEmpty())
        done = m_link.run([&path](FileSession &session, bool) { return session.checkWritable(path); });
    if (!done || !handle.opening.truncates)
        return done;
    done = resize(node, 0, true);
    node->awaitsContent = bool(done);
    return done;
}

Result<Done> OpenFiles::openToRead(Handle &handle, const QByteArray &path)
{
    const FileEntry file = m_nodes.entryOf(handle.node);
    if (const std::optional<QByteArray> content = m_cache.takeContent(path, file.size)) {
        handle.reading.beginWith(*content, file);
        return Done();
    }
    Result<Done> begun = handle.reading.begin(path, file);
    // The program may ask for the size next, and read just so much.
    if (begun && handle.reading.sizeSeen() != file.size)
        m_cache.forget(path);
    return begun;
}

Result<Done> OpenFiles::handOver(Handle &handle, const QByteArray &path)
{
    const NodePtr &node = handle.node;
    Result<Done> done = Done();
    bool isThere = false;
    if (m_nodes.entryOf(node).size < ReadAhead::firstPiece) {
        done = openToRead(handle, path);
        isThere = done && handle.reading.isWhole();
    }
    QDeadlineTimer nextReport;
    const Draft::Progress report = [&](qint64 have, qint64 total) {
        if (nextReport.hasExpired()) {
            nextReport.setRemainingTime(std::chrono::milliseconds(100));
            m_news.fetching(path, have, total);
        }
    };
    for (int start = 1; done && !isThere; ++start) {
        done = startDraft(node, path, true);
        if (done && !Draft::hasRoomFor(node->draft->size())) {
            dropDraft(*node);
            m_news.passingOn(path);
            return openToRead(handle, path);
        }
        if (done)
            done = node->draft->fetch(path, report);
        isThere = bool(done);
        if (done)
            node->draftSize = node->draft->size();
        else
            dropDraft(*node);
        if (!done && done.error().kind == Error::Kind::Changed && start < handoverStarts)
            done = Done();
    }
    if (done)
        m_news.fetched();
    return done;
}

Result<Done> OpenFiles::startDraft(const NodePtr &node, const QByteArray &path, bool needsSize)
{
    if (node->draft)
        return Done();
    if (needsSize && !path.isEmpty())
        m_cache.forget(path);
    const Result<FileEntry> file = needsSize && !path.isEmpty() ? m_cache.entry(path) : m_nodes.entryOf(node);
    Result<std::unique_ptr<Draft>> draft = file ? Draft::of(*file, m_link) : file.error();
    if (!draft)
        return draft.error();
    node->draft = std::move(*draft);
    return Done();
}

void OpenFiles::dropDraft(MountNode &node)
{
    node.draft.reset();
    node.draftSize = -1;
    node.draftTime = 0;
    node.awaitsContent = node.hasFailed = false;
}

void OpenFiles::noteWritten(MountNode &node)
{
    node.awaitsContent = node.hasFailed = false;
    if (node.draft->isUnsaved()) {
        node.draftSize = node.draft->size();
        node.draftTime = QDateTime::currentSecsSinceEpoch();
    } else { // What was added has been cut off again.
        node.draftSize = -1;
        node.draftTime = 0;
    }
}

Result<QByteArray> OpenFiles::read(Fuse::HandleId id, qint64 offset, qint64 size)
{
    const std::shared_ptr<Handle> file = handle(id);
    MountNode &node = *file->node;
    const std::scoped_lock lock(node.mutex);
    const QByteArray path = m_nodes.pathOf(file->node);
    if (node.draft)
        return node.draft->read(path, offset, size);
    if (std::exchange(file->saves, node.saves) != node.saves)
        file->reading.clear();
    return file->reading.read(path, offset, size);
}

Result<Done> OpenFiles::write(Fuse::HandleId id, qint64 offset, QByteArrayView bytes)
{
    const std::shared_ptr<Handle> file = handle(id);
    MountNode &node = *file->node;
    const std::scoped_lock lock(node.mutex);
    const QByteArray path = m_nodes.pathOf(file->node);
    Result<Done> done = startDraft(file->node, path, true);
    if (done)
        done = file->opening.appends ? node.draft->append(bytes) : node.draft->write(path, offset, bytes);
    if (done)
        noteWritten(node);
    return done;
}

Result<Done> OpenFiles::resize(const NodePtr &node, qint64 size, bool isThroughHandle)
{
    const QByteArray path = m_nodes.pathOf(node);
    Result<Done> done = startDraft(node, path, size > 0);
    if (done)
        done = node->draft->resize(path, size);
    if (done)
        noteWritten(*node);
    if (isThroughHandle)
        return done;
    if (done)
        done = save(node);
    if (node->writers == 0 && !path.isEmpty())
        dropDraft(*node);
    return done;
}

Result<Done> OpenFiles::save(const NodePtr &node)
{
    const QByteArray path = m_nodes.pathOf(node);
    if (!node->draft || !node->draft->isUnsaved() || path.isEmpty())
        return Done();
    Result<Done> saved = node->draft->save(path);
    m_cache.forget(path);
    ++node->saves;
    if (!saved) {
        if (!std::exchange(node->hasFailed, true))
            m_news.failed({saved.error().kind,
                           Tr::tr("%1 was not saved. %2").arg(FilePath::display(path), saved.error().message)});
        return saved;
    }
    std::unique_ptr<Draft> draft = std::move(node->draft);
    dropDraft(*node);
    // After an addition, the file may also hold what others have added.
    if (draft->wasSavedWhole())
        node->draft = std::move(draft);
    return saved;
}

// A shell closes a file once between emptying it and writing to it. The old content stays until there is new.
Result<Done> OpenFiles::flush(Fuse::HandleId id)
{
    const std::shared_ptr<Handle> file = handle(id);
    if (!file->opening.writes)
        return Done();
    const std::scoped_lock lock(file->node->mutex);
    return file->node->awaitsContent ? Done() : save(file->node);
}

Result<Done> OpenFiles::sync(Fuse::HandleId id)
{
    const std::shared_ptr<Handle> file = handle(id);
    const std::scoped_lock lock(file->node->mutex);
    return save(file->node);
}

void OpenFiles::release(Fuse::HandleId id)
{
    const std::shared_ptr<Handle> file = handle(id);
    MountNode &node = *file->node;
    const std::scoped_lock lock(node.mutex);
    const bool wasLastWriter = (file->opening.writes || file->opening.truncates) && --node.writers == 0;
    if (wasLastWriter && !node.hasFailed)
        (void)save(file->node);
    if (--node.handles == 0 || (wasLastWriter && !m_nodes.pathOf(file->node).isEmpty()))
        dropDraft(node);
    const std::scoped_lock tableLock(m_mutex);
    m_handles.remove(id);
}

void OpenFiles::preserve(const NodePtr &node)
{
    const QByteArray path = m_nodes.pathOf(node);
    if (node->handles == 0 || m_nodes.entryOf(node).size > largestPreserved || !startDraft(node, path, true))
        return;
    if (!node->draft->fetch(path) && !node->draft->isUnsaved())
        dropDraft(*node);
}

} // namespace Podhatch
