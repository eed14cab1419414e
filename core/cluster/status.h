#pragma once

#include "core/base/error.h"

class QJsonObject;

namespace Podhatch {

// The Error for a Status object, or for whatever else came with that HTTP status.
Error statusError(int code, const QByteArray &body);
// The code, reason and causes of a Status object. One that gives no reason has "Unknown".
Error::Status statusIn(const QJsonObject &object);

// Names the verb that a role lacks, and says what to do.
QString missingVerbAdvice(const QString &verb, const QString &resource);
// For a successful answer that is something else, such as a login page.
Error notKubernetes();

} // namespace Podhatch
