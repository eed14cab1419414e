#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/contexts/contextdialog.h"
#include "ui/features/contexts/kubeconfigdialog.h"

namespace Podhatch {

Command kubeConfigsCommand()
{
    const auto open = [](Desk &desk, const Subject &subject) {
        auto *dialog = new KubeConfigDialog(desk.workspace().kubeConfigs(), desk.windowFor(subject));
        QObject::connect(dialog, &KubeConfigDialog::addRequested, &desk,
                         [&desk] { desk.run(CommandId::addKubeConfig); });
        dialog->show();
    };
    return {.id = CommandId::kubeConfigs, .scope = Scope::Window, .text = Tr::tr("Kubeconfig files…"), .run = open};
}

Command contextSettingsCommand()
{
    const auto open = [](Desk &desk, const Subject &subject) {
        (new ContextDialog(desk.workspace(), subject.cluster, desk.windowFor(subject)))->open();
    };
    return {
        .id = CommandId::contextSettings,
        .scope = Scope::Window,
        .text = Tr::tr("Context settings…"),
        .needs = Need::Context,
        .run = open,
    };
}

} // namespace Podhatch
