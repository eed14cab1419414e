#include "core/platform/sockets.h"

#include "core/base/tr.h"
#include "core/platform/noqt/passdescriptor.h"

#include <array>
#include <cerrno>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

namespace Podhatch::Sockets {

Result<Pair> privatePair()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()) == 0)
        return Pair(ends[0], ends[1]);
    const QString reason = qt_error_string(errno);
    return Error(Error::Kind::Unreachable, Tr::tr("this computer has no socket to spare (%1)").arg(reason));
}

void close(qintptr descriptor)
{
    ::close(int(descriptor));
}

bool pass(qintptr localSocket, qintptr descriptor)
{
    return passDescriptor(int(localSocket), int(descriptor));
}

bool isFromAnotherUser(qintptr descriptor)
{
    sockaddr_in own{};
    sockaddr_in caller{};
    socklen_t size = sizeof own;
    if (getsockname(int(descriptor), reinterpret_cast<sockaddr *>(&own), &size) != 0
        || getpeername(int(descriptor), reinterpret_cast<sockaddr *>(&caller), &size) != 0)
        return false;

    struct
    {
        nlmsghdr head;
        inet_diag_req_v2 body;
    } question{{sizeof question, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST},
               {AF_INET,
                IPPROTO_TCP,
                0,
                0,
                ~0U,
                {caller.sin_port,
                 own.sin_port,
                 {caller.sin_addr.s_addr},
                 {own.sin_addr.s_addr},
                 0,
                 {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}}};
    struct
    {
        nlmsghdr head;
        inet_diag_msg body;
    } answer{};
    const int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG);
    if (kernel < 0)
        return false;
    const bool isKnown = send(kernel, &question, sizeof question, 0) > 0
                      && recv(kernel, &answer, sizeof answer, 0) == sizeof answer
                      && answer.head.nlmsg_type == SOCK_DIAG_BY_FAMILY;
    ::close(kernel);
    return isKnown && answer.body.idiag_uid != 0 && answer.body.idiag_uid != geteuid();
}

void keepAlive(qintptr descriptor)
{
    const auto set = [descriptor](int level, int option, int value) {
        setsockopt(int(descriptor), level, option, &value, sizeof value);
    };
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, 30);
    set(IPPROTO_TCP, TCP_KEEPINTVL, 15);
    set(IPPROTO_TCP, TCP_KEEPCNT, 6);
}

void acknowledgeAtOnce([[maybe_unused]] qintptr descriptor)
{
#ifdef TCP_QUICKACK
    const int on = 1;
    setsockopt(int(descriptor), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
#endif
}

} // namespace Podhatch::Sockets
