#include "ui/files/filelistmodel.h"

#include "core/files/filepath.h"
#include "core/files/localfilesystem.h"
#include "core/files/transfer.h"
#include "ui/common/theme.h"

#include <QDateTime>
#include <QMimeData>
#include <QUrl>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QLatin1String paneMimeType("application/x-podhatch-files");

// A container's files exist only for this program, so the desktop is offered no URL for them.
class PaneMimeData : public QMimeData
{
public:
    explicit PaneMimeData(FileSelection files)
        : selection(std::move(files))
    {
        setData(paneMimeType, {});
        if (!selection.system->isLocal())
            return;
        QList<QUrl> urls;
        for (const QByteArray &path : std::as_const(selection.paths))
            urls.append(QUrl::fromEncoded("file://" + path.toPercentEncoding("/")));
        setUrls(urls);
    }

    const FileSelection selection;
};

FileSelection selectionIn(const QMimeData *data)
{
    if (const auto *own = dynamic_cast<const PaneMimeData *>(data))
        return own->selection;
    FileSelection selection{std::make_shared<LocalFileSystem>(), {}};
    for (const QUrl &url : data->urls()) {
        if (url.isLocalFile())
            selection.paths.append(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()));
    }
    return selection;
}

} // namespace

FileListModel::FileListModel(FileSystemPtr system, QObject *parent)
    : QAbstractTableModel(parent)
    , m_system(std::move(system))
{
}

void FileListModel::setListing(const Listing &listing)
{
    beginResetModel();
    m_listing = listing;
    arrange();
    endResetModel();
}

void FileListModel::setShowsHidden(bool shows)
{
    m_showsHidden = shows;
    setListing(m_listing);
}

void FileListModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    setListing(m_listing);
}

void FileListModel::arrange()
{
    const QList<FileEntry> &entries = m_listing.entries;
    m_rows.clear();
    for (qsizetype i = 0; i < entries.size(); ++i) {
        if (m_showsHidden || !entries[i].name.startsWith('.'))
            m_rows.append(i);
    }
    const auto precedes = [this](const FileEntry &a, const FileEntry &b) {
        if (m_sortColumn == Size && a.size != b.size)
            return a.size < b.size;
        if (m_sortColumn == Modified && a.modified != b.modified)
            return a.modified < b.modified;
        if (m_sortColumn == Mode && a.mode != b.mode)
            return a.mode < b.mode;
        if (m_sortColumn == Owner && a.owner != b.owner)
            return a.owner < b.owner;
        return a.name.compare(b.name, Qt::CaseInsensitive) < 0;
    };
    std::stable_sort(m_rows.begin(), m_rows.end(), [&](qsizetype a, qsizetype b) {
        if (entries[a].opensAsFolder() != entries[b].opensAsFolder())
            return entries[a].opensAsFolder();
        return m_sortOrder == Qt::AscendingOrder ? precedes(entries[a], entries[b]) : precedes(entries[b], entries[a]);
    });
}

QByteArray FileListModel::pathOf(const QModelIndex &index) const
{
    return FilePath::join(folder(), entry(index).name);
}

FileSelection FileListModel::selectionOf(const QModelIndexList &indexes) const
{
    FileSelection selection{m_system, {}};
    for (const QModelIndex &index : indexes) {
        if (index.column() == Name)
            selection.paths.append(pathOf(index));
    }
    return selection;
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
    const FileEntry &file = entry(index);
    if (role == Qt::DecorationRole && index.column() == Name) {
        static const std::array icons{icon("file", Tone::Muted), icon("folder", Tone::Accent),
                                      icon("link", Tone::Muted), icon("link", Tone::Accent)};
        return icons.at((file.type == FileEntry::Type::Link ? 2U : 0U) + (file.opensAsFolder() ? 1U : 0U));
    }
    if (role == Qt::ForegroundRole && index.column() != Name)
        return colourOf(Tone::Muted);
    if (role != Qt::DisplayRole)
        return {};
    switch (index.column()) {
    case Name:
        return FilePath::display(file.name);
    case Size:
        return file.type == FileEntry::Type::File ? formatSize(file.size) : QString();
    case Modified:
        return QDateTime::fromSecsSinceEpoch(file.modified).toString(u"yyyy-MM-dd HH:mm");
    case Mode:
        return file.modeText();
    default:
        return file.owner;
    }
}

QVariant FileListModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Name"), tr("Size"), tr("Modified"), tr("Mode"), tr("Owner")}.value(section);
}

Qt::ItemFlags FileListModel::flags(const QModelIndex &index) const
{
    return QAbstractTableModel::flags(index) | Qt::ItemIsDropEnabled
         | (index.isValid() ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
}

QStringList FileListModel::mimeTypes() const
{
    return {paneMimeType, u"text/uri-list"_s};
}

QMimeData *FileListModel::mimeData(const QModelIndexList &indexes) const
{
    return new PaneMimeData(selectionOf(indexes));
}

QByteArray FileListModel::dropFolder(const QModelIndex &target) const
{
    return target.isValid() && entry(target).opensAsFolder() ? pathOf(target) : folder();
}

bool FileListModel::canDropMimeData(const QMimeData *data, Qt::DropAction, int, int, const QModelIndex &) const
{
    return !folder().isEmpty() && (data->hasUrls() || dynamic_cast<const PaneMimeData *>(data));
}

bool FileListModel::dropMimeData(const QMimeData *data, Qt::DropAction, int, int, const QModelIndex &parent)
{
    const FileSelection files = selectionIn(data);
    const QByteArray target = dropFolder(parent);
    // Letting go of a file where it already is means "never mind".
    if (files.paths.isEmpty()
        || (files.system == m_system
            && (FilePath::parent(files.paths.first()) == target || files.paths.contains(target))))
        return false;
    emit dropped(files, target);
    return true;
}

} // namespace Podhatch
