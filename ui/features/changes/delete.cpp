#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/operations/changes.h"
#include "ui/commands/command.h"
#include "ui/commands/confirmdialog.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString consequenceOfDeleting(const ResourceKind &kind)
{
    if (kind.isPods())
        return Tr::tr("A pod that belongs to a workload is replaced by a new one. Files in its containers are lost.");
    if (kind.is(u"namespaces"))
        return Tr::tr("Everything in a namespace is deleted with it. This cannot be undone.");
    return Tr::tr("What it owns is deleted too. This cannot be undone.");
}

void sayWhetherItReturns(const ObjectRef &pod, ConfirmDialog &dialog)
{
    fetchObject(pod, &dialog)->then([&dialog](const Result<QJsonObject> &json) {
        const std::optional<Owner> owner = json ? ownerOf(*json) : std::nullopt;
        if (json && !owner)
            dialog.setConsequence(Tr::tr("It has no owner, so nothing replaces it. Files in its containers are lost."));
        else if (owner && QStringList{u"ReplicaSet"_s, u"StatefulSet"_s, u"DaemonSet"_s}.contains(owner->kind))
            dialog.setConsequence(Tr::tr("The %1 %2 replaces it. Files in its containers are lost.")
                                      .arg(owner->kind, printable(owner->name)));
    });
}

Changing::Work explainDeletion(ConfirmDialog &dialog, const QList<ObjectRef> &objects)
{
    dialog.markDestructive();
    dialog.setConsequence(consequenceOfDeleting(objects.first().kind));
    if (objects.size() == 1 && objects.first().kind.isPods())
        sayWhetherItReturns(objects.first(), dialog);
    return deleteEach;
}

} // namespace

Command deleteCommand()
{
    return {
        .id = "object.delete",
        .scope = Scope::Objects,
        .text = Tr::tr("Delete…"),
        .icon = "delete",
        .keys = "Del",
        .appliesTo = [](const ResourceKind &kind) { return kind.allows(u"delete"); },
        .needs = Need::Selection,
        .changes = Changing{deletionOf, Tr::tr("Delete %1?"), Tr::tr("Delete"), explainDeletion},
    };
}

} // namespace Podhatch
