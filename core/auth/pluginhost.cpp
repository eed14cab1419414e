#include "core/auth/pluginhost.h"

#include "core/auth/execplugin.h"
#include "core/threads/threads.h"

namespace Podhatch {

std::shared_ptr<PluginHost> PluginHost::create(Console console)
{
    std::shared_ptr<PluginHost> host(new PluginHost(console), DeleteLater());
    host->moveToThread(ioThread());
    return host;
}

std::shared_ptr<CredentialSource> PluginHost::pluginFor(const Context &context)
{
    m_plugins.removeIf([](const std::weak_ptr<ExecPlugin> &plugin) { return plugin.expired(); });
    for (const std::weak_ptr<ExecPlugin> &known : std::as_const(m_plugins)) {
        if (const auto plugin = known.lock(); plugin->serves(context))
            return plugin;
    }
    const std::shared_ptr<ExecPlugin> plugin(new ExecPlugin(context, shared_from_this()), DeleteLater());
    m_plugins.append(plugin);
    return plugin;
}

} // namespace Podhatch
