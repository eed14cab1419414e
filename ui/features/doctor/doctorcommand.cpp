#include "core/base/tr.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/doctor/doctordialog.h"

namespace Podhatch {

namespace {

void openDoctor(Desk &desk, const Subject &subject)
{
    const Context *context = desk.workspace().kubeConfigs().config().find(subject.cluster->id());
    const QString space =
        subject.namespaceName.isEmpty() && context ? context->defaultNamespace : subject.namespaceName;
    QWidget *parent = desk.windowFor(subject);
    auto *dialog = new DoctorDialog(desk, subject.cluster, subject.containers.value(0, {space, {}, {}}), parent);
    if (parent->isModal())
        dialog->open();
    else
        dialog->show();
}

} // namespace

Command doctorCommand()
{
    return {
        .id = CommandId::doctor,
        .scope = Scope::Window,
        .text = Tr::tr("Connection doctor"),
        .keys = "Ctrl+Shift+D",
        .followsFocus = true,
        .needs = Need::Context,
        .run = openDoctor,
    };
}

} // namespace Podhatch
