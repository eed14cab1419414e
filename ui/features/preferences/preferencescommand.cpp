#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/preferences/preferencesdialog.h"

namespace Podhatch {

Command preferencesCommand()
{
    const auto open = [](Desk &desk, const Subject &subject) {
        auto *dialog = new PreferencesDialog(desk.workspace().settings(), desk.windowFor(subject));
        QObject::connect(dialog, &PreferencesDialog::proxySettingsRequested, &desk,
                         [&desk, subject] { desk.run(CommandId::proxySettings, subject); });
        QObject::connect(dialog, &PreferencesDialog::kubeConfigsRequested, &desk,
                         [&desk] { desk.run(CommandId::kubeConfigs); });
        dialog->open();
    };
    return {.id = "window.preferences",
            .scope = Scope::Window,
            .text = Tr::tr("Preferences…"),
            .keys = "Ctrl+,",
            .run = open};
}

} // namespace Podhatch
