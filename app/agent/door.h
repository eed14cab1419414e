#pragma once

#include "app/agent/descriptor.h"

#include <sys/socket.h>
#include <sys/un.h>

namespace Podhatch::Agent {

// The socket in the agent's folder behind which one shell is kept. A visitor hands its standard input and output
// through it, so that the keeper talks to Podhatch without a process in between.
//
// The keeper may be of any earlier release. So neither the socket's name nor that handover may ever change.
class Door
{
public:
    explicit Door(const char *shellName);

    // For a visitor.
    Descriptor knock() const;
    static bool handOver(const Descriptor &connection);

    // For the keeper.
    Descriptor open() const;
    static void
    claim(const Descriptor &listener); // So that visitors check this process, and not the one that opened it.
    static Descriptor admit(const Descriptor &listener);
    static bool receive(const Descriptor &connection, Descriptor &input, Descriptor &output);
    void remove() const;

private:
    const sockaddr *address() const;

    sockaddr_un m_address{};
};

} // namespace Podhatch::Agent
