#include "core/api/apicall.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Why the server may not know who is asking, as far as we can tell from here.
QString credentialsHint(const Link &link)
{
    const Transport::Options &options = link.transport->options();
    if (QString problem = link.credentials.certificateProblem(); !problem.isEmpty())
        return problem + u' ' + Tr::tr("Get a new one from the cluster's administrator.");
    if (options.server.scheme() != "https"_L1)
        return Tr::tr("Credentials are never sent to an http:// server.");
    if (!link.credentials.certificate.isNull() && !options.route.inspectionAuthorities.isEmpty())
        return Tr::tr("A client certificate cannot cross a proxy that inspects TLS. Use a token, or ask for an "
                      "exemption from inspection.");
    if (link.credentials.authorization.isEmpty() && link.credentials.certificate.isNull())
        return Tr::tr("The context's user is missing from the kubeconfig, or has no credentials.");
    return {};
}

bool changesSomething(const HttpRequest &request)
{
    const bool asksAboutTheUser = request.target == "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
                               || request.target == "/apis/authentication.k8s.io/v1/selfsubjectreviews";
    return request.method != "GET" && !asksAboutTheUser;
}

// The server quotes the whole object when it refuses a patch, and the object may be a Secret.
QString withoutQuotedObject(const QString &message)
{
    const qsizetype start = message.indexOf("Invalid value: \"{"_L1);
    const qsizetype other = start < 0 ? message.indexOf("Invalid value: \"map["_L1) : start;
    const qsizetype end = message.lastIndexOf(start < 0 ? "]\": "_L1 : "}\": "_L1);
    return other < 0 ? message : QString(message.first(other) + (end > other ? message.sliced(end + 4) : QString()));
}

QString forbiddenAdvice(const QString &said)
{
    static const QRegularExpression denial(uR"re(cannot (\w+) resource "([^"]+)")re"_s);
    const QRegularExpressionMatch match = denial.match(said);
    return match.hasMatch() ? missingVerbAdvice(match.captured(1), match.captured(2)) : QString();
}

Error failureOf(const Link &link, const Context &context, const HttpResponse &response)
{
    Error error = statusError(response.status, response.body);
    const QString hint = credentialsHint(link);
    if (error.kind == Error::Kind::Unauthorized) {
        error.message =
            Tr::tr(
                "The cluster %1 did not accept the credentials of the user \"%2\" (401 Unauthorized); it was sent %3.")
                .arg(Endpoint::of(context.cluster.server).text(), printable(context.user.name),
                     link.credentials.description);
        error.advice = hint.isEmpty() ? Tr::tr("They may have expired: log in again, or get a new kubeconfig.") : hint;
    } else if (error.message.contains("system:anonymous"_L1) && !hint.isEmpty()) {
        error.advice = hint;
    }
    return error;
}

} // namespace

ApiCall::ApiCall(ClusterPtr cluster, HttpRequest request, QObject *owner)
    : Job(owner)
    , m_cluster(std::move(cluster))
    , m_request(std::move(request))
{
    if (const Result<Done> allowed = m_cluster->allowChange(); !allowed && changesSomething(m_request))
        finish(allowed.error());
    else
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
    HttpReply *reply = link.transport->send(link.authorized(m_request), this);
    if (m_sink) {
        reply->streamTo([this, source = link.source](const QByteArray &piece) {
            source->accepted();
            m_cluster->noteAnswer();
            m_sink(piece);
        });
    }
    reply->then([this, link](const Result<HttpResponse> &response) {
        if (response)
            judge(link, *response);
        else
            finish(m_cluster->noteFailure(response.error()));
    });
}

void ApiCall::judge(const Link &link, const HttpResponse &response)
{
    if (response.isSuccess() || response.status == 403)
        link.source->accepted();
    if (response.isSuccess()) {
        m_cluster->noteAnswer();
        if (m_warningSink)
            m_warningSink(response.warnings);
        finish(response.body);
        return;
    }

    const Error error = m_cluster->noteFailure(failureOf(link, m_cluster->context(), response));
    if (response.status == 401 && !std::exchange(m_renewedCredentials, true)) {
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
        finish(error);
    }
}

Error statusError(int status, const QByteArray &body)
{
    const QJsonObject object = QJsonDocument::fromJson(body).object();
    const bool isStatus = object[u"kind"] == "Status"_L1;
    const bool isPage = body.trimmed().startsWith('<');
    const QString said = printable((isStatus ? withoutQuotedObject(object[u"message"].toString())
                                    : isPage ? QString()
                                             : QString::fromUtf8(body.left(300)))
                                       .trimmed()
                                       .left(2000));
    const auto withReason = [&said](const QString &summary) {
        return sentence(said.isEmpty() ? summary : summary + ": "_L1 + said);
    };
    const QString fromElsewhere =
        isPage ? Tr::tr("The answer is a web page, so it came from a gateway or proxy and not from Kubernetes.")
               : QString();

    switch (status) {
    case 401:
        return {Error::Kind::Unauthorized,
                withReason(Tr::tr("The cluster did not accept the credentials (401 Unauthorized)"))};
    case 403:
        return {Error::Kind::Forbidden, withReason(Tr::tr("Access is denied (403 Forbidden)")),
                isStatus ? forbiddenAdvice(said) : fromElsewhere};
    case 404:
        return {Error::Kind::NotFound,
                isStatus ? sentence(said) : withReason(Tr::tr("The server has no such path (404 Not Found)")),
                isStatus ? QString() : Tr::tr("Check the server's URL in the kubeconfig.")};
    case 409:
        return {Error::Kind::Changed, withReason(Tr::tr("The server reports a conflict"))};
    case 410:
        return {Error::Kind::Expired, withReason(Tr::tr("The list is out of date (410 Gone)"))};
    default:
        return {status >= 500 || status == 429 ? Error::Kind::Server : Error::Kind::Rejected,
                withReason(Tr::tr("The server answered with HTTP %1").arg(status)), fromElsewhere};
    }
}

QString missingVerbAdvice(const QString &verb, const QString &resource)
{
    return Tr::tr("Your role lacks the verb \"%1\" on %2. Ask the cluster's administrator for it, or choose another "
                  "namespace.")
        .arg(verb, resource);
}

Error notKubernetes()
{
    return {Error::Kind::Server, Tr::tr("The server's answer is not a Kubernetes object."),
            Tr::tr("A login page or a gateway may have answered instead. Check the server's URL in the kubeconfig.")};
}

QByteArray apiTarget(const QStringList &segments, const QueryItems &query)
{
    QByteArray target;
    for (const QString &segment : segments) {
        // No name is "." or "..", and as path segments they would lead to another resource.
        target +=
            '/'
            + (segment == "."_L1 || segment == ".."_L1 ? segment.toUtf8() + "%20" : QUrl::toPercentEncoding(segment));
    }
    char separator = '?';
    for (const auto &[name, value] : query) {
        if (!value.isEmpty() || name == "command")
            target += std::exchange(separator, '&') + name + '=' + value.toPercentEncoding();
    }
    return target;
}

} // namespace Podhatch
