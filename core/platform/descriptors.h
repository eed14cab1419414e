#pragma once

#include "core/base/job.h"

namespace Podhatch {

// File descriptors are shared out by need, so that what merely wants to begin cannot starve what is running.
// The limit is left as it is: programs that Podhatch starts would inherit a higher one, and select() fails past 1024.
namespace Descriptors {

// How many must be free for each of these to begin.
constexpr int forThread = 4; // Qt aborts if a new thread cannot have one for its event loop.
constexpr int forRequest = 12;
int forForwardedClient();

bool areFree(int count);

// Waits until a request may open a connection, and after half a minute fails with an error that may pass.
// For the I/O thread.
Job<Done> *awaitRoom(QObject *owner);

} // namespace Descriptors

} // namespace Podhatch
