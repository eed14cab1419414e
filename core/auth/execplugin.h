#pragma once

#include "core/auth/credentialsource.h"
#include "core/auth/pluginhost.h"

namespace Podhatch {

// Credentials from a client.authentication.k8s.io exec plugin.
class ExecPlugin : public CredentialSource
{
public:
    ExecPlugin(const Context &context, std::shared_ptr<PluginHost> host);

    bool serves(const Context &context) const;

protected:
    Job<Credentials> *fetch(const RoutePolicy &policy, const std::optional<Credentials> &rejected) override;

private:
    struct Launch
    {
        QString program;
        QProcessEnvironment environment;
    };

    void run(const Launch &launch, bool interactive, Job<Credentials> *job);

    ExecConfig m_exec;
    ClusterConfig m_cluster;
    std::shared_ptr<PluginHost> m_host;
};

} // namespace Podhatch
