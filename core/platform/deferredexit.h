#pragma once

#include <QtGlobal>

namespace Podhatch {

// While one of these exists, Ctrl-C and other requests to end the program wait. For the short steps
// that must not be left half done.
class DeferredExit
{
public:
    DeferredExit();
    ~DeferredExit();
    Q_DISABLE_COPY_MOVE(DeferredExit)
};

} // namespace Podhatch
