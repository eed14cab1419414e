#include "core/base/tr.h"
#include "ui/features/clustertable/togetherdialog.h"

namespace Podhatch {

Command showTogetherCommand()
{
    const auto choose = [](Desk &desk, const Subject &subject) {
        if (auto *together = toolOf<Together>(subject))
            (new TogetherDialog(desk.workspace(), *together, desk.windowFor(subject)))->open();
    };
    return {
        .id = Together::chooseId,
        .scope = Scope::Table,
        .text = Tr::tr("Show clusters together…"),
        .icon = "together",
        .keys = "Alt+K",
        .run = choose,
    };
}

Command showAloneCommand()
{
    return {
        .id = Together::aloneId,
        .scope = Scope::Table,
        .text = Tr::tr("Show only this cluster"),
        .keys = "Ctrl+Alt+K",
        .run = on<Together>([](Together &together) { together.showAlone(); }),
    };
}

} // namespace Podhatch
