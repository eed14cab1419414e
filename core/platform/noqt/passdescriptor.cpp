#include "core/platform/noqt/passdescriptor.h"

#include <array>
#include <cstring>
#include <sys/socket.h>

namespace Podhatch {

bool passDescriptor(int socket, int passed)
{
    char byte = 0;
    iovec content{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof passed)> control{};
    msghdr message{};
    message.msg_iov = &content;
    message.msg_iovlen = 1;
    message.msg_control = control.data();
    message.msg_controllen = control.size();
    cmsghdr *header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof passed);
    std::memcpy(CMSG_DATA(header), &passed, sizeof passed);
    return sendmsg(socket, &message, MSG_NOSIGNAL) == 1;
}

} // namespace Podhatch
