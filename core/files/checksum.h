#pragma once

#include "core/agent/noqt/posixcrc.h"

#include <QString>

#include <memory>

struct evp_md_ctx_st;
struct XXH3_state_s;

namespace Podhatch {

// Our half of a check. It guards against accidents on the way; TLS guards against intent.
class Checksum
{
public:
    enum class Kind { None, Crc, Md5, Sha256, Xxh3 };

    static QByteArray tool(Kind kind); // The program that computes it in a container. Only the agent has XXH3.
    static QString name(Kind kind);
    static bool isAvailable(Kind kind);
    static QByteArray of(Kind kind, QByteArrayView bytes);
    static QByteArray xxh3Text(quint64 digest); // As result() gives it.

    explicit Checksum(Kind kind);
    ~Checksum() = default;
    Q_DISABLE_COPY_MOVE(Checksum)

    void add(QByteArrayView bytes);
    QByteArray result() const; // As the program prints it. Empty for None.

private:
    Kind m_kind;
    std::shared_ptr<evp_md_ctx_st> m_hash; // OpenSSL's are up to four times as fast as Qt's.
    std::shared_ptr<XXH3_state_s> m_xxh3;
    PosixCrc m_crc;
};

} // namespace Podhatch
