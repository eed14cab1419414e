#include "core/mount/entrycache.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QElapsedTimer>

using namespace std::chrono_literals;

namespace Podhatch {

namespace {

constexpr qsizetype entriesPerRoundTrip = 200; // About what a listing takes as long for.
constexpr qint64 largestNeighbour = qint64(128) << 10;
constexpr qint64 neighbourBytes = qint64(1) << 20;
constexpr qsizetype mostNeighbours = 200;

// Asks, and sets for how long the answer holds. Time that is spent waiting for the link does not count.
template<typename T>
Result<T> askTimed(MountLink &link, QDeadlineTimer &fresh, const std::function<Result<T>(FileSession &)> &question)
{
    return link.ask<T>([&](FileSession &session) {
        QElapsedTimer clock;
        clock.start();
        Result<T> answer = question(session);
        fresh.setRemainingTime(std::min<qint64>(1000 + 4 * clock.elapsed(), 30'000));
        return answer;
    });
}

bool isMountableName(const QByteArray &name)
{
    return FilePath::isPlainName(name) && name.size() <= 255;
}

Error noSuchEntry(const QByteArray &path)
{
    return {Error::Kind::NotFound, Tr::tr("There is no %1.").arg(FilePath::display(path))};
}

} // namespace

EntryCache::FolderPtr EntryCache::folderAt(const QByteArray &path)
{
    if (m_nextSweep.hasExpired()) {
        m_nextSweep.setRemainingTime(5s);
        m_folders.removeIf([](QMap<QByteArray, FolderPtr>::iterator each) { return each.value()->kept.hasExpired(); });
    }
    FolderPtr &folder = m_folders[path];
    if (!folder)
        folder = std::make_shared<Folder>();
    folder->kept.setRemainingTime(30s);
    return folder;
}

// Null if it takes a question.
const EntryCache::Known *EntryCache::freshIn(const Folder &folder, const QByteArray &name)
{
    static const Known absent{};
    const auto found = folder.known.constFind(name);
    if (found == folder.known.cend())
        return folder.complete.hasExpired() ? nullptr : &absent;
    return found->fresh.hasExpired() ? nullptr : &*found;
}

Result<FileEntry> EntryCache::entry(const QByteArray &path)
{
    const QByteArray name = FilePath::name(path);
    std::unique_lock lock(m_mutex);
    const FolderPtr folder = folderAt(FilePath::parent(path));
    if (!name.isEmpty() && !freshIn(*folder, name) && folder->complete.hasExpired()) {
        folder->misses = folder->isAskedAbout.hasExpired() ? 1 : folder->misses + 1;
        if (folder->misses == 3 + folder->lastSize / entriesPerRoundTrip) {
            lock.unlock();
            // A folder that may not be listed may still be passed through.
            if (const auto listed = fetchListing(FilePath::parent(path)); !listed && !listed.error().concernsOnePath())
                return listed.error();
            lock.lock();
        }
    }
    if (const Known *known = name.isEmpty() ? nullptr : freshIn(*folder, name))
        return known->entry ? Result(*known->entry) : noSuchEntry(path);
    lock.unlock();
    return fetchEntry(path);
}

Result<FileEntry> EntryCache::fetchEntry(const QByteArray &path)
{
    std::unique_lock lock(m_mutex);
    const FolderPtr folder = folderAt(FilePath::parent(path));
    const int changes = folder->changes;
    lock.unlock();
    QDeadlineTimer fresh;
    Result<FileEntry> found = askTimed<FileEntry>(
        m_link, fresh, [&path](FileSession &session) { return session.stat(path, FileSession::Links::Keep); });
    lock.lock();
    folder->isAskedAbout.setRemainingTime(500ms);
    if (folder->changes == changes && (found || found.error().kind == Error::Kind::NotFound))
        folder->known.insert(FilePath::name(path), {found ? std::optional(*found) : std::nullopt, fresh});
    return found;
}

Result<FolderContent> EntryCache::list(const QByteArray &path)
{
    std::unique_lock lock(m_mutex);
    if (const FolderPtr folder = folderAt(path); folder->listing && !folder->complete.hasExpired())
        return *folder->listing;
    lock.unlock();
    return fetchListing(path);
}

Result<FolderContent> EntryCache::fetchListing(const QByteArray &path)
{
    std::unique_lock lock(m_mutex);
    const FolderPtr folder = folderAt(path);
    const int changes = folder->changes;
    lock.unlock();
    QDeadlineTimer fresh;
    Result<FolderContent> content = askTimed<FolderContent>(m_link, fresh, [&path](FileSession &session) {
        const Result<QList<Result<FolderContent>>> listed = session.list({path});
        return listed ? listed->first() : listed.error();
    });
    if (!content)
        return content;
    content->entries.removeIf([](const FileEntry &each) { return !isMountableName(each.name); });
    content->unexamined.removeIf([](const PathError &each) { return !isMountableName(each.path); });
    std::ranges::sort(content->entries, {}, &FileEntry::name);
    QMap<QByteArray, Known> known;
    for (const FileEntry &each : std::as_const(content->entries))
        known.insert(each.name, {each, fresh});
    for (const PathError &each : std::as_const(content->unexamined))
        known.insert(each.path, {});

    lock.lock();
    folder->lastSize = known.size();
    folder->misses = 0;
    if (folder->changes == changes) {
        folder->known = std::move(known);
        folder->listing = *content;
        folder->complete = fresh;
    }
    return content;
}

std::optional<QByteArray> EntryCache::takeContent(const QByteArray &path, qint64 size)
{
    // Files in /proc claim to be empty, and reading one of them may have an effect.
    const auto isSmall = [](qint64 bytes) { return bytes > 0 && bytes <= largestNeighbour; };
    if (!isSmall(size))
        return {};
    const QByteArray parent = FilePath::parent(path);
    const QByteArray name = FilePath::name(path);
    std::unique_lock lock(m_mutex);
    const FolderPtr folder = folderAt(parent);
    if (folder->contentsFresh.hasExpired())
        folder->contents.clear();

    QList<FileEntry> files;
    if (!folder->contents.contains(path) && !folder->isReadFrom.hasExpired() && !folder->complete.hasExpired()) {
        qint64 bytes = 0;
        for (auto next = folder->known.find(name);
             next != folder->known.end() && files.size() < mostNeighbours && bytes < neighbourBytes; ++next) {
            if (!next->entry || next->entry->type != FileEntry::Type::File || !isSmall(next->entry->size))
                continue;
            if (std::exchange(next->wasFetched, true))
                break;
            files.append(next->entry->named(FilePath::join(parent, next.key())));
            bytes += next->entry->size;
        }
    }
    if (files.size() > 1) {
        const int changes = folder->changes;
        lock.unlock();
        QDeadlineTimer fresh;
        const auto contents = askTimed<QHash<QByteArray, QByteArray>>(
            m_link, fresh, [&files](FileSession &session) { return session.readMany(files); });
        lock.lock();
        if (contents && folder->changes == changes) {
            folder->contents = *contents;
            folder->contentsFresh = fresh;
        }
    }
    folder->isReadFrom.setRemainingTime(1s);
    const QByteArray content = folder->contents.take(path);
    return content.size() == size ? std::optional(content) : std::nullopt;
}

void EntryCache::forget(const QByteArray &path)
{
    const std::scoped_lock lock(m_mutex);
    const FolderPtr parent = folderAt(FilePath::parent(path));
    ++parent->changes;
    parent->known.insert(FilePath::name(path), {});
    parent->listing.reset();
    parent->contents.remove(path);

    m_folders.remove(path);
    const QByteArray inside = FilePath::withSlash(path);
    for (auto next = m_folders.lowerBound(inside); next != m_folders.end() && next.key().startsWith(inside);)
        next = m_folders.erase(next);
}

} // namespace Podhatch
