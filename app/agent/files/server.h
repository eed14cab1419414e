#pragma once

#include "app/agent/descriptor.h"
#include "app/agent/files/line.h"
#include "app/agent/files/path.h"

#include <cerrno>

// Serves the requests of core/agent/noqt/fileframes.h, one after the other. Each registers itself:
//
//     Ended serveFreeSpace(const FreeSpace &request, const Call &call) { ... }
//     const Serves<FreeSpace, serveFreeSpace> freeSpaceRequest(Links::Follow);
//
// Headers that lead to streams or locales, such as <chrono>, do not compile with musl.
// Only the headers of the C++ library are there, so nothing may allocate with new or be able to throw. And what a
// request needs of memory must not grow with a file or a folder.
namespace Podhatch::AgentFiles {

using Agent::Descriptor;

struct Call
{
    Line &line;
    const char *path; // For system calls.
    // The frame's bytes before and after their NUL. They last until line.next().
    std::string_view given;
    std::string_view rest;
};

using Handler = Ended (*)(const Frame &frame, const Call &call);
void addHandler(std::uint8_t type, Links links, Handler handler);

template<typename Request, Ended (*serve)(const Request &, const Call &)>
struct Serves
{
    explicit Serves(Links links)
    {
        addHandler(Request::type, links,
                   [](const Frame &frame, const Call &call) { return serve(*frame.as<Request>(), call); });
    }
};

inline Ended failure(int error = errno)
{
    return {Number(error)};
}

// For what a system call has just returned.
inline Ended outcomeOf(long returned)
{
    return returned < 0 ? failure() : Ended();
}

[[noreturn]] void serveFiles(const char *root, const char *workingFolder);

} // namespace Podhatch::AgentFiles
