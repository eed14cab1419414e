#include "core/files/containersession.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/files/listingparser.h"

#include <QDateTime>

namespace Podhatch {

namespace {

// A command line holds at least 128 KiB.
constexpr qsizetype pathsPerRequest = 400;
constexpr qsizetype bytesPerRequest = qsizetype(100) << 10;

QList<QByteArrayList> inPortions(const QByteArrayList &paths)
{
    QList<QByteArrayList> portions;
    qsizetype bytes = 0;
    for (const QByteArray &path : paths) {
        if (portions.isEmpty() || portions.last().size() == pathsPerRequest
            || (bytes += path.size()) > bytesPerRequest) {
            portions.emplaceBack();
            bytes = path.size();
        }
        portions.last().append(path);
    }
    return portions;
}

// For a move, NotFound is kept for a path that is gone itself.
Error asFailureToMove(Error error)
{
    error.kind = error.kind == Error::Kind::NotFound ? Error::Kind::File : error.kind;
    return error;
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
{
}

Result<Done> ContainerSession::run(const FileHelper::Request &request, const QString &what)
{
    const auto answer = m_shell->run(request, what);
    return answer ? Result(Done()) : answer.error();
}

// Splits the batches so that each has one answer.
Result<QList<FileHelper::Answer>> ContainerSession::callBatches(QList<Batch> &batches)
{
    QList<FileHelper::Request> requests;
    for (const Batch &batch : std::exchange(batches, {})) {
        for (const QByteArrayList &paths : inPortions(batch.paths)) {
            batches.append(Batch{batch.request, paths});
            requests.append({batch.request.operation, batch.request.arguments + m_shell->operands(paths)});
        }
    }
    return m_shell->callAll(requests);
}

// A batch that fails is run again path by path, to learn which and why.
Result<PathErrors> ContainerSession::runBatches(QList<Batch> batches, Describe describe)
{
    PathErrors errors;
    while (!batches.isEmpty()) {
        const auto answers = callBatches(batches);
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
    return run({"retire", name.split(' ')}, {});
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
    QList<Batch> batches{{{links == Links::Follow ? "stat" : "lstat", {}}, paths}};
    const auto answers = callBatches(batches);
    if (!answers)
        return answers.error();

    QList<Result<FileEntry>> entries;
    for (qsizetype i = 0; i < batches.size(); ++i) {
        const FileHelper::Answer &answer = answers->at(i);
        Result<QList<FileEntry>> records = parseRecords(answer.output);
        if (!records)
            return records.error();
        const bool hasOneReason = batches[i].paths.size() == 1 || answer.reasons().size() == 1;
        for (const QByteArray &path : std::as_const(batches[i].paths)) {
            if (records->isEmpty() || records->first().name != m_shell->operand(path)) {
                entries.append(hasOneReason ? answer.error(m_shell->cannotRead(path)) : stat(path, links));
                continue;
            }
            FileEntry entry = records->takeFirst().named(FilePath::name(path));
            entry.owner = m_shell->userName(entry.user);
            // Without stat, reading the file is the only way to learn its size.
            const bool mustCount = !m_shell->has("stat") && entry.type == FileEntry::Type::File;
            const Result<qint64> size =
                mustCount ? read(path, 0, qint64(1) << 60, [](QByteArrayView) { return Done(); }) : entry.size;
            entry.size = size ? *size : 0;
            entries.append(size ? Result(entry) : size.error());
        }
    }
    for (const Result<FileEntry> &entry : std::as_const(entries)) {
        if (!entry && !entry.error().concernsOnePath())
            return entry.error();
    }
    return entries;
}

Result<QList<Result<FolderContent>>> ContainerSession::list(const QByteArrayList &folders)
{
    if (const Result<Done> present = m_shell->need({"stat"}); !present)
        return present.error();
    QList<Result<FolderContent>> contents;
    for (const QByteArrayList &portion : inPortions(folders)) {
        const auto listed = listAtOnce(portion);
        if (!listed)
            return listed.error();
        contents += *listed;
    }
    if (const Result<Done> described = describeLinks(folders, contents); !described)
        return described.error();
    return contents;
}

Result<QList<Result<FolderContent>>> ContainerSession::listAtOnce(const QByteArrayList &folders)
{
    const QByteArrayList operands = m_shell->operands(folders);
    const Result<FileHelper::Answer> answer = m_downloader.list(operands);
    Result<QList<ListedFolder>> listed = answer ? parseListings(answer->output, operands) : answer.error();
    if (!listed)
        return listed.error();
    // An entry that has just been deleted is no gap.
    const QStringList reasons = answer->reasons();
    const bool isComplete =
        answer->complaints.isEmpty() || (reasons.size() == 1 && answer->error({}).kind == Error::Kind::NotFound);

    QList<Result<FolderContent>> contents;
    for (qsizetype i = 0; i < folders.size(); ++i) {
        ListedFolder &folder = (*listed)[i];
        if (folder.state == FolderState::Missing) {
            contents.append(
                Error(Error::Kind::NotFound, Tr::tr("There is no folder %1.").arg(m_shell->where(folders[i]))));
        } else if (folder.state == FolderState::Unreadable) {
            contents.append(
                Error(Error::Kind::File, Tr::tr("%1: Permission denied.").arg(m_shell->cannotRead(folders[i]))));
        } else if (isComplete || folders.size() == 1) {
            for (FileEntry &entry : folder.entries)
                entry.owner = m_shell->userName(entry.user);
            contents.append(FolderContent{std::move(folder.entries), isComplete});
        } else if (const auto alone = listAtOnce({folders[i]})) {
            contents += *alone;
        } else {
            return alone.error();
        }
    }
    return contents;
}

Result<Done> ContainerSession::describeLinks(const QByteArrayList &folders, QList<Result<FolderContent>> &contents)
{
    QList<FileEntry *> links;
    QList<Batch> batches{{{"links", {}}, {}}};
    for (qsizetype i = 0; i < folders.size(); ++i) {
        if (!contents[i])
            continue;
        for (FileEntry &entry : contents[i]->entries) {
            if (entry.type == FileEntry::Type::Link) {
                links.append(&entry);
                batches.first().paths.append(FilePath::join(folders[i], entry.name));
            }
        }
    }
    const auto answers = callBatches(batches);
    if (!answers)
        return answers.error();

    QList<FileEntry *> doubtful;
    QList<FileHelper::Request> requests;
    for (qsizetype i = 0; i < batches.size(); ++i) {
        const QByteArray &output = answers->at(i).output;
        const QByteArrayList operands = m_shell->operands(batches[i].paths);
        qsizetype at = operands.size() + 1;
        for (qsizetype j = 0; j < operands.size(); ++j) {
            FileEntry *link = links.takeFirst();
            const qsizetype end = output.indexOf(m_shell->id() + '\n', at);
            link->linksToFolder = output.mid(j, 1) == "d";
            link->linkTarget = end < 0 ? QByteArray() : parseLinkTarget(output.sliced(at, end - at), operands[j]);
            at = end < 0 ? at : end + m_shell->id().size() + 1;
            if (link->linkTarget.isEmpty()) {
                doubtful.append(link);
                requests.append(FileHelper::Request{"readlink", {operands[j]}});
            }
        }
    }
    const auto targets = m_shell->callAll(requests);
    if (!targets)
        return targets.error();
    for (qsizetype i = 0; i < doubtful.size(); ++i)
        doubtful[i]->linkTarget = targets->at(i).output.left(targets->at(i).output.size() - 1);
    return Done();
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
    const auto answers = callBatches(batches);
    if (!answers)
        return answers.error();

    // A line is "SUM  PATH", or "SUM SIZE PATH".
    QHash<QByteArray, QByteArray> byOperand;
    for (const FileHelper::Answer &answer : *answers) {
        for (const QByteArray &line : answer.output.split('\n'))
            byOperand.insert(line.mid(line.indexOf(' ', line.indexOf(' ') + 1) + 1), line.left(line.indexOf(' ')));
    }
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

Result<PathErrors> ContainerSession::writeMany(const QByteArray &root, const QList<SmallFile> &files)
{
    if (files.size() > 1 && m_shell->has("tar") && (m_shell->has("dd") || m_shell->has("head"))) {
        const Result<Done> written = m_uploader.writeWithTar(root, files);
        return written ? Result(PathErrors()) : written.error();
    }

    // An earlier try may have left some, with modes that forbid writing.
    QList<FileEntry> entries;
    QByteArrayList paths;
    for (const SmallFile &file : files) {
        paths.append(FilePath::join(root, file.entry.name));
        entries.append(file.entry.named(paths.last()));
    }
    if (const Result<Done> removed = allOf(remove(paths)); !removed)
        return removed.error();
    if (files.size() == 1 || !m_shell->has("dd"))
        return FileSession::writeMany(root, files);
    const Result<Done> written = m_uploader.writeWithoutTar(root, files);
    const Result<PathErrors> set = written ? setAttributes(entries, Attributes::ModeAndTime) : written.error();
    return set ? PathErrors() : set;
}

Result<Done> ContainerSession::makeFolders(const QByteArrayList &paths, Access access)
{
    const bool isPrivate = access == Access::Private;
    if (Result<Done> present = isPrivate ? m_shell->need({"stat", "mkdir", "mv", "rm"}) : m_shell->need({"mkdir"});
        !present)
        return present;
    const Describe describe = isPrivate ? +[](const QString &where) { return Tr::tr("Cannot write in %1").arg(where); }
                                        : +[](const QString &where) { return Tr::tr("Cannot create %1").arg(where); };
    return allOf(
        runBatches({{{"mkdir", isPrivate ? QByteArrayList{"-p", "-m", "700"} : QByteArrayList()}, paths}}, describe));
}

Result<PathErrors> ContainerSession::makeLinks(const QList<FileEntry> &links)
{
    QList<Batch> batches;
    for (const FileEntry &link : links)
        batches.append(Batch{{"link", {link.linkTarget}}, {link.name}});
    return runBatches(batches, [](const QString &where) { return Tr::tr("Cannot create the link %1").arg(where); });
}

Result<PathErrors> ContainerSession::setAttributes(const QList<FileEntry> &entries, Attributes which)
{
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

    // The answer marks which paths were there before, and then which still are.
    PathErrors errors;
    while (!batches.isEmpty()) {
        const auto answers = callBatches(batches);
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

Result<Done> ContainerSession::rename(const QByteArray &from, const QByteArray &to)
{
    return run({"rename", m_shell->operands({from, to})}, Tr::tr("Cannot rename %1").arg(m_shell->where(from)));
}

Result<Done> ContainerSession::overwrite(const QByteArray &from, const QByteArray &to)
{
    return run({"overwrite", m_shell->operands({from, to})}, m_shell->cannotWrite(to));
}

Result<PathErrors> ContainerSession::remove(const QByteArrayList &paths)
{
    return runBatches({{{"remove", {}}, paths}},
                      [](const QString &where) { return Tr::tr("Cannot delete %1").arg(where); });
}

} // namespace Podhatch
