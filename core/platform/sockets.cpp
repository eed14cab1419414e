#include "core/platform/sockets.h"

#include "core/base/tr.h"

#include <array>
#include <cerrno>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace Podhatch::Sockets {

Result<Pair> privatePair()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()) == 0)
        return Pair(ends[0], ends[1]);
    const QString reason = qt_error_string(errno);
    return Error(Error::Kind::Unreachable, Tr::tr("this computer has no socket to spare (%1)").arg(reason));
}

void acknowledgeAtOnce([[maybe_unused]] qintptr descriptor)
{
#ifdef TCP_QUICKACK
    const int on = 1;
    setsockopt(int(descriptor), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
#endif
}

} // namespace Podhatch::Sockets
