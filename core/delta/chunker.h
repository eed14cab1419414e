#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <xxhash.h>

// The agent includes this too, so it uses neither Qt nor the C++ library's compiled part.
namespace Podhatch::Delta {

// Cuts bytes into chunks at places that the content chooses, so that bytes inserted in one place change only the
// chunks around it. A chunk ends where a rolling "gear" hash of the last 64 bytes is small.
class Chunker
{
public:
    // The bounds of `usualSize`. A chunk has from half to four times that, but for the last.
    static constexpr std::uint64_t finest = std::uint64_t(1) << 12;
    static constexpr std::uint64_t coarsest = std::uint64_t(1) << 27;

    explicit Chunker(std::uint64_t usualSize)
        : m_least(std::clamp(usualSize, finest, coarsest) / 2)
        , m_most(m_least * 8)
        , m_threshold(~std::uint64_t(0) / m_least)
        , m_digest(XXH3_createState())
    {
        XXH3_64bits_reset(m_digest);
    }
    Chunker(const Chunker &) = delete;
    Chunker &operator=(const Chunker &) = delete;
    ~Chunker() { XXH3_freeState(m_digest); }

    // Calls take(size, digest) for each chunk that ends in these bytes. How they are split among calls does not matter.
    template<typename Take>
    void add(std::string_view bytes, Take take)
    {
        while (!bytes.empty()) {
            const std::uint64_t room = std::min<std::uint64_t>(bytes.size(), m_most - m_size);
            std::uint64_t size = std::min(room, m_least - std::min(m_least, m_size));
            std::uint64_t rolling = m_rolling;
            const std::uint64_t threshold = m_threshold;
            const std::uint64_t *gear = gears.data();
            const char *data = bytes.data();
            bool isAtCut = false;
            while (size != room) {
                rolling = rolling * 2 + gear[std::uint8_t(data[size++])];
                if (rolling < threshold) {
                    isAtCut = true;
                    break;
                }
            }
            XXH3_64bits_update(m_digest, data, size);
            bytes.remove_prefix(size);
            m_rolling = rolling;
            m_size += size;
            if (isAtCut || m_size == m_most)
                finish(take);
        }
    }

    // Ends the chunk that has been begun, if any. What is added next starts afresh.
    template<typename Take>
    void finish(Take take)
    {
        if (m_size > 0)
            take(m_size, std::uint64_t(XXH3_64bits_digest(m_digest)));
        XXH3_64bits_reset(m_digest);
        m_size = m_rolling = 0;
    }

private:
    // Any well mixed numbers will do. These are SplitMix64's.
    static constexpr std::array<std::uint64_t, 256> gears = [] {
        std::array<std::uint64_t, 256> table{};
        std::uint64_t state = 0;
        for (std::uint64_t &gear : table) {
            gear = state += 0x9e3779b97f4a7c15U;
            gear = (gear ^ (gear >> 30U)) * 0xbf58476d1ce4e5b9U;
            gear = (gear ^ (gear >> 27U)) * 0x94d049bb133111ebU;
            gear ^= gear >> 31U;
        }
        return table;
    }();

    const std::uint64_t m_least;
    const std::uint64_t m_most;
    const std::uint64_t m_threshold;
    XXH3_state_t *const m_digest;
    std::uint64_t m_size = 0;
    std::uint64_t m_rolling = 0;
};

} // namespace Podhatch::Delta
