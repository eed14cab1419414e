#include "ui/features/files/dragout.h"

#include "core/base/text.h"
#include "core/files/filepath.h"
#include "core/platform/fuse/mountpoint.h"
#include "ui/features/files/handoverrow.h"
#include "ui/platform/filemanager.h"

#include <QApplication>
#include <QDir>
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
        if (type == FileManager::urlListType)
            return m_drag ? m_drag->takeUrls() : QVariantList();
        if (type != FileManager::directSaveType)
            return FileMimeData::retrieveData(type, preferred);
        const QByteArray path = localFolderOf(QUrl::fromEncoded(FileManager::readDirectSave()));
        return QByteArray(
            m_drag && FilePath::name(path) == proposedName && m_drag->deliver(FilePath::parent(path)) ? "S" : "E");
    }

private:
    QPointer<DragOut> m_drag;
};

DragOut::DragOut(FileSelection files, QObject *parent)
    : QObject(parent)
    , m_files(std::move(files))
{
}

QMimeData *DragOut::mimeData()
{
    auto *data = new MimeData(m_files, this);
    m_underWay = new QObject(this);
    FileManager::offerToDolphin(this, *data);
    if (FileManager::hasDirectSave()) {
        data->setData(FileManager::directSaveType, {});
        // By then the drag has its window.
        QTimer::singleShot(0, this, [] { FileManager::writeDirectSave(proposedName); });
    }
    if (const Result<Done> available = Fuse::checkAvailable(); !available) {
        m_noMount = available.error();
        return data;
    }
    data->setData(FileManager::urlListType, {});
    QTimer::singleShot(0, m_underWay.data(), [this] { FileManager::keepUrlsFromDirectSavers(m_underWay); });
    qApp->installEventFilter(this);
    return data;
}

// A mount takes some milliseconds, and the pointer's way to the other program gives it those.
bool DragOut::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::DragLeave && watched->isWindowType())
        startMount();
    m_isDroppedHere |= event->type() == QEvent::Drop;
    return false;
}

void DragOut::startMount()
{
    if (m_mount || m_noMount || m_isDelivered || m_isHandedOver)
        return;
    const QString runtime = qEnvironmentVariable("XDG_RUNTIME_DIR");
    Mount::Options options{.system = m_files.system,
                           .path = FilePath::parent(m_files.paths.first()),
                           .folder = QDir(QDir::isAbsolutePath(runtime) ? runtime : QDir::tempPath())
                                         .filePath("podhatch-drag-"_L1 + QLatin1String(randomToken(6)))};
    for (const QByteArray &path : m_files.paths)
        options.handedOver.append(FilePath::name(path));
    m_mount = new Mount(options, this);
    connect(m_mount, &Mount::ended, this, [this](const std::optional<Error> &failure) { m_noMount = failure; });
}

QVariantList DragOut::takeUrls()
{
    startMount();
    if (!m_mount || m_noMount)
        return {};
    QVariantList urls;
    for (const QByteArray &name : m_mount->options().handedOver)
        urls.append(localUrl(FilePath::join(QFile::encodeName(m_mount->options().folder), name)));
    m_hasGivenUrls = true;
    handOver();
    return urls;
}

// Some programs ask for the URLs while the pointer passes over them, and others only after the drop.
void DragOut::handOver()
{
    if (!m_isTaken || !m_hasGivenUrls || !m_mount || m_noMount || m_isDelivered || std::exchange(m_isHandedOver, true))
        return;
    m_row = new HandoverRow(m_mount);
    emit handedOver(m_row);
}

void DragOut::dragEnded(bool isTaken)
{
    delete m_underWay;
    qApp->removeEventFilter(this);
    m_isTaken = isTaken && !m_isDroppedHere;
    handOver();
    const bool isOutside = QApplication::widgetAt(QCursor::pos()) == nullptr;
    QTimer::singleShot(std::chrono::seconds(2), this, [this, isOutside] { conclude(isOutside); });
    QTimer::singleShot(std::chrono::minutes(1), this, &QObject::deleteLater);
}

void DragOut::conclude(bool isOutside)
{
    if (m_isHandedOver || m_isDelivered)
        return;
    if (!m_isTaken)
        delete m_mount;
    if (isOutside)
        emit notUnderstood(m_noMount
                               ? tr("That program can take the files only through a mount. %1").arg(m_noMount->text())
                               : tr("No program has taken the files."));
}

void DragOut::extractSelectedFilesTo(const QString &folder)
{
    deliver(folder.startsWith(u'/') ? QFile::encodeName(folder) : localFolderOf(QUrl(folder)));
}

bool DragOut::deliver(const QByteArray &folder)
{
    if (!folder.isEmpty() && !std::exchange(m_isDelivered, true)) {
        delete m_row;
        delete m_mount;
        emit droppedIn(folder);
    }
    return m_isDelivered;
}

} // namespace Podhatch
