#include "core/files/downloader.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/files/gzip.h"
#include "core/files/tarbatch.h"

namespace Podhatch {

namespace {

// Pieces grow from one to the other: a short first one shows whether to compress, and each costs a round trip.
// Once the link has proved fast, the rest comes as one.
constexpr qint64 firstPiece = qint64(1) << 20;
constexpr qint64 largestPiece = qint64(256) << 20;

// What a small file may have grown by since it was listed, and what tar adds to it.
constexpr qint64 slack = qint64(16) << 10;

QByteArray commonFolder(const QList<FileEntry> &files)
{
    QByteArrayView common = files.first().name;
    for (const FileEntry &file : files)
        common = common.first(std::mismatch(common.begin(), common.end(), file.name.begin(), file.name.end()).first
                              - common.begin());
    return common.first(common.lastIndexOf('/') + 1).toByteArray();
}

} // namespace

Result<FileHelper::Answer> Downloader::fetch(FileHelper::Request request, bool compressed, const QByteArray &path,
                                             qint64 limit, const FileSession::Sink &sink)
{
    Checksum checksum(m_checksum);
    const FileSession::Sink take = [&](QByteArrayView bytes) -> Result<Done> {
        if ((limit -= bytes.size()) < 0)
            return m_shell.damaged(path);
        checksum.add(bytes);
        return sink(bytes);
    };
    std::optional<Gunzip> gunzip;
    if (compressed)
        gunzip.emplace(take);

    QElapsedTimer sinceFirstByte;
    qint64 onWire = 0;
    request.arguments = QByteArrayList{Checksum::tool(m_checksum), compressed ? "gzip" : ""} + request.arguments;
    Result<FileHelper::Answer> answer = m_shell.call(request, [&](QByteArrayView bytes) {
        if (sinceFirstByte.isValid())
            onWire += bytes.size();
        else
            sinceFirstByte.start();
        return gunzip ? gunzip->add(bytes) : take(bytes);
    });
    if (!answer || answer->failed)
        return answer;
    if (answer->checksum != checksum.result() || (gunzip && !gunzip->isComplete()))
        return m_shell.damaged(path);
    m_speed.record(onWire, sinceFirstByte);
    return answer;
}

Result<FileHelper::Answer> Downloader::fetchWhole(const FileHelper::Request &request, const QByteArray &path,
                                                  qint64 limit)
{
    QByteArray output;
    Result<FileHelper::Answer> answer = fetch(request, compressionPays(), path, limit, [&output](QByteArrayView bytes) {
        output.append(bytes);
        return Done();
    });
    if (answer)
        answer->output = output;
    return answer;
}

Result<qint64> Downloader::read(const QByteArray &path, qint64 offset, qint64 limit, const FileSession::Sink &sink)
{
    if (!m_shell.has("dd") && !(m_shell.has("head") && m_shell.has("tail")))
        return readWithCat(path, offset, limit, sink);

    qint64 total = 0;
    bool shrinks = true;
    for (qint64 piece = firstPiece; total < limit; piece = std::min(piece * 8, largestPiece)) {
        const qint64 before = total;
        const bool takesRest = m_speed.bytesPerSecond() > 0 && !m_speed.isSlowerThanRemoteGzip() && m_shell.has("dd")
                            && m_shell.has("stat") && limit - total > firstPiece;
        const qint64 size = takesRest ? limit - total : std::min(piece, limit - total);
        QByteArray sample;
        const auto take = [&](QByteArrayView bytes) {
            if ((total += bytes.size()) - before > size - (64 << 10))
                sample.append(bytes);
            return sink(bytes);
        };
        const Result<Done> read = takesRest ? readRest(path, offset + total, size, take)
                                            : readPiece(path, offset + total, size, shrinks && compressionPays(), take);
        if (!read)
            return read.error();
        if (total - before < size)
            break;
        shrinks = compressionPays() && LinkSpeed::shrinks(sample);
    }
    return total;
}

Result<Done> Downloader::readPiece(const QByteArray &path, qint64 offset, qint64 size, bool compressed,
                                   const FileSession::Sink &sink)
{
    const auto answer = fetch({"read", {m_shell.operand(path), QByteArray::number(offset), QByteArray::number(size)}},
                              compressed, path, size, sink);
    if (answer && answer->failed)
        return answer->error(m_shell.cannotRead(path));
    return answer ? Result(Done()) : answer.error();
}

// The container reads the file twice at once, for us and for its checksum. If the file grows meanwhile,
// the excess is dropped and the checksum is taken again.
Result<Done> Downloader::readRest(const QByteArray &path, qint64 offset, qint64 size, const FileSession::Sink &sink)
{
    const QByteArray tool = Checksum::tool(m_checksum);
    const QByteArray operand = m_shell.operand(path);
    Checksum checksum(m_checksum);
    qint64 taken = 0;
    qint64 excess = 0;
    auto answer = m_shell.run({"rest", {tool, "", operand, QByteArray::number(offset), QByteArray::number(size)}},
                              m_shell.cannotRead(path), [&](QByteArrayView bytes) -> Result<Done> {
                                  const QByteArrayView wanted =
                                      bytes.first(std::min<qint64>(bytes.size(), size - taken));
                                  if ((excess += bytes.size() - wanted.size()) > size)
                                      return m_shell.damaged(path);
                                  taken += wanted.size();
                                  checksum.add(wanted);
                                  return sink(wanted);
                              });
    if (answer && answer->checksum != checksum.result())
        answer = m_shell.run({"sum", {tool, operand, QByteArray::number(offset), QByteArray::number(taken)}},
                             m_shell.cannotRead(path));
    if (!answer)
        return answer.error();
    return answer->checksum == checksum.result() ? Result(Done()) : m_shell.damaged(path);
}

// The whole file comes, and what was not asked for is dropped here.
Result<qint64> Downloader::readWithCat(const QByteArray &path, qint64 offset, qint64 limit,
                                       const FileSession::Sink &sink)
{
    qint64 total = 0;
    const QByteArrayList arguments{"", "", m_shell.operand(path), "0", QByteArray::number(offset + limit)};
    const auto answer = m_shell.run({"read", arguments}, m_shell.cannotRead(path), [&](QByteArrayView bytes) {
        const qint64 skipped = std::min<qint64>(offset, bytes.size());
        const qint64 size = std::min<qint64>(bytes.size() - skipped, limit - total);
        offset -= skipped;
        total += size;
        return sink(bytes.sliced(skipped, size));
    });
    return answer ? Result(total) : answer.error();
}

Result<QHash<QByteArray, QByteArray>> Downloader::readMany(const QList<FileEntry> &files)
{
    if (files.size() < 2 || !(m_shell.has("dd") || m_shell.has("head")))
        return QHash<QByteArray, QByteArray>();
    // tar believes a file that claims to be empty, as those in /proc do.
    QList<FileEntry> sized = files;
    const auto firstEmpty =
        std::stable_partition(sized.begin(), sized.end(), [](const FileEntry &file) { return file.size > 0; });
    const QList<FileEntry> empty(firstEmpty, sized.end());
    sized.resize(sized.size() - empty.size());
    Result<QHash<QByteArray, QByteArray>> contents = sized.isEmpty() ? QHash<QByteArray, QByteArray>() : pack(sized);
    const auto others = !contents || empty.isEmpty() ? QHash<QByteArray, QByteArray>() : gather(empty, 0);
    if (!others)
        return others.error();
    if (contents)
        contents->insert(*others);
    return contents;
}

Result<QHash<QByteArray, QByteArray>> Downloader::pack(const QList<FileEntry> &files)
{
    const QByteArray folder = commonFolder(files);
    qint64 limit = slack;
    qint64 largest = 0;
    QByteArrayList names;
    for (const FileEntry &file : files) {
        names.append("./" + file.name.sliced(folder.size()));
        limit += file.size + slack;
        largest = std::max(largest, file.size);
    }
    if (!m_shell.has("tar"))
        return gather(files, largest);

    const auto answer =
        fetchWhole({"pack", QByteArrayList{m_shell.operand(folder), QByteArray::number(limit)} + names}, folder, limit);
    if (!answer)
        return answer.error();
    // tar pads a file that shrinks or fails halfway, so after any complaint none of it is used.
    if (answer->failed)
        return gather(files, largest);
    const QHash<QByteArray, QByteArray> unpacked = unpackFiles(answer->output);
    QHash<QByteArray, QByteArray> contents;
    for (const FileEntry &file : files) {
        if (const auto found = unpacked.constFind(file.name.sliced(folder.size())); found != unpacked.cend())
            contents.insert(file.name, *found);
    }
    return contents;
}

// A process for each file, but still one round trip for all.
Result<QHash<QByteArray, QByteArray>> Downloader::gather(const QList<FileEntry> &files, qint64 largest)
{
    const qint64 limit = largest + slack;
    const QByteArray &mark = m_shell.id();
    QByteArrayList arguments{QByteArray::number(limit)};
    for (const FileEntry &file : files)
        arguments.append(m_shell.operand(file.name));
    const auto answer =
        fetchWhole({"gather", arguments}, commonFolder(files), files.size() * (limit + mark.size() + 1));
    if (!answer)
        return answer.error();

    QHash<QByteArray, QByteArray> contents;
    qsizetype at = 0;
    for (const FileEntry &file : answer->failed ? QList<FileEntry>() : files) {
        const qsizetype end = answer->output.indexOf(mark, at);
        if (end < 0)
            break;
        if (answer->output.mid(end + mark.size(), 1) == "+" && end - at < limit)
            contents.insert(file.name, answer->output.sliced(at, end - at));
        at = end + mark.size() + 1;
    }
    return contents;
}

// Listings shrink tenfold, so packing them costs a fast link next to nothing.
Result<FileHelper::Answer> Downloader::list(const QByteArrayList &operands)
{
    if (!m_shell.has("gzip"))
        return m_shell.call({"list", QByteArrayList{""} + operands});
    QByteArray output;
    Gunzip gunzip([&output](QByteArrayView bytes) -> Result<Done> {
        if (output.append(bytes).size() <= FileHelper::maximumOutput)
            return Done();
        return Error(Error::Kind::Rejected, Tr::tr("The container's list of files is larger than the limit of %1.")
                                                .arg(formatSize(FileHelper::maximumOutput)));
    });
    Result<FileHelper::Answer> answer = m_shell.call({"list", QByteArrayList{"gzip"} + operands},
                                                     [&gunzip](QByteArrayView bytes) { return gunzip.add(bytes); });
    if (answer && gunzip.isComplete())
        answer->output = output;
    return answer;
}

} // namespace Podhatch
