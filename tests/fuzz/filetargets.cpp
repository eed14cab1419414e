#include "tests/fuzz/filetargets.h"

#include "core/agent/agentreader.h"
#include "core/agentfiles/answers.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

constexpr int mostFuzzedFrames = 2000; // A few packed bytes can hold millions.

QByteArray packedFrames(const QByteArray &frames)
{
    const auto writer = std::make_unique<AgentFiles::FrameWriter>();
    writer->add(AgentFiles::Data(), std::string(2000, 'a'));
    std::string_view rest(frames.constData(), size_t(frames.size()));
    while (const std::optional<Agent::Frame> frame = Agent::Frame::take(rest)) {
        if (const auto entry = frame->as<AgentFiles::Entry>())
            writer->add(*entry, frame->bytes);
        else if (const auto write = frame->as<AgentFiles::Write>())
            writer->add(*write, frame->bytes);
    }
    const std::string_view wire = writer->take();
    return {wire.data(), qsizetype(wire.size())};
}

// The requests in input that comes in pieces of that size, as the agent reads them. Nothing if it is broken.
std::optional<QByteArrayList> requestsInPieces(const QByteArray &input, qsizetype size)
{
    AgentFiles::FrameReader reader;
    QByteArrayList requests;
    for (qsizetype at = 0; at < input.size() && !reader.isBroken();) {
        const std::span<char> room = reader.room();
        const qsizetype piece = std::min({size, qsizetype(room.size()), input.size() - at});
        std::memcpy(room.data(), input.constData() + at, size_t(piece));
        reader.added(size_t(piece));
        at += piece;
        while (const std::optional<Agent::Frame> frame = reader.next()) {
            const AgentFiles::Halves bytes(frame->bytes);
            const bool isSound = frame->type != AgentFiles::Packed::type && bytes.first.find('\0') == std::string::npos
                              && frame->bytes.starts_with(bytes.first) && frame->bytes.ends_with(bytes.second)
                              && frame->bytes.size() - bytes.first.size() - bytes.second.size() <= 1;
            requests.append(isSound ? QByteArray(QByteArray::number(frame->type) + bytesOf(*frame).toByteArray())
                                    : QByteArray());
            if (requests.size() == mostFuzzedFrames)
                return requests;
        }
    }
    return reader.isBroken() ? std::nullopt : std::optional(requests);
}

template<typename Items, typename RangeOf>
bool lieInOrder(const Items &items, ByteRange within, RangeOf rangeOf)
{
    qint64 at = within.offset;
    return std::ranges::all_of(items, [&](const auto &item) {
        const ByteRange range = rangeOf(item);
        return range.size > 0 && range.offset >= std::exchange(at, range.end()) && range.end() <= within.end();
    });
}

} // namespace

// Each path is a C string, and the requests are the same however the bytes are cut up.
bool fileRequestsHold(const QByteArray &input)
{
    const std::optional<QByteArrayList> whole = requestsInPieces(input, input.size());
    return whole == requestsInPieces(input, 7) && (!whole || !whole->contains(QByteArray()));
}

QByteArrayList fileRequestSamples()
{
    using namespace AgentFiles;
    const QByteArray write = agentFrame(Write{Write::create, 0, 1}, "/tmp/a");
    return {write + agentFrame(Data(), "text") + agentFrame(Hole{9}) + agentFrame(Close{1, 0644, 5})
                + agentFrame(Rename{1}, QByteArrayView("/a\0/b", 5)),
            packedFrames(write + write) + agentFrame(List(), "/")};
}

// No name leads out of its folder or comes twice, and no range lies outside what was asked for.
bool fileAnswersHold(const QByteArray &input)
{
    constexpr ByteRange asked{100, 50'000};
    AnswerReader reader;
    reader.add(input.first(input.size() / 3));
    reader.add(input.sliced(input.size() / 3));
    ListingReader listing;
    ByteRanges extents;
    std::optional<Agent::Frame> frame;
    for (int count = 0; count < mostFuzzedFrames && (frame = reader.next()); ++count) {
        (void)listing.take(*frame);
        (void)addExtent(*frame, asked, extents);
        Outline chunks;
        (void)addChunks(bytesOf(*frame), asked, 4096, chunks);
        if (!lieInOrder(chunks, asked, [](const Chunk &chunk) { return chunk.range; }))
            return false;
    }
    const ListingReader::Folder folder = listing.finishFolder();
    QSet<QByteArray> names;
    for (const FileEntry &entry : folder.entries) {
        if (entry.size < 0 || entry.mode > 07777U || entry.linkTarget.contains('\0'))
            return false;
        names.insert(entry.name);
    }
    for (const auto &unexamined : folder.unexamined)
        names.insert(unexamined.first);
    return names.size() == folder.entries.size() + folder.unexamined.size()
        && std::ranges::all_of(names, FilePath::isPlainName)
        && lieInOrder(extents, asked, [](ByteRange range) { return range; });
}

QByteArrayList fileAnswerSamples()
{
    using namespace AgentFiles;
    const QByteArray entries = agentFrame(Entry{0, 0100644, 5}, "a..")
                             + agentFrame(Entry{0, 0120777, 2}, QByteArrayView("b\0/e", 4))
                             + agentFrame(Entry{13}, "a.");
    return {entries + agentFrame(Extent{100, 20}) + agentFrame(Extent{4096, 900}) + agentFrame(Working{7})
                + agentFrame(Data(), QByteArray::fromHex("001000000102030405060708002000000807060504030201"))
                + agentFrame(Ended()),
            packedFrames(entries) + agentFrame(Ended{2})};
}

} // namespace Podhatch
