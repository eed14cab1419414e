#pragma once

#include "core/containerfiles/lister.h"
#include "core/containerfiles/uploader.h"
#include "core/files/filesystem.h"

namespace Podhatch {

// A container's files, through a shell that stays for the length of the session.
class ContainerSession : public FileSession
{
public:
    ContainerSession(std::unique_ptr<ContainerShell> shell, FileSystem::Check check);

    QByteArray home() const override { return m_shell->home(); }
    QList<Checksum::Kind> checksumKinds() const override { return m_checksumKinds; }
    bool isViaDebugger() const override { return m_shell->isDebugger(); }
    bool isUsable() const override { return m_shell->isUsable(); }
    QByteArray name() const override { return m_shell->id(); }
    Result<Done> retire(const QByteArray &name) override;

    Result<QByteArray> realPath(const QByteArray &path) override;
    Result<QByteArray> locate(const QByteArray &path) override;
    Result<QList<Result<FileEntry>>> statAll(const QByteArrayList &paths, Links links) override;
    Result<QList<Result<FolderContent>>> list(const QByteArrayList &folders) override;
    Result<qint64> freeSpace(const QByteArray &folder) override;
    Result<Done> checkWritable(const QByteArray &file) override;

    Result<qint64> read(const QByteArray &path, qint64 offset, qint64 limit, const Sink &sink) override;
    Result<QHash<QByteArray, QByteArray>> readMany(const QList<FileEntry> &files) override;
    Result<QByteArray> checksum(Checksum::Kind kind, const QByteArray &path, qint64 offset, qint64 size) override;
    Result<QByteArrayList> checksumAll(Checksum::Kind kind, const QByteArrayList &paths) override;

    Result<std::unique_ptr<FileWriter>> write(const QByteArray &path, Opening opening, qint64 offset) override;
    Result<PathErrors> writeMany(const QByteArray &root, const QList<SmallFile> &files) override;
    Result<Done> makeFolders(const QByteArrayList &paths, Access access) override;
    Result<PathErrors> makeLinks(const QList<FileEntry> &links) override;
    Result<PathErrors> setAttributes(const QList<FileEntry> &entries, Attributes which) override;
    Result<PathErrors> move(const QList<Move> &moves) override;
    Result<QList<bool>> canMoveInto(const QByteArray &staging, const QByteArrayList &folders) override;
    Result<Done> rename(const QByteArray &from, const QByteArray &to) override;
    Result<Done> overwrite(const QByteArray &from, const QByteArray &to) override;
    Result<PathErrors> remove(const QByteArrayList &paths) override;
    Result<Done> createFile(const QByteArray &path, quint32 mode) override;
    Result<Done> replace(const QByteArray &from, const QByteArray &to) override;
    Result<Done> removeEntry(const QByteArray &path, FileEntry::Type type) override;

private:
    using Batch = ContainerShell::Batch;
    using Describe = QString (*)(const QString &where);

    Result<Done> run(const FileHelper::Request &request, const QString &what);
    Result<PathErrors> runBatches(QList<Batch> batches, Describe describe);
    Result<PathErrors> setOwners(const QList<FileEntry> &entries);
    Result<QList<SmallFile>> missingIn(const QByteArray &root, const QList<SmallFile> &files);
    Result<QList<SmallFile>> writeWithoutTar(const QByteArray &root, const QList<SmallFile> &files);

    std::unique_ptr<ContainerShell> m_shell;
    QList<Checksum::Kind> m_checksumKinds;
    Downloader m_downloader;
    Uploader m_uploader;
    Lister m_lister;
};

} // namespace Podhatch
