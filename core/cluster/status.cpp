#include "core/cluster/status.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/statustext.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString forbiddenAdvice(const QString &said)
{
    const std::optional<Denial> denial = denialIn(said);
    return denial ? missingVerbAdvice(denial->verb, denial->resource) : QString();
}

// `said` is the answer in its own words, and `isPage` whether it is HTML instead.
Error describeAnswer(const Error::Status &status, const QString &said, bool isPage)
{
    const bool isStatus = !status.reason.isEmpty();
    const auto withReason = [&said](const QString &summary) {
        return sentence(said.isEmpty() ? summary : summary + ": "_L1 + said);
    };
    const QString fromElsewhere =
        isPage ? Tr::tr("The answer is a web page, so it came from a gateway or proxy and not from Kubernetes.")
               : QString();
    const QString withCode = withReason(Tr::tr("The server answered with HTTP %1").arg(status.code));

    switch (status.code) {
    case 400:
        return {asksForUpgrade(said) ? Error::Kind::Upgrade : Error::Kind::Rejected, withCode, fromElsewhere};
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
        return {status.code >= 500 || status.code == 429 ? Error::Kind::Server : Error::Kind::Rejected, withCode,
                fromElsewhere};
    }
}

} // namespace

Error::Status statusIn(const QJsonObject &object)
{
    Error::Status status{object[u"code"].toInt(), object[u"reason"].toString(), {}};
    if (status.reason.isEmpty())
        status.reason = u"Unknown"_s;
    for (const QJsonValue cause : object[u"details"][u"causes"].toArray())
        status.causes.append({cause[u"reason"].toString(), cause[u"field"].toString()});
    return status;
}

Error statusError(int code, const QByteArray &body)
{
    const QJsonObject object = QJsonDocument::fromJson(body).object();
    const bool isPage = body.trimmed().startsWith('<');
    Error::Status status;
    QString said;
    if (object[u"kind"] == "Status"_L1) {
        status = statusIn(object);
        said = withoutQuotedObject(object[u"message"].toString());
    } else if (!isPage) {
        said = QString::fromUtf8(body.left(300));
    }
    status.code = code;
    Error error = describeAnswer(status, printable(said.trimmed().left(2000)), isPage);
    error.status = status;
    // A refused eviction names its budget only here.
    for (const QJsonValue cause : object[u"details"][u"causes"].toArray()) {
        if (cause[u"reason"] == "DisruptionBudget"_L1 && code == 429) {
            error.message = Tr::tr("A disruption budget does not let the pod go now.");
            error.advice = sentence(printable(cause[u"message"].toString().left(500)));
        }
    }
    return error;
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

} // namespace Podhatch
