#pragma once

#include "ui/kit/filedrag.h"

namespace Podhatch {

// One drag of a container's files to a file manager. Instead of being handed files, the file manager is
// asked for the folder of the drop, and an ordinary copy goes there. So size is no object, and nothing has
// its name before it is whole. Thunar and its kin answer by XDND Direct Save, and Dolphin by the D-Bus call
// that it has for Ark.
class DragOut : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.kde.ark.DndExtract")

public:
    // It stays for a while after the drag, as the answer may come late.
    explicit DragOut(QObject *parent);

    QMimeData *mimeDataFor(const FileSelection &files); // Right before the drag starts.
    void dragEnded(bool isOutside);

public slots:
    Q_SCRIPTABLE void extractSelectedFilesTo(const QString &folder);

signals:
    void droppedIn(const QByteArray &folder);
    void notUnderstood(); // It was dropped on a program that speaks neither.

private:
    class MimeData;

    bool deliver(const QByteArray &folder);

    bool m_isDelivered = false;
};

} // namespace Podhatch
