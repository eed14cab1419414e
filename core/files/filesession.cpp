#include "core/files/filesession.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

Result<FileEntry> FileSession::stat(const QByteArray &path, Links links)
{
    const auto entries = statAll({path}, links);
    return entries ? entries->first() : entries.error();
}

Result<QByteArray> FileSession::readAll(const QByteArray &path, qint64 limit)
{
    QByteArray content;
    const Result<qint64> size = read(path, 0, limit + 1, [&content](QByteArrayView bytes) {
        content.append(bytes);
        return Done();
    });
    if (!size)
        return size.error();
    if (*size > limit)
        return Error(Error::Kind::File,
                     Tr::tr("%1 holds more than the limit of %2.").arg(FilePath::display(path), formatSize(limit)));
    return content;
}

Result<QHash<QByteArray, QByteArray>> FileSession::readMany(const QList<FileEntry> &)
{
    return QHash<QByteArray, QByteArray>();
}

Result<QByteArrayList> FileSession::checksumAll(Checksum::Kind kind, const QByteArrayList &paths)
{
    QByteArrayList sums;
    for (const QByteArray &path : paths) {
        const Result<QByteArray> sum = checksum(kind, path, 0, qint64(1) << 60);
        if (!sum && !sum.error().concernsOnePath())
            return sum.error();
        sums.append(sum ? *sum : QByteArray());
    }
    return sums;
}

Result<Done> FileSession::writeAll(const QByteArray &path, Opening opening, QByteArrayView content)
{
    const Result<std::unique_ptr<FileWriter>> writer = write(path, opening, 0);
    const Result<Done> written = writer ? (*writer)->write(content) : writer.error();
    return written ? (*writer)->finish() : written;
}

Result<PathErrors> FileSession::writeMany(const QByteArray &root, const QList<SmallFile> &files)
{
    QList<FileEntry> written;
    for (const SmallFile &file : files) {
        written.append(file.entry.named(FilePath::join(root, file.entry.name)));
        if (const Result<Done> done = writeAll(written.last().name, Opening::Create, file.content); !done)
            return done.error();
    }
    // Some volumes take no modes or times, which is no reason to fail a copy.
    const Result<PathErrors> set = setAttributes(written, Attributes::ModeAndTime);
    return set ? PathErrors() : set;
}

Result<Done> allOf(const Result<PathErrors> &errors)
{
    if (!errors)
        return errors.error();
    return errors->isEmpty() ? Result(Done()) : errors->first().error;
}

} // namespace Podhatch
