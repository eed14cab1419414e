#pragma once

#include "app/agent/descriptor.h"
#include "core/agent/noqt/frames.h"

namespace Podhatch::Agent {

using Milliseconds = std::int64_t;

// One connection from Podhatch, as the keeper sees it: the streams of an exec, and what is on its way through them.
// Its buffers take no memory until they are used.
struct Visitor
{
    void dismiss(); // That ends its exec.
    void refuse(Refused refusal, std::string_view reason = {});

    bool read(); // False at the end of the input.
    std::optional<Frame> nextFrame();
    bool hasUnwritten() const { return written < outgoingSize; }
    bool write(); // False if nobody reads.

    Descriptor door;
    Descriptor input;
    Descriptor output;
    Milliseconds heardAt = 0;

    char *incoming = nullptr;
    std::size_t incomingSize = 0;
    std::size_t parsed = 0;
    char *outgoing = nullptr;
    std::size_t outgoingSize = 0;
    std::size_t written = 0;
};

} // namespace Podhatch::Agent
