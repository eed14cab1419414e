#include "ui/browser/changedialogs.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/edit/changes.h"
#include "ui/connection/confirmdialog.h"

#include <QSpinBox>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString subjectOf(const QList<ObjectRef> &objects)
{
    const ObjectRef &first = objects.first();
    if (objects.size() > 1)
        return first.kind.counted(objects.size());
    return first.namespaceName.isEmpty() ? first.text()
                                         : Tr::tr("%1 in %2").arg(first.text(), printable(first.namespaceName));
}

QString namesOf(const QList<ObjectRef> &objects)
{
    QStringList names;
    for (const ObjectRef &object : objects.mid(0, 12))
        names.append(printable(object.name));
    return objects.size() == 1 ? QString()
                               : names.join(", "_L1) + (objects.size() > names.size() ? u", …\n\n"_s : u"\n\n"_s);
}

ConfirmDialog *scaleDialog(const ToolRequest &request, QWidget *parent)
{
    const ClusterPtr cluster = request.cluster;
    auto *dialog =
        new ConfirmDialog(cluster, Tr::tr("Scale %1").arg(subjectOf(request.objects)), {}, Tr::tr("Scale"), parent);
    auto *count = new QSpinBox;
    count->setObjectName("replicasField");
    count->setRange(-1, 100'000);
    count->setSpecialValueText(u"…"_s);
    count->setValue(-1);
    dialog->addField(Tr::tr("&Replicas"), count);
    fetchReplicas(cluster, request.objects.first(), dialog)->then([count](const Result<int> &replicas) {
        if (!replicas || count->value() >= 0)
            return;
        count->setSpecialValueText({});
        count->setMinimum(0);
        count->setValue(*replicas);
        count->selectAll();
    });
    dialog->onConfirmed([request, cluster, count](QObject *owner) {
        count->interpretText();
        if (count->value() < 0)
            return Job<Done>::finished(Error(Error::Kind::Invalid, Tr::tr("Enter the number of replicas.")), owner);
        return scaleEach(cluster, request.objects, count->value(), owner);
    });
    return dialog;
}

void sayWhetherItReturns(const ClusterPtr &cluster, const ObjectRef &pod, ConfirmDialog *dialog)
{
    fetchObject(cluster, pod, dialog)->then([dialog](const Result<QJsonObject> &json) {
        const std::optional<Owner> owner = json ? ownerOf(*json) : std::nullopt;
        if (json && !owner)
            dialog->setConsequence(
                Tr::tr("It has no owner, so nothing replaces it. Files in its containers are lost."));
        else if (owner && QStringList{u"ReplicaSet"_s, u"StatefulSet"_s, u"DaemonSet"_s}.contains(owner->kind))
            dialog->setConsequence(Tr::tr("The %1 %2 replaces it. Files in its containers are lost.")
                                       .arg(owner->kind, printable(owner->name)));
    });
}

} // namespace

void askToChange(const ToolRequest &request, QWidget *parent)
{
    const ObjectRef first = request.objects.first();
    const bool deletes = request.tool == Tool::Delete;
    ConfirmDialog *dialog = nullptr;
    if (request.tool == Tool::Scale) {
        dialog = scaleDialog(request, parent);
    } else {
        const QString consequence =
            !deletes ? Tr::tr("The pods are replaced, at the pace that the rollout strategy sets.")
            : first.kind.isPods()
                ? Tr::tr("A pod that belongs to a workload is replaced by a new one. Files in its containers are lost.")
            : first.kind.is(u"namespaces")
                ? Tr::tr("Everything in a namespace is deleted with it. This cannot be undone.")
                : Tr::tr("What it owns is deleted too. This cannot be undone.");
        dialog = new ConfirmDialog(
            request.cluster, (deletes ? Tr::tr("Delete %1?") : Tr::tr("Restart %1?")).arg(subjectOf(request.objects)),
            namesOf(request.objects) + consequence, deletes ? Tr::tr("Delete") : Tr::tr("Restart"), parent);
        dialog->onConfirmed([request, deletes](QObject *owner) {
            return (deletes ? deleteEach : restartEach)(request.cluster, request.objects, owner);
        });
    }
    if (deletes && first.kind.isPods() && request.objects.size() == 1)
        sayWhetherItReturns(request.cluster, first, dialog);
    const QString verb = deletes ? u"delete"_s : u"patch"_s;
    const QString part = request.tool == Tool::Scale ? u"scale"_s : QString();
    mayDo(request.cluster, verb, first, part, dialog)->then([dialog, verb, part, first](const Result<bool> &allowed) {
        if (allowed && !*allowed)
            dialog->refuse(
                {Error::Kind::Forbidden,
                 missingVerbAdvice(verb, printable(first.kind.resource) + (part.isEmpty() ? part : u'/' + part))});
    });
    dialog->open();
}

} // namespace Podhatch
