#include "core/files/checksum.h"

#include <QtEndian>

#include <array>
#include <openssl/evp.h>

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
    if (kind != Kind::Md5 && kind != Kind::Sha256)
        return;
    // This is no use for security, so a system in FIPS mode may serve it too.
    const std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> digest(
        EVP_MD_fetch(nullptr, kind == Kind::Md5 ? "MD5" : "SHA256", "-fips"), EVP_MD_free);
    m_hash.reset(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    if (!digest || EVP_DigestInit_ex(m_hash.get(), digest.get(), nullptr) != 1)
        m_hash.reset();
}

bool Checksum::isAvailable(Kind kind)
{
    return !Checksum(kind).result().isEmpty();
}

void Checksum::add(QByteArrayView bytes)
{
    m_size += quint64(bytes.size());
    if (m_hash)
        EVP_DigestUpdate(m_hash.get(), bytes.data(), size_t(bytes.size()));
    else if (m_kind == Kind::Crc)
        m_crc = crcOf(m_crc, bytes);
}

QByteArray Checksum::result() const
{
    if (m_kind != Kind::Crc) {
        const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> copy(EVP_MD_CTX_new(), EVP_MD_CTX_free);
        std::array<uchar, EVP_MAX_MD_SIZE> digest{};
        uint size = 0;
        if (m_hash && EVP_MD_CTX_copy_ex(copy.get(), m_hash.get()) == 1)
            EVP_DigestFinal_ex(copy.get(), digest.data(), &size);
        return QByteArrayView(digest.data(), size).toByteArray().toHex();
    }
    quint32 crc = m_crc;
    for (quint64 size = m_size; size != 0; size >>= 8U)
        crc = crcOfByte(crc, uchar(size));
    return QByteArray::number(~crc);
}

} // namespace Podhatch
