#pragma once

#include "core/agent/noqt/frames.h"
#include "core/agent/noqt/terminalmodes.h"

#include <span>

namespace Podhatch::Agent {

// The latest output of a shell, in a ring. Offsets count from the shell's start.
class Backlog
{
public:
    explicit Backlog(std::span<char> ring)
        : m_ring(ring)
    {
    }

    Number capacity() const { return m_ring.size(); }
    Number start() const { return m_end - std::min(m_end, capacity()); }
    Number end() const { return m_end; }

    void append(std::string_view output);
    std::string_view piece(Number from, Number until) const; // As much of that as lies together.
    TerminalModes modesAt(Number offset) const;
    // The next place, if one is near, that is neither inside a character nor inside an escape sequence.
    Number boundaryFrom(Number offset) const;

private:
    std::span<char> m_ring;
    Number m_end = 0;
    TerminalModes m_modesAtStart;
};

} // namespace Podhatch::Agent
