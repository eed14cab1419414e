#include "core/config/addedkubeconfig.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/kubeconfig.h"
#include "core/platform/disk.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Disk::Fault writePrivately(const QByteArray &path, const QByteArray &content)
{
    Disk::File file;
    if (const Disk::Fault fault = file.open(path, Disk::File::Opening::Create))
        return fault;
    if (const Disk::Fault fault = file.write(content))
        return fault;
    if (const Disk::Fault fault = file.close())
        return fault;
    return Disk::flush(path);
}

} // namespace

Result<ContextId> contextToShowOf(const QString &path)
{
    const KubeConfig alone = KubeConfig::load(KubeConfigSources::find(path, {}));
    if (const Result<Context> current = alone.select({}))
        return current->id;
    if (!alone.problems.isEmpty())
        return alone.problems.first();
    if (alone.contexts.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("%1 is not a kubeconfig with a context.").arg(path));
    return alone.contexts.first().id;
}

Result<QString> storePastedKubeConfig(const QString &text, const QString &settingsFolder)
{
    const QString folder = QDir::cleanPath(QDir(settingsFolder).absoluteFilePath(u"kubeconfigs"_s));
    const QString path = u"%1/pasted-%2.yaml"_s.arg(folder, QString::fromLatin1(randomToken(6)));
    if (QDir().mkpath(folder))
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (const Disk::Fault fault = writePrivately(QFile::encodeName(path), text.toUtf8())) {
        if (fault != Disk::Fault::nameTaken())
            QFile::remove(path);
        return Error(Error::Kind::File, Tr::tr("Cannot write %1: %2.").arg(path, fault.text()));
    }
    const Result<ContextId> context = contextToShowOf(path);
    if (context)
        return path;
    QFile::remove(path);
    Error error = context.error();
    error.message.replace(path, Tr::tr("The pasted text"));
    return error;
}

} // namespace Podhatch
