#include "core/files/copier.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QSet>

namespace Podhatch {

namespace {

using Type = FileEntry::Type;
using Links = FileSession::Links;
using FilePath::display;
using FilePath::join;

constexpr qint64 smallFileSize = qint64(256) << 10;
constexpr qint64 batchSize = qint64(4) << 20;
constexpr qsizetype batchFiles = 500;
constexpr qint64 smallFileGrowthLimit = qint64(64) << 20; // Files in /proc claim to be empty.
constexpr int maximumDepth = 512;

// One thing that the user picked.
struct Tree
{
    QByteArray source;
    QByteArray folder;        // Where the entries' names start from at the destination.
    QByteArray name;          // Its own name there; empty if its content merges into `folder`.
    QList<FileEntry> entries; // Named from `folder`, parents first.

    QByteArray sourceOf(const FileEntry &entry) const { return join(source, withinSource(entry)); }
    QByteArray withinSource(const FileEntry &entry) const
    {
        return name.isEmpty() ? entry.name : entry.name.mid(name.size() + 1);
    }
};

bool concernsOnePath(const Error &error)
{
    return error.kind == Error::Kind::File || error.kind == Error::Kind::NotFound;
}

QString notReplaced(const QByteArray &path)
{
    return Tr::tr("%1 is a device, a pipe or a socket, so it is not replaced.").arg(display(path));
}

class Copier
{
public:
    Copier(FileSession &from, FileSession &to, CopyResult &result, std::function<void(const CopyProgress &)> report)
        : m_from(from)
        , m_to(to)
        , m_result(result)
        , m_report(std::move(report))
    {
    }

    Result<Done> run(const CopyRequest &request)
    {
        const Result<FileEntry> destination = m_to.stat(request.destination, Links::Follow);
        if (!destination && destination.error().kind != Error::Kind::NotFound)
            return destination.error();
        const bool intoFolder = destination && destination->type == Type::Folder;
        // /dev/stdout is a link, and renaming onto it would replace it for the whole machine.
        if (destination && !intoFolder
            && (destination->type == Type::Other || FilePath::parent(request.destination) == "/dev"))
            return Error(Error::Kind::File, notReplaced(request.destination));
        if (!intoFolder && request.sources.size() > 1)
            return Error(Error::Kind::NotFound, Tr::tr("There is no folder %1.").arg(display(request.destination)));

        QList<Tree> trees;
        for (const QByteArray &source : request.sources) {
            const Result<Tree> tree = plan(source, request, intoFolder);
            if (tree)
                trees.append(*tree);
            else if (request.sources.size() > 1 && concernsOnePath(tree.error()))
                m_result.failures.append(tree.error().message);
            else
                return tree.error();
        }
        if (!m_result.taken.isEmpty())
            return Done();
        for (Tree &tree : trees) {
            if (Result<Done> copied = copy(tree); !copied)
                return copied;
            m_result.copied = m_progress;
        }
        return Done();
    }

private:
    Result<Tree> plan(const QByteArray &source, const CopyRequest &request, bool intoFolder)
    {
        Result<FileEntry> root = m_from.stat(source, Links::Follow); // A link picked by itself gives its content.
        if (!root)
            return root.error();
        if (root->type == Type::Other)
            return Error(Error::Kind::File,
                         Tr::tr("%1 is a device, a pipe or a socket, not a file.").arg(display(source)));
        if (!intoFolder && root->type != Type::Folder && request.destination.endsWith('/'))
            return Error(Error::Kind::NotFound, Tr::tr("There is no folder %1.").arg(display(request.destination)));

        Tree tree{source,
                  intoFolder ? request.destination : FilePath::parent(request.destination),
                  FilePath::name(intoFolder ? source : request.destination),
                  {}};
        if (!FilePath::isPlainName(tree.name)) { // "dir/." means what is in it.
            tree.name.clear();
        } else if (const Result<FileEntry> old = m_to.stat(join(tree.folder, tree.name), Links::Keep)) {
            if (const std::optional<QString> clash = clashBetween(*root, *old, join(tree.folder, tree.name)))
                return Error(Error::Kind::File, *clash);
            if (!request.replace) {
                m_result.taken.append(tree.name);
                return tree;
            }
            if (old->type == Type::Link)
                m_result.warnings.append(Tr::tr("%1 was a link. The file replaces the link, not what it pointed to.")
                                             .arg(display(join(tree.folder, tree.name))));
            // Staging inside it works even where it is a volume under a read-only parent.
            if (old->type == Type::Folder)
                tree.folder = join(tree.folder, std::exchange(tree.name, {}));
        } else if (old.error().kind != Error::Kind::NotFound) {
            return old.error();
        }

        root->name = tree.name;
        if (!tree.name.isEmpty())
            add(tree, *root);
        if (root->type == Type::Folder) {
            if (const Result<Done> scanned = scan(tree, *root); !scanned)
                return scanned.error();
        }
        return tree;
    }

    static std::optional<QString> clashBetween(const FileEntry &fresh, const FileEntry &old, const QByteArray &path)
    {
        if (old.type == Type::Other)
            return notReplaced(path);
        if (old.type == Type::Folder && fresh.type != Type::Folder)
            return Tr::tr("%1 is a folder, so a file does not replace it.").arg(display(path));
        if (old.type != Type::Folder && fresh.type == Type::Folder)
            return Tr::tr("%1 is a file or a link, so a folder does not replace it.").arg(display(path));
        return {};
    }

    void add(Tree &tree, const FileEntry &entry)
    {
        tree.entries.append(entry);
        if (entry.type == Type::File)
            m_progress.bytesTotal += std::min(entry.size, std::numeric_limits<qint64>::max() - m_progress.bytesTotal);
    }

    // A level at a time, which costs one round trip for each.
    Result<Done> scan(Tree &tree, const FileEntry &root)
    {
        QList<FileEntry> level{root};
        for (int depth = 0; !level.isEmpty(); ++depth) {
            if (depth > maximumDepth || tree.entries.size() > FileSession::maximumEntries) {
                return Error(Error::Kind::Rejected,
                             Tr::tr("%1 passes the limit of %2 levels or %3 entries for one copy.")
                                 .arg(display(tree.source), QString::number(maximumDepth),
                                      QString::number(FileSession::maximumEntries)));
            }
            QByteArrayList paths;
            for (const FileEntry &folder : std::as_const(level))
                paths.append(tree.sourceOf(folder));
            const auto contents = m_from.list(paths);
            if (!contents)
                return contents.error();

            const QList<FileEntry> parents = std::exchange(level, {});
            for (qsizetype i = 0; i < parents.size(); ++i) {
                const Result<FolderContent> &content = contents->at(i);
                if (!content && depth == 0)
                    return content.error();
                if (content)
                    level += addChildren(tree, parents[i], *content);
                else
                    m_result.failures.append(content.error().message);
            }
        }
        return Done();
    }

    QList<FileEntry> addChildren(Tree &tree, const FileEntry &parent, const FolderContent &content)
    {
        if (content.unexamined > 0)
            m_result.failures.append(Tr::tr("%1 entries of %2 vanished or could not be examined.")
                                         .arg(QString::number(content.unexamined), display(tree.sourceOf(parent))));
        QList<FileEntry> folders;
        for (FileEntry entry : content.entries) {
            entry.name = join(parent.name, entry.name);
            if (entry.type == Type::Other)
                m_result.warnings.append(
                    Tr::tr("%1 is a device, a pipe or a socket, and was left out.").arg(display(tree.sourceOf(entry))));
            else
                add(tree, entry);
            if (entry.type == Type::Folder)
                folders.append(entry);
        }
        return folders;
    }

    Result<Done> copy(Tree &tree)
    {
        m_staging = join(tree.folder, ".podhatch-" + randomToken(6));
        m_leftOut.clear();
        Result<Done> step = m_to.makeStaging(m_staging);
        for (const auto stage : {&Copier::stageFolders, &Copier::stageFiles, &Copier::stageLinks, &Copier::commit}) {
            if (step)
                step = (this->*stage)(tree);
        }
        if (step)
            return m_to.removeStaging();
        // The user knows the files by where they belong.
        Error error = step.error();
        error.message.replace(display(m_staging),
                              display(tree.folder.endsWith('/') ? tree.folder.chopped(1) : tree.folder));
        return error;
    }

    Result<Done> stageFolders(const Tree &tree)
    {
        QByteArrayList folders;
        for (const FileEntry &entry : tree.entries) {
            if (entry.type == Type::Folder)
                folders.append(join(m_staging, entry.name));
        }
        return m_to.makeFolders(folders);
    }

    Result<Done> stageFiles(const Tree &tree)
    {
        QList<FileEntry> batch;
        qint64 batchBytes = 0;
        for (const FileEntry &entry : tree.entries) {
            Result<Done> step = Done();
            if (entry.type == Type::File && entry.size > smallFileSize) {
                step = stream(tree, entry);
            } else if (entry.type == Type::File) {
                batch.append(entry);
                if ((batchBytes += entry.size) >= batchSize || batch.size() >= batchFiles) {
                    batchBytes = 0;
                    step = stageBatch(tree, std::exchange(batch, {}));
                }
            }
            if (!step)
                return step;
        }
        return stageBatch(tree, batch);
    }

    Result<Done> stream(const Tree &tree, const FileEntry &entry)
    {
        const QByteArray source = tree.sourceOf(entry);
        std::unique_ptr<FileWriter> writer; // Made at the first byte, so that an unreadable file spoils nothing.
        bool started = false;
        const Result<qint64> size = m_from.read(source, entry.size, [&](QByteArrayView bytes) -> Result<Done> {
            if (!std::exchange(started, true)) {
                Result<std::unique_ptr<FileWriter>> created = m_to.create(m_staging, entry);
                if (!created)
                    return created.error();
                writer = std::move(*created);
            }
            advance(bytes.size(), 0);
            return writer->write(bytes);
        });
        if (!size)
            return started ? size.error() : leaveOut(tree, entry, size.error());
        if (*size != entry.size)
            return Error(Error::Kind::File, Tr::tr("%1 shrank while it was being copied.").arg(display(source)),
                         Tr::tr("Copy it again."));
        if (Result<Done> finished = writer->finish(); !finished)
            return finished;

        const Result<FileEntry> now = m_from.stat(source, Links::Follow);
        if (now && (now->size != entry.size || now->modified != entry.modified))
            m_result.warnings.append(Tr::tr("%1 changed while it was being copied; the copy has its first %2 bytes.")
                                         .arg(display(source), QString::number(entry.size)));
        advance(0, 1);
        return Done();
    }

    Result<Done> stageBatch(const Tree &tree, const QList<FileEntry> &entries)
    {
        QList<FileEntry> asNamedInSource = entries;
        for (FileEntry &entry : asNamedInSource)
            entry.name = tree.withinSource(entry);
        const auto atOnce = m_from.readMany(tree.source, asNamedInSource);
        if (!atOnce)
            return atOnce.error();

        QList<SmallFile> files;
        qint64 held = 0;
        const auto write = [&] {
            Result<Done> written = m_to.writeMany(m_staging, files);
            advance(std::exchange(held, 0), std::exchange(files, {}).size());
            return written;
        };
        for (const FileEntry &entry : entries) {
            const auto known = atOnce->constFind(tree.withinSource(entry));
            const Result<QByteArray> content = known != atOnce->cend() ? *known : readWhole(tree.sourceOf(entry));
            Result<Done> step = content ? Done() : leaveOut(tree, entry, content.error());
            if (content) {
                files.append({entry, *content});
                files.last().entry.size = content->size();
                m_progress.bytesTotal += content->size() - entry.size;
                if ((held += content->size()) > 2 * batchSize)
                    step = write();
            }
            if (!step)
                return step;
        }
        return write();
    }

    Result<QByteArray> readWhole(const QByteArray &path)
    {
        QByteArray content;
        const Result<qint64> size = m_from.read(path, smallFileGrowthLimit, [&content](QByteArrayView bytes) {
            content.append(bytes);
            return Done();
        });
        if (!size)
            return size.error();
        if (*size == smallFileGrowthLimit)
            return Error(Error::Kind::File, Tr::tr("%1 claims to be small, but holds more than %2.")
                                                .arg(display(path), formatSize(smallFileGrowthLimit)));
        return content;
    }

    Result<Done> stageLinks(const Tree &tree)
    {
        for (const FileEntry &entry : tree.entries) {
            if (entry.type != Type::Link)
                continue;
            const Result<QByteArray> target = m_from.readLink(tree.sourceOf(entry));
            Result<Done> made = target ? m_to.makeLink(*target, join(m_staging, entry.name)) : target.error();
            if (!made)
                made = leaveOut(tree, entry, made.error());
            if (!made)
                return made;
        }
        return Done();
    }

    // One path that cannot be read does not stop the rest of its folder.
    Result<Done> leaveOut(const Tree &tree, const FileEntry &entry, const Error &error)
    {
        if (!concernsOnePath(error) || entry.name == tree.name)
            return error;
        m_leftOut.insert(entry.name);
        m_result.failures.append(error.message);
        return Done();
    }

    Result<Done> commit(const Tree &tree)
    {
        QHash<QByteArray, QList<FileEntry>> children;
        for (const FileEntry &entry : tree.entries) {
            if (!m_leftOut.contains(entry.name))
                children[entry.name.left(std::max<qsizetype>(entry.name.lastIndexOf('/'), 0))].append(entry);
        }

        QList<FileEntry> newFolders;
        QByteArrayList merging{{}};
        while (!merging.isEmpty()) {
            const QByteArray folder = merging.takeFirst();
            const auto existing =
                tree.name.isEmpty() ? entriesByName(join(tree.folder, folder)) : QHash<QByteArray, FileEntry>();
            if (!existing)
                return existing.error();
            QByteArrayList moving;
            for (const FileEntry &entry : children.value(folder)) {
                const auto old = existing->constFind(FilePath::name(entry.name));
                const bool exists = old != existing->cend();
                if (const auto clash =
                        exists ? clashBetween(entry, *old, join(tree.folder, entry.name)) : std::nullopt) {
                    m_result.failures.append(*clash);
                } else if (exists && entry.type == Type::Folder) {
                    merging.append(entry.name);
                } else {
                    moving.append(join(m_staging, entry.name));
                    if (entry.type == Type::Folder)
                        newFolders.append(entry);
                }
            }
            if (Result<Done> moved = m_to.move(moving, join(tree.folder, folder)); !moved)
                return moved;
        }

        // Last, and deepest first: filling a folder changes its time, and its mode may forbid filling it.
        for (qsizetype i = 0; i < newFolders.size(); ++i) {
            const QList<FileEntry> inside = children.value(newFolders[i].name);
            std::copy_if(inside.cbegin(), inside.cend(), std::back_inserter(newFolders),
                         [](const FileEntry &entry) { return entry.type == Type::Folder; });
        }
        std::reverse(newFolders.begin(), newFolders.end());
        return m_to.setModesAndTimes(tree.folder, newFolders);
    }

    Result<QHash<QByteArray, FileEntry>> entriesByName(const QByteArray &folder)
    {
        const auto listed = m_to.list({folder});
        const Result<FolderContent> content = listed ? listed->first() : listed.error();
        if (!content)
            return content.error();
        QHash<QByteArray, FileEntry> entries;
        for (const FileEntry &entry : content->entries)
            entries.insert(entry.name, entry);
        return entries;
    }

    void advance(qint64 bytes, qint64 files)
    {
        m_progress.bytesDone += bytes;
        m_progress.filesDone += files;
        m_report(m_progress);
    }

    FileSession &m_from;
    FileSession &m_to;
    CopyResult &m_result;
    std::function<void(const CopyProgress &)> m_report;
    CopyProgress m_progress;
    QByteArray m_staging;
    QSet<QByteArray> m_leftOut;
};

} // namespace

CopyResult copyFiles(const CopyRequest &request, const Worker &worker,
                     const std::function<void(const CopyProgress &)> &report)
{
    CopyResult result;
    const auto from = request.from->open(worker, request.check);
    const auto to = from ? request.to->open(worker, request.check) : from.error();
    if (!to) {
        result.error = to.error();
        return result;
    }
    if (const Result<Done> done = Copier(**from, **to, result, report).run(request); !done)
        result.error = done.error();

    // A copy is as well checked as its least checked crossing of the network.
    for (const auto &[system, session] :
         {std::pair(request.from.get(), from->get()), std::pair(request.to.get(), to->get())}) {
        if (!system->isLocal())
            result.checks.append(session->checkName());
    }
    result.checks.removeDuplicates();
    if (result.checks.contains(QString()))
        result.checks.clear();
    return result;
}

} // namespace Podhatch
