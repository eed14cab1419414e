#pragma once

#include "core/base/error.h"

#include <QJsonObject>

#include <optional>

// Why a helper pod does not start, in plain words. Admission and the runtime give some causes only as words.
namespace Podhatch {

struct HelperPod;

// For a refusal by Pod Security or a quota. Any other error stays as it is.
Error explainHelperRefusal(Error refusal, const HelperPod &helper);
bool quotaWantsResources(const Error &refusal);

// Nothing while the container may yet start. An image without sh gives MissingTool.
std::optional<Error> failureOfHelper(const QJsonObject &json, const QString &container);
Error helperWasDeleted();

// These two take the message of the pod's last warning event, which may be empty.
std::optional<Error> lastingObstacleIn(const QString &warning);
Error helperIsOverdue(const QJsonObject &json, const QString &warning);

} // namespace Podhatch
