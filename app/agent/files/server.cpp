#include "app/agent/files/server.h"

#include "app/agent/files/reading.h"

namespace Podhatch::AgentFiles {

namespace {

constexpr Number mostOfUsers = Number(64) << 10;

struct Served
{
    Handler handler;
    Links links;
};
std::array<Served, 256> requestTable;

void greet(Line &line, const char *workingFolder)
{
    const bool isThere = !Path::hasRoot() && chdir(workingFolder) == 0;
    if (!isThere && chdir("/") != 0)
        _exit(1);
    const char *home = isThere ? workingFolder : "/";
    line.sendData({home, std::strlen(home) + 1});
    const Path users("/etc/passwd", Links::Follow);
    if (const Descriptor file = users.error() == 0 ? openToRead(users.get()) : Descriptor()) {
        readRange(line, file, 0, mostOfUsers, [&line](std::string_view bytes) {
            line.sendData(bytes);
            return 0;
        });
    }
    line.send(Ended());
}

} // namespace

void addHandler(std::uint8_t type, Links links, Handler handler)
{
    requestTable[type] = {handler, links};
}

void serveFiles(const char *root, const char *workingFolder)
{
    Path::setRoot(root);
    Line line;
    greet(line, workingFolder);
    while (true) {
        const Frame frame = line.next();
        const Served &served = requestTable[frame.type];
        if (!served.handler) // The rest of a Write that has failed.
            continue;
        const Halves bytes(frame.bytes);
        const Path path(bytes.first, served.links);
        line.send(path.error() != 0 ? failure(path.error())
                                    : served.handler(frame, {line, path.get(), bytes.first, bytes.second}));
    }
}

} // namespace Podhatch::AgentFiles
