#include "core/files/filesystem.h"

#include "core/files/filepath.h"

namespace Podhatch {

FileEntry::Type FileEntry::typeOf(quint32 unixMode)
{
    switch (unixMode & 0170000U) {
    case 0100000U:
        return Type::File;
    case 0040000U:
        return Type::Folder;
    case 0120000U:
        return Type::Link;
    default:
        return Type::Other;
    }
}

QString FileEntry::modeText() const
{
    QString text = QStringView(u"-dl?").at(int(type)) + QStringLiteral("rwxrwxrwx");
    for (int bit = 0; bit < 9; ++bit) {
        if (!(mode & (1U << bit)))
            text[9 - bit] = u'-';
    }
    return text;
}

Result<QHash<QByteArray, QByteArray>> FileSession::readMany(const QByteArray &, const QList<FileEntry> &)
{
    return QHash<QByteArray, QByteArray>();
}

Result<Done> FileSession::writeMany(const QByteArray &root, const QList<SmallFile> &files)
{
    for (const SmallFile &file : files) {
        const Result<std::unique_ptr<FileWriter>> writer = create(root, file.entry);
        Result<Done> step = writer ? (*writer)->write(file.content) : writer.error();
        if (step)
            step = (*writer)->finish();
        if (!step)
            return step;
    }
    return Done();
}

Job<Listing> *FileSystem::list(const QByteArray &folder, QObject *owner) const
{
    return runOnWorker<Listing>(owner, [self = shared_from_this(), folder](Worker &worker) -> Result<Listing> {
        const Result<std::unique_ptr<FileSession>> session = self->open(worker, Check::SizeOnly);
        if (!session)
            return session.error();
        const QByteArray path =
            FilePath::cleaned(folder.startsWith('/') ? folder : FilePath::join((*session)->home(), folder));
        const Result<QList<Result<FolderContent>>> listed = (*session)->list({path});
        const Result<FolderContent> content = listed ? listed->first() : listed.error();
        if (!content)
            return content.error();
        return Listing{path, content->entries};
    });
}

} // namespace Podhatch
