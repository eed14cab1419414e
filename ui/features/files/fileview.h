#pragma once

#include "ui/features/files/filelistmodel.h"
#include "ui/kit/activityrow.h"

#include <QTreeView>

namespace Podhatch {

// The list in a pane. Whatever a drag proposes, a drop here or from here copies.
class FileView : public QTreeView
{
    Q_OBJECT

public:
    explicit FileView(FileListModel &model, QWidget *parent = nullptr);

    int selectedCount() const;
    QList<FileEntry> selectedEntries() const; // Named by their paths.
    FileSelection selectedFiles() const;
    void selectNames(const QSet<QByteArray> &names, const QByteArray &current);
    bool isRenaming() const { return state() == EditingState; }
    bool isInUse() const;                     // A press, a drag or a rename is under way, which new rows would upset.
    void setPlaceholder(const QString &text); // Shown while there are no rows.
    // For a later listing of the same folder. The row at the top stays there.
    void renew(const Listing &listing, FileListModel::Order order);

signals:
    void draggedOut(const Podhatch::FileSelection &files, const QByteArray &localFolder);
    void handedOver(Podhatch::ActivityRow *row); // The row belongs to whoever takes it.
    void dragNotUnderstood(const QString &reason);

protected:
    void paintEvent(QPaintEvent *event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void startDrag(Qt::DropActions actions) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragMoveEvent(QDragMoveEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    FileListModel &m_model;
    QString m_placeholder;
};

} // namespace Podhatch
