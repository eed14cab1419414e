#include "ui/commands/confirmchange.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "ui/commands/confirmdialog.h"
#include "ui/commands/desk.h"

#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The result for a single object, which goes by itself.
class DoneRow : public ActivityRow
{
public:
    explicit DoneRow(const ChangeResult &result)
        : ActivityRow(result.object.text())
    {
        setObjectName("changeDone");
        const Effect &effect = *result.effect;
        const QString word = effect.made ? QString(effect.made->text() + u' ' + effect.word) : effect.word;
        say(effect.isChanged ? "passed" : "skipped", effect.isChanged ? Tone::Good : Tone::Muted,
            u"%1 · %2"_s.arg(word, Guard::nameToType(*result.object.cluster)));
        addDismissButton(Tr::tr("Dismiss"), [this] { deleteLater(); });
        QTimer::singleShot(std::chrono::seconds(8), this, &QObject::deleteLater);
    }
};

// One question and what follows its yes. Each cluster is judged by itself and gets a permit of its own.
class ConfirmedChange : public QObject
{
public:
    ConfirmedChange(const Changing &changing, Desk &desk, const QList<ObjectRef> &objects, ConfirmDialog *dialog)
        : QObject(dialog)
        , m_changeOf(changing.change)
        , m_work(changing.prepare(*dialog, objects))
        , m_desk(desk)
        , m_objects(objects)
        , m_results(objects.size())
        , m_dialog(dialog)
    {
        // The role is checked at once, so that the user hears early. The guard checks it again before the work, since
        // the user may have been quicker than the answer.
        for (const Part &part : partsLeft()) {
            Guard::refusals(part.change, this)->then([this, part](const Result<QList<Guard::Refusal>> &refusals) {
                if (refusals && !m_hasStarted)
                    refuse(part, *refusals);
            });
        }
        dialog->onConfirmed([this](const Consent &consent, QObject *owner) { return judge(consent, owner); });
        connect(dialog, &QDialog::rejected, this, [this] {
            if (m_working > 0)
                m_desk.warn({Error::Kind::Cancelled,
                             Tr::tr("You stopped a change to %1 while it was under way.").arg(phraseFor(m_objects)),
                             Tr::tr("What had reached the server is not undone.")});
        });
    }

private:
    struct Part
    {
        Change change;
        QList<qsizetype> places; // Of its objects in the selection.
        std::optional<Permit> permit = {};
    };

    // What has worked is not done again: a second Job would be made, or a second revision undone.
    QList<Part> partsLeft() const
    {
        QList<Part> parts;
        for (const ClusterPtr &cluster : clustersOf(m_objects)) {
            QList<ObjectRef> objects;
            QList<qsizetype> places;
            for (qsizetype place = 0; place < m_objects.size(); ++place) {
                if (m_objects[place].cluster == cluster && !(m_results[place] && *m_results[place])) {
                    objects.append(m_objects[place]);
                    places.append(place);
                }
            }
            if (!objects.isEmpty())
                parts.append({m_changeOf(objects), places});
        }
        return parts;
    }

    void refuse(const Part &part, const QList<Guard::Refusal> &refusals)
    {
        for (const Guard::Refusal &refusal : refusals) {
            m_refused.insert(part.places[refusal.index], refusal.error);
            m_dialog->markRefused(part.places[refusal.index], refusal.error.message);
        }
        if (m_refused.isEmpty())
            return;
        Error error = m_refused.first();
        if (m_objects.size() > 1)
            error.message.prepend(
                Tr::tr("Refused: %1 of %2, marked in the list. ").arg(m_refused.size()).arg(m_objects.size()));
        m_dialog->refuse(error);
    }

    // No cluster is changed until each has given its permit.
    Job<Done> *judge(const Consent &consent, QObject *owner)
    {
        auto *job = new Job<Done>(owner);
        m_parts = partsLeft();
        for (qsizetype index = 0; index < m_parts.size(); ++index) {
            Guard::judge(m_parts[index].change, consent, job)
                ->then([this, job, index](const Result<Guard::Verdict> &verdict) { take(verdict, index, job); });
        }
        return job;
    }

    void take(const Result<Guard::Verdict> &verdict, qsizetype index, Job<Done> *job)
    {
        if (job->isFinished())
            return;
        Part &part = m_parts[index];
        if (!verdict) {
            Error error = verdict.error();
            if (m_parts.size() > 1)
                error.message.prepend(Tr::tr("Nothing was changed, because of %1. ")
                                          .arg(Guard::nameToType(*part.change.objects.first().cluster)));
            job->finish(error);
        } else if (!verdict->permit) {
            refuse(part, verdict->refusals);
            job->finish(verdict->refusals.first().error);
        } else {
            part.permit = verdict->permit;
            if (std::ranges::all_of(m_parts, [](const Part &each) { return each.permit.has_value(); }))
                work(job);
        }
    }

    void work(Job<Done> *job)
    {
        m_hasStarted = true;
        m_working = m_parts.size();
        m_failedParts = 0;
        for (const Part &part : std::as_const(m_parts)) {
            m_work(*part.permit, job)->then([this, job, places = part.places](const Result<ChangeResults> &results) {
                // Work that could not begin anywhere, as for a field left empty, has no results to show.
                if (!results && ++m_failedParts == m_parts.size()) {
                    m_working = 0;
                    job->finish(results.error());
                    return;
                }
                for (qsizetype index = 0; index < places.size(); ++index)
                    m_results[places[index]] = results ? results->at(index).effect : results.error();
                if (--m_working == 0)
                    job->finish(report());
            });
        }
    }

    Result<Done> report()
    {
        ChangeResults results;
        for (qsizetype place = 0; place < m_objects.size(); ++place)
            results.append({m_objects[place], *m_results[place]});
        const Result<Effect> &first = results.first().effect;
        if (results.size() > 1 || (first && !first->caveat.isEmpty()))
            m_dialog->showResults(results);
        else if (first)
            m_desk.addRow(new DoneRow(results.first()));
        else
            return first.error();
        return Done();
    }

    Change (*m_changeOf)(const QList<ObjectRef> &);
    Changing::Work m_work;
    Desk &m_desk;
    QList<ObjectRef> m_objects;
    QList<std::optional<Result<Effect>>> m_results;
    ConfirmDialog *m_dialog;
    QMap<qsizetype, Error> m_refused;
    QList<Part> m_parts;
    qsizetype m_working = 0;
    qsizetype m_failedParts = 0;
    bool m_hasStarted = false;
};

} // namespace

QString phraseFor(const QList<ObjectRef> &objects)
{
    if (objects.size() == 1)
        return placeOf(objects.first());
    const QString count = objects.first().kind.counted(objects.size());
    if (const qsizetype contexts = clustersOf(objects).size(); contexts > 1)
        return Tr::tr("%1 in %2 contexts").arg(count, QString::number(contexts));
    const QStringList spaces = namespacesOf(objects);
    if (spaces.isEmpty())
        return count;
    return spaces.size() == 1 ? Tr::tr("%1 in %2").arg(count, printable(spaces.first()))
                              : Tr::tr("%1 in %2 namespaces").arg(count, QString::number(spaces.size()));
}

void confirmChange(const Changing &changing, Desk &desk, const Subject &subject)
{
    const QList<ObjectRef> &objects = subject.objects;
    auto *dialog = new ConfirmDialog(clustersOf(objects), changing.question.arg(phraseFor(objects)), changing.button,
                                     desk.windowFor(subject));
    if (objects.size() > 1)
        dialog->setObjects(objects);
    new ConfirmedChange(changing, desk, objects, dialog);
    dialog->open();
}

} // namespace Podhatch
