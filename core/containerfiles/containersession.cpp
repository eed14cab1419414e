#include "core/containerfiles/containersession.h"

#include "core/base/tr.h"
#include "core/containerfiles/listingparser.h"
#include "core/files/filepath.h"

#include <QDateTime>
#include <QSet>

namespace Podhatch {

namespace {

// For a move, NotFound is kept for a path that is gone itself.
Error asFailureToMove(Error error)
{
    error.kind = error.kind == Error::Kind::NotFound ? Error::Kind::File : error.kind;
    return error;
}

QByteArrayList pathsOf(const QByteArray &root, const QList<SmallFile> &files)
{
    QByteArrayList paths;
    for (const SmallFile &file : files)
        paths.append(FilePath::join(root, file.entry.name));
    return paths;
}

QString cannotLink(const QString &where)
{
    return Tr::tr("Cannot create the link %1").arg(where);
}

QString cannotChange(const QString &where)
{
    return Tr::tr("Cannot change %1").arg(where);
}

} // namespace

ContainerSession::ContainerSession(std::unique_ptr<ContainerShell> shell, FileSystem::Check check)
    : m_shell(std::move(shell))
    , m_checksumKinds(check == FileSystem::Check::Checksum ? m_shell->checksumKinds() : QList<Checksum::Kind>())
    , m_downloader(*m_shell, m_checksumKinds.value(0))
    , m_uploader(*m_shell, m_checksumKinds.value(0))
    , m_lister(*m_shell, m_downloader)
{
}

Result<Done> ContainerSession::run(const FileHelper::Request &request, const QString &what)
{
    const auto answer = m_shell->run(request, what);
    return answer ? Result(Done()) : answer.error();
}

// A batch that fails is run again path by path, to learn which and why.
Result<PathErrors> ContainerSession::runBatches(QList<Batch> batches, Describe describe)
{
    PathErrors errors;
    while (!batches.isEmpty()) {
        const auto answers = m_shell->callBatches(batches);
        if (!answers)
            return answers.error();
        const QList<Batch> done = std::exchange(batches, {});
        for (qsizetype i = 0; i < done.size(); ++i) {
            for (const QByteArray &path : answers->at(i).failed ? done[i].paths : QByteArrayList()) {
                if (done[i].paths.size() > 1)
                    batches.append(Batch{done[i].request, {path}});
                else
                    errors.append({path, answers->at(i).error(describe(m_shell->where(path)))});
            }
        }
    }
    return errors;
}

Result<Done> ContainerSession::retire(const QByteArray &name)
{
    return run({"retire", {name}}, {});
}

Result<QByteArray> ContainerSession::realPath(const QByteArray &path)
{
    const auto answer = m_shell->run({"resolve", {path.startsWith('/') ? path : FilePath::join(home(), path)}},
                                     m_shell->cannotRead(path));
    return answer ? Result(answer->output) : answer.error();
}

Result<QByteArray> ContainerSession::locate(const QByteArray &path)
{
    return m_shell->servesAnother() ? realPath(path) : path;
}

Result<QList<Result<FileEntry>>> ContainerSession::statAll(const QByteArrayList &paths, Links links)
{
    Result<QList<Result<FileEntry>>> entries = m_lister.describe(paths, links);
    if (!entries || m_shell->has("stat"))
        return entries;
    // Without stat, reading a file is the only way to learn its size.
    for (qsizetype i = 0; i < paths.size(); ++i) {
        Result<FileEntry> &entry = (*entries)[i];
        if (!entry || entry->type != FileEntry::Type::File)
            continue;
        const Result<qint64> size = read(paths[i], 0, qint64(1) << 60, [](QByteArrayView) { return Done(); });
        if (!size && !size.error().concernsOnePath())
            return size.error();
        if (size && *size < entry->size)
            return m_shell->damaged(paths[i]);
        if (size)
            entry->size = *size;
        else
            entry = size.error();
    }
    return entries;
}

Result<QList<Result<FolderContent>>> ContainerSession::list(const QByteArrayList &folders)
{
    return m_lister.list(folders);
}

Result<qint64> ContainerSession::freeSpace(const QByteArray &folder)
{
    const auto answer = m_shell->run({"free", {m_shell->operand(folder)}}, m_shell->cannotRead(folder));
    if (!answer)
        return answer.error();
    const QByteArrayList fields = answer->output.left(100).trimmed().split(' ');
    return qint64(std::clamp(fields.value(0).toDouble() * fields.value(1).toDouble(), 0.0, 1e18));
}

Result<Done> ContainerSession::checkWritable(const QByteArray &file)
{
    return run({"writable", {m_shell->operand(file)}}, m_shell->cannotWrite(file));
}

Result<qint64> ContainerSession::read(const QByteArray &path, qint64 offset, qint64 limit, const Sink &sink)
{
    return m_downloader.read(path, offset, limit, sink);
}

Result<QHash<QByteArray, QByteArray>> ContainerSession::readMany(const QList<FileEntry> &files)
{
    return m_downloader.readMany(files);
}

Result<QByteArray> ContainerSession::checksum(Checksum::Kind kind, const QByteArray &path, qint64 offset, qint64 size)
{
    const auto answer = m_shell->run(
        {"sum", {Checksum::tool(kind), m_shell->operand(path), QByteArray::number(offset), QByteArray::number(size)}},
        m_shell->cannotRead(path));
    return answer ? Result(answer->checksum) : answer.error();
}

Result<QByteArrayList> ContainerSession::checksumAll(Checksum::Kind kind, const QByteArrayList &paths)
{
    // Each tool prints such a name in its own way, so those files go one by one.
    const auto isAwkward = [](const QByteArray &path) {
        return path.contains('\n') || path.contains('\r') || path.contains('\\');
    };
    QList<Batch> batches{{{"sums", {Checksum::tool(kind)}}, paths}};
    batches.first().paths.removeIf(isAwkward);
    const auto answers = m_shell->callBatches(batches);
    if (!answers)
        return answers.error();

    QHash<QByteArray, QByteArray> byOperand;
    for (const FileHelper::Answer &answer : *answers)
        byOperand.insert(parseChecksums(answer.output));
    QByteArrayList sums;
    for (const QByteArray &path : paths) {
        const Result<QByteArrayList> sum = isAwkward(path) ? FileSession::checksumAll(kind, {path})
                                                           : QByteArrayList{byOperand.value(m_shell->operand(path))};
        if (!sum)
            return sum.error();
        sums += *sum;
    }
    return sums;
}

Result<std::unique_ptr<FileWriter>> ContainerSession::write(const QByteArray &path, Opening, qint64 offset)
{
    return m_uploader.write(path, offset);
}

// Those that are not in `root` as they should be.
Result<QList<SmallFile>> ContainerSession::missingIn(const QByteArray &root, const QList<SmallFile> &files)
{
    const Checksum::Kind kind = m_checksumKinds.value(0);
    const QByteArrayList paths = pathsOf(root, files);
    QList<SmallFile> missing;
    if (kind == Checksum::Kind::None) {
        const auto entries = statAll(paths, Links::Keep);
        if (!entries)
            return entries.error();
        for (qsizetype i = 0; i < files.size(); ++i) {
            if (!entries->at(i) || entries->at(i)->size != files[i].content.size())
                missing.append(files[i]);
        }
        return missing;
    }
    const Result<QByteArrayList> sums = checksumAll(kind, paths);
    if (!sums)
        return sums.error();
    for (qsizetype i = 0; i < files.size(); ++i) {
        if (sums->at(i) != Checksum::of(kind, files[i].content))
            missing.append(files[i]);
    }
    return missing;
}

// Each way is slower than the one before, and takes the files that the one before did not deliver.
Result<PathErrors> ContainerSession::writeMany(const QByteArray &root, const QList<SmallFile> &files)
{
    Result<QList<SmallFile>> rest = files;
    if (files.size() > 1 && m_shell->has("tar") && (m_shell->has("dd") || m_shell->has("head"))) {
        const Result<Done> written = m_uploader.writeWithTar(root, files);
        rest = written ? missingIn(root, files) : written.error();
    }
    // An earlier try may have left some, with modes that forbid writing.
    Result<Done> step = rest ? allOf(remove(pathsOf(root, *rest))) : rest.error();
    if (step && rest->size() > 1 && m_shell->has("dd")) {
        rest = writeWithoutTar(root, *rest);
        step = rest ? allOf(remove(pathsOf(root, *rest))) : rest.error();
    }
    return step ? FileSession::writeMany(root, *rest) : step.error();
}

// Returns those that did not arrive.
Result<QList<SmallFile>> ContainerSession::writeWithoutTar(const QByteArray &root, const QList<SmallFile> &files)
{
    const Result<Done> written = m_uploader.writeWithoutTar(root, files);
    Result<QList<SmallFile>> missing = written ? missingIn(root, files) : written.error();
    if (!missing)
        return missing;
    QList<FileEntry> entries;
    for (const SmallFile &file : files)
        entries.append(file.entry.named(FilePath::join(root, file.entry.name)));
    const Result<PathErrors> set = setAttributes(entries, Attributes::ModeAndTime);
    return set ? missing : set.error();
}

Result<Done> ContainerSession::makeFolders(const QByteArrayList &paths, Access access)
{
    const bool isPrivate = access == Access::Private;
    if (Result<Done> present = isPrivate ? m_shell->need({"stat", "mkdir", "mv", "rm"}) : m_shell->need({"mkdir"});
        !present)
        return present;
    const Describe describe = isPrivate ? +[](const QString &where) { return Tr::tr("Cannot write in %1").arg(where); }
                                        : +[](const QString &where) { return Tr::tr("Cannot create %1").arg(where); };
    return allOf(runBatches({{{"mkdir", {isPrivate ? "700" : ""}}, paths}}, describe));
}

Result<PathErrors> ContainerSession::makeLinks(const QList<FileEntry> &links)
{
    QList<Batch> batches;
    for (const FileEntry &link : links)
        batches.append(Batch{{"link", {link.linkTarget}}, {link.name}});
    Result<PathErrors> errors = runBatches(batches, cannotLink);
    if (!errors)
        return errors;

    QList<FileEntry> made = links;
    for (FileEntry &link : made)
        link.size = link.linkTarget.size();
    if (const Result<Done> read = m_lister.readLinks(made); !read)
        return read.error();
    QSet<QByteArray> refused;
    for (const PathError &failed : std::as_const(*errors))
        refused.insert(failed.path);
    for (qsizetype i = 0; i < links.size(); ++i) {
        if (made[i].linkTarget != links[i].linkTarget && !refused.contains(links[i].name))
            errors->append(
                {links[i].name,
                 {Error::Kind::File,
                  Tr::tr("%1: it does not point where it should.").arg(cannotLink(m_shell->where(links[i].name)))}});
    }
    return errors;
}

// In order: a folder's new owner may shut off what is inside.
Result<PathErrors> ContainerSession::setOwners(const QList<FileEntry> &entries)
{
    QList<Batch> batches;
    for (const FileEntry &entry : entries) {
        const QByteArrayList arguments{"-h", QByteArray::number(entry.user) + ':' + QByteArray::number(entry.group)};
        if (batches.isEmpty() || batches.last().request.arguments != arguments)
            batches.append(Batch{{"chown", arguments}, {}});
        batches.last().paths.append(entry.name);
    }
    return runBatches(batches, cannotChange);
}

Result<PathErrors> ContainerSession::setAttributes(const QList<FileEntry> &entries, Attributes which)
{
    if (which == Attributes::Owner)
        return setOwners(entries);
    QList<Batch> owners;
    QMap<qint64, QByteArrayList> byTime;
    QList<Batch> modes; // In order: a folder's mode may shut off what is inside.
    for (const FileEntry &entry : entries) {
        if (which == Attributes::OwnerAndMode)
            owners.append(Batch{{"chown", {QByteArray::number(entry.user) + ':' + QByteArray::number(entry.group)}},
                                {entry.name}});
        if (which == Attributes::ModeAndTime)
            byTime[entry.modified].append(entry.name);
        // With fewer than five digits, GNU chmod leaves a folder its setuid and setgid bits.
        const QByteArrayList mode{
            QByteArray::number(entry.mode, 8).rightJustified(which == Attributes::ExactMode ? 5 : 0, '0')};
        if (modes.isEmpty() || modes.last().request.arguments != mode)
            modes.append(Batch{{"chmod", mode}, {}});
        modes.last().paths.append(entry.name);
    }
    QList<Batch> times;
    for (auto group = byTime.cbegin(); group != byTime.cend(); ++group)
        times.append(Batch{
            {"touch", {QDateTime::fromSecsSinceEpoch(group.key()).toUTC().toString(u"yyyyMMddHHmm.ss").toLatin1()}},
            group.value()});
    return runBatches(owners + times + modes, cannotChange);
}

Result<PathErrors> ContainerSession::move(const QList<Move> &moves)
{
    QList<Batch> batches;
    QHash<QByteArray, qsizetype> batchOf;
    for (const Move &each : moves) {
        if (!batchOf.contains(each.folder)) {
            batchOf.insert(each.folder, batches.size());
            batches.append(Batch{{"move", {m_shell->operand(each.folder + '/')}}, {}});
        }
        batches[batchOf.value(each.folder)].paths.append(each.path);
    }

    // The answer marks which paths were there before, and then which still are. mv's status is not asked.
    PathErrors errors;
    while (!batches.isEmpty()) {
        const auto answers = m_shell->callBatches(batches);
        if (!answers)
            return answers.error();
        const QList<Batch> done = std::exchange(batches, {});
        for (qsizetype i = 0; i < done.size(); ++i) {
            const QByteArrayList &paths = done[i].paths;
            const QByteArray &marks = answers->at(i).output;
            for (qsizetype j = 0; j < paths.size(); ++j) {
                const QString what = m_shell->cannotWrite(paths[j]);
                if (marks.mid(j, 1) == "0")
                    errors.append(
                        {paths[j], {Error::Kind::NotFound, Tr::tr("%1: its temporary file is gone.").arg(what)}});
                else if (marks.mid(paths.size() + j, 1) != "0" && paths.size() > 1)
                    batches.append(Batch{done[i].request, {paths[j]}});
                else if (marks.mid(paths.size() + j, 1) != "0")
                    errors.append({paths[j], asFailureToMove(answers->at(i).error(what))});
            }
        }
    }
    return errors;
}

Result<QList<bool>> ContainerSession::canMoveInto(const QByteArray &staging, const QByteArrayList &folders)
{
    QList<Batch> batches{{{"reach", {m_shell->operand(FilePath::join(staging, FilePath::name(staging)))}}, folders}};
    const auto answers = m_shell->callBatches(batches);
    if (!answers)
        return answers.error();
    QList<bool> reached;
    for (qsizetype i = 0; i < batches.size(); ++i) {
        for (qsizetype j = 0; j < batches[i].paths.size(); ++j)
            reached.append(answers->at(i).output.mid(j, 1) == "1");
    }
    return reached;
}

Result<Done> ContainerSession::rename(const QByteArray &from, const QByteArray &to)
{
    return run({"rename", m_shell->operands({from, to})}, Tr::tr("Cannot rename %1").arg(m_shell->where(from)));
}

Result<Done> ContainerSession::overwrite(const QByteArray &from, const QByteArray &to)
{
    if (Result<Done> written = run({"overwrite", m_shell->operands({from, to})}, m_shell->cannotWrite(to)); !written)
        return written;
    if (m_checksumKinds.isEmpty()) {
        const Result<FileEntry> original = stat(from, Links::Follow);
        return original ? checkSize(to, original->size) : original.error();
    }
    const Result<QByteArrayList> sums = checksumAll(m_checksumKinds.first(), {from, to});
    if (!sums)
        return sums.error();
    return !sums->first().isEmpty() && sums->first() == sums->last() ? Result(Done()) : m_shell->damaged(to);
}

Result<PathErrors> ContainerSession::remove(const QByteArrayList &paths)
{
    return runBatches({{{"remove", {}}, paths}},
                      [](const QString &where) { return Tr::tr("Cannot delete %1").arg(where); });
}

Result<Done> ContainerSession::createFile(const QByteArray &path, quint32 mode)
{
    return run({"create", {QByteArray::number(mode, 8), m_shell->operand(path)}}, m_shell->cannotWrite(path));
}

Result<Done> ContainerSession::replace(const QByteArray &from, const QByteArray &to)
{
    return run({"replace", m_shell->operands({from, to})}, Tr::tr("Cannot rename %1").arg(m_shell->where(from)));
}

Result<Done> ContainerSession::removeEntry(const QByteArray &path, FileEntry::Type type)
{
    return run({type == FileEntry::Type::Folder ? "rmdir" : "unlink", {m_shell->operand(path)}},
               Tr::tr("Cannot delete %1").arg(m_shell->where(path)));
}

} // namespace Podhatch
