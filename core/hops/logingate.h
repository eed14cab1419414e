#pragma once

#include "core/base/job.h"
#include "core/route/proxyserver.h"

#include <memory>

namespace Podhatch {

// Keeps a wrong proxy password from locking its account. Until a login has been accepted, one
// connection tries it while the others wait, across all contexts. A rejected login is not sent again
// until forgive().
class LoginGate
{
public:
    // Permission to send the login. Dropping it without a verdict lets the next connection try.
    class Pass
    {
    public:
        explicit Pass(QByteArray key)
            : m_key(std::move(key))
        {
        }
        ~Pass();
        Q_DISABLE_COPY_MOVE(Pass)

        void accepted();
        void rejected(const Error &error);
        // Some proxies refuse by hanging up. Twice in a row, for a login never accepted, counts as `rejection`.
        void unanswered(const Error &rejection);

    private:
        QByteArray m_key;
    };

    // On the I/O thread. Fails with the earlier rejection, if there was one.
    static Job<std::shared_ptr<Pass>> *enter(const ProxyServer &proxy, QObject *owner);
    // From any thread, when the user asks to try this login again.
    static void forgive(const ProxyServer &proxy);
};

} // namespace Podhatch
