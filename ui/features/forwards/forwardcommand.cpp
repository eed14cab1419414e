#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/forwards/forwarddialog.h"
#include "ui/features/forwards/forwardrow.h"

namespace Podhatch {

Command forwardCommand()
{
    const auto ask = [](Desk &desk, const Subject &subject) {
        auto *dialog = new ForwardDialog(subject.objects.first(), subject.port, desk.windowFor(subject));
        QObject::connect(dialog, &ForwardDialog::chosen, &desk,
                         [&desk](const ForwardRequest &wanted) { desk.addRow(new ForwardRow(wanted)); });
        dialog->open();
    };
    return {
        .id = CommandId::forward,
        .scope = Scope::Objects,
        .text = Tr::tr("Forward a port…"),
        .icon = "plug",
        .keys = "Ctrl+T",
        .appliesTo = Applies::toPodsAndTheirOwners,
        .needs = Need::Single,
        .run = ask,
    };
}

} // namespace Podhatch
