#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/cellmeaning.h"
#include "core/shell/detachedshell.h"
#include "core/shell/shellstore.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void printShells(const QList<ShellRecord> &shells, bool asJson)
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    QList<QStringList> rows{
        {u"SESSION"_s, u"CONTEXT"_s, u"NAMESPACE"_s, u"POD"_s, u"CONTAINER"_s, u"AGE"_s, u"KEPT FOR"_s}};
    QJsonArray list;
    for (const ShellRecord &shell : shells) {
        const ContainerRef &where = shell.container;
        rows.append({shell.name, printable(shell.context.name), printable(where.namespaceName), printable(where.pod),
                     printable(where.container), formatAge(shell.started.secsTo(now)),
                     formatAge(std::max<qint64>(now.secsTo(shell.expiry()), 0))});
        list.append(QJsonObject{{u"session"_s, shell.name},
                                {u"id"_s, QString::fromLatin1(shell.id)},
                                {u"context"_s, shell.context.name},
                                {u"namespace"_s, where.namespaceName},
                                {u"pod"_s, where.pod},
                                {u"container"_s, where.container},
                                {u"started"_s, shell.started.toString(Qt::ISODate)},
                                {u"expires"_s, shell.expiry().toString(Qt::ISODate)}});
    }
    if (asJson)
        Console::print(QJsonDocument(list).toJson());
    else if (shells.isEmpty())
        Console::note(Tr::tr("No shell is detached."));
    else
        Console::printTable(rows);
}

Result<int> endSession(Invocation &run, QList<ShellRecord> shells, const QString &name)
{
    shells.removeIf(
        [&name](const ShellRecord &shell) { return shell.name != name && QLatin1String(shell.id) != name; });
    if (shells.isEmpty())
        return Error(Error::Kind::NotFound, Tr::tr("No detached shell is called \"%1\".").arg(printable(name)),
                     Tr::tr("To list them, run: podhatch-cli shells"));
    if (shells.size() > 1)
        return Error(Error::Kind::Invalid, Tr::tr("Several detached shells are called \"%1\".").arg(printable(name)),
                     Tr::tr("Name one by its id, which podhatch-cli shells -o json prints."));
    const ShellRecord &shell = shells.first();
    run.kubeConfig();
    const Result<bool> wasThere =
        run.ask(endDetachedShell(run.workspace().cluster(shell.context), shell,
                                 ShellStore::folderIn(run.workspace().settingsFolder()), nullptr));
    if (!wasThere)
        return wasThere.error();
    const QString done = *wasThere ? Tr::tr("Ended %1 in %2.\n") : Tr::tr("%1 in %2 had already ended.\n");
    Console::print(done.arg(shell.name, shell.container.text()).toUtf8());
    return 0;
}

Result<int> runShells(Invocation &run)
{
    const Result<QString> format = run.outputFormat();
    if (!format)
        return format.error();
    const QByteArrayList operands = run.operands();
    const bool ends = operands.size() == 2 && operands.first() == "end";
    if (!ends && !operands.isEmpty() && operands != QByteArrayList{"list"})
        return usageError(Tr::tr("shells takes: list, or end and the name of a session."));
    ShellStore::Detached detached = ShellStore::detachedIn(ShellStore::folderIn(run.workspace().settingsFolder()));
    for (const Error &problem : std::as_const(detached.problems))
        Console::note(Tr::tr("warning: %1").arg(problem.text()));
    const Arguments &arguments = run.arguments();
    detached.shells.removeIf([&arguments](const ShellRecord &shell) {
        return (arguments.has("context") && shell.context.name != arguments.value("context"))
            || (arguments.has("namespace") && shell.container.namespaceName != arguments.value("namespace"));
    });
    if (ends)
        return endSession(run, detached.shells, QString::fromUtf8(operands.last()));
    printShells(detached.shells, !format->isEmpty());
    return 0;
}

Subcommand shellsCommand()
{
    const CommandSyntax syntax{
        .name = "shells",
        .usages = {{"list",
                    Tr::tr("List the lasting shells that were detached from this computer. It asks no cluster.")},
                   {"end SESSION", Tr::tr("End a detached shell, and what runs in it.")}},
        .flags = {jsonOutputFlag()},
    };
    return {runShells, syntax};
}

const Subcommand::Entry shellsEntry(shellsCommand);

} // namespace

} // namespace Podhatch
