#pragma once

#include "ui/kit/activityrow.h"
#include "ui/kit/filedrag.h"

#include <QPointer>

namespace Podhatch {

class Mount;

// One drag of a container's files to another program, at any size.
//
// Where it can be, the program is asked for the folder of the drop, and an ordinary copy goes there, so that nothing
// has its name before it is whole. Thunar and its kin answer by XDND Direct Save, and Dolphin by the D-Bus call that it
// has for Ark. Any other program gets URLs in a mount of just these files, which is made when the drag leaves the
// window.
class DragOut : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.kde.ark.DndExtract")

public:
    // The files are in one folder. It stays for a while after the drag, as the answer may come late.
    DragOut(FileSelection files, QObject *parent);

    QMimeData *mimeData(); // Right before the drag starts.
    void dragEnded(bool isTaken);

public slots:
    Q_SCRIPTABLE void extractSelectedFilesTo(const QString &folder);

signals:
    void droppedIn(const QByteArray &folder);
    void handedOver(Podhatch::ActivityRow *row); // It keeps the mount for the program that has taken the URLs.
    void notUnderstood(const QString &reason);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    class MimeData;

    bool deliver(const QByteArray &folder);
    void startMount();
    QVariantList takeUrls();
    void handOver();
    void conclude(bool isOutside);

    const FileSelection m_files;
    std::optional<Error> m_noMount;
    QPointer<Mount> m_mount;
    QPointer<ActivityRow> m_row;
    QPointer<QObject> m_underWay;
    bool m_hasGivenUrls = false;
    bool m_isDroppedHere = false;
    bool m_isTaken = false; // By another program.
    bool m_isDelivered = false;
    bool m_isHandedOver = false;
};

} // namespace Podhatch
