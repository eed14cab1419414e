#pragma once

#include "core/cluster/guard.h"
#include "core/lending/lentcertificate.h"
#include "core/lending/lentrequest.h"
#include "core/transport/patientlistener.h"

#include <QPointer>
#include <QSslConfiguration>
#include <QTcpSocket>

namespace Podhatch {

// The I/O thread's side of a LentRoute: a proxy on loopback that answers in the cluster's place, and decides what may
// pass.
class LentServer : public QObject
{
    Q_OBJECT

public:
    struct Terms
    {
        ClusterPtr cluster;
        QUrl server; // As the borrower knows it.
        QByteArray token;
        LentCertificate certificate;
        QString howToConsent;
    };

    LentServer(Terms terms, Consent consent);

    Result<quint16> listen(); // Before it moves to the I/O thread.

    const Terms &terms() const { return m_terms; }
    const QSslConfiguration &tls();
    void dialAhead();
    // The connection that dialAhead() has made, if it is still there and fits. Otherwise a new one.
    Job<QTcpSocket *> *openSocket(const Link &link, QObject *owner);
    Result<Done> allow(LentRequest::Effect effect) const;
    void setConsent(const Consent &consent) { m_consent = consent; }

signals:
    void troubled(const Podhatch::Error &error); // The route has failed a request.

private:
    const Terms m_terms;
    Consent m_consent;
    std::optional<QSslConfiguration> m_tls;
    QPointer<QTcpSocket> m_spare;
    std::weak_ptr<Transport> m_spareTransport;
    PatientListener m_listener;
};

} // namespace Podhatch
