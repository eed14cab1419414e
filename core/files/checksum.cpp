#include "core/files/checksum.h"

#include <QtEndian>

#include <array>

namespace Podhatch {

namespace {

// POSIX's CRC takes the high bit first, so zlib's is of no use. Table n is for a byte with n more after it.
constexpr auto crcTables = [] {
    std::array<std::array<quint32, 256>, 16> tables{};
    for (quint32 byte = 0; byte < 256; ++byte) {
        quint32 crc = byte << 24U;
        for (auto &table : tables) {
            for (int bit = 0; bit < 8; ++bit)
                crc = (crc << 1U) ^ (crc >> 31U ? 0x04c11db7U : 0U);
            table[byte] = crc;
        }
    }
    return tables;
}();

quint32 crcOfByte(quint32 crc, uchar byte)
{
    return (crc << 8U) ^ crcTables[0][(crc >> 24U) ^ byte];
}

template<size_t following>
quint32 crcOfWord(quint32 word)
{
    return crcTables[following + 3][word >> 24U] ^ crcTables[following + 2][(word >> 16U) & 0xffU]
         ^ crcTables[following + 1][(word >> 8U) & 0xffU] ^ crcTables[following][word & 0xffU];
}

quint32 crcOf(quint32 crc, QByteArrayView bytes)
{
    const char *at = bytes.begin();
    for (; bytes.end() - at >= 16; at += 16) {
        const auto word = [at](int index) { return qFromBigEndian<quint32>(at + 4 * index); };
        crc = crcOfWord<12>(crc ^ word(0)) ^ crcOfWord<8>(word(1)) ^ crcOfWord<4>(word(2)) ^ crcOfWord<0>(word(3));
    }
    for (; at != bytes.end(); ++at)
        crc = crcOfByte(crc, uchar(*at));
    return crc;
}

} // namespace

QByteArray Checksum::tool(Kind kind)
{
    return std::array{"", "cksum", "md5sum", "sha256sum"}.at(size_t(kind));
}

QString Checksum::name(Kind kind)
{
    return QString::fromLatin1(std::array{"", "cksum", "MD5", "SHA-256"}.at(size_t(kind)));
}

QByteArray Checksum::of(Kind kind, QByteArrayView bytes)
{
    Checksum checksum(kind);
    checksum.add(bytes);
    return checksum.result();
}

Checksum::Checksum(Kind kind)
    : m_kind(kind)
{
    if (kind == Kind::Md5 || kind == Kind::Sha256)
        m_hash.emplace(kind == Kind::Md5 ? QCryptographicHash::Md5 : QCryptographicHash::Sha256);
}

void Checksum::add(QByteArrayView bytes)
{
    m_size += quint64(bytes.size());
    if (m_hash)
        m_hash->addData(bytes);
    else if (m_kind == Kind::Crc)
        m_crc = crcOf(m_crc, bytes);
}

QByteArray Checksum::result() const
{
    if (m_kind != Kind::Crc)
        return m_hash ? m_hash->result().toHex() : QByteArray();
    quint32 crc = m_crc;
    for (quint64 size = m_size; size != 0; size >>= 8U)
        crc = crcOfByte(crc, uchar(size));
    return QByteArray::number(~crc);
}

} // namespace Podhatch
