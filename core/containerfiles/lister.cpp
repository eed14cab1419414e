#include "core/containerfiles/lister.h"

#include "core/base/tr.h"
#include "core/containerfiles/listingparser.h"
#include "core/files/filepath.h"

#include <QSet>

namespace Podhatch {

namespace {

// Some shells leave out of a pattern's matches what would pass Linux's longest path.
constexpr qsizetype longestSafeFolder = 4096 - 258;

} // namespace

Result<QList<Result<FileEntry>>> Lister::describe(const QByteArrayList &paths, FileSession::Links links)
{
    QList<ContainerShell::Batch> batches{{{links == FileSession::Links::Follow ? "stat" : "lstat", {}}, paths}};
    const auto answers = m_shell.callBatches(batches);
    if (!answers)
        return answers.error();

    QList<Result<FileEntry>> entries;
    for (qsizetype i = 0; i < batches.size(); ++i) {
        const FileHelper::Answer &answer = answers->at(i);
        const QByteArrayList &asked = batches[i].paths;
        Result<QList<FileEntry>> records = parseRecords(answer.output);
        if (!records)
            return records.error();
        const bool hasOneReason = asked.size() == 1 || answer.reasons().size() <= 1;
        for (qsizetype j = 0; j < asked.size(); ++j) {
            if (!records->isEmpty() && records->first().name == m_shell.operand(asked[j])) {
                FileEntry entry = records->takeFirst().named(FilePath::name(asked[j]));
                entry.owner = m_shell.userName(entry.user);
                entries.append(entry);
            } else if (hasOneReason) {
                entries.append(failureToDescribe(answer, j, asked[j]));
            } else if (const auto alone = describe({asked[j]}, links)) {
                entries += *alone;
            } else {
                return alone.error();
            }
        }
    }
    return entries;
}

// Callers take NotFound as leave to create or delete, so stat's word alone is not enough for it.
Error Lister::failureToDescribe(const FileHelper::Answer &answer, qsizetype index, const QByteArray &path) const
{
    Error error = answer.error(m_shell.cannotRead(path));
    const bool isAbsent = answer.note.mid(index, 1) == "0" || !m_shell.has("stat");
    if (answer.complaints.isEmpty() || (error.kind == Error::Kind::NotFound && !isAbsent))
        return {Error::Kind::File,
                Tr::tr("%1: the container's program \"stat\" does not describe it.").arg(m_shell.cannotRead(path))};
    if (!error.concernsOnePath())
        error.kind = Error::Kind::File;
    return error;
}

Result<QList<Result<FolderContent>>> Lister::list(const QByteArrayList &folders)
{
    if (const Result<Done> present = m_shell.need({"stat"}); !present)
        return present.error();
    QList<Result<FolderContent>> contents;
    for (const QByteArrayList &portion : ContainerShell::inPortions(folders)) {
        const auto listed = listAtOnce(portion);
        if (!listed)
            return listed.error();
        contents += *listed;
    }
    if (const Result<Done> described = describeLinks(folders, contents); !described)
        return described.error();
    return contents;
}

Result<QList<Result<FolderContent>>> Lister::listAtOnce(const QByteArrayList &folders)
{
    const QByteArrayList operands = m_shell.operands(folders);
    const Result<FileHelper::Answer> answer = m_downloader.list(operands);
    Result<QList<ListedFolder>> listed = answer ? parseListings(answer->output, operands) : answer.error();
    if (!listed)
        return listed.error();
    const QByteArrayList counts = answer->note.split(',');

    QList<Result<FolderContent>> contents;
    for (qsizetype i = 0; i < folders.size(); ++i) {
        ListedFolder &folder = (*listed)[i];
        for (FileEntry &entry : folder.entries)
            entry.owner = m_shell.userName(entry.user);
        if (folder.state == FolderState::Missing)
            contents.append(
                Error(Error::Kind::NotFound, Tr::tr("There is no folder %1.").arg(m_shell.where(folders[i]))));
        else if (folder.state == FolderState::Unreadable)
            contents.append(
                Error(Error::Kind::File, Tr::tr("%1: Permission denied.").arg(m_shell.cannotRead(folders[i]))));
        else if (counts.value(i) == QByteArray::number(folder.entries.size())
                 && operands[i].size() <= longestSafeFolder)
            contents.append(FolderContent{std::move(folder.entries)});
        else
            contents.append(completed(folders[i], folder.entries));
        if (!contents.last() && !contents.last().error().concernsOnePath())
            return contents.last().error();
    }
    return contents;
}

// Goes by the names that the shell finds, and asks about each of them that is not yet known.
Result<FolderContent> Lister::completed(const QByteArray &folder, const QList<FileEntry> &known)
{
    const auto answer = m_shell.run({"names", {m_shell.operand(folder)}}, m_shell.cannotRead(folder));
    const Result<QByteArrayList> names = answer ? parseNames(answer->output, answer->note) : answer.error();
    if (!names)
        return names.error();

    FolderContent content;
    QSet<QByteArray> unknown(names->cbegin(), names->cend());
    for (const FileEntry &entry : known) {
        if (unknown.remove(entry.name))
            content.entries.append(entry);
    }
    QByteArrayList paths;
    for (const QByteArray &name : *names) {
        if (unknown.remove(name))
            paths.append(FilePath::join(folder, name));
    }
    const auto entries = describe(paths, FileSession::Links::Keep);
    if (!entries)
        return entries.error();
    for (qsizetype i = 0; i < paths.size(); ++i) {
        if (const Result<FileEntry> &entry = entries->at(i))
            content.entries.append(*entry);
        else if (entry.error().kind != Error::Kind::NotFound) // One that has just been deleted is no gap.
            content.unexamined.append({FilePath::name(paths[i]), entry.error()});
    }
    return content;
}

Result<Done> Lister::describeLinks(const QByteArrayList &folders, QList<Result<FolderContent>> &contents)
{
    QList<FileEntry *> listed;
    QList<FileEntry> links;
    for (qsizetype i = 0; i < folders.size(); ++i) {
        if (!contents[i])
            continue;
        for (FileEntry &entry : contents[i]->entries) {
            if (entry.type == FileEntry::Type::Link) {
                listed.append(&entry);
                links.append(entry.named(FilePath::join(folders[i], entry.name)));
            }
        }
    }
    if (Result<Done> read = readLinks(links); !read)
        return read;
    for (qsizetype i = 0; i < listed.size(); ++i)
        *listed[i] = links[i].named(listed[i]->name);
    return Done();
}

// stat tells many targets at once, but each stat quotes them in its own way. readlink takes a process for each.
Result<Done> Lister::readLinks(QList<FileEntry> &links)
{
    QList<ContainerShell::Batch> batches{{{"links", {}}, {}}};
    for (const FileEntry &link : std::as_const(links))
        batches.first().paths.append(link.name);
    const auto answers = m_shell.callBatches(batches);
    if (!answers)
        return answers.error();

    QList<FileEntry *> doubtful;
    QList<FileHelper::Request> requests;
    auto link = links.begin();
    for (qsizetype i = 0; i < batches.size(); ++i) {
        const QByteArray &output = answers->at(i).output;
        const QByteArrayList operands = m_shell.operands(batches[i].paths);
        qsizetype at = operands.size() + 1;
        for (qsizetype j = 0; j < operands.size(); ++j, ++link) {
            const qsizetype end = output.indexOf(m_shell.id() + '\n', at);
            link->linksToFolder = output.mid(j, 1) == "d";
            link->linkTarget =
                end < 0 ? QByteArray() : parseLinkTarget(output.sliced(at, end - at), operands[j], link->size);
            at = end < 0 ? at : end + m_shell.id().size() + 1;
            if (link->linkTarget.isEmpty()) {
                doubtful.append(&*link);
                requests.append(FileHelper::Request{"readlink", {operands[j]}});
            }
        }
    }
    const auto targets = m_shell.callAll(requests);
    if (!targets)
        return targets.error();
    for (qsizetype i = 0; i < doubtful.size(); ++i) {
        if (const FileHelper::Answer &answer = targets->at(i); !answer.failed && answer.output.endsWith('\n'))
            doubtful[i]->linkTarget = answer.output.chopped(1);
    }
    return Done();
}

} // namespace Podhatch
