#pragma once

#include "core/cluster/guard.h"

namespace Podhatch {

struct ChangeAnswer
{
    QJsonObject object;
    QStringList warnings; // The server's.
};

// Sends a request that changes something to the permit's cluster. From any thread.
Job<ChangeAnswer> *sendChange(const Permit &permit, const HttpRequest &request, QObject *owner);

HttpRequest mergePatch(const QByteArray &target, const QJsonObject &patch);

} // namespace Podhatch
