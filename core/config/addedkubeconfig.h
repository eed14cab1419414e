#pragma once

#include "core/base/result.h"
#include "core/config/context.h"

// A kubeconfig on its way to becoming an added file. Both functions block on the disk.
namespace Podhatch {

// The file's current context, or else its first.
Result<ContextId> contextToShowOf(const QString &path);

// Stores the text in a new file under the settings folder that only its owner can read, and gives the path. Nothing is
// left there unless the text is a kubeconfig with a context.
Result<QString> storePastedKubeConfig(const QString &text, const QString &settingsFolder);

} // namespace Podhatch
