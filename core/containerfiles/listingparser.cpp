#include "core/containerfiles/listingparser.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QSet>

#include <array>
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

FolderState folderStateFrom(char letter)
{
    if (letter == 'r')
        return FolderState::Readable;
    if (letter == 'u')
        return FolderState::Unreadable;
    return FolderState::Missing;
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

Error tooManyEntries()
{
    return {Error::Kind::Rejected,
            Tr::tr("The container lists more than the limit of %1 entries.").arg(FileSession::maximumEntries)};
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
            return tooManyEntries();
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
        listed[i].state = folderStateFrom(output[i]);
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

Result<QByteArrayList> parseNames(const QByteArray &output, const QByteArray &counted)
{
    if (output.count('\0') > FileSession::maximumEntries)
        return tooManyEntries();
    QByteArrayList names = output.split('\0');
    names.removeLast();
    for (QByteArray &name : names) {
        if (!name.startsWith("./") || !FilePath::isPlainName(name.remove(0, 2)) || name.size() > longestName)
            return senseless();
    }
    if (counted != QByteArray::number(names.size()) + ',')
        return senseless();
    return names;
}

// Quoting and escaping only ever add bytes, so a target of the right length has neither.
QByteArray parseLinkTarget(const QByteArray &description, const QByteArray &path, qint64 length)
{
    const std::array<std::pair<QByteArray, QByteArray>, 3> forms{{
        {path + " -> ", ""},           // GNU
        {'\'' + path + "' -> '", "'"}, // BusyBox, and old GNU versions
        {path + " -> '", "'"},         // toybox
    }};
    for (const auto &[start, end] : forms) {
        if (description.size() == start.size() + length + end.size() && description.startsWith(start)
            && description.endsWith(end))
            return description.sliced(start.size(), length);
    }
    return {};
}

QHash<QByteArray, QByteArray> parseChecksums(const QByteArray &output)
{
    // A line is "SUM  PATH", or "SUM SIZE PATH".
    QHash<QByteArray, QByteArray> sums;
    for (const QByteArray &line : output.split('\n'))
        sums.insert(line.mid(line.indexOf(' ', line.indexOf(' ') + 1) + 1), line.left(line.indexOf(' ')));
    return sums;
}

} // namespace Podhatch
