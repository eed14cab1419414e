#include "core/doctor/supportreport.h"

#include "core/base/log.h"
#include "core/base/tr.h"
#include "core/cluster/discovery.h"
#include "core/doctor/doctor.h"
#include "core/threads/threads.h"

#include <QDateTime>
#include <QFile>
#include <QSaveFile>
#include <QSslSocket>
#include <QTimer>

#include <archive.h>
#include <zlib.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString librariesAtBuild()
{
    QFile list(u":/libraries.txt"_s);
    return list.open(QIODevice::ReadOnly) ? QString::fromUtf8(list.readAll()).trimmed() : QString();
}

// Its frame is not translated, as it is written for whoever gives support.
QString supportText(const QString &serverVersion, const QString &connection)
{
    const QStringList lines{
        u"Podhatch support report, "_s + QDateTime::currentDateTimeUtc().toString(Qt::ISODate),
        u"\n== Versions"_s,
        u"Podhatch:   "_s + QLatin1String(PODHATCH_VERSION),
        u"Qt:         "_s + QLatin1String(qVersion()),
        u"Libraries:  %1, %2, zlib %3"_s.arg(QSslSocket::sslLibraryVersionString(),
                                             QLatin1String(archive_version_string()), QLatin1String(zlibVersion())),
        u"Built with: "_s + librariesAtBuild(),
        u"System:     %1, %2 %3, %4"_s.arg(QSysInfo::prettyProductName(), QSysInfo::kernelType(),
                                           QSysInfo::kernelVersion(), QSysInfo::currentCpuArchitecture()),
        u"Server:     "_s + serverVersion,
        u"\n== Connection"_s,
        connection.trimmed(),
        u"\n== Recent log"_s,
    };
    return (lines + Log::recentLines()).join(u'\n') + u'\n';
}

Result<Done> writeForUserAlone(const QString &path, const QByteArray &content)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)
        || file.write(content) != content.size() || !file.commit())
        return Error(Error::Kind::File, Tr::tr("Cannot write %1: %2.").arg(path, file.errorString()));
    return Done();
}

} // namespace

Job<QString> *gatherSupportReport(const ClusterPtr &cluster, const QString &namespaceName, QObject *owner,
                                  std::chrono::milliseconds patience)
{
    if (!cluster)
        return Job<QString>::finished(supportText(u"unknown"_s, u"No context is open."_s), owner);

    auto *job = new Job<QString>(owner);
    auto *doctor = new Doctor(cluster, {namespaceName, {}, {}}, job);
    const auto version = std::make_shared<std::optional<QString>>();
    const auto finishWithFindings = [job, doctor, version] {
        job->finish(supportText(version->value_or(u"unknown"_s), doctor->report().toText()));
    };
    const auto finishIfComplete = [doctor, version, finishWithFindings] {
        if (doctor->report().finished && *version)
            finishWithFindings();
    };
    QObject::connect(doctor, &Doctor::finished, job, finishIfComplete);
    fetchVersion(cluster, job)->then([version, finishIfComplete](const Result<QString> &answer) {
        *version = answer ? *answer : u"unknown"_s;
        finishIfComplete();
    });
    QTimer::singleShot(patience, job, finishWithFindings);
    return job;
}

Job<Done> *saveSupportReport(const ClusterPtr &cluster, const QString &namespaceName, const QString &path,
                             QObject *owner)
{
    auto *job = new Job<Done>(owner);
    gatherSupportReport(cluster, namespaceName, job)->thenOrFail(job, [job, path](const QString &text) {
        const auto write = [path, content = text.toUtf8()](Worker &) { return writeForUserAlone(path, content); };
        runOnWorker<Done>(job, write)->then([job](const Result<Done> &written) { job->finish(written); });
    });
    return job;
}

} // namespace Podhatch
