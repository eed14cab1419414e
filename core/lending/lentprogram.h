#pragma once

#include "core/lending/lentroute.h"

namespace Podhatch {

// How to start a program in a terminal of the window, so that it takes a lent route.
struct LentProgram
{
    static LentProgram of(const QStringList &command, const LentRoute &route, QProcessEnvironment environment);
    // The user's own shell. Its start-up files often set KUBECONFIG, so bash, zsh and fish set it back after them.
    static Result<LentProgram> shell(const LentRoute &route, const QProcessEnvironment &environment);

    QStringList command;
    QProcessEnvironment environment;
};

} // namespace Podhatch
