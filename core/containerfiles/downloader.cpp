#include "core/containerfiles/downloader.h"

#include "core/base/gzip.h"
#include "core/base/tr.h"
#include "core/containerfiles/listingparser.h"
#include "core/containerfiles/tarbatch.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

// Pieces grow from one to the other: a short first one shows whether to compress, and each costs a round trip.
// Once the link has proved fast, the rest comes as one.
constexpr qint64 firstPiece = qint64(1) << 20;
constexpr qint64 largestPiece = qint64(256) << 20;

// What a small file may have grown by since it was listed, and what tar adds to it.
constexpr qint64 slack = qint64(16) << 10;
constexpr qint64 roomForChecksum = 128;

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
                                             qint64 limit, Checksum::Kind check, const FileSession::Sink &sink)
{
    Checksum checksum(check);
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

Result<qint64> Downloader::read(const QByteArray &path, qint64 offset, qint64 limit, const FileSession::Sink &sink)
{
    Reading reading{path, offset, limit, Checksum(m_checksum)};
    const FileSession::Sink take = [&](QByteArrayView bytes) {
        reading.size += bytes.size();
        reading.checksum.add(bytes);
        return sink(bytes);
    };
    const bool canSlice = m_shell.has("dd") || (m_shell.has("head") && m_shell.has("tail"));
    for (bool isFirst = true;; isFirst = false) {
        const Result<Done> read = canSlice ? readPieces(reading, take) : readWithCat(reading, take);
        const Result<bool> goesOn = read ? lookAgain(reading, isFirst) : read.error();
        if (!goesOn)
            return goesOn.error();
        if (!*goesOn)
            return reading.size;
    }
}

// The tools that read a file may stop early or change what passes. Returns whether there is more to read.
Result<bool> Downloader::lookAgain(Reading &reading, bool mayGoOn)
{
    if (reading.isVouchedFor || !m_shell.has("stat"))
        return false;
    const bool hasEnded = reading.size < reading.limit;
    const auto answer =
        m_shell.run({"again",
                     {Checksum::tool(m_checksum), m_shell.operand(reading.path), QByteArray::number(reading.offset),
                      QByteArray::number(reading.size), hasEnded ? "yes" : ""}},
                    m_shell.cannotRead(reading.path));
    if (!answer)
        return answer.error();
    const QByteArrayList facts = answer->output.left(100).trimmed().split(' ');
    const qint64 available = facts.first().toLongLong() - reading.offset;

    const bool goesBySize = m_checksum == Checksum::Kind::None;
    if (goesBySize ? !hasEnded || available == reading.size : answer->checksum == reading.checksum.result())
        return false;
    // Files in /proc and /sys take no room, have any size, and may differ at each reading.
    if (hasEnded && facts.last() == "0" && available != reading.size && (reading.size > 0 || goesBySize))
        return false;
    if (hasEnded && mayGoOn && available > reading.size) {
        reading.limit = std::min(reading.limit, available);
        return true;
    }
    return Error(Error::Kind::Changed,
                 Tr::tr("%1 differs at a second look: it is being rewritten, or the container's tools damage what they "
                        "read.")
                     .arg(m_shell.where(reading.path)));
}

Result<Done> Downloader::readPieces(Reading &reading, const FileSession::Sink &sink)
{
    bool shrinks = true;
    for (qint64 piece = firstPiece; reading.size < reading.limit; piece = std::min(piece * 8, largestPiece)) {
        const qint64 left = reading.limit - reading.size;
        if (m_speed.bytesPerSecond() > 0 && !m_speed.isSlowerThanRemoteGzip() && m_shell.has("dd")
            && m_shell.has("stat") && left > firstPiece)
            return readRest(reading, sink);

        const qint64 end = reading.size + std::min(piece, left);
        QByteArray sample;
        const auto take = [&](QByteArrayView bytes) {
            if (reading.size + bytes.size() > end - (64 << 10))
                sample.append(bytes);
            return sink(bytes);
        };
        if (Result<Done> read = readPiece(reading, end - reading.size, shrinks && compressionPays(), take); !read)
            return read;
        if (reading.size < end)
            break;
        shrinks = compressionPays() && LinkSpeed::shrinks(sample);
    }
    return Done();
}

Result<Done> Downloader::readPiece(const Reading &reading, qint64 size, bool compressed, const FileSession::Sink &sink)
{
    const QByteArrayList arguments{m_shell.operand(reading.path), QByteArray::number(reading.offset + reading.size),
                                   QByteArray::number(size)};
    const auto answer = fetch({"read", arguments}, compressed, reading.path, size, m_checksum, sink);
    if (answer && answer->failed)
        return answer->error(m_shell.cannotRead(reading.path));
    return answer ? Result(Done()) : answer.error();
}

// The container reads the file twice at once, for us and for its checksum. If the file grows meanwhile,
// the excess is dropped and the second look takes the checksum again.
Result<Done> Downloader::readRest(Reading &reading, const FileSession::Sink &sink)
{
    const qint64 size = reading.limit - reading.size;
    const QByteArrayList arguments{Checksum::tool(m_checksum),    "",
                                   m_shell.operand(reading.path), QByteArray::number(reading.offset + reading.size),
                                   QByteArray::number(size),      QByteArray::number(reading.offset)};
    qint64 excess = 0;
    const auto answer =
        m_shell.run({"rest", arguments}, m_shell.cannotRead(reading.path), [&](QByteArrayView bytes) -> Result<Done> {
            const QByteArrayView wanted = bytes.first(std::min<qint64>(bytes.size(), reading.limit - reading.size));
            if ((excess += bytes.size() - wanted.size()) > size)
                return m_shell.damaged(reading.path);
            return sink(wanted);
        });
    if (!answer)
        return answer.error();
    reading.isVouchedFor = !answer->checksum.isEmpty() && answer->checksum == reading.checksum.result();
    return Done();
}

// The whole file comes, and what was not asked for is dropped here.
Result<Done> Downloader::readWithCat(const Reading &reading, const FileSession::Sink &sink)
{
    qint64 unwanted = reading.offset + reading.size;
    const QByteArrayList arguments{"", "", m_shell.operand(reading.path), "0",
                                   QByteArray::number(reading.offset + reading.limit)};
    const auto answer = m_shell.run({"read", arguments}, m_shell.cannotRead(reading.path), [&](QByteArrayView bytes) {
        const qint64 skipped = std::min<qint64>(unwanted, bytes.size());
        unwanted -= skipped;
        return sink(bytes.sliced(skipped, std::min<qint64>(bytes.size() - skipped, reading.limit - reading.size)));
    });
    return answer ? Result(Done()) : answer.error();
}

Result<Downloader::Bundle> Downloader::fetchBundle(const FileHelper::Request &request, const QByteArray &path,
                                                   qint64 limit)
{
    for (const QByteArray &argument : request.arguments)
        limit += 2 * argument.size() + roomForChecksum;
    QByteArray output;
    const Result<FileHelper::Answer> answer =
        fetch(request, compressionPays(), path, limit, Checksum::Kind::None, [&output](QByteArrayView bytes) {
            output.append(bytes);
            return Done();
        });
    if (!answer)
        return answer.error();
    const qsizetype end = output.lastIndexOf(m_shell.id());
    if (answer->failed || end < 0)
        return Bundle();
    const QByteArray checksums = output.sliced(end + m_shell.id().size());
    output.truncate(end);
    return Bundle{output, parseChecksums(checksums)};
}

bool Downloader::isVouchedFor(const Bundle &bundle, const QByteArray &operand, const FileEntry &file,
                              const QByteArray &content) const
{
    return m_checksum == Checksum::Kind::None ? content.size() == file.size
                                              : bundle.checksums.value(operand) == Checksum::of(m_checksum, content);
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

    const auto bundle = fetchBundle(
        {"pack", QByteArrayList{m_shell.operand(folder), QByteArray::number(limit)} + names}, folder, limit);
    if (!bundle)
        return bundle.error();
    const QHash<QByteArray, QByteArray> unpacked = unpackFiles(bundle->data);
    QHash<QByteArray, QByteArray> contents;
    for (qsizetype i = 0; i < files.size(); ++i) {
        const auto found = unpacked.constFind(files[i].name.sliced(folder.size()));
        if (found != unpacked.cend() && isVouchedFor(*bundle, names[i], files[i], *found))
            contents.insert(files[i].name, *found);
    }
    return contents.isEmpty() ? gather(files, largest) : contents;
}

// A process for each file, but still one round trip for all.
Result<QHash<QByteArray, QByteArray>> Downloader::gather(const QList<FileEntry> &files, qint64 largest)
{
    const qint64 limit = largest + slack;
    const QByteArray &mark = m_shell.id();
    QByteArrayList arguments{QByteArray::number(limit)};
    for (const FileEntry &file : files)
        arguments.append(m_shell.operand(file.name));
    const auto bundle =
        fetchBundle({"gather", arguments}, commonFolder(files), files.size() * (limit + mark.size() + 1));
    if (!bundle)
        return bundle.error();

    QHash<QByteArray, QByteArray> contents;
    qsizetype at = 0;
    for (const FileEntry &file : files) {
        const qsizetype end = bundle->data.indexOf(mark, at);
        if (end < 0)
            break;
        const QByteArray content = bundle->data.sliced(at, end - at);
        if (bundle->data.mid(end + mark.size(), 1) == "+" && content.size() < limit
            && isVouchedFor(*bundle, m_shell.operand(file.name), file, content))
            contents.insert(file.name, content);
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
