#include "core/platform/noqt/pachost.h"

#include <arpa/inet.h>
#include <array>
#include <fstream>
#include <netdb.h>
#include <unistd.h>

namespace Podhatch::PacHost {

long long residentBytes()
{
    long long mapped = 0;
    long long resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    return resident * sysconf(_SC_PAGESIZE);
}

std::vector<std::string> addressesOf(const char *name)
{
    addrinfo wanted{};
    wanted.ai_socktype = SOCK_STREAM;
    addrinfo *found = nullptr;
    if (getaddrinfo(name, nullptr, &wanted, &found) != 0)
        return {};
    std::vector<std::string> addresses;
    for (const addrinfo *entry = found; entry; entry = entry->ai_next) {
        std::array<char, NI_MAXHOST> text{};
        if (getnameinfo(entry->ai_addr, entry->ai_addrlen, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST) == 0)
            addresses.emplace_back(text.data());
    }
    freeaddrinfo(found);
    return addresses;
}

std::vector<unsigned char> bytesOf(const char *address)
{
    std::array<unsigned char, 16> bytes{};
    if (inet_pton(AF_INET, address, bytes.data()) == 1)
        return {bytes.begin(), bytes.begin() + 4};
    if (inet_pton(AF_INET6, address, bytes.data()) == 1)
        return {bytes.begin(), bytes.end()};
    return {};
}

} // namespace Podhatch::PacHost
