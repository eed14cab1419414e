#pragma once

#include "core/cluster/cluster.h"
#include "core/hops/httphead.h"

namespace Podhatch {

// One request of a program that has borrowed a route.
class LentRequest
{
public:
    enum class Effect {
        None,   // It reads, asks about its own rights, or forwards a port.
        Stream, // It runs something in a container, or may. A read-only context refuses that.
        Change, // The same, and a production context wants the user's consent. Whatever is not known to be less is
                // this.
    };

    // `prefix` is the path of the server's URL. A request that leads outside it is refused.
    static Result<LentRequest> from(const HttpHead &head, const QByteArray &prefix);
    static QByteArray refusal(const Error &error); // A whole answer, with a Status that kubectl prints.

    Effect effect() const;
    bool isForAService() const; // Behind the API server's proxy. Its refusal says nothing of the context's login.
    bool isUpgrade() const { return !m_head.values("Upgrade").isEmpty(); }
    Result<QByteArray> headFor(const Link &link) const; // With the context's own credentials.

    // Takes what has come of the body, as it was sent, and nothing of the next request.
    Result<QByteArray> takeBody(QIODevice &from);
    bool isWhole() const { return m_left == 0 && m_chunks == Chunks::None; }

private:
    enum class Chunks { None, Size, Trailer }; // Which kind of line comes once `m_left` bytes have passed.

    HttpHead m_head;
    QByteArray m_method;
    QByteArray m_target; // Without the prefix.
    qint64 m_left = 0;
    Chunks m_chunks = Chunks::None;
};

} // namespace Podhatch
