#pragma once

#include <QString>

#include <memory>

struct evp_md_ctx_st;

namespace Podhatch {

// Our half of a check. It guards against accidents on the way; TLS guards against intent.
class Checksum
{
public:
    enum class Kind { None, Crc, Md5, Sha256 };

    static QByteArray tool(Kind kind); // The program that computes it in a container.
    static QString name(Kind kind);
    static bool isAvailable(Kind kind);
    static QByteArray of(Kind kind, QByteArrayView bytes);

    explicit Checksum(Kind kind);
    ~Checksum() = default;
    Q_DISABLE_COPY_MOVE(Checksum)

    void add(QByteArrayView bytes);
    QByteArray result() const; // As the program prints it. Empty for None.

private:
    Kind m_kind;
    std::shared_ptr<evp_md_ctx_st> m_hash; // OpenSSL's are up to four times as fast as Qt's.
    quint32 m_crc = 0;
    quint64 m_size = 0;
};

} // namespace Podhatch
