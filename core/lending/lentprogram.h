#pragma once

#include "core/lending/lentroute.h"

namespace Podhatch {

// How to start a program, so that it takes a lent route.
struct LentProgram
{
    // A shell's start-up files often set KUBECONFIG. So a bash, zsh or fish without arguments sets it back after them.
    static Result<LentProgram> of(const QStringList &command, const LentRoute &route,
                                  const QProcessEnvironment &inherited);

    QStringList addedArguments;
    QProcessEnvironment variables; // They join the inherited ones, less LentRoute::withheldVariables().
};

} // namespace Podhatch
