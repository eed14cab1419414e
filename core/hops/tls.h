#pragma once

#include "core/base/job.h"
#include "core/config/pem.h"

#include <QSslConfiguration>
#include <QSslError>

class QSslSocket;
class QTcpSocket;

namespace Podhatch {

struct TlsPeer;

// What to trust and what to present in one TLS session.
struct TlsSettings
{
    QSslConfiguration configuration() const;
    // Whether these errors only say that the trusted certificate is not a self-signed root. OpenSSL wants
    // one; kubectl is content with an intermediate, or with the server's own certificate. Qt's opinion of
    // the name is tolerated too, since checkName() follows.
    bool tolerates(const QList<QSslError> &errors) const;
    // For every session, once it is encrypted and before anything is sent.
    Result<Done> checkName(const TlsPeer &peer, const QSslCertificate &certificate) const;

    bool operator==(const TlsSettings &) const = default;

    QList<QSslCertificate> authorities; // The system's, if empty.
    QList<QSslCertificate> extraAuthorities;
    bool insecure = false;
    QString serverName; // For SNI and verification, instead of the host.
    ClientCertificate client;
};

// Who a certificate that failed its check belongs to, for wording the error.
struct TlsPeer
{
    enum class Role { Proxy, Server, ServerBehindProxy };

    Role role = Role::Server;
    QString address;
    QString expectedName;
    bool usesClientCertificate = false;
};

Error certificateError(const TlsPeer &peer, const QList<QSslError> &errors, const QList<QSslCertificate> &chain);
Error handshakeError(const TlsPeer &peer, const QString &reason);
QString describe(const QSslCertificate &certificate); // Issuer, names and expiry.
QString formatTime(const QDateTime &time);

qint64 backlogOf(const QTcpSocket *socket); // Unsent bytes, whether encrypted already or not.

// Sets `socket` up for TLS and finishes once it is encrypted. The caller starts the handshake.
Job<Done> *superviseHandshake(QSslSocket *socket, const TlsSettings &settings, const TlsPeer &peer, QObject *owner);

// Qt takes some 15 ms to set up TLS. This lets that pass on a worker while the program does other things.
void prepareTlsEarly();

} // namespace Podhatch
