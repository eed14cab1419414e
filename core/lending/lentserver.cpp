#include "core/lending/lentserver.h"

#include "core/base/text.h"
#include "core/lending/lentconnection.h"
#include "core/platform/descriptors.h"
#include "core/platform/sockets.h"

#include <QSslKey>
#include <QSslSocket>

namespace Podhatch {

LentServer::LentServer(Terms terms, Consent consent)
    : m_terms(std::move(terms))
    , m_consent(std::move(consent))
    , m_listener(
          [this](qintptr descriptor) {
              if (Sockets::isFromAnotherUser(descriptor))
                  Sockets::close(descriptor);
              else
                  serveBorrower(descriptor, *this, &m_listener);
          },
          [] { return Descriptors::areFree(Descriptors::forForwardedClient()); }, this)
{
}

Result<quint16> LentServer::listen()
{
    if (m_listener.listen(QHostAddress::LocalHost))
        return m_listener.serverPort();
    return Error(Error::Kind::Rejected, sentence(tr("Cannot listen on 127.0.0.1: %1").arg(m_listener.errorString())));
}

// Not before it is needed, so that Qt sets up TLS while the borrower starts.
const QSslConfiguration &LentServer::tls()
{
    if (!m_tls) {
        m_tls.emplace();
        m_tls->setProtocol(QSsl::TlsV1_2OrLater);
        m_tls->setPeerVerifyMode(QSslSocket::VerifyNone);
        m_tls->setCaCertificates({});
        m_tls->setLocalCertificate(QSslCertificate(m_terms.certificate.certificate));
        m_tls->setPrivateKey(QSslKey(m_terms.certificate.key, QSsl::Ec));
    }
    return *m_tls;
}

Result<Done> LentServer::allow(LentRequest::Effect effect) const
{
    if (effect == LentRequest::Effect::None)
        return Done();
    if (Result<Done> allowed = m_terms.cluster->allowChange(); !allowed || effect == LentRequest::Effect::Stream)
        return allowed;
    const Result<Permit> permit = Guard::permit(m_terms.cluster, Risk::Loss, m_consent);
    return permit ? Result(Done()) : Error(Error::Kind::Forbidden, permit.error().message, m_terms.howToConsent);
}

} // namespace Podhatch
