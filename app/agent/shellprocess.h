#pragma once

#include "app/agent/descriptor.h"
#include "core/agent/noqt/frames.h"

#include <climits>

namespace Podhatch::Agent {

// A shell on a pseudo-terminal, with all that it starts.
class ShellProcess
{
public:
    struct Launch
    {
        const char *id;
        const char *usualFolder; // The container's.
        std::string_view folder;
        std::string_view command; // A line for sh, or empty for the best shell.
        Resize size;
    };

    bool start(const Launch &launch); // errno says why not.
    int terminal() const { return m_terminal.get(); }
    void resize(Resize size) const;
    bool hidesTyping() const;
    std::string_view folder(); // Of the program in the foreground.

    void reap(); // Orphans too.
    const std::optional<int> &status() const { return m_status; }
    bool wasToldToEnd() const { return m_wasToldToEnd; }
    void hangUp() { m_terminal.close(); }
    // If the shell still runs, so does everything else in its session. What has left the session is a daemon, and
    // stays.
    void end();

private:
    int signalSession(int signal) const; // Returns how many processes it has.
    bool awaitEmptySession(int milliseconds, int signal);

    Descriptor m_terminal;
    Descriptor m_inside; // With this open, the terminal does not hang up when a program closes its streams.
    pid_t m_shell = 0;
    std::optional<int> m_status;
    bool m_wasToldToEnd = false;
    std::array<char, PATH_MAX> m_folder{};
};

} // namespace Podhatch::Agent
