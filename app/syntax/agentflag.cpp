#include "app/syntax/agentflag.h"

#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

Flag agentFlag()
{
    return {"--agent on|off",
            Tr::tr("Allow or forbid the agent in containers for this run, whatever the context's setting."),
            QStringList{u"on"_s, u"off"_s}};
}

Result<std::optional<bool>> agentWishIn(const Arguments &arguments)
{
    const QString value = arguments.value("agent");
    if (!arguments.has("agent"))
        return std::optional<bool>();
    if (value != "on"_L1 && value != "off"_L1)
        return usageError(Tr::tr("--agent takes on or off."));
    return std::optional(value == "on"_L1);
}

} // namespace Podhatch
