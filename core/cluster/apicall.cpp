#include "core/cluster/apicall.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/guard.h"
#include "core/cluster/identityadvice.h"
#include "core/cluster/recovery.h"

#include <QElapsedTimer>
#include <QRegularExpression>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

bool changesSomething(const HttpRequest &request)
{
    const bool asksAboutTheUser = request.target == "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
                               || request.target == "/apis/authentication.k8s.io/v1/selfsubjectreviews";
    return request.method != "GET" && !asksAboutTheUser;
}

// The API server refuses with a Status. A bare refusal from behind its proxy says nothing of the user's credentials.
bool isFromProxiedService(const HttpRequest &request, const Error &error)
{
    static const QRegularExpression proxied(u"^/api/v1/(namespaces/[^/?]+/services|nodes)/[^/?]+/proxy/"_s);
    return error.status.reason.isEmpty() && QString::fromLatin1(request.target).contains(proxied);
}

Error failureOf(const Link &link, const Context &context, const HttpResponse &response)
{
    Error error = statusError(response.status, response.body);
    if (error.kind == Error::Kind::Unauthorized) {
        const QString hint = credentialsHint(link);
        error.message =
            Tr::tr(
                "The cluster %1 did not accept the credentials of the user \"%2\" (401 Unauthorized); it was sent %3.")
                .arg(Endpoint::of(context.cluster.server).text(), printable(context.user.name),
                     link.credentials.description);
        error.advice = hint.isEmpty() ? Tr::tr("They may have expired: log in again, or get a new kubeconfig.") : hint;
    }
    return error;
}

void logRequest(const HttpRequest &request, qint64 milliseconds, const Result<HttpResponse> &response)
{
    const QString outcome = response ? QString::number(response->status) : Log::brief(response.error());
    qCDebug(Log::http).noquote() << request.method << Log::pathOf(request.target) << "after" << milliseconds
                                 << "ms:" << outcome;
}

} // namespace

ApiCall::ApiCall(ClusterPtr cluster, HttpRequest request, QObject *owner)
    : Job(owner)
    , m_cluster(std::move(cluster))
    , m_request(std::move(request))
{
    if (changesSomething(m_request))
        start(Error(Error::Kind::Invalid, Tr::tr("Podhatch did not send a change that its guard had not checked.")));
    else
        start(Done());
}

// The context may have been marked read-only since the permit was given.
ApiCall::ApiCall(const Permit &permit, HttpRequest request, QObject *owner)
    : Job(owner)
    , m_cluster(permit.cluster())
    , m_request(std::move(request))
{
    start(m_cluster->allowChange());
}

void ApiCall::start(const Result<Done> &allowed)
{
    if (!allowed) {
        qCInfo(Log::guard).noquote() << "Stopped" << m_request.method << Log::pathOf(m_request.target);
        finish(allowed.error());
        return;
    }
    m_cluster->link(this)->thenOrFail(this, [this](const Link &link) { send(link); });
}

ApiCall *ApiCall::streamTo(std::function<void(const QByteArray &)> sink)
{
    m_sink = std::move(sink);
    return this;
}

ApiCall *ApiCall::warningsTo(std::function<void(const QStringList &)> sink)
{
    m_warningSink = std::move(sink);
    return this;
}

void ApiCall::send(const Link &link)
{
    // The mark may have come during a login, or during the wait before another try.
    if (const Result<Done> allowed = m_cluster->allowChange(); !allowed && changesSomething(m_request)) {
        start(allowed);
        return;
    }
    QElapsedTimer clock;
    clock.start();
    HttpReply *reply = link.transport->send(link.authorized(m_request), this);
    if (m_sink) {
        qCDebug(Log::http).noquote() << m_request.method << Log::pathOf(m_request.target) << "starts, as a stream";
        reply->streamTo([this, link, isFirst = true](const QByteArray &piece) mutable {
            link.source->accepted();
            if (std::exchange(isFirst, false))
                noteSuccess(*m_cluster, link);
            m_cluster->noteAnswer();
            m_sink(piece);
        });
    }
    reply->then([this, link, clock](const Result<HttpResponse> &response) {
        logRequest(m_request, clock.elapsed(), response);
        if (response)
            judge(link, *response);
        else
            finish(m_cluster->noteFailure(response.error()));
    });
}

void ApiCall::judge(const Link &link, const HttpResponse &response)
{
    for (const QString &warning : response.warnings)
        emit m_cluster->warned(warning);
    if (response.isSuccess() || response.status == 403)
        link.source->accepted();
    if (response.isSuccess()) {
        m_cluster->noteAnswer();
        noteSuccess(*m_cluster, link);
        if (m_warningSink)
            m_warningSink(response.warnings);
        finish(response.body);
        return;
    }

    const Error error = m_cluster->noteFailure(failureOf(link, m_cluster->context(), response));
    if (response.status == 401 && !isFromProxiedService(m_request, error)
        && !std::exchange(m_renewedCredentials, true)) {
        link.source->rejected(link.credentials);
        m_cluster->link(this)->thenOrFail(this, [this, error, old = link.credentials](const Link &fresh) {
            if (fresh.credentials.provesTheSameAs(old))
                finish(error);
            else
                send(fresh);
        });
    } else if (error.kind == Error::Kind::Server && response.retryAfter
               && *response.retryAfter <= std::chrono::seconds(30) && ++m_retries <= 10) {
        QTimer::singleShot(*response.retryAfter, this, [this, link] { send(link); });
    } else {
        adviseIfAnonymous(link, error, this, [this](const Error &advised) { finish(advised); });
    }
}

} // namespace Podhatch
