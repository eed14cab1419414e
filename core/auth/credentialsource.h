#pragma once

#include "core/base/job.h"
#include "core/config/pem.h"
#include "core/route/route.h"

#include <QDateTime>

namespace Podhatch {

struct Credentials
{
    bool provesTheSameAs(const Credentials &other) const
    {
        return authorization == other.authorization && certificate == other.certificate;
    }
    // A sentence with the date, if the client certificate is out of date by this computer's clock.
    QString certificateProblem() const;

    QByteArray authorization; // The header's value.
    ClientCertificate certificate;
    QString description; // "a token from the login plugin aws"; no secret.
    QDateTime renewAt;   // Invalid for never.
};

// "Bearer TOKEN", unless the token holds characters that cannot go into a header.
Result<QByteArray> bearer(const QByteArray &token, const QString &origin);

// Hands out one user's credentials, on the I/O thread. They are fetched once however many requests wait
// and kept until they expire or the server rejects them. After a failed login it waits for the user.
class CredentialSource : public QObject
{
public:
    Job<Credentials> *get(const RoutePolicy &policy, QObject *owner);

    void accepted() { m_renewedForRejection = false; }
    // The next get() fetches anew, unless these came from doing just that.
    void rejected(const Credentials &credentials);
    void allowRetry();

protected:
    virtual bool logsIn() const { return true; } // If not, fetching bothers nobody and may be repeated.
    virtual Job<Credentials> *fetch(const RoutePolicy &policy, const std::optional<Credentials> &rejected) = 0;

private:
    std::optional<Credentials> m_current;
    std::optional<Credentials> m_rejected;
    std::optional<Error> m_failure;
    bool m_fetching = false;
    bool m_renewedForRejection = false;
    Waiters<Credentials> m_waiters;
};

} // namespace Podhatch
