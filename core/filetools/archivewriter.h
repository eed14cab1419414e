#pragma once

#include "core/files/filesession.h"

#include <optional>

struct archive;

namespace Podhatch {

// Writes a tar.gz, one entry after the other.
class ArchiveWriter
{
public:
    explicit ArchiveWriter(std::unique_ptr<FileWriter> file);
    ~ArchiveWriter();
    Q_DISABLE_COPY_MOVE(ArchiveWriter)

    Result<Done> open();
    Result<Done> begin(const FileEntry &entry); // Named as in the archive. A file's content must follow, all of it.
    Result<Done> write(QByteArrayView bytes);
    Result<Done> finish();

    qint64 size() const { return m_size; }

private:
    Result<Done> outcome(bool isWell) const;

    const std::unique_ptr<FileWriter> m_file;
    archive *const m_archive;
    std::optional<Error> m_failure; // Of the file, which libarchive would pass on only as words.
    qint64 m_size = 0;
};

} // namespace Podhatch
