#include "ui/features/changes/changedialogs.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/operations/changecheck.h"
#include "core/operations/changes.h"
#include "ui/commands/confirmdialog.h"

#include <QSpinBox>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Work = std::function<Job<Done> *(QObject *owner)>;

QString subjectOf(const QList<ObjectRef> &objects)
{
    if (objects.size() == 1)
        return placeOf(objects.first());
    const QString count = objects.first().kind.counted(objects.size());
    const QStringList spaces = namespacesOf(objects);
    if (spaces.isEmpty())
        return count;
    return spaces.size() == 1 ? Tr::tr("%1 in %2").arg(count, printable(spaces.first()))
                              : Tr::tr("%1 in %2 namespaces").arg(count, QString::number(spaces.size()));
}

QStringList namesOf(const QList<ObjectRef> &objects)
{
    QStringList names;
    for (const ObjectRef &object : objects)
        names.append(
            printable(object.namespaceName.isEmpty() ? object.name : object.namespaceName + u'/' + object.name));
    return names;
}

// If there are any, the dialog cannot be confirmed.
Result<Done> showRefusals(const QList<Refusal> &refusals, qsizetype count, ConfirmDialog *dialog)
{
    if (refusals.isEmpty())
        return Done();
    for (const Refusal &refusal : refusals)
        dialog->markRefused(refusal.index, refusal.error.message);
    Error error = refusals.first().error;
    if (count > 1)
        error.message.prepend(Tr::tr("Refused: %1 of %2, marked in the list. ").arg(refusals.size()).arg(count));
    dialog->refuse(error);
    return error;
}

// The check runs at once, so that the user hears early. It runs again before the work, since the user may have
// been quicker than the answer.
void checkBefore(const Work &work, Change change, const ToolRequest &request, ConfirmDialog *dialog)
{
    const qsizetype count = request.objects.size();
    if (count > 1)
        dialog->setNames(namesOf(request.objects));
    checkChange(change, request.objects, dialog)->then([=](const Result<QList<Refusal>> &refusals) {
        if (refusals)
            std::ignore = showRefusals(*refusals, count, dialog);
    });
    dialog->onConfirmed([=](QObject *owner) {
        auto *job = new Job<Done>(owner);
        checkChange(change, request.objects, job)->thenOrFail(job, [=](const QList<Refusal> &refusals) {
            if (const Result<Done> allowed = showRefusals(refusals, count, dialog); allowed)
                work(job)->then([job](const Result<Done> &done) { job->finish(done); });
            else
                job->finish(allowed);
        });
        return job;
    });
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
    fetchReplicas(request.objects.first(), dialog)->then([count](const Result<int> &replicas) {
        if (!replicas || count->value() >= 0)
            return;
        count->setSpecialValueText({});
        count->setMinimum(0);
        count->setValue(*replicas);
        count->selectAll();
    });
    const Work scale = [request, cluster, count](QObject *owner) {
        count->interpretText();
        if (count->value() < 0)
            return Job<Done>::finished(Error(Error::Kind::Invalid, Tr::tr("Enter the number of replicas.")), owner);
        return scaleEach(request.objects, count->value(), owner);
    };
    checkBefore(scale, Change::Scale, request, dialog);
    return dialog;
}

void sayWhetherItReturns(const ObjectRef &pod, ConfirmDialog *dialog)
{
    fetchObject(pod, dialog)->then([dialog](const Result<QJsonObject> &json) {
        const std::optional<Owner> owner = json ? ownerOf(*json) : std::nullopt;
        if (json && !owner)
            dialog->setConsequence(
                Tr::tr("It has no owner, so nothing replaces it. Files in its containers are lost."));
        else if (owner && QStringList{u"ReplicaSet"_s, u"StatefulSet"_s, u"DaemonSet"_s}.contains(owner->kind))
            dialog->setConsequence(Tr::tr("The %1 %2 replaces it. Files in its containers are lost.")
                                       .arg(owner->kind, printable(owner->name)));
    });
}

QString consequenceOfDeleting(const ResourceKind &kind)
{
    if (kind.isPods())
        return Tr::tr("A pod that belongs to a workload is replaced by a new one. Files in its containers are lost.");
    if (kind.is(u"namespaces"))
        return Tr::tr("Everything in a namespace is deleted with it. This cannot be undone.");
    return Tr::tr("What it owns is deleted too. This cannot be undone.");
}

ConfirmDialog *deleteDialog(const ToolRequest &request, QWidget *parent)
{
    const ObjectRef &first = request.objects.first();
    auto *dialog = new ConfirmDialog(request.cluster, Tr::tr("Delete %1?").arg(subjectOf(request.objects)),
                                     consequenceOfDeleting(first.kind), Tr::tr("Delete"), parent);
    checkBefore([request](QObject *owner) { return deleteEach(request.objects, owner); }, Change::Delete, request,
                dialog);
    if (first.kind.isPods() && request.objects.size() == 1)
        sayWhetherItReturns(first, dialog);
    return dialog;
}

ConfirmDialog *restartDialog(const ToolRequest &request, QWidget *parent)
{
    auto *dialog = new ConfirmDialog(request.cluster, Tr::tr("Restart %1?").arg(subjectOf(request.objects)),
                                     Tr::tr("The pods are replaced, at the pace that the rollout strategy sets."),
                                     Tr::tr("Restart"), parent);
    checkBefore([request](QObject *owner) { return restartEach(request.objects, owner); }, Change::Restart, request,
                dialog);
    return dialog;
}

} // namespace

void askToChange(const ToolRequest &request, QWidget *parent)
{
    if (request.tool == Tool::Scale)
        scaleDialog(request, parent)->open();
    else if (request.tool == Tool::Restart)
        restartDialog(request, parent)->open();
    else
        deleteDialog(request, parent)->open();
}

} // namespace Podhatch
