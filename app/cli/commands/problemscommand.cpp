#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/problems/survey.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString severityWord(const Problem &problem)
{
    return problem.severity == Problem::Severity::Fault ? u"fault"_s : u"warning"_s;
}

void printProblemsAsJson(const QList<Problem> &problems)
{
    QJsonArray list;
    for (const Problem &problem : problems)
        list.append(QJsonObject{{u"kind"_s, problem.object.kind.kind},
                                {u"namespace"_s, problem.object.namespaceName},
                                {u"name"_s, problem.object.name},
                                {u"severity"_s, severityWord(problem)},
                                {u"reason"_s, problem.reason},
                                {u"text"_s, problem.text}});
    Console::print(toJson(QJsonDocument(list)));
}

void printProblemTable(const QList<Problem> &problems, bool showsNamespaces)
{
    QList<QStringList> rows{{u"NAMESPACE"_s, u"SEVERITY"_s, u"OBJECT"_s, u"REASON"_s, u"CAUSE"_s}};
    for (const Problem &problem : problems)
        rows.append({printable(problem.object.namespaceName), severityWord(problem), problem.object.text(),
                     problem.reason, problem.text});
    for (QStringList &row : rows)
        row = row.mid(showsNamespaces ? 0 : 1);
    Console::printTable(rows);
}

// A role that sees one namespace gets that one's problems, and is told what it has missed.
Result<Survey> surveyWhatIsAllowed(Invocation &run, const ClusterPtr &cluster)
{
    const QStringList own{run.namespaceName()};
    const bool wantsAll = run.arguments().has("all-namespaces");
    Result<Survey> wanted = run.ask(surveyOnce(cluster, wantsAll ? QStringList() : own, nullptr));
    if (wanted || !wantsAll || wanted.error().kind != Error::Kind::Forbidden)
        return wanted;
    Result<Survey> narrow = run.ask(surveyOnce(cluster, own, nullptr));
    if (!narrow)
        return wanted;
    narrow->unchecked.prepend({Tr::tr("Namespaces other than %1").arg(printable(own.first())), wanted.error()});
    return narrow;
}

Result<int> runProblems(Invocation &run)
{
    const Result<QString> format = run.outputFormat();
    if (!format)
        return format.error();
    if (!run.operands().isEmpty())
        return usageError(Tr::tr("problems takes no operands. Choose a namespace with -n, or all with -A."));
    const Result<ClusterPtr> cluster = run.connect();
    const Result<Survey> survey = cluster ? surveyWhatIsAllowed(run, *cluster) : cluster.error();
    if (!survey)
        return survey.error();

    const bool wantsAll = run.arguments().has("all-namespaces");
    if (!format->isEmpty())
        printProblemsAsJson(survey->problems);
    else if (!survey->problems.isEmpty())
        printProblemTable(survey->problems, wantsAll);
    else if (!survey->isAllClear())
        Console::note(Tr::tr("No problems found in what could be checked."));
    else
        Console::note(wantsAll ? Tr::tr("No problems found.")
                               : Tr::tr("No problems found in the namespace %1.").arg(printable(run.namespaceName())));
    for (const Unchecked &each : survey->unchecked)
        Console::note(Tr::tr("Not checked: %1. %2").arg(each.what, each.why.message));
    return 0;
}

Subcommand problemsCommand()
{
    const CommandSyntax syntax{
        .name = "problems",
        .usages = {{"", Tr::tr("List what is wrong, the worst first.")}},
        .description = Tr::tr("What could not be checked is named on stderr. It exits with 0 whether or not it finds "
                              "problems, and with 1 if it could read nothing."),
        .flags = {{"-A, --all-namespaces", Tr::tr("Look at the whole cluster.")}, jsonOutputFlag()},
        .examples = {"problems -n shop", "problems -A -o json"},
    };
    return {runProblems, syntax};
}

const Subcommand::Entry problemsEntry(problemsCommand);

} // namespace

} // namespace Podhatch
