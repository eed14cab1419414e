#pragma once

#include "core/cluster/objectref.h"
#include "core/resources/resourcequery.h"

namespace Podhatch {

// The pod and port that a forward leads to for the moment.
struct ForwardTarget
{
    // `port` is a number or a name, and the service's own if the object is one. The earlier target is kept
    // while it lasts; after it, a pod's place goes to another of its workload.
    static Job<ForwardTarget> *find(const ObjectRef &object, const QString &port, const ForwardTarget &earlier,
                                    QObject *owner);

    bool operator==(const ForwardTarget &) const = default;

    QString pod;
    QString uid;
    quint16 port = 0;
    std::optional<ResourceQuery> siblings;
};

// The TCP ports that a pod, a workload or a service declares, as number and name.
QList<std::pair<quint16, QString>> declaredPorts(const QJsonObject &object);

} // namespace Podhatch
