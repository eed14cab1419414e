#include "app/agent/door.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>

namespace Podhatch::Agent {

namespace {

constexpr int waitingVisitors = 8;
using Streams = std::array<int, 2>;

// The containers of a pod may share a volume and a user, but never their mounts.
unsigned long long containerOf(pid_t process)
{
    std::array<char, 40> path{};
    (void)std::snprintf(path.data(), path.size(), "/proc/%d/ns/mnt", process);
    struct stat mounts = {};
    return stat(path.data(), &mounts) == 0 ? mounts.st_ino : 0;
}

Descriptor ifFromThisUserAndContainer(Descriptor connection)
{
    ucred peer{};
    socklen_t size = sizeof(peer);
    const bool isKin = getsockopt(connection.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid()
                    && containerOf(peer.pid) == containerOf(getpid());
    return isKin ? std::move(connection) : Descriptor();
}

// One byte, with room for two descriptors.
struct Parcel
{
    Parcel()
    {
        message.msg_iov = &piece;
        message.msg_iovlen = 1;
        message.msg_control = control.data();
        message.msg_controllen = control.size();
    }
    Parcel(const Parcel &) = delete;

    char byte = 1;
    iovec piece{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Streams))> control{};
    msghdr message{};
};

} // namespace

Door::Door(const char *shellName)
{
    m_address.sun_family = AF_UNIX;
    (void)std::snprintf(m_address.sun_path, sizeof(m_address.sun_path), "shell-%llu@%.64s", containerOf(getpid()),
                        shellName);
}

const sockaddr *Door::address() const
{
    return reinterpret_cast<const sockaddr *>(&m_address);
}

Descriptor Door::knock() const
{
    Descriptor connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (connect(connection.get(), address(), sizeof(m_address)) != 0)
        return {};
    return ifFromThisUserAndContainer(std::move(connection));
}

bool Door::handOver(const Descriptor &connection)
{
    const Streams streams{STDIN_FILENO, STDOUT_FILENO};
    Parcel parcel;
    cmsghdr *header = CMSG_FIRSTHDR(&parcel.message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof(streams));
    std::memcpy(CMSG_DATA(header), streams.data(), sizeof(streams));
    return sendmsg(connection.get(), &parcel.message, MSG_NOSIGNAL) == 1;
}

Descriptor Door::open() const
{
    remove(); // Its keeper was killed.
    Descriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (bind(listener.get(), address(), sizeof(m_address)) != 0 || listen(listener.get(), waitingVisitors) != 0)
        return {};
    return listener;
}

void Door::claim(const Descriptor &listener)
{
    listen(listener.get(), waitingVisitors);
}

Descriptor Door::admit(const Descriptor &listener)
{
    return ifFromThisUserAndContainer(
        Descriptor(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)));
}

bool Door::receive(const Descriptor &connection, Descriptor &input, Descriptor &output)
{
    Parcel parcel;
    if (recvmsg(connection.get(), &parcel.message, MSG_CMSG_CLOEXEC) != 1)
        return false;
    const cmsghdr *header = CMSG_FIRSTHDR(&parcel.message);
    if (!header || header->cmsg_level != SOL_SOCKET || header->cmsg_type != SCM_RIGHTS)
        return false;
    Streams streams{-1, -1};
    std::memcpy(streams.data(), CMSG_DATA(header),
                std::min<std::size_t>(header->cmsg_len - CMSG_LEN(0), sizeof(streams)));
    input = Descriptor(streams[0]);
    output = Descriptor(streams[1]);
    return std::ranges::all_of(streams, [](int stream) { return fcntl(stream, F_SETFL, O_NONBLOCK) == 0; });
}

void Door::remove() const
{
    unlink(m_address.sun_path);
}

} // namespace Podhatch::Agent
