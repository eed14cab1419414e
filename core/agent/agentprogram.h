#pragma once

#include <QByteArray>
#include <QList>

namespace Podhatch {

// One build of the agent, which Podhatch carries in itself.
struct AgentProgram
{
    static QList<AgentProgram> embedded();

    QByteArray processor; // As uname -m says it.
    QByteArray bytes;
    QByteArray sha256; // In hexadecimal.
};

} // namespace Podhatch
