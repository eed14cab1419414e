#pragma once

#include "core/agent/noqt/fileframes.h"

#include <span>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

// Frames on their way to the wire and from it, through zstd where that pays. Both ends have the same.
namespace Podhatch::AgentFiles {

// Gathers frames into batches. A batch is packed if the last one shrank by half, which is faster on any link. On a slow
// link, a small gain is enough.
class FrameWriter
{
public:
    static constexpr int fastestLevel = 1; // The agent is linked without the others.
    static constexpr int highestLevel = 9;

    FrameWriter() = default;
    FrameWriter(const FrameWriter &) = delete;
    FrameWriter &operator=(const FrameWriter &) = delete;
    ~FrameWriter();

    // A writer that is full must first be emptied with take().
    template<typename Fields>
    void add(const Fields &fields, std::string_view bytes = {})
    {
        m_size += Frame::write(m_plain.data() + m_size, fields, bytes);
    }
    bool isEmpty() const { return m_size == 0; }
    bool isFull() const { return m_size >= batchSize; }
    std::string_view take(); // What to send. It lasts until the next add().

    void setPace(bool isLinkSlow, int level = fastestLevel);

private:
    static constexpr std::size_t batchSize = 2 * dataSize;

    bool pack(std::string_view batch);
    bool run(std::string_view input, bool endsStream);

    std::array<char, batchSize + Frame::largest> m_plain;
    std::array<char, batchSize + Frame::largest + 4096> m_packed;
    std::size_t m_size = 0;
    std::size_t m_packedSize = 0;
    ZSTD_CCtx_s *m_stream = nullptr;
    int m_level = 0; // Of the stream that has been begun.
    int m_wantedLevel = fastestLevel;
    int m_pause = 0; // In batches. It grows while they do not shrink.
    int m_pauseLeft = 0;
    bool m_isLinkSlow = false;
    bool m_canPack = true;
};

// It trusts nothing, and needs at most a few megabytes whatever comes.
class FrameReader
{
public:
    FrameReader() = default;
    FrameReader(const FrameReader &) = delete;
    FrameReader &operator=(const FrameReader &) = delete;
    ~FrameReader();

    // Where to put more from the wire, once next() has nothing.
    std::span<char> room() { return m_wire.room(); }
    void added(std::size_t size) { m_wire.end += size; }

    std::optional<Frame> next(); // Never Packed. Its bytes last until the next call.
    bool isBroken() const { return m_isBroken; }

private:
    struct Buffer
    {
        std::span<char> room();
        std::optional<Frame> take();

        std::array<char, 4 * Frame::largest> bytes;
        std::size_t start = 0;
        std::size_t end = 0;
    };

    bool unpack();

    Buffer m_wire;
    Buffer m_unpacked;
    std::optional<std::string_view> m_packed; // While zstd has input or output left.
    ZSTD_DCtx_s *m_stream = nullptr;
    bool m_isAtStart = true; // Of a zstd stream.
    bool m_isBroken = false;
};

} // namespace Podhatch::AgentFiles
