#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/proxy/proxydialog.h"

namespace Podhatch {

Command proxySettingsCommand()
{
    const auto open = [](Desk &desk, const Subject &subject) {
        (new ProxyDialog(desk, subject.cluster ? subject.cluster->id() : ContextId(), desk.windowFor(subject)))->open();
    };
    return {.id = CommandId::proxySettings, .scope = Scope::Window, .text = Tr::tr("Proxy settings…"), .run = open};
}

} // namespace Podhatch
