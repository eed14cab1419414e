#include "core/lending/lentserver.h"

#include "core/base/text.h"
#include "core/lending/lentconnection.h"
#include "core/platform/descriptors.h"
#include "core/platform/sockets.h"

#include <QSslKey>
#include <QSslSocket>
#include <QTimer>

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

// A failure is left for the borrower's request to meet again, and to report.
void LentServer::dialAhead()
{
    m_terms.cluster->link(this)->then([this](const Result<Link> &link) {
        if (!link)
            return;
        link->transport->openSocket({}, this)->then(
            [this, transport = link->transport](const Result<QTcpSocket *> &socket) {
                if (!socket)
                    return;
                m_spare = *socket;
                m_spare->setParent(this);
                m_spareTransport = transport;
                // Before any server or gateway gives up on a connection without a request.
                QTimer::singleShot(std::chrono::seconds(3), this, [this] { delete m_spare; });
            });
        (void)tls();
    });
}

Job<QTcpSocket *> *LentServer::openSocket(const Link &link, QObject *owner)
{
    if (m_spare && m_spare->state() == QAbstractSocket::ConnectedState && m_spareTransport.lock() == link.transport)
        return Job<QTcpSocket *>::finished(std::exchange(m_spare, {}).data(), owner);
    return link.transport->openSocket({}, owner);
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
