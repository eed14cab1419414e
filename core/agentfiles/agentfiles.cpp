#include "core/agentfiles/agentfiles.h"

#include "core/agentfiles/agentsession.h"
#include "core/base/tr.h"

namespace Podhatch {

static constexpr int triesToPlaceAgent = 2;

Result<std::unique_ptr<FileSession>> openAgentSession(const AgentSite &site, const Worker &worker,
                                                      FileSystem::Check check, const FileSystem::OnSilence &onSilence)
{
    for (int tries = 1;; ++tries) {
        if (!site.cluster->allowsAgent())
            return Error(Error::Kind::Rejected, Tr::tr("The agent is not allowed in this context."));
        auto session = std::make_unique<AgentSession>(site, worker, check, onSilence);
        const Result<Done> started = session->start();
        if (started)
            return std::unique_ptr<FileSession>(std::move(session));
        if (started.error().kind != Error::Kind::ConnectionLost || !session->hasConnected())
            return started.error();
        if (tries == triesToPlaceAgent)
            return Error(Error::Kind::Stalled,
                         Tr::tr("The agent did not start in %1. %2").arg(site.title, started.error().message));
    }
}

} // namespace Podhatch
