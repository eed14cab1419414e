#include "app/cli/console.h"
#include "app/cli/invocation.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/files/transfer.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr auto clearLine = "\r\x1b[K";

void showProgress(const CopyProgress &progress, double bytesPerSecond)
{
    constexpr int width = 24;
    const double part =
        double(progress.bytesDone) / double(std::max<qint64>({progress.bytesTotal, progress.bytesDone, 1}));
    const QString bar = QString(int(part * width), u'#').leftJustified(width, u'-');
    Console::printError(clearLine
                        + Tr::tr("[%1] %2 of %3, %4/s")
                              .arg(bar, formatSize(progress.bytesDone), formatSize(progress.bytesTotal),
                                   formatSize(qint64(bytesPerSecond)))
                              .toUtf8());
}

} // namespace

Result<int> runCopy(Invocation &run)
{
    const QByteArrayList operands = run.operands() + run.arguments().afterDashes;
    if (operands.size() != 2 || operands.contains(QByteArray()))
        return usageError(Tr::tr("cp takes a source and a destination."));
    if (!Invocation::isRemote(operands[0]) && !Invocation::isRemote(operands[1]))
        return usageError(Tr::tr("The source or the destination must be in a pod, written POD:PATH."));
    const Result<Invocation::Place> from = run.place(operands[0]);
    const Result<Invocation::Place> to = from ? run.place(operands[1]) : from.error();
    if (!to)
        return to.error();

    Transfer transfer({from->system,
                       {from->path},
                       to->system,
                       to->path,
                       true,
                       run.arguments().has("no-verify") ? FileSystem::Check::SizeOnly : FileSystem::Check::Checksum});
    std::optional<CopyResult> result;
    const bool onTerminal = Console::errorsGoToTerminal();
    if (onTerminal)
        QObject::connect(&transfer, &Transfer::progressed, &transfer, showProgress);
    QObject::connect(&transfer, &Transfer::finished, &transfer,
                     [&result](const CopyResult &outcome) { result = outcome; });
    Console::onInterrupt(&transfer, [&transfer] { transfer.cancel(); });
    run.waitUntil([&result] { return result.has_value(); });
    if (onTerminal)
        Console::printError(clearLine);

    for (const QString &warning : std::as_const(result->warnings))
        Console::note(Tr::tr("warning: %1").arg(warning));
    for (const QString &failure : std::as_const(result->failures))
        Console::note(failure);
    if (result->error)
        return *result->error;
    if (!result->isWhole())
        return Error(Error::Kind::File,
                     Tr::tr("The copy is incomplete: the paths above were left out. The rest arrived (%1).")
                         .arg(result->summary()));
    Console::print(Tr::tr("Copied %1.\n").arg(result->summary()).toUtf8());
    return 0;
}

Result<int> runList(Invocation &run)
{
    const Result<QString> format = run.outputFormat({u"json"_s});
    if (!format)
        return format.error();
    if (run.operands().size() != 1 || !Invocation::isRemote(run.operands().first()))
        return usageError(Tr::tr("ls takes one folder, written POD:PATH."));
    const Result<Invocation::Place> place = run.place(run.operands().first());
    Result<Listing> listing = place ? run.await(place->system->list(place->path, nullptr)) : place.error();
    if (!listing)
        return listing.error();

    std::sort(listing->entries.begin(), listing->entries.end(),
              [](const FileEntry &a, const FileEntry &b) { return a.name < b.name; });
    const QStringList types{u"file"_s, u"folder"_s, u"link"_s, u"other"_s};
    QList<QStringList> rows;
    QJsonArray list;
    for (const FileEntry &entry : std::as_const(listing->entries)) {
        const QString modified = QDateTime::fromSecsSinceEpoch(entry.modified).toUTC().toString(Qt::ISODate);
        rows.append(
            {entry.modeText(), entry.owner, QString::number(entry.size), modified, FilePath::display(entry.name)});
        QJsonObject object{{u"name"_s, QString::fromUtf8(entry.name)},
                           {u"type"_s, types.at(int(entry.type))},
                           {u"size"_s, entry.size},
                           {u"mode"_s, u"%1"_s.arg(entry.mode, 4, 8, QChar(u'0'))},
                           {u"owner"_s, entry.owner},
                           {u"modified"_s, modified}};
        if (!entry.name.isValidUtf8())
            object.insert(u"nameBase64", QLatin1String(entry.name.toBase64()));
        list.append(object);
    }
    if (format->isEmpty())
        Console::printTable(rows);
    else
        Console::print(QJsonDocument(list).toJson());
    return 0;
}

} // namespace Podhatch
