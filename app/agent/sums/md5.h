#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace Podhatch::AgentFiles {

// RFC 1321. It is for a copy whose other end is a container without the agent, where BusyBox may have nothing else.
class Md5
{
public:
    void add(std::string_view bytes);
    std::array<std::uint64_t, 2> finish(); // The digest's halves, each with its first byte lowest.

private:
    void mixBlock();

    std::array<std::uint32_t, 4> m_state{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    std::array<char, 64> m_block{};
    std::uint64_t m_size = 0;
};

} // namespace Podhatch::AgentFiles
