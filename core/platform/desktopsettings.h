#pragma once

#include <QProcessEnvironment>

namespace Podhatch {

// The proxy settings of the user's desktop, as they are written there. All are empty if it has none.
struct DesktopSettings
{
    static constexpr QStringView discoveredScript = u"http://wpad/wpad.dat"; // Stands for "detect automatically".

    // For servers whose URL has that scheme. Blocks.
    static DesktopSettings read(const QString &scheme, const QProcessEnvironment &environment);

    QString origin; // "GNOME's settings"
    QString scriptUrl = {};
    QString proxyUrl = {};
    QString bypass = {};
    bool isBypassReversed = false; // Only the hosts listed use the proxy.
};

} // namespace Podhatch
