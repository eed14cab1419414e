#pragma once

#include "core/files/filesystem.h"

#include <QAbstractTableModel>

namespace Podhatch {

// Files on their way to a copy: dragged from a pane, or from the desktop.
struct FileSelection
{
    FileSystemPtr system;
    QByteArrayList paths;
};

// One folder's entries, folders first. It is the source and the target of drags.
class FileListModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Name, Size, Modified, Mode, Owner, ColumnCount };

    FileListModel(FileSystemPtr system, QObject *parent);

    void setListing(const Listing &listing);
    void setShowsHidden(bool shows);
    const QByteArray &folder() const { return m_listing.folder; }
    const FileEntry &entry(const QModelIndex &index) const { return m_listing.entries.at(m_rows.at(index.row())); }
    QByteArray pathOf(const QModelIndex &index) const;
    FileSelection selectionOf(const QModelIndexList &indexes) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    void sort(int column, Qt::SortOrder order) override;

    Qt::DropActions supportedDropActions() const override { return Qt::CopyAction; }
    QStringList mimeTypes() const override;
    QMimeData *mimeData(const QModelIndexList &indexes) const override;
    bool canDropMimeData(const QMimeData *data, Qt::DropAction, int, int, const QModelIndex &parent) const override;
    bool dropMimeData(const QMimeData *data, Qt::DropAction, int, int, const QModelIndex &parent) override;

signals:
    void dropped(const Podhatch::FileSelection &files, const QByteArray &folder);

private:
    void arrange();
    QByteArray dropFolder(const QModelIndex &target) const;

    FileSystemPtr m_system;
    Listing m_listing;
    QList<qsizetype> m_rows;
    bool m_showsHidden = false;
    int m_sortColumn = Name;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace Podhatch
