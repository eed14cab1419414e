#pragma once

namespace Podhatch {

// Sends a descriptor over a local socket with one byte, as OpenSSH expects it.
bool passDescriptor(int socket, int passed);

} // namespace Podhatch
