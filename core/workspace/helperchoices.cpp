#include "core/workspace/helperchoices.h"

#include "core/exec/debugcontainer.h"
#include "core/workspace/workspace.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

HelperChoices HelperChoices::of(Workspace &workspace, const ContextId &context)
{
    const Settings &settings = workspace.settings();
    const Context *known = workspace.kubeConfigs().config().find(context);
    return {
        settings.value(u"debugImage").toString(defaultDebugImage),
        settings.value(u"nodeShellNamespaces")[context.key()].toString(known ? known->defaultNamespace : u"default"_s)};
}

void HelperChoices::store(Workspace &workspace, const ContextId &context) const
{
    Settings &settings = workspace.settings();
    if (!settings.isSound())
        return;
    if (!nodeNamespace.isEmpty())
        settings.setEntry(u"nodeShellNamespaces"_s, context.key(), nodeNamespace);
    if (!image.isEmpty() && image != of(workspace, context).image)
        settings.set(u"debugImage"_s, image);
}

} // namespace Podhatch
