#include "core/cluster/status.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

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

} // namespace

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

} // namespace Podhatch
