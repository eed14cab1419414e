#include "app/agent/environment.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <unistd.h>

namespace Podhatch::Agent::Environment {

namespace {

constexpr const char *carrier = "PODHATCH_DROPPED";
constexpr long mostBytes = 60'000; // Linux allows 128 KiB in a variable.

bool isInherited(const char *entry)
{
    for (char **own = environ; *own; ++own) {
        if (std::strcmp(*own, entry) == 0)
            return true;
    }
    return false;
}

bool hasOddName(std::string_view entry)
{
    const std::size_t end = entry.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    return end != entry.find('=') || entry.find_first_of("0123456789") == 0;
}

} // namespace

int printDropped(const char *shProcess)
{
    std::array<char, 48> path{};
    (void)std::snprintf(path.data(), path.size(), "/proc/%.20s/environ", shProcess);
    FILE *original = std::fopen(path.data(), "r");
    char *entry = nullptr;
    std::size_t room = 0;
    long printed = 0;
    for (long size = 0; original && (size = getdelim(&entry, &room, '\0', original)) > 0;) {
        if (isInherited(entry) || printed + size > mostBytes)
            continue;
        printed += size;
        for (long index = 0; index < size; ++index)
            std::printf("%02x", static_cast<unsigned char>(entry[index]));
    }
    return 0;
}

bool restoreDropped()
{
    const char *text = std::getenv(carrier);
    const std::size_t size = text ? std::strlen(text) / 2 : 0;
    auto *entries = static_cast<char *>(std::calloc(size + 1, 1)); // They become part of the environment.
    if (!entries)
        return false;
    for (std::size_t index = 0; index < size; ++index) {
        const std::array<char, 3> digits{text[2 * index], text[2 * index + 1], '\0'};
        entries[index] = char(std::strtoul(digits.data(), nullptr, 16));
    }
    for (const char *added : {carrier, "OLDPWD", "PWD", "SHLVL"})
        unsetenv(added);
    bool hasOddNames = false;
    for (char *entry = entries; entry < entries + size; entry += std::strlen(entry) + 1) {
        hasOddNames |= hasOddName(entry);
        putenv(entry);
    }
    return hasOddNames;
}

} // namespace Podhatch::Agent::Environment
