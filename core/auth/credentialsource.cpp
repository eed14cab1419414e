#include "core/auth/credentialsource.h"

#include "core/base/log.h"
#include "core/base/tr.h"
#include "core/hops/tls.h"

namespace Podhatch {

QString Credentials::certificateProblem() const
{
    if (certificate.isNull())
        return {};
    const QSslCertificate &own = certificate.chain.first();
    const QDateTime now = QDateTime::currentDateTimeUtc();
    if (own.expiryDate() < now)
        return Tr::tr("The client certificate expired on %1.").arg(formatTime(own.expiryDate()));
    if (own.effectiveDate() > now)
        return Tr::tr("The client certificate is not valid before %1.").arg(formatTime(own.effectiveDate()));
    return {};
}

Result<QByteArray> bearer(const QByteArray &token, const QString &origin)
{
    if (std::any_of(token.cbegin(), token.cend(), [](char byte) { return uchar(byte) < 0x20 || byte == 0x7f; }))
        return Error(Error::Kind::Invalid, Tr::tr("%1 holds a line break or another control character.").arg(origin));
    return QByteArray("Bearer " + token);
}

Job<Credentials> *CredentialSource::get(const RoutePolicy &policy, QObject *owner)
{
    if (m_failure)
        return Job<Credentials>::finished(*m_failure, owner);
    if (m_current && (!m_current->renewAt.isValid() || QDateTime::currentDateTimeUtc() < m_current->renewAt))
        return Job<Credentials>::finished(*m_current, owner);

    m_current.reset();
    if (!std::exchange(m_fetching, true)) {
        fetch(policy, m_rejected)->then([this](const Result<Credentials> &result) {
            m_fetching = false;
            if (!result)
                qCInfo(Log::auth).noquote() << "No credentials:" << Log::brief(result.error());
            if (result) {
                qCInfo(Log::auth).noquote() << "Using" << result->description;
                m_current = *result;
                m_renewedForRejection = std::exchange(m_rejected, {}).has_value();
                // A clock that is off would otherwise cause a login for every request.
                if (m_current->renewAt <= QDateTime::currentDateTimeUtc())
                    m_current->renewAt = {};
            } else if (result.error().kind == Error::Kind::Login) {
                m_failure = result.error();
            }
            m_waiters.finishAll(result);
        });
    }
    return m_waiters.add(owner);
}

void CredentialSource::rejected(const Credentials &credentials)
{
    if (m_current && m_current->provesTheSameAs(credentials) && !(m_renewedForRejection && logsIn()))
        m_rejected = std::exchange(m_current, {});
}

void CredentialSource::allowRetry()
{
    m_failure.reset();
    m_renewedForRejection = false;
}

} // namespace Podhatch
