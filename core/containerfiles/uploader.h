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

    // With their modes and times.
    Result<Done> writeWithTar(const QByteArray &root, const QList<SmallFile> &files);
    // Without them. It needs dd.
    Result<Done> writeWithoutTar(const QByteArray &root, const QList<SmallFile> &files);

private:
    class Writer;

    // A request that has not been answered yet.
    struct Sent
    {
        QByteArray checksum;
        qint64 onWire = 0;
    };

    // Sends an operation that starts with SUM CODING SIZE, and its data.
    Result<Sent> send(const FileHelper::Request &request, QByteArrayView bytes);
    Result<Done> confirm(const Sent &sent, const QByteArray &path);
    Result<Done> sendAndConfirm(const FileHelper::Request &request, QByteArrayView bytes, const QByteArray &path);

    ContainerShell &m_shell;
    Checksum::Kind m_checksum;
    LinkSpeed m_speed;
};

} // namespace Podhatch
