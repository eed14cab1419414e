#include "app/agent/files/path.h"

#include <cerrno>
#include <unistd.h>

namespace Podhatch::AgentFiles {

namespace {

constexpr int mostLinksInPath = 40;

std::string_view rootFolder;

} // namespace

void Path::setRoot(std::string_view folder)
{
    while (folder.ends_with('/'))
        folder.remove_suffix(1);
    rootFolder = folder;
}

bool Path::hasRoot()
{
    return !rootFolder.empty();
}

Path::Path(std::string_view path, Links links)
{
    cutTo(0);
    if (path.size() > longestPath) {
        m_error = ENAMETOOLONG;
    } else if (path.empty() || (!hasRoot() && links != Links::Resolve)) {
        m_error = append(path);
    } else {
        m_error = append(rootFolder);
        if (m_error == 0)
            m_error = walk(path, links);
        if (m_error == 0 && m_size == rootFolder.size())
            m_error = append("/");
    }
}

std::string_view Path::withoutRoot() const
{
    const std::size_t start = std::min(rootFolder.size(), m_size);
    return {m_text.data() + start, m_size - start};
}

int Path::append(std::string_view text)
{
    if (text.size() > longestPath - m_size)
        return ENAMETOOLONG;
    std::ranges::copy(text, m_text.data() + m_size);
    cutTo(m_size + text.size());
    return 0;
}

void Path::cutTo(std::size_t size)
{
    m_size = size;
    m_text[size] = '\0';
}

int Path::walk(std::string_view path, Links links)
{
    while (!path.empty()) {
        const std::string_view part(path.begin(), std::ranges::find(path, '/'));
        path.remove_prefix(std::min(path.find_first_not_of('/', part.size()), path.size()));
        if (part == ".." && m_size > rootFolder.size())
            cutTo(rootFolder.size() + withoutRoot().rfind('/'));
        if (part.empty() || part == "." || part == "..")
            continue;

        const std::size_t folderSize = m_size;
        if (append("/") != 0 || append(part) != 0)
            return ENAMETOOLONG;
        if (links == Links::KeepLast && path.empty())
            break;
        std::array<char, longestPath + 1> target;
        const ssize_t size = readlink(get(), target.data(), target.size());
        if (size <= 0)
            continue;
        if (++m_linksFollowed > mostLinksInPath)
            return ELOOP;
        cutTo(target[0] == '/' ? rootFolder.size() : folderSize);
        if (const int error = walk({target.data(), std::size_t(size)}, Links::Follow))
            return error;
    }
    return 0;
}

} // namespace Podhatch::AgentFiles
