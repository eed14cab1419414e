#include "core/agent/noqt/packing.h"

#include <utility>
#include <zstd.h>

namespace Podhatch::AgentFiles {

namespace {

constexpr std::size_t leastToPack = 1024;
constexpr int longestPause = 64;
constexpr int longestPauseOnSlowLink = 4;
constexpr int windowBits = 22; // What the highest level takes.
constexpr std::string_view zstdMagic = "\x28\xb5\x2f\xfd";

} // namespace

FrameWriter::~FrameWriter()
{
    ZSTD_freeCCtx(m_stream);
}

void FrameWriter::setPace(bool isLinkSlow, int level)
{
    m_isLinkSlow = isLinkSlow;
    m_wantedLevel = level;
}

std::string_view FrameWriter::take()
{
    const std::string_view batch(m_plain.data(), std::exchange(m_size, 0));
    if (batch.size() < leastToPack || !m_canPack)
        return batch;
    if (m_pauseLeft > 0) {
        --m_pauseLeft;
        return batch;
    }
    // It fails only for lack of memory. The stream is then out of step, so it is not used again.
    m_canPack = pack(batch);
    if (!m_canPack)
        return batch;
    const bool pays = m_packedSize <= batch.size() - batch.size() / (m_isLinkSlow ? 16 : 2);
    m_pause = pays ? 0 : std::clamp(2 * m_pause, 1, m_isLinkSlow ? longestPauseOnSlowLink : longestPause);
    m_pauseLeft = m_pause;
    return {m_packed.data(), m_packedSize};
}

bool FrameWriter::pack(std::string_view batch)
{
    if (!m_stream)
        m_stream = ZSTD_createCCtx();
    m_packedSize = 0;
    if (!m_stream)
        return false;
    // A stream keeps the level that it began with.
    if (m_level != m_wantedLevel) {
        if (m_level != 0 && !run({}, true))
            return false;
        m_level = m_wantedLevel;
        ZSTD_CCtx_setParameter(m_stream, ZSTD_c_compressionLevel, m_level);
    }
    return run(batch, false);
}

bool FrameWriter::run(std::string_view input, bool endsStream)
{
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    for (std::size_t left = 1; left > 0;) {
        if (m_packedSize + Frame::headSize >= m_packed.size())
            return false;
        char *head = m_packed.data() + m_packedSize;
        ZSTD_outBuffer out{head + Frame::headSize,
                           std::min(Frame::mostBytes, m_packed.size() - m_packedSize - Frame::headSize), 0};
        left = ZSTD_compressStream2(m_stream, &out, &in, endsStream ? ZSTD_e_end : ZSTD_e_flush);
        if (ZSTD_isError(left))
            return false;
        for (const std::size_t each : {std::size_t(Packed::type), std::size_t(0), out.pos, out.pos >> 8})
            *head++ = char(each);
        m_packedSize += out.pos > 0 ? Frame::headSize + out.pos : 0;
        left += in.size - in.pos;
    }
    return true;
}

std::span<char> FrameReader::Buffer::room()
{
    if (start > 0)
        std::memmove(bytes.data(), bytes.data() + start, end - start);
    end -= std::exchange(start, 0);
    return {bytes.data() + end, bytes.size() - end};
}

std::optional<Frame> FrameReader::Buffer::take()
{
    std::string_view rest(bytes.data() + start, end - start);
    const std::optional<Frame> frame = Frame::take(rest);
    start = end - rest.size();
    return frame;
}

FrameReader::~FrameReader()
{
    ZSTD_freeDCtx(m_stream);
}

std::optional<Frame> FrameReader::next()
{
    while (!m_isBroken) {
        if (const std::optional<Frame> inner = m_unpacked.take()) {
            m_isBroken = inner->type == Packed::type;
            return m_isBroken ? std::nullopt : inner;
        }
        if (m_packed) {
            m_isBroken = !unpack();
            continue;
        }
        const std::optional<Frame> frame = m_wire.take();
        if (!frame)
            break;
        if (frame->type == Packed::type)
            m_packed = frame->bytes;
        else if (m_unpacked.start == m_unpacked.end)
            return frame;
        else
            m_isBroken = true;
    }
    return {};
}

bool FrameReader::unpack()
{
    if (!m_stream && (m_stream = ZSTD_createDCtx()))
        ZSTD_DCtx_setParameter(m_stream, ZSTD_d_windowLogMax, windowBits);
    // The library would also take its formats from before 2016, for which no limit on memory holds.
    if (!m_stream || (m_isAtStart && !m_packed->starts_with(zstdMagic)))
        return false;
    const std::span<char> space = m_unpacked.room();
    ZSTD_inBuffer in{m_packed->data(), m_packed->size(), 0};
    ZSTD_outBuffer out{space.data(), space.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(m_stream, &out, &in);
    if (ZSTD_isError(wanted))
        return false;
    m_unpacked.end += out.pos;
    m_packed->remove_prefix(in.pos);
    m_isAtStart = wanted == 0;
    if (m_packed->empty() && (m_isAtStart || out.pos < out.size))
        m_packed.reset();
    return true;
}

} // namespace Podhatch::AgentFiles
