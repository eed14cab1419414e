#pragma once

#include "core/containerfiles/containershell.h"
#include "core/containerfiles/linkspeed.h"

namespace Podhatch {

// Brings content out of a container, compressed where that is faster. It is checked against the files
// themselves, and not only against what the container's tools printed.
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
    // One call of read(), so far.
    struct Reading
    {
        const QByteArray path;
        const qint64 offset;
        qint64 limit;
        Checksum checksum;
        qint64 size = 0;
        bool isVouchedFor = false; // By a checksum that the container took from the file itself.
    };

    // Runs an operation that starts with SUM CODING. `path` is for errors, and `check` is the SUM of its output.
    Result<FileHelper::Answer> fetch(FileHelper::Request request, bool compressed, const QByteArray &path, qint64 limit,
                                     Checksum::Kind check, const FileSession::Sink &sink);
    Result<Done> readPieces(Reading &reading, const FileSession::Sink &sink);
    Result<Done> readPiece(const Reading &reading, qint64 size, bool compressed, const FileSession::Sink &sink);
    Result<Done> readRest(Reading &reading, const FileSession::Sink &sink);
    Result<Done> readWithCat(const Reading &reading, const FileSession::Sink &sink);
    Result<bool> lookAgain(Reading &reading, bool mayGoOn);

    // What an operation on many files printed, and the checksum that the container then took of each.
    struct Bundle
    {
        QByteArray data; // Empty if a tool has failed.
        QHash<QByteArray, QByteArray> checksums;
    };
    Result<Bundle> fetchBundle(const FileHelper::Request &request, const QByteArray &path, qint64 limit);
    bool isVouchedFor(const Bundle &bundle, const QByteArray &operand, const FileEntry &file,
                      const QByteArray &content) const;
    Result<QHash<QByteArray, QByteArray>> pack(const QList<FileEntry> &files);
    Result<QHash<QByteArray, QByteArray>> gather(const QList<FileEntry> &files, qint64 largest);
    bool compressionPays() const { return m_shell.has("gzip") && m_speed.isSlowerThanRemoteGzip(); }

    ContainerShell &m_shell;
    Checksum::Kind m_checksum;
    LinkSpeed m_speed;
};

} // namespace Podhatch
