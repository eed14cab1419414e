#pragma once

#include <QByteArray>
#include <QString>

namespace Podhatch {

// A script from resources/container, without its comment lines.
QByteArray containerScript(const QString &name);

} // namespace Podhatch
