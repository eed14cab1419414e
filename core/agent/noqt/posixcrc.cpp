#include "core/agent/noqt/posixcrc.h"

#include <array>

namespace Podhatch {

namespace {

// Table n is for a byte with n more after it. They are made at the first use, so the agent does not carry them.
using CrcTables = std::array<std::array<std::uint32_t, 256>, 16>;

CrcTables makeCrcTables()
{
    CrcTables tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte << 24U;
        for (auto &table : tables) {
            for (int bit = 0; bit < 8; ++bit)
                crc = (crc << 1U) ^ (crc >> 31U ? 0x04c11db7U : 0U);
            table[byte] = crc;
        }
    }
    return tables;
}

const CrcTables &crcTables()
{
    static const CrcTables tables = makeCrcTables();
    return tables;
}

std::uint32_t crcOfByte(std::uint32_t crc, std::uint8_t byte)
{
    return (crc << 8U) ^ crcTables()[0][(crc >> 24U) ^ byte];
}

std::uint32_t bigEndianAt(const char *at)
{
    const auto byte = [at](int index) { return std::uint32_t(std::uint8_t(at[index])); };
    return byte(0) << 24U | byte(1) << 16U | byte(2) << 8U | byte(3);
}

template<std::size_t following>
std::uint32_t crcOfWord(const CrcTables &tables, std::uint32_t word)
{
    return tables[following + 3][word >> 24U] ^ tables[following + 2][(word >> 16U) & 0xffU]
         ^ tables[following + 1][(word >> 8U) & 0xffU] ^ tables[following][word & 0xffU];
}

} // namespace

void PosixCrc::add(std::string_view bytes)
{
    const CrcTables &tables = crcTables();
    const char *at = bytes.data();
    const char *const end = at + bytes.size();
    std::uint32_t crc = m_crc;
    for (; end - at >= 16; at += 16) {
        crc = crcOfWord<12>(tables, crc ^ bigEndianAt(at)) ^ crcOfWord<8>(tables, bigEndianAt(at + 4))
            ^ crcOfWord<4>(tables, bigEndianAt(at + 8)) ^ crcOfWord<0>(tables, bigEndianAt(at + 12));
    }
    for (; at != end; ++at)
        crc = crcOfByte(crc, std::uint8_t(*at));
    m_crc = crc;
    m_size += bytes.size();
}

std::uint32_t PosixCrc::result() const
{
    std::uint32_t crc = m_crc;
    for (std::uint64_t size = m_size; size != 0; size >>= 8U)
        crc = crcOfByte(crc, std::uint8_t(size));
    return ~crc;
}

} // namespace Podhatch
