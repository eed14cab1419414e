#include "core/base/tr.h"
#include "ui/views/local/localterminal.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

static void openLocalTerminal(Desk &desk, const Subject &subject)
{
    const Context *context = desk.workspace().kubeConfigs().config().find(subject.cluster->id());
    QString space = subject.objects.isEmpty() ? subject.namespaceName : subject.objects.first().namespaceName;
    if (space.isEmpty())
        space = context ? context->defaultNamespace : u"default"_s;
    LocalTerminal::open(desk, {subject.cluster, space}, Tr::tr("Local"));
}

Command localTerminalCommand()
{
    return {
        .id = "context.localTerminal",
        .scope = Scope::Window,
        .text = Tr::tr("Local terminal for this context"),
        .icon = "computer",
        .keys = "Ctrl+`",
        .followsFocus = true,
        .needs = Need::Context,
        .run = openLocalTerminal,
    };
}

} // namespace Podhatch
