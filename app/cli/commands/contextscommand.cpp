#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<int> runContexts(Invocation &run)
{
    const Result<QString> format = run.outputFormat();
    if (!format)
        return format.error();
    if (!run.operands().isEmpty())
        return usageError(Tr::tr("contexts takes no arguments."));
    const KubeConfig &config = run.kubeConfig();
    if (config.contexts.isEmpty())
        return config.select({}).error();

    QList<QStringList> rows{{u"CURRENT"_s, u"NAME"_s, u"SERVER"_s, u"USER"_s, u"NAMESPACE"_s}};
    QJsonArray list;
    QStringList warnings = config.warnings;
    for (const Context &context : config.contexts) {
        const bool isCurrent = context.id.name == config.currentContext && !context.fromAddedFile;
        rows.append({isCurrent ? u"*"_s : QString(), printable(context.id.name), context.id.server,
                     printable(context.user.name), printable(context.defaultNamespace)});
        QJsonObject entry{{u"name"_s, context.id.name},        {u"current"_s, isCurrent},
                          {u"cluster"_s, context.clusterName}, {u"server"_s, context.id.server},
                          {u"user"_s, context.user.name},      {u"namespace"_s, context.defaultNamespace},
                          {u"file"_s, context.id.file}};
        if (context.problem) {
            entry.insert(u"problem", context.problem->text());
            warnings.append(Tr::tr("the context \"%1\" cannot be used: %2")
                                .arg(printable(context.id.name), context.problem->text()));
        }
        list.append(entry);
    }
    if (format->isEmpty())
        Console::printTable(rows);
    else
        Console::print(QJsonDocument(list).toJson());

    for (const Error &problem : config.problems)
        warnings.append(problem.text());
    for (const QString &warning : std::as_const(warnings))
        Console::note(Tr::tr("warning: %1").arg(warning));
    return 0;
}

Subcommand contextsCommand()
{
    const CommandSyntax syntax{
        .name = "contexts",
        .usages = {{"", Tr::tr("List the contexts, and warn of those that cannot be used.")}},
        .flags = {jsonOutputFlag()},
    };
    return {runContexts, syntax};
}

const Subcommand::Entry contextsEntry(contextsCommand);

} // namespace

} // namespace Podhatch
