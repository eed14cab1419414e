#pragma once

namespace Podhatch {

// The window in a process of its own, under a Wayland compositor: --wayland FOLDER. It shows that folder of the pod
// "gnu", and selects all in it. Nothing outside can look into it, so it prints what a user would see, at each change:
// "row X Y" for the first row, "mounted" for a drag's mount, and "status TEXT" for the list of activity.
int runWaylandWindow(int argc, char **argv);

} // namespace Podhatch
