#pragma once

#include "core/cluster/objectref.h"
#include "ui/kit/filedrag.h"

#include <QPoint>

namespace Podhatch {

enum class Tool {
    Shell,
    Files,
    CustomShell,
    Attach,
    Command,
    Logs,
    PreviousLogs,
    Yaml,
    Forward,
    Scale,
    Restart,
    Delete
};

// What the user wants to do, and with what.
struct ToolRequest
{
    Tool tool;
    ClusterPtr cluster;
    QList<ObjectRef> objects;
    QString container = {};   // If it is chosen already.
    QPoint menuPosition = {}; // Where to ask for it otherwise.
    FileSelection dropped = {};
};

} // namespace Podhatch
