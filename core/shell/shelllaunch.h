#pragma once

#include "core/agent/agentprogram.h"
#include "core/lease/lease.h"
#include "core/shell/shellrecord.h"

namespace Podhatch {

// How a shell is to outlive its connection. Whoever makes one has the user's leave to run the agent.
struct Lasting
{
    QString recordFolder;
    std::chrono::seconds keep;               // After the last terminal has gone.
    QString name = {};                       // Attaches to the shell of this name, if there is one.
    std::optional<ShellRecord> earlier = {}; // Attaches to this very shell, and starts none.
    QList<AgentProgram> programs = AgentProgram::embedded();
};

struct ShellLaunch
{
    ContainerRef container; // Without a container's name, the pod's default one.
    QByteArray folder;
    QString command;                      // A line for sh, in place of the best shell.
    bool attaches = false;                // To the container's main process, in place of running anything.
    std::optional<LeaseOffer> place = {}; // Where it runs, if that is no container of the user's.
    std::optional<Lasting> lasting = {};
    bool hasLease = false; // The place is there already.

    QString name() const { return place ? place->name : container.text(); } // Printable.
    void startWith(const LeasePtr &lease); // The place is that one the next time, and is made anew after that.
};

} // namespace Podhatch
