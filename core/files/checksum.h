#pragma once

#include <QCryptographicHash>
#include <QString>

#include <optional>

namespace Podhatch {

// Our half of a check. It guards against accidents on the way; TLS guards against intent.
class Checksum
{
public:
    enum class Kind { None, Crc, Md5, Sha256 };

    static QByteArray tool(Kind kind); // The program that computes it in a container.
    static QString name(Kind kind);
    static QByteArray of(Kind kind, QByteArrayView bytes);

    explicit Checksum(Kind kind);

    void add(QByteArrayView bytes);
    QByteArray result() const; // As the program prints it. Empty for None.

private:
    Kind m_kind;
    std::optional<QCryptographicHash> m_hash;
    quint32 m_crc = 0;
    quint64 m_size = 0;
};

} // namespace Podhatch
