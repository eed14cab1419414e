#include "core/base/text.h"
#include "core/base/tr.h"
#include "ui/features/compare/comparedialog.h"
#include "ui/features/compare/comparetab.h"
#include "ui/views/resourcebrowser.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void openComparison(Desk &desk, const ObjectRef &left, const ObjectRef &right)
{
    auto *tab = new CompareTab(desk, left, right);
    QStringList contexts;
    for (const ContextId &id : tab->contexts())
        contexts.append(contextName(desk.workspace(), id));
    nameTab(*tab, printable(left.name));
    desk.openTab(tab, "compare", u"%1 · %2"_s.arg(left.text(), contexts.join(", "_L1)), tab->description());
}

// In a table of several clusters, one of the others is the likely choice.
ContextId likelyOther(const Subject &subject)
{
    if (const auto *browser = toolOf<ResourceBrowser>(subject)) {
        for (const ResourceModel::Part &part : browser->rows().parts()) {
            if (part.cluster != subject.cluster)
                return part.cluster->id();
        }
    }
    return {};
}

void compareSelection(Desk &desk, const Subject &subject)
{
    const ObjectRef &first = subject.objects.first();
    if (subject.objects.size() > 2) {
        desk.warn({Error::Kind::Invalid,
                   Tr::tr("%L1 rows are selected, and a comparison takes two.").arg(subject.objects.size()),
                   Tr::tr("Select two rows, or select one and name the other.")});
    } else if (subject.objects.size() == 2) {
        openComparison(desk, first, subject.objects.last());
    } else {
        auto *dialog = new CompareDialog(desk.workspace(), first, likelyOther(subject), desk.windowFor(subject));
        QObject::connect(dialog, &CompareDialog::chosen, &desk,
                         [&desk, first](const ObjectRef &other) { openComparison(desk, first, other); });
        dialog->open();
    }
}

} // namespace

Command compareCommand()
{
    return {
        .id = "object.compare",
        .scope = Scope::Objects,
        .text = Tr::tr("Compare with…"),
        .icon = "compare",
        .keys = "Alt+D",
        .appliesTo = Applies::toAll,
        .needs = Need::Selection,
        .run = compareSelection,
    };
}

} // namespace Podhatch
