#pragma once

#include "core/files/filebrowser.h"
#include "core/filetools/treesize.h"
#include "ui/kit/filedrag.h"
#include "ui/kit/theme.h"

#include <QAbstractTableModel>

namespace Podhatch {

// One folder's entries, folders first. It is the target of drops, and passes on renames.
class FileListModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Name, Size, Modified, Mode, Owner, ColumnCount };

    enum class Order { Sorted, Kept }; // Kept: the rows stay in their order, and new ones come last.

    using QAbstractTableModel::QAbstractTableModel;

    void setListing(const FileSystemPtr &system, const Listing &listing, Order order = Order::Sorted);
    bool hasEntriesOf(const Listing &listing) const;
    bool isSorted() const { return m_isSorted; }
    void setShowsHidden(bool shows);
    void setFilter(const QString &text); // Part of a name, or a pattern with * and ?.
    void addFolderSizes(const QHash<QByteArray, TreeSize> &byPath);
    void forgetFolderSizes();

    const FileSystemPtr &system() const { return m_system; }
    const Listing &listing() const { return m_listing; }
    const QByteArray &folder() const { return m_listing.folder; }
    const QList<FileEntry> &allEntries() const { return m_listing.entries; }
    const FileEntry &entry(int row) const { return m_listing.entries.at(m_rows.at(row)); }
    QByteArray pathOf(int row) const;
    int rowNamed(const QByteArray &name) const; // -1 if it is not shown.

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    void sort(int column, Qt::SortOrder order) override;

    Qt::DropActions supportedDropActions() const override { return Qt::CopyAction; }
    QStringList mimeTypes() const override;
    bool canDropMimeData(const QMimeData *data, Qt::DropAction, int, int, const QModelIndex &parent) const override;
    bool dropMimeData(const QMimeData *data, Qt::DropAction, int, int, const QModelIndex &parent) override;

signals:
    void dropped(const Podhatch::FileSelection &files, const QByteArray &folder);
    void renameRequested(const QByteArray &path, const QByteArray &name);

private:
    void arrange();
    void showFolderSizes();
    std::optional<TreeSize> measured(const FileEntry &file) const;
    QString sizeText(const FileEntry &file) const;

    FileSystemPtr m_system;
    Listing m_listing;
    QList<qsizetype> m_rows;
    QHash<QByteArray, TreeSize> m_folderSizes;
    bool m_isSorted = true;
    bool m_showsHidden = false;
    QString m_filter;
    QFont m_modeFont = fixedFont();
    int m_sortColumn = Name;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace Podhatch
