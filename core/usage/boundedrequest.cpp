#include "core/usage/boundedrequest.h"

#include "core/base/silencetimer.h"
#include "core/base/tr.h"
#include "core/cluster/apicall.h"

namespace Podhatch {

namespace {

class BoundedRequest : public Job<QByteArray>
{
public:
    BoundedRequest(const ClusterPtr &cluster, const QByteArray &target, std::chrono::seconds patience,
                   int mostMebibytes, QObject *owner)
        : Job(owner)
        , m_mostMebibytes(mostMebibytes)
    {
        // The clock starts after the login, which may wait for the user.
        cluster->link(this)->thenOrFail(this, [this, cluster, target, patience](const Link &) {
            m_silence.start(patience);
            const HttpRequest request{"GET", target, {{"Accept", "application/json, */*"}}, {}, patience * 2};
            (new ApiCall(cluster, request, this))
                ->streamTo([this](const QByteArray &piece) { take(piece); })
                ->then([this](const Result<QByteArray> &ended) {
                    ended ? finish(std::move(m_body)) : fail(ended.error());
                });
        });
    }

private:
    void take(const QByteArray &piece)
    {
        m_silence.start(m_silence.patience());
        if (m_body.size() + piece.size() > qsizetype(m_mostMebibytes) << 20)
            finish(Error(Error::Kind::Server, Tr::tr("Its answer is larger than %1 MiB.").arg(m_mostMebibytes)));
        else
            m_body += piece;
    }

    // The API server refuses with a Status. A bare refusal is the service's, and says nothing of the user.
    void fail(Error error)
    {
        if ((error.status.code == 401 || error.status.code == 403) && error.status.reason.isEmpty()) {
            error.kind = Error::Kind::Rejected;
            error.message = Tr::tr("It wants a login of its own (HTTP %1).").arg(error.status.code);
            error.advice.clear();
        }
        finish(error);
    }

    void giveUp()
    {
        finish(Error(Error::Kind::Server, Tr::tr("It did not answer within %1 s.").arg(m_silence.patience().count())));
    }

    const int m_mostMebibytes;
    QByteArray m_body;
    SilenceTimer m_silence{[this] { giveUp(); }};
};

} // namespace

Job<QByteArray> *requestWithinBounds(const ClusterPtr &cluster, const QByteArray &target, std::chrono::seconds patience,
                                     int mostMebibytes, QObject *owner)
{
    return new BoundedRequest(cluster, target, patience, mostMebibytes, owner);
}

bool concernsWholeCluster(const Error &error)
{
    if (error.kind == Error::Kind::Server || error.kind == Error::Kind::Rejected)
        return false;
    return error.kind == Error::Kind::Unauthorized || error.status.code == 0;
}

} // namespace Podhatch
