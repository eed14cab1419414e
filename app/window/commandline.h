#pragma once

#include "core/workspace/workspace.h"
#include "ui/window/mainwindow.h"

#include <variant>

namespace Podhatch {

struct WindowLaunch
{
    Workspace::Options options;
    StartPlace start;
    int verbosity = 0;
};

// Gives what to open, or else an exit status, after printing the help, the version or an error. It runs before there
// is a QApplication, so that none of those needs a display.
std::variant<WindowLaunch, int> readCommandLine(int argc, char **argv);

} // namespace Podhatch
