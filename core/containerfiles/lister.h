#pragma once

#include "core/containerfiles/downloader.h"

namespace Podhatch {

// Learns what is in a container. The shell counts the entries of a folder and stat describes them, so neither
// can leave one out unnoticed.
class Lister
{
public:
    Lister(ContainerShell &shell, Downloader &downloader)
        : m_shell(shell)
        , m_downloader(downloader)
    {
    }

    Result<QList<Result<FileEntry>>> describe(const QByteArrayList &paths, FileSession::Links links);
    Result<QList<Result<FolderContent>>> list(const QByteArrayList &folders);
    // Fills in where each link points. Its name is its path, and its size the length of its target.
    Result<Done> readLinks(QList<FileEntry> &links);

private:
    Error failureToDescribe(const FileHelper::Answer &answer, qsizetype index, const QByteArray &path) const;
    Result<QList<Result<FolderContent>>> listAtOnce(const QByteArrayList &folders);
    Result<FolderContent> completed(const QByteArray &folder, const QList<FileEntry> &known);
    Result<Done> describeLinks(const QByteArrayList &folders, QList<Result<FolderContent>> &contents);

    ContainerShell &m_shell;
    Downloader &m_downloader;
};

} // namespace Podhatch
