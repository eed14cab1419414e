#include "ui/browser/changedialogs.h"

#include "core/base/text.h"
#include "core/base/threads.h"
#include "core/base/tr.h"
#include "ui/connection/confirmdialog.h"

#include <QSpinBox>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

using Change = std::function<Job<QJsonObject> *(const ObjectRef &)>;

// One failure does not stop the others. What is gone already counts as deleted.
Job<Done> *changeEach(const ToolRequest &request, const Change &change, QObject *owner)
{
    return runOnWorker<Done>(
        owner, [objects = request.objects, deletes = request.tool == Tool::Delete, change](Worker &worker) {
            QList<Error> errors;
            for (qsizetype i = 0; i < objects.size() && !worker.isCancelled(); ++i) {
                const Result<QJsonObject> changed = worker.await(change(objects[i]));
                if (!changed && !(deletes && changed.error().kind == Error::Kind::NotFound))
                    errors.append(changed.error());
            }
            if (!errors.isEmpty() && objects.size() > 1)
                errors.first().message.prepend(Tr::tr("%1 of %2 failed. ").arg(errors.size()).arg(objects.size()));
            return errors.isEmpty() ? Result(Done()) : errors.first();
        });
}

QString subjectOf(const QList<ObjectRef> &objects)
{
    const ObjectRef &first = objects.first();
    if (objects.size() > 1)
        return u"%1 %2"_s.arg(objects.size()).arg(printable(first.kind.resource));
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
    requestObject(cluster, {"GET", request.objects.first().target(u"scale"_s), {}, {}}, dialog)
        ->then([count](const Result<QJsonObject> &scale) {
            if (!scale || count->value() >= 0)
                return;
            count->setSpecialValueText({});
            count->setMinimum(0);
            count->setValue((*scale)[u"spec"][u"replicas"].toInt());
            count->selectAll();
        });
    dialog->onConfirmed([request, cluster, count](QObject *owner) {
        count->interpretText();
        if (count->value() < 0)
            return Job<Done>::finished(Error(Error::Kind::Invalid, Tr::tr("Enter the number of replicas.")), owner);
        return changeEach(
            request,
            [cluster, replicas = count->value()](const ObjectRef &object) {
                return scaleObject(cluster, object, replicas, nullptr);
            },
            owner);
    });
    return dialog;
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
        const Change change = [cluster = request.cluster, deletes](const ObjectRef &object) {
            return (deletes ? deleteObject : restartObject)(cluster, object, nullptr);
        };
        dialog->onConfirmed([request, change](QObject *owner) { return changeEach(request, change, owner); });
    }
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
