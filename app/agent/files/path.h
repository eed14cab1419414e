#pragma once

#include "core/agent/noqt/fileframes.h"

namespace Podhatch::AgentFiles {

enum class Links {
    KeepLast, // For a call that acts on a link itself.
    Follow,
    Resolve, // As Follow, and the path has no link left even if there is no root.
};

// A path from Podhatch, as a system call needs it. Under a root, links are followed here: the kernel would take their
// "/" for the container's, and chroot needs a capability.
class Path
{
public:
    static void setRoot(std::string_view folder); // It must last.
    static bool hasRoot();

    Path(std::string_view path, Links links);

    int error() const { return m_error; }
    const char *get() const { return m_text.data(); }
    std::string_view withoutRoot() const;

private:
    int append(std::string_view text);
    void cutTo(std::size_t size);
    int walk(std::string_view path, Links links);

    std::array<char, longestPath + 1> m_text;
    std::size_t m_size = 0;
    int m_linksFollowed = 0;
    int m_error = 0;
};

} // namespace Podhatch::AgentFiles
