#include "core/base/tr.h"
#include "core/operations/changes.h"
#include "ui/commands/command.h"
#include "ui/commands/confirmdialog.h"

#include <QSpinBox>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void startFromReplicasOf(const ObjectRef &workload, QSpinBox *count)
{
    fetchReplicas(workload, count)->then([count](const Result<int> &replicas) {
        if (!replicas || count->value() >= 0)
            return;
        count->setSpecialValueText({});
        count->setMinimum(0);
        count->setValue(*replicas);
        count->selectAll();
    });
}

Changing::Work askForReplicas(ConfirmDialog &dialog, const QList<ObjectRef> &objects)
{
    auto *count = new QSpinBox;
    count->setObjectName("replicasField");
    count->setRange(-1, 100'000);
    count->setSpecialValueText(u"…"_s);
    count->setValue(-1);
    dialog.addField(Tr::tr("&Replicas"), count);
    // One workload's number would be a poor guess for the others.
    if (objects.size() == 1)
        startFromReplicasOf(objects.first(), count);
    else
        count->selectAll();
    return [count](const Permit &permit, QObject *owner) {
        count->interpretText();
        if (count->value() < 0)
            return Job<ChangeResults>::finished(Error(Error::Kind::Invalid, Tr::tr("Enter the number of replicas.")),
                                                owner);
        return scaleEach(permit, count->value(), owner);
    };
}

} // namespace

Command scaleCommand()
{
    return {
        .id = "object.scale",
        .scope = Scope::Objects,
        .text = Tr::tr("Scale…"),
        .icon = "layers",
        .keys = "Ctrl+S",
        .appliesTo = [](const ResourceKind &kind) { return kind.isScalable; },
        .needs = Need::Selection,
        .changes = Changing{scalingOf, Tr::tr("Scale %1"), Tr::tr("Scale"), askForReplicas},
    };
}

} // namespace Podhatch
