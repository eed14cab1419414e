#pragma once

#include <QByteArray>
#include <QString>

namespace Podhatch {

// A script from resources/container, without its comment lines.
QByteArray containerScript(const QString &name);

// Any bytes as plain ASCII, which a script turns back with printf's %b.
QByteArray escapedForPrintf(QByteArrayView bytes);

} // namespace Podhatch
