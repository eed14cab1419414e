#include "ui/features/overview/overviewrows.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/rollout/revisions.h"
#include "ui/features/overview/rolloutsummaries.h"
#include "ui/views/resourcetable.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qint64 secondsInADay = 24LL * 3600;
constexpr qint64 nodesStayNew = 7 * secondsInADay;
constexpr qsizetype mostJoinedNodes = 5; // An autoscaler must not push the rollouts out of the list.

// Without seconds, which would have to tick.
QString roughAge(qint64 time, qint64 now)
{
    const qint64 seconds = now - time;
    if (time <= 0)
        return {};
    if (seconds < 60)
        return Tr::tr("now");
    if (seconds < 3600)
        return Tr::tr("%1m").arg(seconds / 60);
    return seconds < 2 * secondsInADay ? Tr::tr("%1h").arg(seconds / 3600) : Tr::tr("%1d").arg(seconds / secondsInADay);
}

QString agoText(qint64 time, qint64 now)
{
    return now - time < 60 ? Tr::tr("just now") : Tr::tr("%1 ago").arg(roughAge(time, now));
}

QString titleOf(const ObjectRef &object)
{
    const QString kind = object.kind.is(u"persistentvolumeclaims") ? Tr::tr("Claim") : object.kind.kind;
    return printable(u"%1 %2"_s.arg(bounded(kind, 100), bounded(object.name, 300)));
}

QString titleWithPlace(const ObjectRef &object)
{
    if (object.namespaceName.isEmpty())
        return titleOf(object);
    return Tr::tr("%1 in %2").arg(titleOf(object), printable(object.namespaceName));
}

QString namespaceText(const ObjectRef &object, const Wording &wording)
{
    return wording.namesNamespaces ? printable(object.namespaceName) : QString();
}

CardRow rowOfProblem(const Problem &problem, const Wording &wording)
{
    const bool isFault = problem.severity == Problem::Severity::Fault;
    CardRow row{problem.key(), {}, {}, NextStep::opening(problem.object)};
    // A release is no object, and some controllers are of a kind that the server does not list.
    if (!row.opening.leadsAnywhere() && !problem.steps.isEmpty())
        row.opening = NextStep::of(problem.steps.first());
    row.mark = isFault ? Tone::Bad : Tone::Warning;
    row.summary = (isFault ? Tr::tr("Fault: %1. %2") : Tr::tr("Warning: %1. %2"))
                      .arg(titleWithPlace(problem.object), sentence(problem.text));
    if (problem.since > 0)
        row.summary += u' ' + Tr::tr("It began %1.").arg(agoText(problem.since, wording.now));
    for (const Problem::Step &each : problem.steps) {
        NextStep step = NextStep::of(each);
        if (!step.leadsAnywhere() || step == row.opening)
            continue;
        if (step.command.isEmpty())
            step.text = Tr::tr("Open %1").arg(bounded(step.target.kind.word(), 30));
        row.steps.append(step);
    }

    // A click on the row opens the object, so that is a link only where there is no other.
    const QList<NextStep> links = row.steps.isEmpty() ? QList{row.opening} : row.steps.mid(0, 2);
    row.cells = {{titleOf(problem.object)},
                 {namespaceText(problem.object, wording), Tone::Muted},
                 {problem.text},
                 {roughAge(problem.since, wording.now), Tone::Muted}};
    row.cells.resize(row.cells.size() + 2 - links.size());
    for (const NextStep &link : links)
        row.cells.append({.text = link.text, .step = link});
    if (problem.reason == u"CrashLoop" && !problem.pod.isEmpty())
        row.steps.append(NextStep::debuggingOf(problem));
    if (hasRollouts(problem.object.kind))
        row.steps.append(NextStep::timelineOf(problem.object));
    return row;
}

CardRow rowOfChange(const Survey::Change &change, const QString &summary, const Wording &wording)
{
    const QString text = summary.isEmpty() ? change.text : summary;
    const QString whole = summary.isEmpty() ? change.text : u"%1, %2"_s.arg(change.text, summary);
    CardRow row{keyOf(change),
                u"%1, %2: %3"_s.arg(titleWithPlace(change.object), agoText(change.time, wording.now), sentence(whole)),
                {{roughAge(change.time, wording.now), Tone::Muted},
                 {titleOf(change.object), Tone::Text, namespaceText(change.object, wording)},
                 {text, Tone::Muted}},
                NextStep::opening(change.object)};
    if (change.what == Survey::Change::What::Release)
        row.opening = NextStep::of({Problem::Step::Action::Release, change.record});
    else if (hasRollouts(change.object.kind))
        row.steps = {std::exchange(row.opening, NextStep::timelineOf(change.object, change.revision))};
    return row;
}

CardRow::Cell barCell(const NodeUsage *used, double Amounts::*part, double allocatable)
{
    if (!used || allocatable <= 0)
        return {u"–"_s, Tone::Muted};
    const double amount = used->usage.*part;
    return {.text = percentText(amount / allocatable), .gauge = Gauge{amount, 0, allocatable}};
}

QString stateOf(const Survey::Node &node)
{
    QStringList words;
    if (!node.isReady)
        words.append(Tr::tr("not ready"));
    else if (isUnhealthy(node.health))
        words.append(Tr::tr("unwell"));
    if (node.isCordoned)
        words.append(Tr::tr("cordoned"));
    return words.join(", "_L1);
}

} // namespace

QList<CardColumn> problemColumns()
{
    using Form = CardColumn::Form;
    return {{Form::Lead, Tr::tr("Object")}, {Form::Brief, Tr::tr("Namespace")}, {Form::Prose, Tr::tr("Cause")},
            {Form::Number, Tr::tr("Age")},  {Form::Link, Tr::tr("Next step")},  {Form::Link, Tr::tr("Next step")}};
}

QList<CardRow> problemRows(const QList<Problem> &problems, const Wording &wording)
{
    QList<CardRow> rows;
    for (qsizetype index = 0; index < std::min(problems.size(), mostProblemRows); ++index)
        rows.append(rowOfProblem(problems[index], wording));
    return rows;
}

QList<CardColumn> changeColumns()
{
    using Form = CardColumn::Form;
    return {{Form::Number, Tr::tr("Age")}, {Form::Name, Tr::tr("Object")}, {Form::Words, Tr::tr("Change")}};
}

QList<CardRow> changeRows(const Survey &survey, const RolloutSummaries &summaries, const Wording &wording)
{
    const auto putLatestFirst = [](QList<Survey::Change> &changes, qsizetype most) {
        std::stable_sort(changes.begin(), changes.end(),
                         [](const Survey::Change &one, const Survey::Change &other) { return one.time > other.time; });
        changes = changes.mid(0, most);
    };
    QList<Survey::Change> changes;
    const QList<Survey::Node> nodes = survey.nodes.value_or(QList<Survey::Node>());
    for (const Survey::Node &node : nodes) {
        if (wording.now - node.created < nodesStayNew)
            changes.append({.object = node.object, .time = node.created, .text = Tr::tr("joined")});
    }
    putLatestFirst(changes, mostJoinedNodes);
    changes += survey.changes.value_or(QList<Survey::Change>());
    putLatestFirst(changes, Survey::mostChanges);
    QList<CardRow> rows;
    for (const Survey::Change &change : std::as_const(changes))
        rows.append(rowOfChange(change, summaries.of(change), wording));
    return rows;
}

QList<CardColumn> nodeColumns()
{
    using Form = CardColumn::Form;
    return {{Form::Name, Tr::tr("Name")},
            {Form::Bar, Tr::tr("CPU")},
            {Form::Bar, Tr::tr("Memory")},
            {Form::Number, Tr::tr("Pods")}};
}

QList<CardRow> nodeRows(const Survey &survey, const UsageFigures &usage)
{
    QList<Survey::Node> nodes = survey.nodes.value_or(QList<Survey::Node>());
    const auto rank = [](const Survey::Node &node) {
        return std::tuple(node.health != Health::Bad, node.health != Health::Waiting, !node.isCordoned);
    };
    std::stable_sort(nodes.begin(), nodes.end(),
                     [&rank](const Survey::Node &one, const Survey::Node &other) { return rank(one) < rank(other); });
    QList<CardRow> rows;
    for (const Survey::Node &node : std::as_const(nodes)) {
        const NodeUsage *used = usage.node(node.object.name);
        const QString state = stateOf(node);
        const QString pods = survey.pods ? u"%L1"_s.arg(node.pods) : u"–"_s;
        const QString figures = used ? Tr::tr("It uses %1 of %2 cores, and %3 of %4 of memory.")
                                           .arg(cpuText(used->usage.cpu), cpuText(node.cores),
                                                memoryText(used->usage.memory), memoryText(node.memory))
                                     : Tr::tr("Its usage is not known.");
        rows.append({node.object.name,
                     Tr::tr("%1, %2. %3 Pods in the chosen namespaces: %4.")
                         .arg(titleOf(node.object), state.isEmpty() ? Tr::tr("ready") : state, figures,
                              survey.pods ? pods : Tr::tr("not known")),
                     {{printable(node.object.name), Tone::Text, state},
                      barCell(used, &Amounts::cpu, node.cores),
                      barCell(used, &Amounts::memory, node.memory),
                      {pods, Tone::Muted}},
                     NextStep::opening(node.object),
                     {NextStep::of({Problem::Step::Action::Pods, node.object})},
                     toneOf(node.health)});
    }
    return rows;
}

QList<CardColumn> warningColumns()
{
    using Form = CardColumn::Form;
    return {{Form::Number, Tr::tr("Age")},
            {Form::Name, Tr::tr("Object")},
            {Form::Brief, Tr::tr("Reason")},
            {Form::Prose, Tr::tr("Message")},
            {Form::Number, Tr::tr("Count")}};
}

QList<CardRow> warningRows(const QList<Survey::Warning> &warnings, const Wording &wording)
{
    QList<CardRow> rows;
    for (const Survey::Warning &warning : warnings) {
        const ObjectRef &object = warning.object;
        const QString count = warning.count > 1 ? u"×%L1"_s.arg(warning.count) : QString();
        rows.append({QStringList{object.kind.groupKind(), object.namespaceName, object.name, warning.reason}.join(u'/'),
                     u"%1, %2: %3. %4"_s.arg(titleWithPlace(object), agoText(warning.last, wording.now),
                                             u"%1 %2"_s.arg(warning.reason, count).trimmed(), warning.message),
                     {{roughAge(warning.last, wording.now), Tone::Muted},
                      {titleOf(object), Tone::Text, namespaceText(object, wording)},
                      {warning.reason, Tone::Warning},
                      {warning.message, Tone::Muted},
                      {count, Tone::Muted}},
                     NextStep::opening(object)});
    }
    return rows;
}

QString uncheckedText(const QList<Unchecked> &unchecked)
{
    constexpr qsizetype mostReasons = 4;
    QStringList reasons;
    QList<QStringList> things;
    for (const Unchecked &each : unchecked) {
        // The server's refusals differ only in what they name.
        QString reason = each.why.kind == Error::Kind::Forbidden ? Tr::tr("Your role does not allow it.")
                                                                 : sentence(bounded(each.why.message, 300));
        if (!reasons.contains(reason) && reasons.size() >= mostReasons)
            reason = Tr::tr("There are other reasons for these.");
        if (!reasons.contains(reason)) {
            reasons.append(reason);
            things.emplaceBack();
        }
        things[reasons.indexOf(reason)].append(each.what);
    }
    QStringList lines;
    for (qsizetype index = 0; index < reasons.size(); ++index)
        lines.append(Tr::tr("Not checked: %1. %2").arg(bounded(things[index].join(", "_L1), 600), reasons[index]));
    return lines.join(u'\n');
}

} // namespace Podhatch
