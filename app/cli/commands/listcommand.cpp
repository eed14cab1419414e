#include "app/cli/commands/commands.h"
#include "app/cli/invocation/places.h"
#include "app/cli/output/console.h"
#include "core/base/tr.h"
#include "core/files/filebrowser.h"
#include "core/files/filepath.h"
#include "core/leasedfiles/leasedfilesystem.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString timeOf(const FileEntry &entry)
{
    return QDateTime::fromSecsSinceEpoch(entry.modified).toUTC().toString(Qt::ISODate);
}

QJsonObject jsonOf(const FileEntry &entry)
{
    QJsonObject object{{u"name"_s, QString::fromUtf8(entry.name)},
                       {u"type"_s, QLatin1String(std::array{"file", "folder", "link", "other"}.at(size_t(entry.type)))},
                       {u"size"_s, entry.size},
                       {u"mode"_s, u"%1"_s.arg(entry.mode, 4, 8, QChar(u'0'))},
                       {u"owner"_s, entry.owner},
                       {u"modified"_s, timeOf(entry)}};
    if (!entry.name.isValidUtf8())
        object.insert(u"nameBase64", QLatin1String(entry.name.toBase64()));
    if (entry.type == FileEntry::Type::Link)
        object.insert(u"target", QString::fromUtf8(entry.linkTarget));
    return object;
}

// A file lists as itself.
Result<FolderContent> contentAt(Invocation &run, const Invocation::Place &place)
{
    FileBrowser browser(place.system);
    Job<Listing> *job = browser.list(place.path, nullptr);
    if (asLeased(place.system)) // Ending in good order deletes the helper pod.
        run.onInterrupt(job, [job] { job->finish(Worker::cancelledError()); });
    const Result<Listing> listing = run.await(job);
    if (listing || listing.error().kind != Error::Kind::NotFound)
        return listing ? Result(FolderContent{listing->entries, listing->unexamined}) : listing.error();
    const Result<FileEntry> file = run.await(browser.stat(place.path, nullptr));
    return file ? Result(FolderContent{{file->named(FilePath::name(place.path))}}) : file.error();
}

Result<int> runList(Invocation &run)
{
    const Result<QString> format = run.outputFormat();
    if (!format)
        return format.error();
    if (run.operands().size() != 1 || !Invocation::isRemote(run.operands().first()))
        return usageError(Tr::tr("ls takes one path, written POD:PATH."));
    const Result<Invocation::Place> place = run.place(run.operands().first());
    Result<FolderContent> content = place ? contentAt(run, *place) : place.error();
    if (!content)
        return withDebugAdvice(content.error());

    std::ranges::sort(content->entries, {}, &FileEntry::name);
    QList<QStringList> rows;
    QJsonArray list;
    for (const FileEntry &entry : std::as_const(content->entries)) {
        const QString target = entry.linkTarget.isEmpty() ? QString() : " -> "_L1 + FilePath::display(entry.linkTarget);
        if (format->isEmpty())
            rows.append({entry.modeText(), entry.owner, QString::number(entry.size), timeOf(entry),
                         FilePath::display(entry.name) + target});
        else
            list.append(jsonOf(entry));
    }
    if (format->isEmpty())
        Console::printTable(rows);
    else
        Console::print(QJsonDocument(list).toJson());
    for (const PathError &unknown : std::as_const(content->unexamined))
        Console::note(unknown.error.message);
    return content->unexamined.isEmpty() ? 0 : 1;
}

Subcommand listCommand()
{
    const CommandSyntax syntax{
        .name = "ls",
        .usages = {{"POD:PATH",
                    Tr::tr("List a folder in a container, on a claim or on a node."),
                    {Names::RemotePlaces}}},
        .description = placesHelp(),
        .flags = placeFlags() << jsonOutputFlag(),
        .examples = {"ls web-0:/var/log", "ls pvc/data:/"},
    };
    return {runList, syntax};
}

const Subcommand::Entry listEntry(listCommand);

} // namespace

} // namespace Podhatch
