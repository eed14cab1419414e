#include "app/syntax/windowsyntax.h"

#include "app/syntax/agentflag.h"
#include "core/base/tr.h"

namespace Podhatch {

const ProgramSyntax &windowSyntax()
{
    static const ProgramSyntax syntax{
        .name = "podhatch",
        .purpose = Tr::tr("desktop console for Kubernetes pods"),
        .description = Tr::tr("Opens a window on the contexts of your kubeconfig. Double-click a pod for a shell, or "
                              "drag files in and out of it. Ctrl+Shift+P finds any pod, kind or action, and "
                              "Ctrl+Shift+H lists the keys.\n"
                              "Without flags, the window starts where it was last closed. If -v is the only argument, "
                              "podhatch prints its version and ends. For the log, write -v=6."),
        .flags =
            QList<Flag>{
                {"-A, --all-namespaces", Tr::tr("Start with the pods of all namespaces.")},
                {"--overview", Tr::tr("Start with the overview, in place of the pods.")},
                {"--shell POD", Tr::tr("Open a shell in this pod."), Names::Pods},
                {"--files POD", Tr::tr("Open this pod's files."), Names::Pods},
                {"--logs POD", Tr::tr("Follow this pod's logs."), Names::Pods},
                agentFlag(),
                {"--help-all", {}},
            }
            + commonFlags(),
        .sections = {{Tr::tr("Environment and files"), Tr::tr("Those of podhatch-cli(1).")},
                     {Tr::tr("See also"), Tr::tr("podhatch-cli(1), and the manual in share/doc/podhatch under the "
                                                 "installation's prefix.")}},
    };
    return syntax;
}

} // namespace Podhatch
