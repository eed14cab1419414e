#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/forwards/forwarddialog.h"
#include "ui/features/forwards/forwardlist.h"

namespace Podhatch {

Command forwardCommand()
{
    const auto ask = [](Desk &desk, const Subject &subject) {
        ForwardList &list = ForwardList::of(desk);
        auto *dialog = new ForwardDialog(subject.objects.first(), subject.port, list.groups(), desk.windowFor(subject));
        QObject::connect(dialog, &ForwardDialog::chosen, &list, &ForwardList::startUnsaved);
        QObject::connect(dialog, &ForwardDialog::chosenToSave, &list,
                         [&list, cluster = subject.objects.first().cluster](const SavedForward &forward) {
                             list.saveAndStart(forward, cluster);
                         });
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
