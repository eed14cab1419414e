#pragma once

#include "core/base/result.h"
#include "core/platform/fuse/fusehandler.h"

#include <functional>
#include <memory>

namespace Podhatch::Fuse {

// Passes the system's requests to a Handler, through libfuse. The library is loaded when it is first wanted, so that
// Podhatch starts without it.
//
// The system caches names for a second, and nothing else. This program's own threads are turned away: if one were
// waiting for an answer when the program is killed, the program could never end.
class Session
{
public:
    static Result<Done> checkLibrary();

    // It takes `device`, also if it fails. `onUnmounted` is called on one of its threads.
    static Result<std::unique_ptr<Session>> start(int device, Handler &handler, std::function<void()> onUnmounted);

    // Deleting it waits for the handler's calls to return. Whatever a program asks from then on fails.
    virtual ~Session() = default;
};

} // namespace Podhatch::Fuse
