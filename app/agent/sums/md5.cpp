#include "app/agent/sums/md5.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace Podhatch::AgentFiles {

namespace {

static_assert(std::endian::native == std::endian::little);

// The first 32 bits of |sin(1)|, |sin(2)|, and so on.
constexpr std::array<std::uint32_t, 64> sines{
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};
constexpr std::array<int, 16> rotations{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};

} // namespace

void Md5::add(std::string_view bytes)
{
    while (!bytes.empty()) {
        const std::size_t filled = m_size % m_block.size();
        const std::size_t size = std::min(bytes.size(), m_block.size() - filled);
        std::memcpy(m_block.data() + filled, bytes.data(), size);
        bytes.remove_prefix(size);
        m_size += size;
        if (filled + size == m_block.size())
            mixBlock();
    }
}

std::array<std::uint64_t, 2> Md5::finish()
{
    const auto bits = std::bit_cast<std::array<char, 8>>(m_size * 8);
    const char zero = 0;
    add("\x80");
    while (m_size % m_block.size() != m_block.size() - bits.size())
        add({&zero, 1});
    add({bits.data(), bits.size()});
    return std::bit_cast<std::array<std::uint64_t, 2>>(m_state);
}

void Md5::mixBlock()
{
    const auto words = std::bit_cast<std::array<std::uint32_t, 16>>(m_block);
    std::array<std::uint32_t, 4> state = m_state;
    const auto step = [&](std::size_t index, std::uint32_t mixed, std::size_t word) {
        const std::uint32_t sum = state[0] + mixed + sines[index] + words[word % 16];
        state = {state[3], state[1] + std::rotl(sum, rotations[index / 16 * 4 + index % 4]), state[1], state[2]};
    };
    for (std::size_t index = 0; index < 16; ++index)
        step(index, (state[1] & state[2]) | (~state[1] & state[3]), index);
    for (std::size_t index = 16; index < 32; ++index)
        step(index, (state[3] & state[1]) | (~state[3] & state[2]), 5 * index + 1);
    for (std::size_t index = 32; index < 48; ++index)
        step(index, state[1] ^ state[2] ^ state[3], 3 * index + 5);
    for (std::size_t index = 48; index < 64; ++index)
        step(index, state[2] ^ (state[1] | ~state[3]), 7 * index);
    for (std::size_t index = 0; index < state.size(); ++index)
        m_state[index] += state[index];
}

} // namespace Podhatch::AgentFiles
