#include "core/filetools/archivewriter.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <archive.h>
#include <archive_entry.h>

namespace Podhatch {

ArchiveWriter::ArchiveWriter(std::unique_ptr<FileWriter> file)
    : m_file(std::move(file))
    , m_archive(archive_write_new())
{
}

// Freeing would first fill an unfinished entry with zeros, which may take minutes. A failing write ends that.
ArchiveWriter::~ArchiveWriter()
{
    m_failure.emplace(Error::Kind::Cancelled, QString());
    archive_write_free(m_archive);
}

Result<Done> ArchiveWriter::open()
{
    const auto store = [](archive *, void *self, const void *bytes, size_t size) -> la_ssize_t {
        auto *writer = static_cast<ArchiveWriter *>(self);
        if (writer->m_failure)
            return -1;
        const Result<Done> written = writer->m_file->write({static_cast<const char *>(bytes), qsizetype(size)});
        if (!written) {
            writer->m_failure = written.error();
            return -1;
        }
        writer->m_size += qint64(size);
        return la_ssize_t(size);
    };
    // GNU's format keeps names as bytes, where pax would have to convert them.
    return outcome(archive_write_set_format_gnutar(m_archive) == ARCHIVE_OK
                   && archive_write_add_filter_gzip(m_archive) == ARCHIVE_OK
                   && archive_write_set_bytes_in_last_block(m_archive, 1) == ARCHIVE_OK
                   && archive_write_open(m_archive, this, nullptr, store, nullptr) == ARCHIVE_OK);
}

Result<Done> ArchiveWriter::begin(const FileEntry &entry)
{
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(), archive_entry_free);
    archive_entry_copy_pathname(header.get(), entry.name.constData());
    if (entry.type == FileEntry::Type::Folder) {
        archive_entry_set_filetype(header.get(), AE_IFDIR);
    } else if (entry.type == FileEntry::Type::Link) {
        archive_entry_set_filetype(header.get(), AE_IFLNK);
        archive_entry_copy_symlink(header.get(), entry.linkTarget.constData());
    } else {
        archive_entry_set_filetype(header.get(), AE_IFREG);
        archive_entry_set_size(header.get(), entry.size);
    }
    archive_entry_set_perm(header.get(), entry.mode & 01777U); // As in a copy, never setuid or setgid.
    archive_entry_set_uid(header.get(), entry.user);
    archive_entry_set_gid(header.get(), entry.group);
    archive_entry_set_mtime(header.get(), std::clamp<qint64>(entry.modified, 0, 077777777777), 0);
    return outcome(archive_write_header(m_archive, header.get()) >= ARCHIVE_WARN);
}

Result<Done> ArchiveWriter::write(QByteArrayView bytes)
{
    return outcome(bytes.isEmpty()
                   || archive_write_data(m_archive, bytes.data(), size_t(bytes.size())) == bytes.size());
}

Result<Done> ArchiveWriter::finish()
{
    const Result<Done> closed = outcome(archive_write_close(m_archive) == ARCHIVE_OK);
    return closed ? m_file->finish() : closed;
}

Result<Done> ArchiveWriter::outcome(bool isWell) const
{
    if (m_failure)
        return *m_failure;
    if (isWell)
        return Done();
    return Error(
        Error::Kind::File,
        Tr::tr("Cannot pack the files: %1.").arg(printable(QString::fromUtf8(archive_error_string(m_archive)))));
}

} // namespace Podhatch
