#include "core/mount/linktarget.h"

#include "core/files/filepath.h"

namespace Podhatch::LinkTarget {

namespace {

constexpr qsizetype longestTarget = 4095;

bool isAtOrUnder(const QByteArray &path, const QByteArray &top)
{
    return path == top || path.startsWith(FilePath::withSlash(top));
}

} // namespace

std::optional<QByteArray> fromText(const QByteArray &target, const Site &site)
{
    if (target.isEmpty() || target.size() > longestTarget || target.contains('\0'))
        return {};
    int climbs = 0;
    bool descends = target.startsWith('/');
    for (const QByteArray &part : target.split('/')) {
        if (part == ".." && (descends || ++climbs > site.depth))
            return {};
        descends |= FilePath::isPlainName(part);
    }
    if (!target.startsWith('/'))
        return target;
    // Any other may come back in through a link, as /var/run does to /run.
    return isAtOrUnder(FilePath::cleaned(target), site.top) ? std::optional(fromRealPath(target, site)) : std::nullopt;
}

QByteArray fromRealPath(const QByteArray &path, const Site &site)
{
    const QByteArray clean = FilePath::cleaned(path);
    QByteArray target = nowhere() + clean;
    if (isAtOrUnder(clean, site.top))
        target = QByteArray("../").repeated(site.depth) + clean.mid(FilePath::withSlash(site.top).size());
    if (target.isEmpty())
        return QByteArray(".");
    return target.size() <= longestTarget ? target : nowhere();
}

QByteArray nowhere()
{
    return "(outside the mount)";
}

} // namespace Podhatch::LinkTarget
