#include "core/kinds/objectreport.h"

#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"
#include "core/kinds/kinddescription.h"
#include "core/kinds/page/generalsections.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Several conditions may report one fact, as a Job's FailureTarget and Failed do. It is said once.
QStringList troublesOf(const Verdict &verdict, const QList<Condition> &conditions)
{
    QStringList troubles{verdict.reason};
    QSet<QString> said;
    const auto isNew = [&said](const Condition &condition) {
        const QString words = condition.reason + condition.message;
        const bool wasSaid = !words.isEmpty() && said.contains(words);
        said.insert(words);
        return !wasSaid;
    };
    for (const Condition &condition : conditions) {
        if (verdictFrom(condition).reason == verdict.reason)
            isNew(condition);
    }
    for (const Condition &condition : conditions) {
        if (isUnhealthy(condition.health) && isNew(condition))
            troubles.append(verdictFrom(condition).reason);
    }
    troubles.removeAll(QString());
    troubles.removeDuplicates();
    return troubles;
}

QString headlineOf(const Error &error)
{
    if (error.kind == Error::Kind::Forbidden)
        return Tr::tr("You may not read this object");
    return error.kind == Error::Kind::NotFound ? Tr::tr("It is gone") : Tr::tr("It could not be read");
}

} // namespace

ObjectReport ObjectReport::of(const QJsonObject &object, Related &related)
{
    const KindDescription &kind =
        KindDescription::forVersion(object[u"apiVersion"].toString(), object[u"kind"].toString());
    const Verdict verdict = kind.verdictOn(object);
    const QList<Condition> conditions = conditionsOf(object, kind.meanings);

    PageDraft page(object, related);
    page.report.health = page.report.alarm = verdict.health;
    page.report.headline = verdict.health == Health::Bad ? Tr::tr("Failing") : Tr::tr("Needs attention");
    if (kind.troubles)
        page.report.troubles = kind.troubles(object);
    else if (isUnhealthy(verdict.health))
        page.report.troubles = troublesOf(verdict, conditions);
    page.summary.add(Tr::tr("Namespace"), page.namespaceName);
    page.summary.add(Tr::tr("Age"), ageOf(object[u"metadata"][u"creationTimestamp"]));
    if (!isUnhealthy(verdict.health))
        page.summary.add(Tr::tr("State"), verdict.reason);
    addOwners(page);

    (kind.page ? kind.page : writeGeneralPage)(page);
    if (page.report.steps.isEmpty())
        page.suggest(Tr::tr("Open its YAML"), {PageLink::Action::Yaml});

    addEvents(page);
    addConditions(page, conditions);
    addLabelsAndAnnotations(page, kind.holdsSecrets);
    return page.finished();
}

ObjectReport ObjectReport::of(const QJsonObject &object)
{
    Related nothing;
    return of(object, nothing);
}

ObjectReport ObjectReport::ofFailure(const Error &error, Related &related)
{
    PageDraft page({}, related);
    const bool isAnswer = error.kind == Error::Kind::Forbidden || error.kind == Error::Kind::NotFound;
    page.complain(isAnswer ? Health::Waiting : Health::Bad, headlineOf(error), error.text());
    page.suggest(Tr::tr("Try again"), {PageLink::Action::Retry});
    addEvents(page);
    return page.finished();
}

} // namespace Podhatch
