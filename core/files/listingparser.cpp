#include "core/files/listingparser.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QSet>

#include <charconv>

namespace Podhatch {

namespace {

constexpr qsizetype longestName = 4096;

template<typename Number>
bool takeNumber(QByteArrayView &record, Number &number, int base = 10)
{
    const auto [end, error] = std::from_chars(record.begin(), record.end(), number, base);
    if (error != std::errc() || end == record.end() || *end != ' ')
        return false;
    record = QByteArrayView(end + 1, record.end());
    return true;
}

std::optional<FileEntry> entryFrom(QByteArrayView record)
{
    FileEntry entry;
    const bool isSound = takeNumber(record, entry.mode, 16) && takeNumber(record, entry.size) && entry.size >= 0
                      && takeNumber(record, entry.modified) && takeNumber(record, entry.changed)
                      && takeNumber(record, entry.user) && takeNumber(record, entry.group)
                      && takeNumber(record, entry.device) && takeNumber(record, entry.inode);
    if (!isSound)
        return {};
    entry.name = record.toByteArray();
    entry.type = FileEntry::typeOf(entry.mode);
    entry.mode &= 07777U;
    // So that no sum of them can overflow.
    entry.size = std::min(entry.size, qint64(1) << 60);
    for (qint64 *time : {&entry.modified, &entry.changed})
        *time = std::clamp(*time, -(qint64(1) << 36), qint64(1) << 37);
    return entry;
}

Error senseless()
{
    return {Error::Kind::Rejected, Tr::tr("The container's list of files makes no sense, so nothing in it is used.")};
}

} // namespace

Result<QList<FileEntry>> parseRecords(QByteArrayView output)
{
    QList<FileEntry> entries;
    const std::string_view text(output.data(), size_t(output.size()));
    for (size_t at = 0, end = 0; at < text.size(); at = end + 3) {
        end = text.find("//\n", at);
        std::optional<FileEntry> entry =
            end == std::string_view::npos ? std::nullopt : entryFrom(output.sliced(qsizetype(at), qsizetype(end - at)));
        if (!entry)
            return senseless();
        if (entries.size() == FileSession::maximumEntries)
            return Error(
                Error::Kind::Rejected,
                Tr::tr("The container lists more than the limit of %1 entries.").arg(FileSession::maximumEntries));
        entries.append(std::move(*entry));
    }
    return entries;
}

Result<QList<ListedFolder>> parseListings(const QByteArray &output, const QByteArrayList &folders)
{
    if (output.indexOf('\n') != folders.size())
        return senseless();
    Result<QList<FileEntry>> entries = parseRecords(QByteArrayView(output).sliced(folders.size() + 1));
    if (!entries)
        return entries.error();

    QList<ListedFolder> listed(folders.size());
    QHash<QByteArray, qsizetype> indexOf;
    for (qsizetype i = 0; i < folders.size(); ++i) {
        indexOf.insert(folders[i], i);
        listed[i].state = output[i] == 'r' ? FolderState::Readable
                        : output[i] == 'u' ? FolderState::Unreadable
                                           : FolderState::Missing;
    }
    QSet<QByteArray> seen;
    seen.reserve(entries->size());
    for (FileEntry &entry : *entries) {
        const QByteArray path = entry.name;
        const qsizetype slash = path.lastIndexOf('/');
        const qsizetype index = indexOf.value(path.first(std::max<qsizetype>(slash, 0)), -1);
        entry.name = path.sliced(slash + 1);
        if (index < 0 || !FilePath::isPlainName(entry.name) || entry.name.size() > longestName || seen.contains(path))
            return senseless();
        seen.insert(path);
        listed[index].entries.append(std::move(entry));
    }
    return listed;
}

QByteArray parseLinkTarget(const QByteArray &description, const QByteArray &path)
{
    if (const QByteArray start = path + " -> "; description.startsWith(start))
        return description.sliced(start.size());
    // BusyBox adds quotes. So do old GNU versions, which also escape with backslashes.
    const QByteArray start = '\'' + path + "' -> '";
    if (description.size() > start.size() && description.startsWith(start) && description.endsWith('\'')
        && !description.contains('\\'))
        return description.sliced(start.size()).chopped(1);
    return {};
}

} // namespace Podhatch
