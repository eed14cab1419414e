#pragma once

#include "core/files/filesystem.h"

#include <QElapsedTimer>

namespace Podhatch {

struct CopyRequest
{
    FileSystemPtr from;
    QByteArrayList sources;
    FileSystemPtr to;
    // An existing folder receives the sources. Anything else is the new name of the one source.
    QByteArray destination;
    bool replace = true; // Otherwise, if a name is taken, nothing is copied.
    FileSystem::Check check = FileSystem::Check::Checksum;
};

struct CopyProgress
{
    qint64 bytesDone = 0;
    qint64 bytesTotal = 0;
    qint64 filesDone = 0;
};

struct CopyResult
{
    bool isWhole() const { return !error && failures.isEmpty() && taken.isEmpty(); }
    QString summary() const; // "3 files, 1.2 MiB, verified by MD5"

    std::optional<Error> error; // What stopped the copy.
    QStringList failures;       // Paths that were left out, each with the reason.
    QStringList warnings;
    QByteArrayList taken; // Names that exist, when replacing was not allowed.
    CopyProgress copied;
    QStringList checks; // The checksums used; empty if only sizes were compared.
};

// One copy between any two file systems, running on a worker. Destroying it cancels it.
class Transfer : public QObject
{
    Q_OBJECT

public:
    explicit Transfer(const CopyRequest &request, QObject *parent = nullptr);
    ~Transfer() override;

    // finished() still comes, once the partial files are gone.
    void cancel() { m_worker->cancel(); }

signals:
    void progressed(const Podhatch::CopyProgress &progress, double bytesPerSecond);
    void finished(const Podhatch::CopyResult &result);

private:
    std::shared_ptr<Worker> m_worker = std::make_shared<Worker>();
    std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>(this);
};

QString formatSize(qint64 bytes);

} // namespace Podhatch
