#pragma once

#include <QByteArray>

#include <optional>

// The system follows a mounted link among this computer's files, where "/etc" and enough ".." would lead outside the
// mount. So a program only ever sees a target that first climbs no higher than the mount's top, and then descends.
// Each link on the way down keeps the same rule.
namespace Podhatch::LinkTarget {

struct Site
{
    QByteArray top; // The mounted folder's real path.
    int depth;      // How many folders lie between that and the link.
};

// None if only following the link can tell where it leads.
std::optional<QByteArray> fromText(const QByteArray &target, const Site &site);
// A path outside the mount gives a link that leads nowhere, and says why.
QByteArray fromRealPath(const QByteArray &path, const Site &site);
QByteArray nowhere();

} // namespace Podhatch::LinkTarget
