#pragma once

#include "core/base/job.h"

#include <QProcessEnvironment>

#include <chrono>

namespace Podhatch {

// A desktop launcher does not read the files that set PATH, KUBECONFIG, proxies or AWS_PROFILE.
bool startedFromLauncher();

// Runs $SHELL as an interactive login shell and adds the variables it sets to `inherited`. Variables
// that are already set stay as they are, except that the shell's PATH goes in front.
Job<QProcessEnvironment> *recoverLoginEnvironment(const QProcessEnvironment &inherited,
                                                  std::chrono::milliseconds timeout, QObject *owner);

} // namespace Podhatch
