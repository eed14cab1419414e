#include "ui/features/files/dragout.h"

#include "core/files/filepath.h"
#include "ui/platform/filemanager.h"

#include <QFile>
#include <QSysInfo>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QByteArrayView proposedName = "podhatch-drop";

QByteArray localFolderOf(const QUrl &url)
{
    const bool isHere =
        url.host().isEmpty() || url.host() == "localhost"_L1 || url.host() == QSysInfo::machineHostName().toLower();
    return url.isLocalFile() && isHere ? QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1())
                                       : QByteArray();
}

} // namespace

class DragOut::MimeData : public FileMimeData
{
public:
    MimeData(const FileSelection &files, DragOut *drag)
        : FileMimeData(files)
        , m_drag(drag)
    {
    }

protected:
    // Being asked is no sign of a drop. A URL in place of our proposal is.
    QVariant retrieveData(const QString &type, QMetaType preferred) const override
    {
        if (type != FileManager::directSaveType)
            return FileMimeData::retrieveData(type, preferred);
        const QByteArray path = localFolderOf(QUrl::fromEncoded(FileManager::readDirectSave()));
        return QByteArray(
            m_drag && FilePath::name(path) == proposedName && m_drag->deliver(FilePath::parent(path)) ? "S" : "E");
    }

private:
    QPointer<DragOut> m_drag;
};

DragOut::DragOut(QObject *parent)
    : QObject(parent)
{
}

QMimeData *DragOut::mimeDataFor(const FileSelection &files)
{
    auto *data = new MimeData(files, this);
    FileManager::offerToDolphin(this, *data);
    if (FileManager::hasDirectSave()) {
        data->setData(FileManager::directSaveType, {});
        // By then the drag has its window.
        QTimer::singleShot(0, this, [] { FileManager::writeDirectSave(proposedName); });
    }
    return data;
}

void DragOut::dragEnded(bool isOutside)
{
    QTimer::singleShot(std::chrono::seconds(2), this, [this, isOutside] {
        if (isOutside && !m_isDelivered)
            emit notUnderstood();
    });
    QTimer::singleShot(std::chrono::minutes(1), this, &QObject::deleteLater);
}

void DragOut::extractSelectedFilesTo(const QString &folder)
{
    deliver(folder.startsWith(u'/') ? QFile::encodeName(folder) : localFolderOf(QUrl(folder)));
}

bool DragOut::deliver(const QByteArray &folder)
{
    if (!folder.isEmpty() && !std::exchange(m_isDelivered, true))
        emit droppedIn(folder);
    return m_isDelivered;
}

} // namespace Podhatch
