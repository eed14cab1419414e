#include "core/exec/containerscript.h"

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

QByteArray escapedForPrintf(QByteArrayView bytes)
{
    QByteArray escaped;
    for (const char byte : bytes) {
        if (byte >= ' ' && byte <= '~' && byte != '\\')
            escaped += byte;
        else
            escaped += "\\0" + QByteArray::number(uchar(byte), 8).rightJustified(3, '0');
    }
    return escaped;
}

} // namespace Podhatch
