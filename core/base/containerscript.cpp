#include "core/base/containerscript.h"

#include <QFile>

using namespace Qt::StringLiterals;

namespace Podhatch {

QByteArray containerScript(const QString &name)
{
    QFile file(":/container/"_L1 + name);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("A container script is missing from the program's resources.");
    QByteArray script;
    while (!file.atEnd()) {
        if (const QByteArray line = file.readLine().trimmed(); !line.isEmpty() && !line.startsWith('#'))
            script += line + '\n';
    }
    return script;
}

} // namespace Podhatch
