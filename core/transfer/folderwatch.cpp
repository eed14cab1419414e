#include "core/transfer/folderwatch.h"

#include "core/files/filepath.h"
#include "core/files/localsession.h"

#include <QDateTime>
#include <QElapsedTimer>

namespace Podhatch {

namespace {

struct Look
{
    size_t fingerprint = 0;
    qint64 newestChange = 0;
    qint64 milliseconds = 0;
};

Result<Look> lookAt(const QByteArray &root, const Worker &worker)
{
    QElapsedTimer timer;
    timer.start();
    const std::unique_ptr<FileSession> session = openLocalSession(worker);
    const Result<FileEntry> top = session->stat(root, FileSession::Links::Follow);
    Look look{0, top ? top->changed : 0};
    for (QByteArrayList folders{root}; !folders.isEmpty();) {
        const QByteArray folder = folders.takeLast();
        const auto listed = session->list({folder});
        if (!listed)
            return listed.error();
        for (const FileEntry &entry : listed->first() ? listed->first()->entries : QList<FileEntry>()) {
            look.fingerprint +=
                qHashMulti(0, folder, entry.name, entry.size, entry.modified, entry.changed, entry.inode);
            look.newestChange = std::max(look.newestChange, entry.changed);
            if (entry.type == FileEntry::Type::Folder)
                folders.append(FilePath::join(folder, entry.name));
        }
    }
    look.milliseconds = timer.elapsed();
    return look;
}

} // namespace

FolderWatch::FolderWatch(QByteArray folder, QObject *parent)
    : QObject(parent)
    , m_folder(std::move(folder))
    , m_lastLook(QDateTime::currentSecsSinceEpoch())
{
    m_reminder.setSingleShot(true);
    m_reminder.callOnTimeout(this, &FolderWatch::changed);
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &FolderWatch::look);
    look();
}

void FolderWatch::look()
{
    // The kernel stamps files with a clock that lags a little.
    const qint64 now = (QDateTime::currentMSecsSinceEpoch() - 20) / 1000;
    runOnWorker<Look>(this, [folder = m_folder](Worker &worker) {
        return lookAt(folder, worker);
    })->then([this, now](const Result<Look> &look) {
        if (!look)
            return;
        // Times count whole seconds, so a file stamped in the second of the last look may have changed after it.
        const bool isRecent = look->newestChange >= std::exchange(m_lastLook, now) && look->newestChange <= now + 1;
        const bool differs = m_fingerprint.value_or(look->fingerprint) != look->fingerprint;
        m_fingerprint = look->fingerprint;
        m_timer.start(int(std::max<qint64>(700, look->milliseconds * 20)));
        if (differs || isRecent)
            emit changed();
    });
}

} // namespace Podhatch
