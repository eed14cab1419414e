#pragma once

#include "app/cli/invocation/invocation.h"

namespace Podhatch {

struct Command
{
    static const QList<Command> &all();
    static const Command *named(const QByteArray &name);

    QByteArray name;
    Result<int> (*run)(Invocation &);
    QByteArrayList flags;     // Besides the global ones.
    QStringList formats = {}; // For -o.
};

QByteArrayView usage();

// Each returns the exit status.
Result<int> runContexts(Invocation &run);
Result<int> runGet(Invocation &run);
Result<int> runExec(Invocation &run);
Result<int> runCopy(Invocation &run);
Result<int> runSync(Invocation &run);
Result<int> runList(Invocation &run);
Result<int> runLogs(Invocation &run);
Result<int> runPortForward(Invocation &run);
Result<int> runDoctor(Invocation &run);
Result<int> runProxy(Invocation &run);
Result<int> runSettings(Invocation &run);

} // namespace Podhatch
