#include "ui/commands/confirmchange.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "ui/commands/confirmdialog.h"

namespace Podhatch {

namespace {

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
Result<Done> showRefusals(const QList<Guard::Refusal> &refusals, qsizetype count, ConfirmDialog *dialog)
{
    if (refusals.isEmpty())
        return Done();
    for (const Guard::Refusal &refusal : refusals)
        dialog->markRefused(refusal.index, refusal.error.message);
    Error error = refusals.first().error;
    if (count > 1)
        error.message.prepend(Tr::tr("Refused: %1 of %2, marked in the list. ").arg(refusals.size()).arg(count));
    dialog->refuse(error);
    return error;
}

} // namespace

// The role is checked at once, so that the user hears early. The guard checks it again before the work, since the user
// may have been quicker than the answer.
void confirmChange(const Changing &changing, const QList<ObjectRef> &objects, QWidget *parent)
{
    const Change change = changing.change(objects);
    const qsizetype count = objects.size();
    auto *dialog = new ConfirmDialog(objects.first().cluster, changing.question.arg(subjectOf(objects)), {},
                                     changing.button, parent);
    if (count > 1)
        dialog->setNames(namesOf(objects));
    const Changing::Work work = changing.prepare(*dialog, objects);
    Guard::refusals(change, dialog)->then([=](const Result<QList<Guard::Refusal>> &refusals) {
        if (refusals)
            std::ignore = showRefusals(*refusals, count, dialog);
    });
    dialog->onConfirmed([=](const Consent &consent, QObject *owner) {
        auto *job = new Job<Done>(owner);
        Guard::judge(change, consent, job)->thenOrFail(job, [=](const Guard::Verdict &verdict) {
            if (verdict.permit)
                work(*verdict.permit, job)->then([job](const Result<Done> &done) { job->finish(done); });
            else
                job->finish(showRefusals(verdict.refusals, count, dialog));
        });
        return job;
    });
    dialog->open();
}

} // namespace Podhatch
