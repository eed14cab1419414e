#include "core/cluster/serverversion.h"

#include "core/base/tr.h"
#include "core/cluster/status.h"

#include <QJsonDocument>

namespace Podhatch {

Job<ServerVersion> *ServerVersion::fetch(const ClusterPtr &cluster, QObject *owner)
{
    auto *job = new Job<ServerVersion>(owner);
    cluster->request({"GET", "/version"}, job)->thenOrFail(job, [job](const QByteArray &body) {
        const QJsonDocument answer = QJsonDocument::fromJson(body);
        // Such as "v1.21.14-eks-18ef993".
        const QVersionNumber number = QVersionNumber::fromString(answer[u"gitVersion"].toString().mid(1, 20));
        job->finish(number.majorVersion() > 0 ? Result(ServerVersion{number}) : notKubernetes());
    });
    return job;
}

QString ServerVersion::complaint() const
{
    return Tr::tr("The server runs Kubernetes %1, and the oldest that Podhatch supports is %2.")
        .arg(number.toString(), oldestSupported().toString());
}

} // namespace Podhatch
