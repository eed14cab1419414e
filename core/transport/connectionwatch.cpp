#include "core/transport/connectionwatch.h"

#include "core/base/text.h"
#include "core/hops/tlsfault.h"
#include "core/transport/relay.h"
#include "core/transport/transport.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

ConnectionWatch::ConnectionWatch(const Transport &transport, const Relay &relay, const QByteArray &tag,
                                 std::chrono::seconds patience, QObject *parent)
    : QObject(parent)
    , m_transport(transport)
    , m_patience(std::max(patience, transport.options().route.timeout * 2))
{
    const std::chrono::seconds timeout = transport.options().route.timeout;
    m_timer.start(timeout * 3); // The Dialer's own deadline comes first, and says more.

    connect(&relay, &Relay::tunnelOpened, this, [this, tag, timeout](const QByteArray &opened) {
        if (opened == tag && m_stage == Stage::Dialing) {
            m_stage = Stage::Handshake;
            m_timer.start(timeout);
        }
    });
    connect(&relay, &Relay::dialFailed, this, [this, tag](const QByteArray &refused, const Error &error) {
        if (refused == tag && m_stage == Stage::Dialing)
            emit failed(error);
    });
    connect(&relay, &Relay::tunnelFailed, this, [this, tag](const QByteArray &broken, const Error &error) {
        if (broken == tag && m_stage != Stage::Talking)
            emit failed(error);
    });
}

void ConnectionWatch::heard()
{
    m_stage = Stage::Talking;
    m_timer.start(m_patience);
}

bool ConnectionWatch::checkCertificate(const QList<QSslError> &errors, const QList<QSslCertificate> &chain)
{
    const bool tolerated = m_transport.options().tls.tolerates(errors);
    if (!tolerated)
        emit failed(certificateError(m_transport.peer(), errors, chain));
    return tolerated;
}

bool ConnectionWatch::checkName(const QSslCertificate &certificate)
{
    const Result<Done> named = m_transport.options().tls.checkName(m_transport.peer(), certificate);
    if (!named) {
        emit connectionUnusable(named.error());
        emit failed(named.error());
    }
    return bool(named);
}

Error ConnectionWatch::explain(const QString &reason, bool duringHandshake) const
{
    if (duringHandshake || TlsFault::read(reason).isFromOpenSsl)
        return handshakeError(m_transport.peer(), reason);
    return {Error::Kind::ConnectionLost,
            sentence(tr("The connection to %1 was lost: %2").arg(where(), printable(redacted(reason))))};
}

void ConnectionWatch::timedOut()
{
    const QString seconds = QString::number(m_timer.patience().count());
    const Error error =
        m_stage == Stage::Talking
            ? Error(Error::Kind::ConnectionLost, tr("Nothing has come from %1 for %2 s.").arg(where(), seconds))
            : Error(Error::Kind::Unreachable,
                    tr("The connection to %1 opened, but the server did not answer within %2 s.").arg(where(), seconds),
                    tr("A firewall may be dropping the traffic, or that port may not be the API server's."));
    emit connectionUnusable(error);
    emit failed(error);
}

QString ConnectionWatch::where() const
{
    return u"%1 (%2)"_s.arg(m_transport.peer().address, m_transport.options().route.summary());
}

} // namespace Podhatch
