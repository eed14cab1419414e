#include "core/files/listingparser.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QSet>

namespace Podhatch {

namespace {

struct Record
{
    QByteArray fields;
    QByteArray name;
};

std::optional<Record> nextRecord(const QByteArray &output, qsizetype &at)
{
    const qsizetype first = output.indexOf('/', at);
    const qsizetype second = first < 0 ? -1 : output.indexOf('/', first + 1);
    if (second < 0 || first - at < 2 || output.mid(first - 2, 2) != " ." || output.mid(second + 1, 1) != "\n")
        return {};
    Record record{output.sliced(at, first - 2 - at), output.sliced(first + 1, second - first - 1)};
    at = second + 2;
    return record;
}

// MODE_IN_HEX SIZE TIME UID USER
std::optional<FileEntry> entryFrom(const Record &record)
{
    const QByteArrayList fields = record.fields.left(400).split(' ');
    std::array<bool, 3> valid{};
    const quint32 mode = fields.value(0).toUInt(&valid[0], 16);
    const qint64 size = fields.value(1).toLongLong(&valid[1]);
    const qint64 modified = fields.value(2).toLongLong(&valid[2]);
    if (valid != std::array{true, true, true} || fields.size() < 5 || size < 0)
        return {};
    const QByteArray owner = fields[4] == "UNKNOWN" ? fields[3] : fields.sliced(4).join(' ');
    return FileEntry{
        record.name, FileEntry::typeOf(mode), size, mode & 01777U, modified, printable(QString::fromUtf8(owner))};
}

Error senseless()
{
    return {Error::Kind::Rejected, Tr::tr("The container's list of files makes no sense, so nothing in it is used.")};
}

} // namespace

Result<QList<Result<FolderContent>>> parseListings(const QByteArray &output, const QByteArrayList &folders)
{
    QList<Result<FolderContent>> contents;
    FolderContent content;
    QSet<QByteArray> names;
    QSet<QByteArray> linksToFolders;
    qsizetype total = 0;
    for (qsizetype at = 0; contents.size() < folders.size();) {
        const std::optional<Record> record = nextRecord(output, at);
        if (!record)
            return senseless();
        if (++total > FileSession::maximumEntries)
            return Error(
                Error::Kind::Rejected,
                Tr::tr("The container lists more than the limit of %1 entries.").arg(FileSession::maximumEntries));

        if (record->fields == "to-folder") {
            linksToFolders.insert(record->name);
        } else if (record->fields == "end" || record->fields == "unreadable" || record->fields == "missing") {
            const QString folder = FilePath::display(folders[contents.size()]);
            content.unexamined = std::max<qsizetype>(record->name.toInt() - content.entries.size(), 0);
            if (record->fields == "end")
                contents.append(content);
            else if (record->fields == "missing")
                contents.append(Error(Error::Kind::NotFound, Tr::tr("There is no folder %1.").arg(folder)));
            else
                contents.append(Error(Error::Kind::File, Tr::tr("Cannot read %1: Permission denied.").arg(folder)));
            content = {};
            names.clear();
            linksToFolders.clear();
        } else {
            std::optional<FileEntry> entry = entryFrom(*record);
            if (!entry || !FilePath::isPlainName(entry->name) || entry->name.size() > 4096
                || names.contains(entry->name))
                return senseless();
            names.insert(entry->name);
            entry->linksToFolder = linksToFolders.contains(entry->name);
            content.entries.append(*entry);
        }
    }
    return contents;
}

Result<FileEntry> parseStat(const QByteArray &output, const QByteArray &name)
{
    qsizetype at = 0;
    const std::optional<Record> record = nextRecord(output, at);
    const std::optional<FileEntry> entry = record ? entryFrom({record->fields, name}) : std::nullopt;
    if (!entry)
        return senseless();
    return *entry;
}

} // namespace Podhatch
