#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "app/cli/output/usageprinter.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/podresources.h"
#include "core/resources/resourcequery.h"
#include "core/usage/fetchusage.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<UsageQuery> usageQueryOf(const Invocation &run)
{
    const Arguments &arguments = run.arguments();
    QByteArrayList operands = run.operands();
    if (operands.size() == 1)
        operands = operands.first().split('/');
    const QByteArray kind = operands.value(0).toLower();
    const bool isNodes = QByteArrayList{"nodes", "node", "no"}.contains(kind);
    if ((!isNodes && !QByteArrayList{"pods", "pod", "po"}.contains(kind)) || operands.size() > 2)
        return usageError(Tr::tr("top takes pods or nodes, and at most one name."));
    const QString name = QString::fromUtf8(operands.value(1));
    if (operands.size() == 2 && (name.isEmpty() || name == "."_L1 || name == ".."_L1 || name.contains(u'/')))
        return usageError(Tr::tr("\"%1\" is not a name.").arg(printable(name)));
    if (!name.isEmpty() && (arguments.has("selector") || (!isNodes && arguments.has("all-namespaces"))))
        return usageError(Tr::tr("A name does not go with --selector or --all-namespaces."));
    if (!QStringList{{}, u"cpu"_s, u"memory"_s}.contains(arguments.value("sort-by")))
        return usageError(Tr::tr("--sort-by takes cpu or memory."));
    if (isNodes ? arguments.has("containers") || arguments.has("sum") : arguments.has("show-capacity"))
        return usageError(Tr::tr("--containers and --sum are for pods, and --show-capacity is for nodes."));
    return UsageQuery{
        isNodes ? UsageQuery::Of::Nodes : UsageQuery::Of::Pods, {}, name, arguments.value("selector"), !isNodes};
}

Result<int> printTopNodes(Invocation &run, const ClusterPtr &cluster, const UsageQuery &query,
                          const UsageFigures &figures)
{
    const ResourceQuery nodes{ResourceKind::nodes(), {}, query.name, query.labelSelector};
    const Result<QJsonObject> answer = run.ask(requestObject(cluster, {"GET", nodes.target(), {}, {}}, nullptr));
    if (!answer)
        return answer.error();
    QMap<QString, Amounts> room;
    for (const QJsonValue node : query.name.isEmpty() ? answer->value(u"items").toArray() : QJsonArray{*answer}) {
        const QJsonValue list =
            node[u"status"][run.arguments().has("show-capacity") ? "capacity"_L1 : "allocatable"_L1];
        room.insert(node[u"metadata"][u"name"].toString(), {amountIn(list, u"cpu"), amountIn(list, u"memory")});
    }
    if (figures.nodes.isEmpty() && !room.isEmpty())
        return Error(Error::Kind::NotFound, query.name.isEmpty()
                                                ? Tr::tr("No node has been measured yet.")
                                                : Tr::tr("The node %1 has no figures.").arg(printable(query.name)));
    if (room.isEmpty() && !run.arguments().has("output"))
        Console::note(Tr::tr("No nodes found."));
    printNodeUsage(figures, room, run.arguments());
    return 0;
}

// Having no figures is an error, unless there is nothing to measure.
Result<int> printTopPods(Invocation &run, const ClusterPtr &cluster, const UsageQuery &query,
                         const UsageFigures &figures)
{
    const QString namespaceName = query.namespaces.value(0);
    if (figures.pods.isEmpty() && !query.name.isEmpty()) {
        const Result<QJsonObject> pod =
            run.ask(fetchObject(ObjectRef::pod(cluster, namespaceName, query.name), nullptr));
        return !pod ? pod.error()
                    : Error(Error::Kind::NotFound, Tr::tr("The pod %1 has no figures.").arg(printable(query.name)),
                            Tr::tr("Only running containers are measured, and a new one takes up to a minute."));
    }
    if (figures.pods.isEmpty()) {
        const ResourceQuery living{ResourceKind::pods(),
                                   namespaceName,
                                   {},
                                   query.labelSelector,
                                   u"status.phase!=Succeeded,status.phase!=Failed"_s};
        const Result<NameList> pods = run.ask(listNames(cluster, living, 1, nullptr));
        if (!pods)
            return pods.error();
        if (!pods->names.isEmpty())
            return Error(Error::Kind::NotFound, Tr::tr("None of these pods has figures."),
                         Tr::tr("Only running containers are measured, and a new one takes up to a minute."));
        if (!run.arguments().has("output"))
            Console::note(namespaceName.isEmpty()
                              ? Tr::tr("No running pods found.")
                              : Tr::tr("No running pods found in the namespace %1.").arg(printable(namespaceName)));
    }
    printPodUsage(figures, run.arguments());
    return 0;
}

Result<int> runTop(Invocation &run)
{
    if (const Result<QString> format = run.outputFormat(); !format)
        return format.error();
    Result<UsageQuery> query = usageQueryOf(run);
    if (!query)
        return query.error();
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();
    const bool isPods = query->of == UsageQuery::Of::Pods;
    if (isPods && !run.arguments().has("all-namespaces"))
        query->namespaces = QStringList{run.namespaceName()};

    const Result<UsageFiguresPtr> answer = run.ask(fetchUsage(*cluster, *query, nullptr));
    if (!answer)
        return answer.error();
    const UsageFigures &figures = **answer;
    if (figures.metricsFailure)
        Console::note(Tr::tr("%1 These figures are from the kubelets.").arg(figures.metricsFailure->message));
    for (const Error &gap : figures.gaps)
        Console::note(gap.message);
    return isPods ? printTopPods(run, *cluster, *query, figures) : printTopNodes(run, *cluster, *query, figures);
}

Subcommand topCommand()
{
    const CommandSyntax syntax{
        .name = "top",
        .usages = {{"pods [NAME]", Tr::tr("Print the CPU and memory that pods use."), {Names::Pods}},
                   {"nodes [NAME]", Tr::tr("Print the CPU and memory that nodes use.")}},
        .description = Tr::tr("The figures come from metrics.k8s.io. If that is missing, broken or denied, they come "
                              "from the kubelets, and a note on stderr says so."),
        .flags = {{"-A, --all-namespaces", Tr::tr("List pods across namespaces.")},
                  {"-l, --selector SELECTOR", Tr::tr("List only those with these labels.")},
                  {"--containers", Tr::tr("Print a line for each container.")},
                  {"--sort-by FIELD", Tr::tr("Put the largest first."), QStringList{u"cpu"_s, u"memory"_s}},
                  {"--sum", Tr::tr("Add a line with the sum of the pods.")},
                  {"--show-capacity", Tr::tr("Compare with a node's capacity, in place of what is allocatable.")},
                  {"--no-headers", Tr::tr("Leave out the headings.")},
                  jsonOutputFlag()},
        .examples = {"top pods -A --sort-by memory", "top pods web-0 --containers", "top nodes"},
    };
    return {runTop, syntax};
}

const Subcommand::Entry topEntry(topCommand);

} // namespace

} // namespace Podhatch
