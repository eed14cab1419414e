#pragma once

#include "core/base/result.h"
#include "core/route/pacscript.h"
#include "core/route/proxyserver.h"

#include <QProcessEnvironment>
#include <QUrl>

#include <chrono>

namespace Podhatch {

// What the desktop's settings say about one server.
struct DesktopProxy
{
    // A PAC script may be on the web. This folder opens no connection, so the caller says how to get one page.
    struct Page
    {
        int status = 0;
        QByteArray body;
        QUrl location; // Of a redirect.
    };
    using Fetch = Result<Page> (*)(const QUrl &url, std::chrono::seconds timeout);

    // Blocks. It reads the desktop's settings and runs their PAC script, and else asks Qt. Qt alone will
    // not do: it needs plugins that few systems have, and goes direct in silence when a script fails.
    static Result<DesktopProxy> find(const QUrl &target, const QProcessEnvironment &environment,
                                     std::chrono::seconds timeout, Fetch fetch);

    PacScript::Choices choices;
    QString origin;            // "GNOME's settings", or the script.
    bool isDiscovered = false; // Whoever runs the network may have chosen it, and not the user.
};

} // namespace Podhatch
