#pragma once

#include "core/base/result.h"
#include "core/route/proxyserver.h"

#include <QProcessEnvironment>

namespace Podhatch {

// What the desktop's settings say about one server.
struct DesktopProxy
{
    // Blocks. It reads KDE's or GNOME's settings and runs their PAC script, and else asks Qt. Qt alone will
    // not do: it needs plugins that few systems have, and goes direct in silence when a script fails.
    static Result<DesktopProxy> find(const QUrl &target, const QProcessEnvironment &environment,
                                     std::chrono::seconds timeout);

    std::optional<ProxyServer> proxy;
    QString origin;            // "GNOME's settings", or the script.
    bool isDiscovered = false; // Whoever runs the network may have chosen it, and not the user.
};

} // namespace Podhatch
