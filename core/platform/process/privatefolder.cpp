#include "core/platform/process/privatefolder.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/platform/process/tetheredprogram.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace Podhatch {

PrivateFolder::PrivateFolder(const QString &pattern)
    : m_folder(pattern)
    , m_sweeper(new QProcess)
{
}

Result<std::unique_ptr<PrivateFolder>> PrivateFolder::make(const QString &purpose)
{
    const Result<QString> tether = tetherProgram();
    if (!tether)
        return tether.error();
    const QString runtime = qEnvironmentVariable("XDG_RUNTIME_DIR");
    const QDir parent(QDir::isAbsolutePath(runtime) && QFileInfo(runtime).isWritable() ? runtime : QDir::tempPath());
    std::unique_ptr<PrivateFolder> made(
        new PrivateFolder(parent.absoluteFilePath(u"podhatch-%1-XXXXXX"_s.arg(purpose))));
    if (!made->m_folder.isValid())
        return Error(
            Error::Kind::Invalid,
            sentence(
                Tr::tr("Cannot make a folder in %1: %2").arg(printable(parent.path()), made->m_folder.errorString())));
    made->m_sweeper->start(*tether, {u"--sweep"_s, made->m_folder.path()});
    return made;
}

PrivateFolder::~PrivateFolder()
{
    m_folder.remove();
    letGo(m_sweeper);
    m_sweeper->kill();
}

Result<QString> PrivateFolder::write(const QString &name, const QByteArray &content) const
{
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner)
        || file.write(content) != content.size() || !file.flush())
        return Error(Error::Kind::File,
                     sentence(Tr::tr("Cannot write %1: %2").arg(file.fileName(), file.errorString())));
    return file.fileName();
}

} // namespace Podhatch
