#pragma once

#include <cstdint>
#include <string_view>

namespace Podhatch {

// What cksum prints. POSIX's CRC takes the high bit first, so zlib's is of no use.
class PosixCrc
{
public:
    void add(std::string_view bytes);
    std::uint32_t result() const;

private:
    std::uint32_t m_crc = 0;
    std::uint64_t m_size = 0;
};

} // namespace Podhatch
