#include "core/hops/tls.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/hops/certificatename.h"
#include "core/hops/tlsfault.h"
#include "core/threads/threads.h"

#include <QSslSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

bool isAboutTrust(const QSslError &error)
{
    switch (error.error()) {
    case QSslError::UnableToGetIssuerCertificate:
    case QSslError::UnableToGetLocalIssuerCertificate:
    case QSslError::UnableToVerifyFirstCertificate:
    case QSslError::SelfSignedCertificate:
    case QSslError::SelfSignedCertificateInChain:
    case QSslError::CertificateUntrusted:
    case QSslError::CertificateSignatureFailed:
        return true;
    default:
        return false;
    }
}

QString namesOf(const QSslCertificate &certificate)
{
    QStringList names = certificate.subjectAlternativeNames().values();
    if (names.isEmpty())
        names = certificate.subjectInfo(QSslCertificate::CommonName);
    names.sort();
    return printable(names.mid(0, 12).join(", "_L1)) + (names.size() > 12 ? u", …"_s : QString());
}

QString titleOfPeer(const TlsPeer &peer)
{
    return (peer.role == TlsPeer::Role::Proxy ? Tr::tr("the proxy %1") : Tr::tr("the server %1")).arg(peer.address);
}

QString trustAdvice(const TlsPeer &peer)
{
    if (peer.role == TlsPeer::Role::Proxy)
        return Tr::tr("Set the proxy's CA in the proxy profile.");
    if (peer.role == TlsPeer::Role::Server)
        return Tr::tr("Check the certificate-authority in the kubeconfig.");
    QString advice =
        Tr::tr("If that issuer is your organisation's, the proxy inspects TLS: add its CA to the proxy profile as the "
               "inspection CA. Otherwise check the certificate-authority in the kubeconfig.");
    if (peer.usesClientCertificate)
        advice += u' '
                + Tr::tr("A client certificate cannot cross TLS inspection, so this context also needs a token, or an "
                         "exemption from inspection.");
    return advice;
}

} // namespace

QSslConfiguration TlsSettings::configuration() const
{
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    tls.setProtocol(QSsl::TlsV1_2OrLater);
    if (!authorities.isEmpty() || !extraAuthorities.isEmpty())
        tls.setCaCertificates((authorities.isEmpty() ? QSslConfiguration::systemCaCertificates() : authorities)
                              + extraAuthorities);
    if (insecure)
        tls.setPeerVerifyMode(QSslSocket::VerifyNone);
    if (!client.isNull()) {
        tls.setLocalCertificateChain(client.chain);
        tls.setPrivateKey(client.key);
    }
    return tls;
}

bool TlsSettings::tolerates(const QList<QSslError> &errors) const
{
    return std::all_of(errors.cbegin(), errors.cend(), [this](const QSslError &error) {
        if (error.error() == QSslError::HostNameMismatch)
            return true;
        // OpenSSL raises this one only after it has reached a certificate that we gave it, and it still
        // checks every signature up to there.
        if (error.error() == QSslError::UnableToGetIssuerCertificate)
            return !authorities.isEmpty() || !extraAuthorities.isEmpty();
        const bool lacksRoot = error.error() == QSslError::UnableToGetLocalIssuerCertificate
                            || error.error() == QSslError::UnableToVerifyFirstCertificate;
        return lacksRoot
            && (authorities.contains(error.certificate()) || extraAuthorities.contains(error.certificate()));
    });
}

Result<Done> TlsSettings::checkName(const TlsPeer &peer, const QSslCertificate &certificate) const
{
    if (insecure || isIssuedFor(certificate, peer.expectedName))
        return Done();
    if (certificate.subjectAlternativeNames().isEmpty()) {
        return Error(Error::Kind::Certificate,
                     Tr::tr("The certificate of %1 has no alternative names, so it is not valid for %2.")
                         .arg(titleOfPeer(peer), printable(peer.expectedName)),
                     Tr::tr("Its common name does not count, as in kubectl. Ask its administrator for a new one."));
    }
    return Error(Error::Kind::Certificate,
                 Tr::tr("The certificate of %1 is for %2, not for %3.")
                     .arg(titleOfPeer(peer), namesOf(certificate), printable(peer.expectedName)),
                 peer.role == TlsPeer::Role::Proxy
                     ? Tr::tr("Use one of those names as the proxy's host.")
                     : Tr::tr("Use one of those names as the server, or as tls-server-name."));
}

QString formatTime(const QDateTime &time)
{
    return time.toUTC().toString(u"yyyy-MM-dd HH:mm 'UTC'");
}

QString describe(const QSslCertificate &certificate)
{
    return Tr::tr("Issued by \"%1\" for %2; valid until %3.")
        .arg(printable(certificate.issuerDisplayName()), namesOf(certificate), formatTime(certificate.expiryDate()));
}

Error certificateError(const TlsPeer &peer, const QList<QSslError> &errors, const QList<QSslCertificate> &chain)
{
    QList<QSslError> faults = errors;
    faults.removeIf([](const QSslError &fault) { return fault.error() == QSslError::HostNameMismatch; });
    const auto untrusted = std::find_if(faults.cbegin(), faults.cend(), isAboutTrust);
    const QSslError error = untrusted == faults.cend() ? faults.value(0) : *untrusted;
    const QSslCertificate certificate = error.certificate().isNull() ? chain.value(0) : error.certificate();
    const QString owner = titleOfPeer(peer);
    const auto failure = [](const QString &message, const QString &advice) {
        return Error(Error::Kind::Certificate, message, advice);
    };

    if (isAboutTrust(error))
        return failure(Tr::tr("The certificate of %1 is not trusted: it was issued by \"%2\".")
                           .arg(owner, printable(certificate.issuerDisplayName())),
                       trustAdvice(peer));
    switch (error.error()) {
    case QSslError::CertificateExpired:
        return failure(Tr::tr("The certificate of %1 expired on %2.").arg(owner, formatTime(certificate.expiryDate())),
                       Tr::tr("Check this computer's clock, then tell its administrator."));
    case QSslError::CertificateNotYetValid:
        return failure(
            Tr::tr("The certificate of %1 is not valid before %2.").arg(owner, formatTime(certificate.effectiveDate())),
            Tr::tr("Check this computer's clock."));
    default:
        return failure(Tr::tr("The certificate of %1 was refused: %2.").arg(owner, error.errorString()), {});
    }
}

qint64 backlogOf(const QTcpSocket *socket)
{
    const auto *secure = qobject_cast<const QSslSocket *>(socket);
    return socket->bytesToWrite() + (secure ? secure->encryptedBytesToWrite() : 0);
}

Error handshakeError(const TlsPeer &peer, const QString &reason)
{
    const TlsFault::Cause cause = TlsFault::read(reason).cause;
    QString advice;
    if (cause == TlsFault::Cause::NotTls)
        advice = Tr::tr("It does not speak TLS on that port; try http:// instead of https://.");
    else if (cause == TlsFault::Cause::ClientCertificate)
        advice = peer.usesClientCertificate ? Tr::tr("It refused the client certificate.")
                                            : Tr::tr("It wants a client certificate.");
    // A link that drops just then says nothing about either side's TLS, and is worth another try.
    return {cause == TlsFault::Cause::Cut ? Error::Kind::ConnectionLost : Error::Kind::Certificate,
            sentence(Tr::tr("The TLS handshake with %1 failed: %2").arg(titleOfPeer(peer), printable(reason))), advice};
}

Job<Done> *superviseHandshake(QSslSocket *socket, const TlsSettings &settings, const TlsPeer &peer, QObject *owner)
{
    auto *job = new Job<Done>(owner);
    socket->setSslConfiguration(settings.configuration());
    socket->setPeerVerifyName(peer.expectedName);
    QObject::connect(socket, &QSslSocket::encrypted, job,
                     [=] { job->finish(settings.checkName(peer, socket->peerCertificate())); });
    QObject::connect(socket, &QSslSocket::sslErrors, job, [=](const QList<QSslError> &errors) {
        if (settings.tolerates(errors))
            socket->ignoreSslErrors();
        else
            job->finish(certificateError(peer, errors, socket->peerCertificateChain()));
    });
    QObject::connect(socket, &QSslSocket::errorOccurred, job,
                     [=] { job->finish(handshakeError(peer, socket->errorString())); });
    return job;
}

void prepareTlsEarly()
{
    Worker::start(std::make_shared<Worker>(), [] { (void)QSslConfiguration::defaultConfiguration(); });
}

} // namespace Podhatch
