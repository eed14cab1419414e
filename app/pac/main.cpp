// podhatch-pac SECONDS BYTES: runs a PAC script for the other two programs.
//
// It reads pieces of JavaScript, parted by NUL bytes, from its input, and prints the value of the last. They can
// look up names and do nothing else. JavaScriptCore has no limits of its own, so it gets a process that can be ended.

#include "core/platform/noqt/pachost.h"
#include "core/route/pacstatus.h"

#include <jsc/jsc.h>

#include <bitset>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>

using namespace Podhatch;

namespace {

[[noreturn]] void leave(PacStatus status, std::string_view text = {})
{
    std::cout << text.substr(0, 4000) << std::flush;
    std::_Exit(int(status));
}

// The engine reserves gigabytes that it never touches, so the kernel's limits on address space are of no use.
void enforceLimits(std::chrono::steady_clock::time_point deadline, long long mostResident)
{
    while (PacHost::residentBytes() <= mostResident) {
        if (std::chrono::steady_clock::now() > deadline)
            std::_Exit(int(PacStatus::OutOfTime));
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    std::_Exit(int(PacStatus::OutOfMemory));
}

// Parted by semicolons.
char *addressesOf(const char *name, void *)
{
    char *ascii = name ? g_hostname_to_ascii(name) : nullptr;
    if (!ascii)
        return g_strdup("");
    std::string list;
    for (const std::string &address : PacHost::addressesOf(ascii))
        list += (list.empty() ? "" : ";") + address;
    g_free(ascii);
    return g_strdup(list.c_str());
}

// An IPv4 or IPv6 address as 32 or 128 binary digits. Anything else gives none.
char *bitsOf(const char *text, void *)
{
    std::string bits;
    for (const unsigned char byte : PacHost::bytesOf(text ? text : ""))
        bits += std::bitset<8>(byte).to_string();
    return g_strdup(bits.c_str());
}

void define(JSCContext *context, const char *name, char *(*function)(const char *, void *))
{
    jsc_context_set_value(
        context, name,
        jsc_value_new_function(context, name, G_CALLBACK(function), nullptr, nullptr, G_TYPE_STRING, 1, G_TYPE_STRING));
}

} // namespace

int main(int argc, char *argv[])
{
    if (argc != 3) {
        std::cerr << "Podhatch starts this program to run PAC scripts.\n";
        return EXIT_FAILURE;
    }
    const std::chrono::seconds time(std::strtoll(argv[1], nullptr, 10));
    const long long memory = std::strtoll(argv[2], nullptr, 10);

    // A script runs once and may come from anyone, so it is interpreted and never turned into machine code.
    jsc_options_set_boolean(JSC_OPTIONS_USE_JIT, false);
    JSCContext *context = jsc_context_new();
    define(context, "podhatchAddressesOf", addressesOf);
    define(context, "podhatchBitsOf", bitsOf);
    std::thread(enforceLimits, std::chrono::steady_clock::now() + time, PacHost::residentBytes() + memory).detach();

    const char *answer = "";
    for (std::string source; std::getline(std::cin, source, '\0');) {
        JSCValue *value = jsc_context_evaluate(context, source.data(), gssize(source.size()));
        if (JSCException *exception = jsc_context_get_exception(context)) {
            const char *text = jsc_exception_to_string(exception);
            leave(PacStatus::Threw, text ? text : "");
        }
        answer = jsc_value_is_string(value) ? jsc_value_to_string(value) : "";
    }
    leave(PacStatus::Answered, answer);
}
