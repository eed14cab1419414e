#include "ui/features/files/filelistmodel.h"

#include "core/files/filepath.h"
#include "core/filetools/namepattern.h"
#include "ui/kit/widgets.h"

#include <QDateTime>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Compares as people do: without regard to case, and with "9" before "10".
QByteArray sortKey(const QByteArray &name)
{
    QByteArray key;
    key.reserve(name.size() + 8);
    const auto isDigit = [](char byte) { return byte >= '0' && byte <= '9'; };
    for (const char *at = name.cbegin(); at != name.cend();) {
        const char *end = std::find_if_not(at, name.cend(), isDigit);
        if (end == at) {
            key += *at >= 'A' && *at <= 'Z' ? char(*at + 'a' - 'A') : *at;
            ++at;
            continue;
        }
        at = std::find_if(at, end - 1, [](char digit) { return digit != '0'; });
        key.append('0').append(char(std::min<qsizetype>(end - at, 127))).append(at, end - at);
        at = end;
    }
    return key;
}

} // namespace

void FileListModel::setListing(const FileSystemPtr &system, const Listing &listing, Order order)
{
    QHash<QByteArray, int> rowsBefore;
    for (int row = 0; order == Order::Kept && row < rowCount(); ++row)
        rowsBefore.insert(entry(row).name, row);
    const auto rowBefore = [this, &rowsBefore](qsizetype index) {
        return rowsBefore.value(m_listing.entries.at(index).name, std::numeric_limits<int>::max());
    };

    beginResetModel();
    m_system = system;
    m_listing = listing;
    arrange();
    m_isSorted = rowsBefore.isEmpty() || std::ranges::is_sorted(m_rows, {}, rowBefore);
    if (!m_isSorted)
        std::ranges::stable_sort(m_rows, {}, rowBefore);
    endResetModel();
}

bool FileListModel::hasEntriesOf(const Listing &listing) const
{
    const auto looks = [](const FileEntry &file) {
        return std::tie(file.name, file.type, file.size, file.mode, file.modified, file.owner, file.linkTarget);
    };
    return std::ranges::equal(m_listing.entries, listing.entries, {}, looks, looks);
}

int FileListModel::rowNamed(const QByteArray &name) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (entry(row).name == name)
            return row;
    }
    return -1;
}

void FileListModel::setShowsHidden(bool shows)
{
    m_showsHidden = shows;
    setListing(m_system, m_listing);
}

void FileListModel::setFilter(const QString &text)
{
    m_filter = text;
    setListing(m_system, m_listing);
}

void FileListModel::addFolderSizes(const QHash<QByteArray, TreeSize> &byPath)
{
    m_folderSizes.insert(byPath);
    showFolderSizes();
    if (m_sortColumn == Size)
        setListing(m_system, m_listing);
}

void FileListModel::forgetFolderSizes()
{
    if (!std::exchange(m_folderSizes, {}).isEmpty())
        showFolderSizes();
}

void FileListModel::showFolderSizes()
{
    if (rowCount() > 0)
        emit dataChanged(index(0, Size), index(rowCount() - 1, Size));
}

std::optional<TreeSize> FileListModel::measured(const FileEntry &file) const
{
    if (file.type != FileEntry::Type::Folder || m_folderSizes.isEmpty())
        return {};
    const auto found = m_folderSizes.constFind(FilePath::join(folder(), file.name));
    return found == m_folderSizes.cend() ? std::nullopt : std::optional(*found);
}

QString FileListModel::sizeText(const FileEntry &file) const
{
    if (const std::optional<TreeSize> size = measured(file))
        return (size->isComplete ? QString() : u"≥ "_s) + formatSize(size->bytes);
    return file.type == FileEntry::Type::File ? formatSize(file.size) : QString();
}

void FileListModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    setListing(m_system, m_listing);
}

void FileListModel::arrange()
{
    const QList<FileEntry> &entries = m_listing.entries;
    const NamePattern pattern(m_filter);
    QByteArrayList keys(entries.size());
    m_rows.clear();
    for (qsizetype i = 0; i < entries.size(); ++i) {
        if ((m_showsHidden || !entries[i].name.startsWith('.')) && pattern.matches(entries[i].name)) {
            m_rows.append(i);
            keys[i] = sortKey(entries[i].name);
        }
    }
    QList<qint64> sizes;
    for (qsizetype i = 0; m_sortColumn == Size && i < entries.size(); ++i)
        sizes.append(measured(entries[i]).value_or(TreeSize{entries[i].size}).bytes);
    const auto precedes = [&](qsizetype left, qsizetype right) {
        const FileEntry &a = entries[left];
        const FileEntry &b = entries[right];
        if (m_sortColumn == Size && sizes.at(left) != sizes.at(right))
            return sizes.at(left) < sizes.at(right);
        if (m_sortColumn == Modified && a.modified != b.modified)
            return a.modified < b.modified;
        if (m_sortColumn == Mode && a.mode != b.mode)
            return a.mode < b.mode;
        if (m_sortColumn == Owner && a.owner != b.owner)
            return a.owner < b.owner;
        return keys.at(left) < keys.at(right);
    };
    std::stable_sort(m_rows.begin(), m_rows.end(), [&](qsizetype a, qsizetype b) {
        if (entries[a].opensAsFolder() != entries[b].opensAsFolder())
            return entries[a].opensAsFolder();
        return m_sortOrder == Qt::AscendingOrder ? precedes(a, b) : precedes(b, a);
    });
}

QByteArray FileListModel::pathOf(int row) const
{
    return FilePath::join(folder(), entry(row).name);
}

int FileListModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int FileListModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FileListModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const FileEntry &file = entry(index.row());
    if (role == Qt::DecorationRole && index.column() == Name) {
        static const std::array icons{icon("file", Tone::Muted), icon("folder", Tone::Accent),
                                      icon("link", Tone::Muted), icon("link", Tone::Accent)};
        return icons.at((file.type == FileEntry::Type::Link ? 2U : 0U) + (file.opensAsFolder() ? 1U : 0U));
    }
    if (role == Qt::ForegroundRole && index.column() != Name)
        return colourOf(Tone::Muted);
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role == Qt::FontRole && index.column() == Mode)
        return m_modeFont;
    if (role == Qt::ToolTipRole && index.column() == Name)
        return plainToolTip(index.data().toString());
    if (role == Qt::ToolTipRole && index.column() == Size && file.type == FileEntry::Type::File)
        return file.size == 1 ? tr("1 byte") : tr("%L1 bytes").arg(file.size);
    if (role == Qt::ToolTipRole && index.column() == Size && measured(file))
        return measured(file)->text();
    if (role == Qt::EditRole)
        return FilePath::display(file.name);
    if (role != Qt::DisplayRole)
        return {};
    switch (index.column()) {
    case Name:
        return FilePath::display(file.name)
             + (file.linkTarget.isEmpty() ? QString() : u" → "_s + FilePath::display(file.linkTarget));
    case Size:
        return sizeText(file);
    case Modified:
        return QDateTime::fromSecsSinceEpoch(file.modified).toString(u"yyyy-MM-dd HH:mm");
    case Mode:
        return file.modeText();
    default:
        return file.owner;
    }
}

bool FileListModel::setData(const QModelIndex &index, const QVariant &value, int)
{
    if (value != index.data(Qt::EditRole))
        emit renameRequested(pathOf(index.row()), value.toString().toUtf8());
    return false;
}

QVariant FileListModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::TextAlignmentRole && (section == Size || section == Modified))
        return int(Qt::AlignRight | Qt::AlignVCenter);
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Name"), tr("Size"), tr("Modified"), tr("Mode"), tr("Owner")}.value(section);
}

Qt::ItemFlags FileListModel::flags(const QModelIndex &index) const
{
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    return QAbstractTableModel::flags(index) | Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled
         | (index.column() == Name ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

QStringList FileListModel::mimeTypes() const
{
    return {FileMimeData::mimeType, u"text/uri-list"_s};
}

bool FileListModel::canDropMimeData(const QMimeData *data, Qt::DropAction, int, int, const QModelIndex &) const
{
    return !folder().isEmpty() && FileSelection::mayBeIn(data);
}

bool FileListModel::dropMimeData(const QMimeData *data, Qt::DropAction, int, int, const QModelIndex &parent)
{
    const FileSelection files = FileSelection::in(data);
    const QByteArray target = parent.isValid() && entry(parent.row()).opensAsFolder() ? pathOf(parent.row()) : folder();
    // Letting go of a file where it already is means "never mind".
    if (files.paths.isEmpty()
        || (files.system->isSameAs(*m_system)
            && (FilePath::parent(files.paths.first()) == target || files.paths.contains(target))))
        return false;
    emit dropped(files, target);
    return true;
}

} // namespace Podhatch
