#include "core/files/localfilesystem.h"

#include "core/base/tr.h"
#include "core/files/localsession.h"

#include <QStorageInfo>

namespace Podhatch {

QString LocalFileSystem::title() const
{
    return Tr::tr("This computer");
}

Job<QString> *LocalFileSystem::instance(QObject *owner) const
{
    return Job<QString>::finished(QString(), owner);
}

Job<QByteArrayList> *LocalFileSystem::volumes(QObject *owner) const
{
    return runOnWorker<QByteArrayList>(owner, [](Worker &) {
        QByteArrayList paths;
        for (const QStorageInfo &volume : QStorageInfo::mountedVolumes()) {
            const QByteArray path = QFile::encodeName(volume.rootPath());
            const auto isUnder = [&path](const char *folder) { return path.startsWith(folder); };
            if (std::ranges::any_of(std::array{"/media/", "/mnt", "/run/media/", "/Volumes/"}, isUnder))
                paths.append(path);
        }
        return paths;
    });
}

Result<std::unique_ptr<FileSession>> LocalFileSystem::open(const Worker &worker, Check, const OnSilence &) const
{
    return openLocalSession(worker);
}

} // namespace Podhatch
