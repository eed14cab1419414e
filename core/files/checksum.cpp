#include "core/files/checksum.h"

#include <array>
#include <openssl/evp.h>
#include <xxhash.h>

namespace Podhatch {

QByteArray Checksum::tool(Kind kind)
{
    return std::array{"", "cksum", "md5sum", "sha256sum", ""}.at(size_t(kind));
}

QString Checksum::name(Kind kind)
{
    return QString::fromLatin1(std::array{"", "cksum", "MD5", "SHA-256", "xxHash"}.at(size_t(kind)));
}

QByteArray Checksum::of(Kind kind, QByteArrayView bytes)
{
    Checksum checksum(kind);
    checksum.add(bytes);
    return checksum.result();
}

QByteArray Checksum::xxh3Text(quint64 digest)
{
    return QByteArray::number(digest, 16).rightJustified(16, '0');
}

Checksum::Checksum(Kind kind)
    : m_kind(kind)
{
    if (kind == Kind::Xxh3) {
        m_xxh3.reset(XXH3_createState(), XXH3_freeState);
        XXH3_64bits_reset(m_xxh3.get());
    }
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
    if (m_xxh3)
        XXH3_64bits_update(m_xxh3.get(), bytes.data(), size_t(bytes.size()));
    else if (m_hash)
        EVP_DigestUpdate(m_hash.get(), bytes.data(), size_t(bytes.size()));
    else if (m_kind == Kind::Crc)
        m_crc.add({bytes.data(), size_t(bytes.size())});
}

QByteArray Checksum::result() const
{
    if (m_xxh3)
        return xxh3Text(XXH3_64bits_digest(m_xxh3.get()));
    if (m_kind == Kind::Crc)
        return QByteArray::number(m_crc.result());
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> copy(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    std::array<uchar, EVP_MAX_MD_SIZE> digest{};
    uint size = 0;
    if (m_hash && EVP_MD_CTX_copy_ex(copy.get(), m_hash.get()) == 1)
        EVP_DigestFinal_ex(copy.get(), digest.data(), &size);
    return QByteArrayView(digest.data(), size).toByteArray().toHex();
}

} // namespace Podhatch
