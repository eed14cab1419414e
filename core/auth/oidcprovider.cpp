#include "core/auth/oidcprovider.h"

#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/oidctokenfile.h"
#include "core/threads/threads.h"
#include "core/threads/workerpool.h"
#include "core/transport/httpreply.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QDateTime renewalTime(const QString &idToken)
{
    const QByteArray claims =
        QByteArray::fromBase64(idToken.section(u'.', 1, 1).toLatin1(), QByteArray::Base64UrlEncoding);
    return QDateTime::fromSecsSinceEpoch(
        qint64(std::clamp(QJsonDocument::fromJson(claims)[u"exp"].toDouble(), 0.0, 1e11)) - 10);
}

// The exchange with the issuer, on a worker.
class Refresh
{
public:
    Refresh(OidcConfig config, const RoutePolicy &policy)
        : m_config(std::move(config))
        , m_policy(policy.beyondCluster())
    {
    }

    Result<QUrl> findTokenEndpoint(const Worker &worker) const
    {
        QString issuer = m_config.issuer.toString();
        while (issuer.endsWith(u'/'))
            issuer.chop(1);
        const Result<HttpResponse> answer = send(QUrl(issuer + "/.well-known/openid-configuration"_L1), {}, worker);
        if (!answer)
            return answer.error();
        const QUrl endpoint(QJsonDocument::fromJson(answer->body)[u"token_endpoint"].toString());
        if (endpoint.host().isEmpty()
            || (endpoint.scheme() != "https"_L1 && endpoint.scheme() != m_config.issuer.scheme()))
            return failure(*answer, Tr::tr("names no usable token endpoint"),
                           Tr::tr("Check idp-issuer-url in the kubeconfig."));
        return endpoint;
    }

    Result<OidcTokens> redeem(const QUrl &endpoint, const QString &refreshToken) const
    {
        const QByteArray id = QUrl::toPercentEncoding(m_config.clientId);
        const QByteArray secret = QUrl::toPercentEncoding(m_config.clientSecret);
        HttpRequest inForm{"POST",
                           {},
                           {{"Content-Type", "application/x-www-form-urlencoded"}},
                           "grant_type=refresh_token&refresh_token=" + QUrl::toPercentEncoding(refreshToken)};
        HttpRequest inHeader = inForm;
        inHeader.headers.append({"Authorization", "Basic " + QByteArray(id + ':' + secret).toBase64()});
        inForm.body += "&client_id=" + id + (secret.isEmpty() ? QByteArray() : "&client_secret=" + secret);

        // Once the token is on its way, the answer must be saved: so this cannot be cancelled.
        const Worker uncancelled;
        // Issuers differ in where they want the client's name, and kubectl tries both too.
        Result<HttpResponse> answer = send(endpoint, inHeader, uncancelled);
        if (answer && answer->status / 100 == 4)
            answer = send(endpoint, inForm, uncancelled);
        if (!answer)
            return answer.error();

        const QJsonObject body = QJsonDocument::fromJson(answer->body).object();
        if (!answer->isSuccess()) {
            QString reason = body[u"error"].toString() + u' ' + body[u"error_description"].toString();
            reason.replace(refreshToken, "***"_L1);
            if (!m_config.clientSecret.isEmpty())
                reason.replace(m_config.clientSecret, "***"_L1);
            return failure(*answer, Tr::tr("refused the refresh token: %1").arg(printable(reason.trimmed().left(300))),
                           Tr::tr("Log in again to get a new kubeconfig or new tokens."));
        }
        const QString rotated = body[u"refresh_token"].toString();
        return OidcTokens{body[u"id_token"].toString(), rotated.isEmpty() ? refreshToken : rotated};
    }

private:
    Result<HttpResponse> send(const QUrl &url, HttpRequest request, const Worker &worker) const
    {
        const auto options =
            Transport::Options::load(url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery), m_policy, m_config.authority);
        if (!options)
            return options.error();
        request.target = url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority);
        Result<HttpResponse> answer =
            worker.await(runOnIoThread<HttpResponse>(nullptr, [options = *options, request](QObject *scope) {
                return Transport::create(options)->send(request, scope);
            }));
        if (!answer) {
            Error error(answer.error().kind,
                        Tr::tr("The OIDC token could not be refreshed. %1").arg(answer.error().message),
                        answer.error().advice);
            error.quotation = answer.error().quotation;
            return error;
        }
        return answer;
    }

    Error failure(const HttpResponse &answer, const QString &what, const QString &advice) const
    {
        return {
            answer.status >= 500 ? Error::Kind::Server : Error::Kind::Login,
            sentence(Tr::tr("The OIDC issuer %1 (HTTP %2) %3")
                         .arg(m_config.issuer.toString(QUrl::RemoveUserInfo), QString::number(answer.status), what)),
            advice};
    }

    OidcConfig m_config;
    RoutePolicy m_policy;
};

// The holder of the lock may be another worker, which may need a third to pass a proxy.
Result<Done> lockTokens(OidcTokenFile &file)
{
    const WorkerPool::Waiting waiting;
    return file.lock();
}

Result<QString> currentIdToken(const OidcConfig &config, const RoutePolicy &policy, const QByteArray &rejectedHeader,
                               const Worker &worker)
{
    const auto isUsable = [&rejectedHeader](const OidcTokens &tokens) {
        const bool wasRejected =
            rejectedHeader == "Bearer " + tokens.idToken.toUtf8() && !tokens.refreshToken.isEmpty();
        return renewalTime(tokens.idToken) > QDateTime::currentDateTimeUtc() && !wasRejected;
    };
    OidcTokenFile file(config);
    Result<OidcTokens> tokens = file.read();
    if (!tokens)
        return tokens.error();
    if (isUsable(*tokens))
        return tokens->idToken;
    if (tokens->refreshToken.isEmpty()) {
        return Error(Error::Kind::Unauthorized,
                     Tr::tr("The OIDC id-token in %1 is missing or has expired, and there is no refresh-token.")
                         .arg(config.file),
                     Tr::tr("Log in again to get new tokens."));
    }

    qCInfo(Log::auth).noquote() << "Refreshing the OIDC token at" << Endpoint::of(config.issuer).text();
    const Refresh refresh(config, policy);
    const Result<QUrl> endpoint = refresh.findTokenEndpoint(worker);
    if (!endpoint)
        return endpoint.error();
    if (const Result<Done> locked = lockTokens(file); !locked)
        return locked.error();
    tokens = file.read(); // Another program may have refreshed meanwhile.
    if (tokens && isUsable(*tokens))
        return tokens->idToken;
    if (tokens)
        tokens = refresh.redeem(*endpoint, tokens->refreshToken);
    if (!tokens)
        return tokens.error();
    if (const Result<Done> saved = file.write(*tokens); !saved)
        return Error(Error::Kind::Login, saved.error().message, saved.error().advice);
    if (tokens->idToken.isEmpty())
        return Error(Error::Kind::Login, Tr::tr("The OIDC issuer's answer has no id_token."),
                     Tr::tr("Log in again, asking for the openid scope."));
    return tokens->idToken;
}

} // namespace

Job<Credentials> *OidcProvider::fetch(const RoutePolicy &policy, const std::optional<Credentials> &rejected)
{
    const QByteArray rejectedHeader = rejected ? rejected->authorization : QByteArray();
    return runOnWorker<Credentials>(
        this, [user = m_user, policy, rejectedHeader](Worker &worker) -> Result<Credentials> {
            const Result<ClientCertificate> certificate = loadClientCertificate(user.certificate, user.key);
            if (!certificate)
                return certificate.error();
            const Result<QString> token = currentIdToken(user.oidc.value(), policy, rejectedHeader, worker);
            const Result<QByteArray> header =
                token ? bearer(token->toUtf8(), Tr::tr("The OIDC id-token")) : token.error();
            if (!header)
                return header.error();
            return Credentials{*header, *certificate, Tr::tr("an OIDC token"), renewalTime(*token)};
        });
}

} // namespace Podhatch
