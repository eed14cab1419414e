#pragma once

#include "app/syntax/arguments.h"
#include "core/config/context.h"

namespace Podhatch {

// --as, --certificate-authority and their like take the place of what the kubeconfig says.
QList<Flag> contextFlags();
void applyContextFlags(const Arguments &arguments, Context &context);
Result<Done> checkContextFlags(const Arguments &arguments, Context context);

} // namespace Podhatch
