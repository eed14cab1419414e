#pragma once

#include "app/cli/invocation/invocation.h"
#include "core/resources/resourcequery.h"

namespace Podhatch {

struct WatchEvent
{
    QString type; // ADDED, MODIFIED or DELETED.
    QJsonObject object;
    QByteArray line; // The whole event.
};

// Hands over each change after `version`, also across a short outage, until the sink or the connection fails for good.
// The objects are tables if asked for.
Error watchEvents(Invocation &run, const ResourceQuery &query, QByteArray version, bool asTables,
                  const std::function<Result<Done>(const WatchEvent &)> &sink);

} // namespace Podhatch
