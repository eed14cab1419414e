#pragma once

#include "core/agent/agentprogram.h"
#include "core/files/filesystem.h"
#include "core/kinds/pod.h"

namespace Podhatch {

// Where the agent is to serve files.
struct AgentSite
{
    ClusterPtr cluster;
    ContainerRef container;
    QString title;        // What errors call the place.
    QByteArray root = {}; // A folder of the container that stands for "/". No path or link leads out of it.
    QList<AgentProgram> programs = AgentProgram::embedded();
};

// Puts the agent into the container, for one session. It blocks.
//
// An error of kind MissingTool says why the agent cannot run there. One of kind Stalled says that it did not start this
// time, as on a link that breaks before the agent has crossed it. The container's shell may do better in both cases.
// Unless the cluster allowsAgent(), this fails with Rejected and sends nothing.
Result<std::unique_ptr<FileSession>> openAgentSession(const AgentSite &site, const Worker &worker,
                                                      FileSystem::Check check, const FileSystem::OnSilence &onSilence);

} // namespace Podhatch
