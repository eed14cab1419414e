#pragma once

#include "core/containerfiles/containershell.h"
#include "core/containerfiles/linkspeed.h"

namespace Podhatch {

// Sends content into a container, checked, and compressed where that is faster. Every request states
// its length, so that it also works where input cannot be closed.
class Uploader
{
public:
    Uploader(ContainerShell &shell, Checksum::Kind checksum)
        : m_shell(shell)
        , m_checksum(checksum)
    {
    }

    std::unique_ptr<FileWriter> write(const QByteArray &path, qint64 offset);

    // The caller checks what these two have written. The first sets modes and times.
    Result<Done> writeWithTar(const QByteArray &root, const QList<SmallFile> &files);
    // This one does not, and needs dd.
    Result<Done> writeWithoutTar(const QByteArray &root, const QList<SmallFile> &files);

private:
    class Writer;

    // Sends an operation that starts with CODING SIZE, and its data. It returns how many bytes that has put on the
    // link.
    Result<qint64> send(const FileHelper::Request &request, QByteArrayView bytes);
    Result<Done> confirm(const QByteArray &path, const QByteArray &checksum);
    Result<Done> sendAndConfirm(const FileHelper::Request &request, QByteArrayView bytes, const QByteArray &path);

    ContainerShell &m_shell;
    Checksum::Kind m_checksum;
    LinkSpeed m_speed;
};

} // namespace Podhatch
