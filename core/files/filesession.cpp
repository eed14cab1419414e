#include "core/files/filesession.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

static constexpr int readings = 3;

static Error makesNoDeltas()
{
    return {Error::Kind::Changed, Tr::tr("Podhatch's agent is needed to send only a file's changes.")};
}

Result<Done> FileWriter::skip(qint64 size)
{
    const QByteArray zeros(std::min(size, qint64(256) << 10), '\0');
    for (; size > 0; size -= zeros.size()) {
        if (Result<Done> written = write(QByteArrayView(zeros).first(std::min<qint64>(size, zeros.size()))); !written)
            return written;
    }
    return Done();
}

Result<Done> FileWriter::copyFrom(const QByteArray &, ByteRange)
{
    return makesNoDeltas();
}

Result<FileEntry> FileSession::stat(const QByteArray &path, Links links)
{
    const auto entries = statAll({path}, links);
    return entries ? entries->first() : entries.error();
}

Result<QByteArray> FileSession::readAll(const QByteArray &path, qint64 limit)
{
    QByteArray content;
    const auto readOnce = [&] {
        content.clear();
        return read(path, 0, limit + 1, [&content](QByteArrayView bytes) {
            content.append(bytes);
            return Done();
        });
    };
    Result<qint64> size = readOnce();
    for (int reading = 1; !size && size.error().kind == Error::Kind::Changed; ++reading)
        size = reading < readings ? readOnce() : Error(Error::Kind::File, size.error().message);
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

Result<qint64> FileSession::readRanges(const QByteArray &path, const ByteRanges &ranges, const Sink &sink)
{
    qint64 total = 0;
    for (const ByteRange &range : ranges) {
        const Result<qint64> size = read(path, range.offset, range.size, sink);
        if (!size)
            return size.error();
        total += *size;
        if (*size < range.size)
            break;
    }
    return total;
}

Result<Outline> FileSession::outline(const QByteArray &, const ByteRanges &, qint64)
{
    return makesNoDeltas();
}

Result<Done> FileSession::writeAll(const QByteArray &path, Opening opening, QByteArrayView content)
{
    const Result<std::unique_ptr<FileWriter>> writer = write(path, opening, 0);
    const Result<Done> written = writer ? (*writer)->write(content) : writer.error();
    const Result<Done> finished = written ? (*writer)->finish() : written;
    return finished && checksumKinds().isEmpty() ? checkSize(path, content.size()) : finished;
}

Result<Done> FileSession::checkSize(const QByteArray &path, qint64 size)
{
    const Result<FileEntry> entry = stat(path, Links::Follow);
    if (!entry)
        return entry.error();
    if (entry->size == size)
        return Done();
    return Error(Error::Kind::Damaged,
                 Tr::tr("The check of %1 failed: it holds %2 bytes, and %3 were written.")
                     .arg(FilePath::display(path), QString::number(entry->size), QString::number(size)));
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
