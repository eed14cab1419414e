#include "core/filetools/treewalk.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

static constexpr qsizetype foldersAtOnce = 200;

TreeWalk::TreeWalk(Errand &errand, QByteArrayList roots, FileSession::Links links, Crossing::Side side)
    : m_errand(errand)
    , m_roots(std::move(roots))
    , m_links(links)
    , m_side(side)
{
}

Result<QList<TreeWalk::Step>> TreeWalk::next()
{
    if (!m_roots.isEmpty())
        return lookAtRoots();
    if (m_entries > FileSession::maximumEntries)
        return Error(Error::Kind::Rejected,
                     Tr::tr("There are more entries than the limit of %L1.").arg(FileSession::maximumEntries),
                     Tr::tr("Choose a smaller folder."));

    QList<Folder> folders;
    QByteArrayList paths;
    while (!m_folders.isEmpty() && folders.size() < foldersAtOnce)
        paths.append(folders.emplaceBack(m_folders.dequeue()).path);
    const auto contents =
        m_errand.crossing().collect(paths, Crossing::costOfFolder,
                                    [this](const QByteArrayList &some) { return m_errand.session(m_side).list(some); });
    if (!contents)
        return contents.error();

    QList<Step> steps;
    for (qsizetype i = 0; i < folders.size(); ++i) {
        const Folder &folder = folders.at(i);
        const Result<FolderContent> &content = contents->at(i);
        if (!content) {
            steps.append(Step{folder.root, folder.path, content.error()});
            continue;
        }
        for (const FileEntry &entry : content->entries)
            take({folder.root, FilePath::join(folder.path, entry.name),
                  entry.named(FilePath::join(folder.name, entry.name))},
                 false, steps);
        for (const PathError &unknown : content->unexamined)
            steps.append(Step{folder.root, FilePath::join(folder.path, unknown.path), unknown.error});
    }
    m_entries += steps.size();
    return steps;
}

Result<QList<TreeWalk::Step>> TreeWalk::all()
{
    QList<Step> steps;
    while (!atEnd()) {
        const Result<QList<Step>> some = next();
        if (!some)
            return some.error();
        steps += *some;
    }
    return steps;
}

Result<QList<TreeWalk::Step>> TreeWalk::lookAtRoots()
{
    Crossing &crossing = m_errand.crossing();
    QByteArrayList paths = std::exchange(m_roots, {});
    for (qsizetype i = 0; m_links == FileSession::Links::Follow && i < paths.size(); ++i) {
        const Result<QByteArray> located =
            crossing.attempt([&] { return m_errand.session(m_side).locate(paths.at(i)); });
        if (!located)
            return located.error();
        paths[i] = *located;
    }
    const auto entries = crossing.collect(paths, Crossing::costOfPath, [this](const QByteArrayList &some) {
        return m_errand.session(m_side).statAll(some, m_links);
    });
    if (!entries)
        return entries.error();

    QList<Step> steps;
    for (qsizetype i = 0; i < paths.size(); ++i) {
        const Result<FileEntry> &entry = entries->at(i);
        take({i, paths.at(i), entry ? Result(entry->named({})) : entry}, paths.size() == 1, steps);
    }
    return steps;
}

void TreeWalk::take(const Step &step, bool isOnlyRoot, QList<Step> &steps)
{
    steps.append(step);
    if (!step.entry || step.entry->type != FileEntry::Type::Folder)
        return;
    if (isOnlyRoot || (step.path != "/proc" && step.path != "/sys")) {
        m_folders.enqueue({step.root, step.path, step.entry->name});
        return;
    }
    const QString reason = Tr::tr("%1 shows the kernel's state, and was left out.").arg(FilePath::display(step.path));
    steps.append(Step{step.root, step.path, Error(Error::Kind::File, reason)});
}

} // namespace Podhatch
