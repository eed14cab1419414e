#include "app/agent/visitor.h"

#include <cerrno>

namespace Podhatch::Agent {

void Visitor::dismiss()
{
    for (Descriptor *each : {&input, &output, &door})
        each->close();
    incomingSize = parsed = outgoingSize = written = 0;
}

void Visitor::refuse(Refused refusal, std::string_view reason)
{
    outgoingSize = Frame::write(outgoing, refusal, reason);
    written = 0;
    write();
    dismiss();
}

bool Visitor::read()
{
    std::memmove(incoming, incoming + parsed, incomingSize - parsed);
    incomingSize -= std::exchange(parsed, 0);
    const ssize_t size = ::read(input.get(), incoming + incomingSize, Frame::largest - incomingSize);
    if (size <= 0)
        return size < 0 && errno == EAGAIN;
    incomingSize += std::size_t(size);
    return true;
}

std::optional<Frame> Visitor::nextFrame()
{
    std::string_view rest(incoming + parsed, incomingSize - parsed);
    const std::optional<Frame> frame = Frame::take(rest);
    parsed = incomingSize - rest.size();
    return frame;
}

bool Visitor::write()
{
    const ssize_t size = ::write(output.get(), outgoing + written, outgoingSize - written);
    if (size < 0)
        return errno == EAGAIN;
    written += std::size_t(size);
    return true;
}

} // namespace Podhatch::Agent
