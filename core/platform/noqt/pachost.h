#pragma once

#include <string>
#include <vector>

// What podhatch-pac needs from the system. That program has no Qt, so neither has this folder.
namespace Podhatch::PacHost {

long long residentBytes(); // Of this process.

// The addresses of a host name in ASCII, as text. Blocks.
std::vector<std::string> addressesOf(const char *name);

// The 4 or 16 bytes of an IPv4 or IPv6 address. Anything else gives none.
std::vector<unsigned char> bytesOf(const char *address);

} // namespace Podhatch::PacHost
