#pragma once

#include "core/files/filesystem.h"

#include <QMenu>

namespace Podhatch {

class Settings;

// Folders to jump to: the usual ones, the mounted volumes and the user's bookmarks.
class PlacesMenu : public QMenu
{
    Q_OBJECT

public:
    PlacesMenu(Settings &settings, const QAction &bookmarking, QWidget *parent);

    void setSystem(const FileSystemPtr &system);
    void setFolder(const QByteArray &folder) { m_folder = folder; }
    void toggleBookmark(); // Of the current folder.

signals:
    void chosen(const QByteArray &folder); // Empty for the home folder.

private:
    void fill();
    QString bookmarkKey() const;
    QByteArrayList bookmarks() const;

    Settings &m_settings;
    const QAction &m_bookmarking;
    FileSystemPtr m_system;
    QByteArray m_folder;
    QByteArrayList m_volumes;
    QPointer<QObject> m_lookup;
};

} // namespace Podhatch
