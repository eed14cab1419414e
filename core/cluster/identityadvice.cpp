#include "core/cluster/identityadvice.h"

#include "core/base/tr.h"
#include "core/transport/httpreply.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

QString credentialsHint(const Link &link)
{
    const Transport::Options &options = link.transport->options();
    if (QString problem = link.credentials.certificateProblem(); !problem.isEmpty())
        return problem + u' ' + Tr::tr("Get a new one from the cluster's administrator.");
    if (options.server.scheme() != "https"_L1)
        return Tr::tr("Credentials are never sent to an http:// server.");
    if (!link.credentials.certificate.isNull() && !options.route.inspectionAuthorities().isEmpty())
        return Tr::tr("A client certificate cannot cross a proxy that inspects TLS. Use a token, or ask for an "
                      "exemption from inspection.");
    if (link.credentials.authorization.isEmpty() && link.credentials.certificate.isNull())
        return Tr::tr("The context's user is missing from the kubeconfig, or has no credentials.");
    return {};
}

// A hint is no proof: "kubectl proxy" adds credentials, and a proxy may exempt a host from inspection. But every known
// user may ask what they are allowed to do, and an anonymous one may not.
void adviseIfAnonymous(const Link &link, const Error &error, QObject *owner,
                       const std::function<void(const Error &)> &next)
{
    const QString hint = credentialsHint(link);
    if (error.kind != Error::Kind::Forbidden || error.status.reason != "Forbidden"_L1 || hint.isEmpty()) {
        next(error);
        return;
    }
    const HttpRequest review{"POST",
                             "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
                             {{"Content-Type", "application/json"}},
                             R"({"spec": {"nonResourceAttributes": {"verb": "get", "path": "/"}}})"};
    link.transport->send(link.authorized(review), owner)->then([error, hint, next](const Result<HttpResponse> &answer) {
        Error advised = error;
        if (answer && answer->status == 403)
            advised.advice = hint;
        next(advised);
    });
}

} // namespace Podhatch
