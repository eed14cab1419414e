#include "core/problems/assessment.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/problems/checks/checklist.h"
#include "core/problems/summary.h"

#include <algorithm>

namespace Podhatch {

namespace {

// A lost node comes first, since it may explain much of the rest. Then what concerns more pods.
bool isRankedBefore(const Problem &one, const Problem &other)
{
    const auto tied = [](const Problem &problem) {
        return std::tuple_cat(
            std::tuple(problem.severity, problem.object.kind.kind != u"Node", -problem.pods),
            std::tie(problem.object.namespaceName, problem.object.name, problem.object.kind.kind, problem.reason));
    };
    return tied(one) < tied(other);
}

QList<Unchecked> unreadLists(const Inspection &inspection)
{
    const Inventory &inventory = inspection.inventory();
    QList<Unchecked> unread;
    for (const Shelf &shelf : inventory.shelves) {
        const bool isNeeded = SourceDescription::of(shelf.source).role != SourceDescription::Role::Supporting
                           || (shelf.source == Source::Namespaces && inventory.namespaces.isEmpty());
        if (!shelf.error || !isNeeded)
            continue;
        QString what = shelf.source == Source::Secrets ? Tr::tr("Secrets and Helm releases") : shelf.kind.title();
        if (inventory.namespaces.size() > 1 && !shelf.namespaceName.isEmpty())
            what = Tr::tr("%1 in %2").arg(what, printable(shelf.namespaceName));
        unread.append({what, *shelf.error});
    }
    // Its lists are empty, which would pass for well.
    for (const QString &name : inventory.namespaces) {
        if (inspection.knows(Source::Namespaces) && !inspection.find(Source::Namespaces, {}, name))
            unread.append({Tr::tr("The namespace %1").arg(printable(name)),
                           Error(Error::Kind::NotFound, Tr::tr("It does not exist."))});
    }
    return unread;
}

std::optional<Error> totalFailureOf(const Inventory &inventory)
{
    std::optional<Error> first;
    for (const Shelf &shelf : inventory.shelves) {
        if (shelf.kind.isNamespaced && !shelf.error)
            return {};
        if (!first)
            first = shelf.error;
    }
    return first;
}

} // namespace

Assessment Assessment::of(const Inventory &inventory, qint64 now)
{
    Inspection inspection(inventory, now);
    Assessment made;
    Survey &survey = made.survey;
    // With some lists missing, a problem would first show under one name and then under another.
    if (inventory.hasLists) {
        for (const Check check : problemChecks())
            check(inspection);
        survey.warnings = recentWarnings(inspection);
        survey.changes = recentChanges(inspection);
    }
    survey.pods = countPods(inspection);
    survey.nodes = listNodes(inspection);
    survey.problems = std::move(inspection.problems);
    std::sort(survey.problems.begin(), survey.problems.end(), isRankedBefore);
    survey.unchecked = unreadLists(inspection) + inventory.unchecked + inspection.unchecked;
    survey.failure = totalFailureOf(inventory);
    made.hasMountedClaims = std::ranges::any_of(inspection.all(Source::Pods), [](const Item *pod) {
        return !pod->pod().claims.isEmpty() && !pod->pod().hasEnded && !pod->pod().node.isEmpty();
    });
    survey.isComplete = inventory.hasLists && inventory.hasLeftovers && (inventory.hasUsage || !made.hasMountedClaims);
    made.nextDue = inspection.nextDue();
    return made;
}

} // namespace Podhatch
