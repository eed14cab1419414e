#include "core/files/transfer.h"

#include "core/base/tr.h"
#include "core/files/copier.h"

#include <QLocale>

using namespace Qt::StringLiterals;

namespace Podhatch {

QString formatSize(qint64 bytes)
{
    return bytes < 1024 ? Tr::tr("%1 B").arg(bytes) : QLocale().formattedDataSize(bytes, 1);
}

QString CopyResult::summary() const
{
    const QString files = copied.filesDone == 1 ? Tr::tr("1 file") : Tr::tr("%1 files").arg(copied.filesDone);
    const QString check =
        checks.isEmpty() ? Tr::tr("size checked only") : Tr::tr("verified by %1").arg(checks.join(Tr::tr(" and ")));
    return u"%1, %2, %3"_s.arg(files, formatSize(copied.bytesDone), check);
}

Transfer::Transfer(const CopyRequest &request, QObject *parent)
    : QObject(parent)
{
    Worker::start(m_worker, [this, request, worker = m_worker, mailbox = m_mailbox] {
        QElapsedTimer sinceReport;
        sinceReport.start();
        qint64 reportedBytes = 0;
        double speed = 0;
        const auto report = [&](const CopyProgress &progress) {
            if (sinceReport.elapsed() < 100)
                return;
            // A moving average over about three seconds.
            const double seconds = double(sinceReport.restart()) / 1000;
            const double latest =
                double(progress.bytesDone - std::exchange(reportedBytes, progress.bytesDone)) / seconds;
            speed = speed == 0 ? latest : speed + (latest - speed) * std::min(seconds / 3, 1.0);
            mailbox->post([this, progress, speed] { emit progressed(progress, speed); });
        };
        const CopyResult result = copyFiles(request, *worker, report);
        mailbox->post([this, result] { emit finished(result); });
    });
}

Transfer::~Transfer()
{
    m_mailbox->close();
    cancel();
}

} // namespace Podhatch
