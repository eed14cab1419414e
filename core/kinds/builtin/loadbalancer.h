#pragma once

#include "core/kinds/observed.h"

#include <QJsonArray>

namespace Podhatch {

// For a Service or an Ingress.
inline bool hasOutsideAddress(const Observed &object)
{
    return !object.status[u"loadBalancer"][u"ingress"].toArray().isEmpty();
}

} // namespace Podhatch
