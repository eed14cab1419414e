#include "core/files/localsession.h"

#include "core/base/tr.h"
#include "core/delta/chunker.h"
#include "core/files/filepath.h"
#include "core/platform/disk.h"

#include <QDir>

namespace Podhatch {

namespace {

constexpr qint64 blockSize = qint64(256) << 10;

Error diskError(const QString &format, const QByteArray &path, Disk::Fault fault)
{
    return {fault.kind(), format.arg(FilePath::display(path), fault.text())};
}

Error readError(const QByteArray &path, Disk::Fault fault)
{
    return diskError(Tr::tr("Cannot read %1: %2."), path, fault);
}

Error writeError(const QByteArray &path, Disk::Fault fault)
{
    return diskError(Tr::tr("Cannot write %1: %2."), path, fault);
}

Result<Done> outcomeOfWrite(const QByteArray &path, Disk::Fault fault)
{
    return fault ? writeError(path, fault) : Result(Done());
}

Disk::File::Opening onDisk(FileSession::Opening opening)
{
    if (opening == FileSession::Opening::Create)
        return Disk::File::Opening::Create;
    return opening == FileSession::Opening::Overwrite ? Disk::File::Opening::Overwrite : Disk::File::Opening::Append;
}

Disk::Fault applyAttributes(const FileEntry &entry, FileSession::Attributes which)
{
    if (which == FileSession::Attributes::Owner)
        return Disk::setOwnerOfEntry(entry.name, entry.user, entry.group);
    if (which == FileSession::Attributes::OwnerAndMode) {
        if (const Disk::Fault fault = Disk::setOwner(entry.name, entry.user, entry.group))
            return fault;
    }
    if (const Disk::Fault fault = Disk::setMode(entry.name, entry.mode))
        return fault;
    return which == FileSession::Attributes::ModeAndTime ? Disk::setModified(entry.name, entry.modified)
                                                         : Disk::Fault();
}

class LocalWriter : public FileWriter
{
public:
    explicit LocalWriter(QByteArray path)
        : m_path(std::move(path))
    {
    }

    Result<Done> open(FileSession::Opening opening)
    {
        return outcomeOfWrite(m_path, m_file.open(m_path, onDisk(opening)));
    }
    Result<Done> write(QByteArrayView bytes) override { return outcomeOfWrite(m_path, m_file.write(bytes)); }
    Result<Done> skip(qint64 size) override { return outcomeOfWrite(m_path, m_file.addHole(size)); }

    Result<Done> copyFrom(const QByteArray &path, ByteRange range) override
    {
        Disk::File basis;
        Disk::Fault fault = basis.open(path, Disk::File::Opening::Read);
        if (!fault)
            fault = basis.seek(range.offset);
        QByteArray block(std::min(blockSize, range.size), Qt::Uninitialized);
        for (qint64 left = range.size, size = 0; left > 0; left -= size) {
            if (fault || basis.read(block.data(), std::min(blockSize, left), size) || size == 0)
                return Error(Error::Kind::Changed,
                             Tr::tr("%1 changed while it was being copied.").arg(FilePath::display(path)));
            if (Result<Done> written = write(QByteArrayView(block).first(size)); !written)
                return written;
        }
        return Done();
    }

    Result<Done> setMode(quint32 mode) const { return outcomeOfWrite(m_path, m_file.setMode(mode)); }
    void trySetAttributes(const FileEntry &entry) const { m_file.trySetAttributes(entry.mode, entry.modified); }
    Result<Done> finish() override { return outcomeOfWrite(m_path, m_file.close()); }

private:
    QByteArray m_path;
    Disk::File m_file;
};

class LocalSession : public FileSession
{
public:
    explicit LocalSession(const Worker &worker)
        : m_worker(worker)
    {
    }

    QByteArray home() const override { return QFile::encodeName(QDir::homePath()); }
    QList<Checksum::Kind> checksumKinds() const override
    {
        return {Checksum::Kind::Xxh3, Checksum::Kind::Crc, Checksum::Kind::Md5, Checksum::Kind::Sha256};
    }

    Result<QByteArray> realPath(const QByteArray &path) override
    {
        QByteArray resolved;
        if (const Disk::Fault fault = Disk::resolve(path, resolved))
            return readError(path, fault);
        return resolved;
    }

    Result<QList<Result<FileEntry>>> statAll(const QByteArrayList &paths, Links links) override
    {
        QList<Result<FileEntry>> entries;
        for (const QByteArray &path : paths) {
            Disk::Status status;
            const Disk::Fault fault =
                Disk::examine(path, links == Links::Keep ? Disk::Links::Keep : Disk::Links::Follow, status);
            entries.append(fault ? readError(path, fault) : Result(entryOf(FilePath::name(path), status)));
        }
        return entries;
    }

    Result<QList<Result<FolderContent>>> list(const QByteArrayList &folders) override
    {
        QList<Result<FolderContent>> contents;
        for (const QByteArray &folder : folders)
            contents.append(listOne(folder));
        if (m_worker.isCancelled())
            return Worker::cancelledError();
        return contents;
    }

    Result<qint64> freeSpace(const QByteArray &folder) override
    {
        qint64 bytes = 0;
        if (const Disk::Fault fault = Disk::freeSpace(folder, bytes))
            return readError(folder, fault);
        return bytes;
    }

    Result<Done> checkWritable(const QByteArray &file) override
    {
        return outcomeOfWrite(file, Disk::checkWritable(file));
    }

    Result<qint64> read(const QByteArray &path, qint64 offset, qint64 limit, const Sink &sink) override
    {
        Disk::File file;
        if (const Disk::Fault fault = file.open(path, Disk::File::Opening::Read))
            return readError(path, fault);
        if (const Disk::Fault fault = offset > 0 ? file.seek(offset) : Disk::Fault())
            return readError(path, fault);
        m_block.resize(blockSize);
        qint64 total = 0;
        while (total < limit) {
            if (m_worker.isCancelled())
                return Worker::cancelledError();
            qint64 size = 0;
            if (const Disk::Fault fault = file.read(m_block.data(), std::min(blockSize, limit - total), size))
                return readError(path, fault);
            if (size == 0)
                break;
            if (const Result<Done> taken = sink(QByteArrayView(m_block).first(size)); !taken)
                return taken.error();
            total += size;
        }
        return total;
    }

    Result<QByteArray> checksum(Checksum::Kind kind, const QByteArray &path, qint64 offset, qint64 size) override
    {
        Checksum sum(kind);
        const Result<qint64> done = read(path, offset, size, [&sum](QByteArrayView bytes) {
            sum.add(bytes);
            return Done();
        });
        return done ? Result(sum.result()) : done.error();
    }

    Result<ByteRanges> dataRanges(const QByteArray &path, ByteRange within) override
    {
        Disk::File file;
        if (const Disk::Fault fault = file.open(path, Disk::File::Opening::Read))
            return readError(path, fault);
        ByteRanges ranges;
        for (qint64 at = within.offset; at < within.end(); at = ranges.last().end()) {
            qint64 start = 0;
            qint64 end = 0;
            if (const Disk::Fault fault = file.findData(at, start, end))
                return readError(path, fault);
            if (end <= start || start >= within.end())
                break;
            ranges.append(
                {start, (ranges.size() + 1 == mostRanges ? within.end() : std::min(end, within.end())) - start});
        }
        return ranges;
    }

    bool makesDeltas() const override { return true; }

    Result<Outline> outline(const QByteArray &path, const ByteRanges &ranges, qint64 usualSize) override
    {
        Outline chunks;
        Delta::Chunker chunker{quint64(usualSize)};
        for (const ByteRange &range : ranges) {
            qint64 at = range.offset;
            const auto take = [&](std::uint64_t size, std::uint64_t digest) {
                chunks.append({{at, qint64(size)}, digest});
                at += qint64(size);
            };
            const Result<qint64> size = read(path, range.offset, range.size, [&](QByteArrayView bytes) {
                chunker.add({bytes.data(), size_t(bytes.size())}, take);
                return Done();
            });
            if (!size)
                return size.error();
            chunker.finish(take);
        }
        return chunks;
    }

    // Creating fails if the name is taken, which is how two names that this disk takes for one come to light.
    Result<std::unique_ptr<FileWriter>> write(const QByteArray &path, Opening opening, qint64) override
    {
        auto writer = std::make_unique<LocalWriter>(path);
        if (const Result<Done> opened = writer->open(opening); !opened)
            return opened.error();
        return std::unique_ptr<FileWriter>(std::move(writer));
    }

    Result<PathErrors> writeMany(const QByteArray &root, const QList<SmallFile> &files) override
    {
        PathErrors errors;
        for (const SmallFile &file : files) {
            const QByteArray path = FilePath::join(root, file.entry.name);
            LocalWriter writer(path);
            if (const Result<Done> opened = writer.open(Opening::Create); !opened) {
                if (!opened.error().concernsOnePath())
                    return opened.error();
                errors.append({path, opened.error()});
                continue;
            }
            const Result<Done> written = writer.write(file.content);
            writer.trySetAttributes(file.entry);
            if (const Result<Done> finished = written ? writer.finish() : written; !finished)
                return finished.error();
        }
        return errors;
    }

    Result<Done> makeFolders(const QByteArrayList &paths, Access access) override
    {
        for (const QByteArray &path : paths) {
            const Disk::Fault fault = Disk::makeFolder(path, access == Access::Private ? 0700 : 0777);
            if (!fault)
                continue;
            if (access != Access::Private)
                return diskError(Tr::tr("Cannot create %1: %2."), path, fault);
            const Result<FileEntry> there = fault == Disk::Fault::nameTaken() ? stat(path, Links::Keep) : FileEntry();
            if (!there || there->type != FileEntry::Type::Folder)
                return diskError(Tr::tr("Cannot write in %1: %2."), path, fault);
        }
        return Done();
    }

    Result<PathErrors> makeLinks(const QList<FileEntry> &links) override
    {
        PathErrors errors;
        for (const FileEntry &link : links) {
            if (const Disk::Fault fault = Disk::makeLink(link.name, link.linkTarget))
                errors.append({link.name, writeError(link.name, fault)});
        }
        return errors;
    }

    Result<PathErrors> setAttributes(const QList<FileEntry> &entries, Attributes which) override
    {
        PathErrors errors;
        for (const FileEntry &entry : entries) {
            if (const Disk::Fault fault = applyAttributes(entry, which))
                errors.append({entry.name, diskError(Tr::tr("Cannot change %1: %2."), entry.name, fault)});
        }
        return errors;
    }

    Result<PathErrors> move(const QList<Move> &moves) override
    {
        PathErrors errors;
        for (const Move &each : moves) {
            const QByteArray target = FilePath::join(each.folder, FilePath::name(each.path));
            // What replaces a file must be on the disk first, or a power cut could lose both.
            Disk::Fault fault = Disk::exists(target) ? Disk::flush(each.path) : Disk::Fault();
            if (!fault)
                fault = Disk::rename(each.path, target);
            if (fault)
                errors.append({each.path, writeError(each.path, fault)});
        }
        return errors;
    }

    // The system compares the mounts before it looks for the file. At any other border, move() fails and loses nothing.
    Result<QList<bool>> canMoveInto(const QByteArray &staging, const QByteArrayList &folders) override
    {
        const QByteArray absent = FilePath::name(staging);
        QList<bool> reached;
        for (const QByteArray &folder : folders)
            reached.append(
                !Disk::rename(FilePath::join(staging, absent), FilePath::join(folder, absent)).crossesMounts());
        return reached;
    }

    Result<Done> rename(const QByteArray &from, const QByteArray &to) override
    {
        if (const Disk::Fault fault = stat(to, Links::Keep) ? Disk::Fault::nameTaken() : Disk::rename(from, to))
            return diskError(Tr::tr("Cannot rename %1: %2."), from, fault);
        return Done();
    }

    Result<Done> overwrite(const QByteArray &from, const QByteArray &to) override
    {
        const Result<std::unique_ptr<FileWriter>> writer = write(to, Opening::Overwrite, 0);
        if (!writer)
            return writer.error();
        const Result<qint64> copied =
            read(from, 0, qint64(1) << 60, [&writer](QByteArrayView bytes) { return (*writer)->write(bytes); });
        return copied ? (*writer)->finish() : copied.error();
    }

    Result<PathErrors> remove(const QByteArrayList &paths) override
    {
        PathErrors errors;
        for (const QByteArray &path : paths) {
            if (const Disk::Fault fault = Disk::removeTree(path))
                errors.append({path, diskError(Tr::tr("Cannot delete %1: %2."), path, fault)});
        }
        return errors;
    }

    Result<Done> createFile(const QByteArray &path, quint32 mode) override
    {
        LocalWriter writer(path);
        Result<Done> step = writer.open(Opening::Create);
        if (step)
            step = writer.setMode(mode);
        return step ? writer.finish() : step;
    }

    Result<Done> replace(const QByteArray &from, const QByteArray &to) override
    {
        if (const Disk::Fault fault = Disk::rename(from, to))
            return diskError(Tr::tr("Cannot rename %1: %2."), from, fault);
        return Done();
    }

    Result<Done> removeEntry(const QByteArray &path, FileEntry::Type type) override
    {
        if (const Disk::Fault fault =
                type == FileEntry::Type::Folder ? Disk::removeEmptyFolder(path) : Disk::removeFile(path))
            return diskError(Tr::tr("Cannot delete %1: %2."), path, fault);
        return Done();
    }

private:
    Result<FolderContent> listOne(const QByteArray &path)
    {
        FolderContent content;
        bool isTooLong = false;
        const Disk::Fault fault = Disk::list(path, [&](const Disk::FolderItem &item) {
            isTooLong = content.entries.size() >= maximumEntries;
            if (isTooLong || m_worker.isCancelled())
                return false;
            if (FilePath::isPlainName(item.name))
                add(item, path, content);
            return true;
        });
        if (fault)
            return readError(path, fault);
        if (isTooLong)
            return Error(Error::Kind::File, Tr::tr("%1 has more than the limit of %2 entries.")
                                                .arg(FilePath::display(path), QString::number(maximumEntries)));
        return content;
    }

    void add(const Disk::FolderItem &item, const QByteArray &folder, FolderContent &content)
    {
        if (!item.fault) {
            FileEntry &entry = content.entries.emplaceBack(entryOf(item.name, item.status));
            entry.linkTarget = item.linkTarget;
            entry.linksToFolder = item.linksToFolder;
        } else if (item.fault.kind() != Error::Kind::NotFound) {
            content.unexamined.append({item.name, readError(FilePath::join(folder, item.name), item.fault)});
        }
    }

    FileEntry entryOf(const QByteArray &name, const Disk::Status &status)
    {
        if (!m_owners.contains(status.user))
            m_owners.insert(status.user, Disk::userName(status.user));
        FileEntry entry{name,
                        FileEntry::typeOf(status.mode),
                        status.size,
                        status.mode & 07777U,
                        status.modified,
                        status.changed,
                        status.user,
                        status.group,
                        status.device,
                        status.inode,
                        m_owners.value(status.user)};
        entry.hasHoles = status.hasHoles;
        return entry;
    }

    const Worker &m_worker;
    QByteArray m_block;
    QHash<quint32, QString> m_owners;
};

} // namespace

std::unique_ptr<FileSession> openLocalSession(const Worker &worker)
{
    return std::make_unique<LocalSession>(worker);
}

} // namespace Podhatch
