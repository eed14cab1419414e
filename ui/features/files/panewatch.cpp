#include "ui/features/files/panewatch.h"

#include "core/containerfiles/containerfilesystem.h"
#include "core/resources/objectwatch.h"

#include <QFile>
#include <QFileSystemWatcher>

namespace Podhatch {

PaneWatch::PaneWatch(FileSystemPtr system, QObject *parent)
    : QObject(parent)
    , m_system(std::move(system))
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &PaneWatch::folderChanged);
}

void PaneWatch::follow(const QByteArray &folder, qsizetype entries)
{
    m_pause = std::chrono::milliseconds(std::max<qsizetype>(250, entries / 10));
    if (const ContainerFileSystem *container = asContainer(m_system)) {
        if (m_pod)
            return;
        const ContainerRef &where = container->container();
        m_pod = new ObjectWatch(ObjectRef::pod(container->cluster(), where.namespaceName, where.pod), this);
        connect(m_pod, &ObjectWatch::seen, this, &PaneWatch::followPod);
        return;
    }
    if (!m_system->isLocal()) // Any pod shows the same files of a claim or a node.
        return;
    if (!m_folders) {
        m_folders = new QFileSystemWatcher(this);
        connect(m_folders, &QFileSystemWatcher::directoryChanged, this, &PaneWatch::remindSoon);
    }
    const QString path = QFile::decodeName(folder);
    const QStringList watched = m_folders->directories();
    if (path.isEmpty() || watched.contains(path))
        return;
    if (!watched.isEmpty())
        m_folders->removePaths(watched);
    // A name that is not text cannot be watched, nor can a folder that is gone, and the system may have no watch left.
    if (QFile::encodeName(path) == folder && m_folders->addPath(path))
        remindSoon(); // For what has changed between the listing and now.
    else
        remindLater();
}

void PaneWatch::remindSoon()
{
    remindWithin(m_pause);
}

void PaneWatch::remindLater()
{
    if (m_system->isLocal())
        remindWithin(m_pause * 6);
}

void PaneWatch::remindWithin(std::chrono::milliseconds time)
{
    if (!m_timer.isActive() || m_timer.remainingTimeAsDuration() > time)
        m_timer.start(time);
}

void PaneWatch::followPod(const QJsonObject &json)
{
    const Pod pod = Pod::fromJson(json);
    const Pod::Container *container = pod.find(asContainer(m_system)->container().container);
    const QString run = container && container->isRunning() ? pod.uid + container->instance() : QString();
    if (std::exchange(m_runningNow, run).value_or(run) != run)
        emit containerChanged();
    if (run.isEmpty())
        return;
    const bool isNewPod = std::exchange(m_lastPod, pod.uid) != pod.uid;
    if (const QString last = std::exchange(m_lastRun, run); !last.isEmpty() && last != run)
        emit containerReplaced(isNewPod);
}

} // namespace Podhatch
