#pragma once

#include "core/kinds/observed.h"

#include <QJsonArray>

namespace Podhatch {

// For a Service or an Ingress.
inline bool hasOutsideAddress(const Observed &object)
{
    return !object.status[u"loadBalancer"][u"ingress"].toArray().isEmpty();
}

inline QString outsideAddresses(const QJsonValue &status)
{
    QStringList addresses;
    for (const QJsonValue entry : status[u"loadBalancer"][u"ingress"].toArray())
        addresses.append(entry[u"hostname"].toString(entry[u"ip"].toString()));
    return addresses.join(QLatin1String(", "));
}

} // namespace Podhatch
