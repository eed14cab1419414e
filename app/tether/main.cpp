// podhatch-tether does what has to happen in a process of its own, also after Podhatch has been killed.
//
//   --tie PARENT PROGRAM...  runs a program, and lets nothing that it starts outlive that parent
//   --sweep FOLDER           removes a folder when the input ends
//   --pass SOCKET            as ssh's ProxyCommand, hands it a connection to Podhatch
//   QUESTION                 as ssh's SSH_ASKPASS, has Podhatch ask the user

#include "app/tether/tie.h"
#include "core/platform/noqt/passdescriptor.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace {

int sweep(const char *folder)
{
    setsid();
    for (const int ignored : {SIGHUP, SIGINT, SIGTERM})
        (void)std::signal(ignored, SIG_IGN);
    while (std::getchar() != EOF) {}
    std::error_code error;
    std::filesystem::remove_all(folder, error);
    return error ? 1 : 0;
}

int connectTo(const char *path)
{
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    if (!path || std::strlen(path) >= sizeof address.sun_path)
        return -1;
    std::memcpy(address.sun_path, path, std::strlen(path));
    const int connection = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connection >= 0 && connect(connection, reinterpret_cast<const sockaddr *>(&address), sizeof address) == 0)
        return connection;
    return -1;
}

// The question goes as its kind, a line feed, its text and a NUL. The answer is one line, or nothing for a refusal.
int ask(const char *question)
{
    const int connection = connectTo(std::getenv("PODHATCH_ASK_SOCKET"));
    const char *kind = std::getenv("SSH_ASKPASS_PROMPT");
    const std::string request = std::string(kind ? kind : "") + '\n' + question + '\0';
    if (connection < 0 || write(connection, request.data(), request.size()) != ssize_t(request.size()))
        return 1;
    std::string answer;
    std::array<char, 1024> block{};
    for (ssize_t size = 0; (size = read(connection, block.data(), block.size())) > 0;)
        answer.append(block.data(), size_t(size));
    return !answer.empty() && std::fputs(answer.c_str(), stdout) >= 0 ? 0 : 1;
}

} // namespace

int main(int argc, char **argv)
{
    const std::string mode = argc > 2 ? argv[1] : "";
    if (argc == 2)
        return ask(argv[1]);
    if (mode == "--tie" && argc > 3)
        return Podhatch::tie(argv[2], argv + 3);
    if (mode == "--sweep")
        return sweep(argv[2]);
    if (mode == "--pass") {
        const int connection = connectTo(argv[2]);
        return connection >= 0 && Podhatch::passDescriptor(STDOUT_FILENO, connection) ? 0 : 1;
    }
    (void)std::fputs("Only Podhatch itself runs this program.\n", stderr);
    return 2;
}
