#pragma once

#include <QString>

#include <optional>

namespace Podhatch {

// What the API server says only in the message of a Status: its code, reason and causes are the same as for other
// failures. statusError() reads these as the answer arrives, and nothing else looks into a message.

struct Denial
{
    bool operator==(const Denial &) const = default;

    QString verb;
    QString resource; // "pods/exec"
};

// What a role lacks. Admission and quotas also answer 403 Forbidden, and name no verb.
std::optional<Denial> denialIn(const QString &message);

// Whether the only fault of an exec or a port-forward was to come as a plain request. A wrong container is
// 400 BadRequest too.
bool asksForUpgrade(const QString &message);

// The server quotes the whole object when it refuses a patch, and the object may be a Secret.
QString withoutQuotedObject(const QString &message);

} // namespace Podhatch
