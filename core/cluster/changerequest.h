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

// Reads an object that is about to be changed. With a UID, it fails if another object has taken the name.
Result<QJsonObject> fetchSame(const ObjectRef &object, const Worker &worker);

HttpRequest jsonRequest(const QByteArray &method, const QByteArray &target, const QJsonObject &body,
                        const QByteArray &contentType = "application/json");
HttpRequest mergePatch(const QByteArray &target, const QJsonObject &patch);

} // namespace Podhatch
