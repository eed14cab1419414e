#pragma once

#include "core/files/containershell.h"
#include "core/files/linkspeed.h"

namespace Podhatch {

// Brings content out of a container, checked, and compressed where that is faster.
class Downloader
{
public:
    Downloader(ContainerShell &shell, Checksum::Kind checksum)
        : m_shell(shell)
        , m_checksum(checksum)
    {
    }

    Result<qint64> read(const QByteArray &path, qint64 offset, qint64 limit, const FileSession::Sink &sink);
    Result<QHash<QByteArray, QByteArray>> readMany(const QList<FileEntry> &files);
    Result<FileHelper::Answer> list(const QByteArrayList &operands);

private:
    // Runs an operation that starts with SUM CODING. `path` is for errors.
    Result<FileHelper::Answer> fetch(FileHelper::Request request, bool compressed, const QByteArray &path, qint64 limit,
                                     const FileSession::Sink &sink);
    Result<FileHelper::Answer> fetchWhole(const FileHelper::Request &request, const QByteArray &path, qint64 limit);
    Result<Done> readPiece(const QByteArray &path, qint64 offset, qint64 size, bool compressed,
                           const FileSession::Sink &sink);
    Result<Done> readRest(const QByteArray &path, qint64 offset, qint64 size, const FileSession::Sink &sink);
    Result<qint64> readWithCat(const QByteArray &path, qint64 offset, qint64 limit, const FileSession::Sink &sink);
    Result<QHash<QByteArray, QByteArray>> pack(const QList<FileEntry> &files);
    Result<QHash<QByteArray, QByteArray>> gather(const QList<FileEntry> &files, qint64 largest);
    bool compressionPays() const { return m_shell.has("gzip") && m_speed.isSlowerThanRemoteGzip(); }

    ContainerShell &m_shell;
    Checksum::Kind m_checksum;
    LinkSpeed m_speed;
};

} // namespace Podhatch
