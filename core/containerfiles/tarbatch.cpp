#include "core/containerfiles/tarbatch.h"

#include "core/base/tr.h"

#include <archive.h>
#include <archive_entry.h>

namespace Podhatch {

Result<QByteArray> packFiles(const QList<SmallFile> &files)
{
    QByteArray packed;
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(), archive_entry_free);
    // GNU's format keeps names as bytes, where pax would have to convert them. BusyBox reads it too.
    archive_write_set_format_gnutar(writer.get());
    const auto append = [](archive *, void *target, const void *bytes, size_t size) {
        static_cast<QByteArray *>(target)->append(static_cast<const char *>(bytes), qsizetype(size));
        return la_ssize_t(size);
    };
    bool ok = archive_write_open(writer.get(), &packed, nullptr, append, nullptr) == ARCHIVE_OK;
    for (const SmallFile &file : files) {
        archive_entry_clear(header.get());
        archive_entry_copy_pathname(header.get(), QByteArray("./" + file.entry.name).constData());
        archive_entry_set_filetype(header.get(), AE_IFREG);
        archive_entry_set_perm(header.get(), file.entry.mode);
        archive_entry_set_size(header.get(), file.content.size());
        archive_entry_set_mtime(header.get(), std::clamp<qint64>(file.entry.modified, 0, 077777777777), 0);
        ok = ok && archive_write_header(writer.get(), header.get()) >= ARCHIVE_WARN
          && archive_write_data(writer.get(), file.content.constData(), size_t(file.content.size()))
                 == file.content.size();
    }
    if (!ok || archive_write_close(writer.get()) != ARCHIVE_OK)
        return Error(Error::Kind::File,
                     Tr::tr("Cannot pack the files: %1.").arg(QString::fromUtf8(archive_error_string(writer.get()))));
    return packed;
}

QHash<QByteArray, QByteArray> unpackFiles(const QByteArray &archive)
{
    const auto nameOf = [](const char *path) { return QByteArray(path).mid(qstrncmp(path, "./", 2) == 0 ? 2 : 0); };
    const std::unique_ptr<struct archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    archive_read_support_format_tar(reader.get());
    QHash<QByteArray, QByteArray> files;
    if (archive_read_open_memory(reader.get(), archive.constData(), size_t(archive.size())) != ARCHIVE_OK)
        return files;

    qint64 room = archive.size(); // Sparse entries could otherwise claim any amount of memory.
    archive_entry *header = nullptr;
    for (int status = 0;
         (status = archive_read_next_header(reader.get(), &header)) == ARCHIVE_OK || status == ARCHIVE_WARN;) {
        const char *name = archive_entry_pathname(header);
        const char *twin = archive_entry_hardlink(header);
        const qint64 size = archive_entry_size(header);
        if (name && twin && files.contains(nameOf(twin))) {
            files.insert(nameOf(name), files.value(nameOf(twin)));
        } else if (name && !twin && archive_entry_filetype(header) == AE_IFREG && size >= 0 && size <= room) {
            room -= size;
            QByteArray content(size, Qt::Uninitialized);
            if (archive_read_data(reader.get(), content.data(), size_t(size)) == size)
                files.insert(nameOf(name), content);
        }
    }
    return files;
}

} // namespace Podhatch
