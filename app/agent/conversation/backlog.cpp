#include "app/agent/conversation/backlog.h"

namespace Podhatch::Agent {

void Backlog::append(std::string_view output)
{
    while (!output.empty()) {
        const Number place = m_end % capacity();
        const Number size = std::min<Number>(output.size(), capacity() - place);
        if (m_end >= capacity())
            m_modesAtStart.follow({m_ring.data() + place, size});
        std::copy_n(output.begin(), size, m_ring.data() + place);
        m_end += size;
        output.remove_prefix(size);
    }
}

std::string_view Backlog::piece(Number from, Number until) const
{
    const Number place = from % capacity();
    return {m_ring.data() + place, std::min(until - from, capacity() - place)};
}

TerminalModes Backlog::modesAt(Number offset) const
{
    TerminalModes modes = m_modesAtStart;
    for (Number at = start(); at < offset; at += piece(at, offset).size())
        modes.follow(piece(at, offset));
    return modes;
}

Number Backlog::boundaryFrom(Number offset) const
{
    constexpr Number near = 4096;
    for (Number at = offset; at < std::min(offset + near, m_end); ++at) {
        const char byte = m_ring[at % capacity()];
        if (byte == '\x1b' || byte == '\n')
            return byte == '\n' ? at + 1 : at;
    }
    return offset;
}

} // namespace Podhatch::Agent
