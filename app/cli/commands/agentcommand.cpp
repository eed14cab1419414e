#include "app/cli/commands/commands.h"
#include "app/cli/output/console.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/workspace/agentpolicy.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<int> runAgent(Invocation &run)
{
    const QByteArray action = run.operands().value(0);
    if (run.operands().size() != 1 || !QByteArrayList{"allow", "deny", "status", "builds"}.contains(action))
        return usageError(Tr::tr("agent takes: allow, deny, status or builds."));
    if (action == "builds") {
        QList<QStringList> rows{{u"PROCESSOR"_s, u"BYTES"_s, u"SHA256"_s}};
        for (const AgentProgram &program : AgentProgram::embedded())
            rows.append({QLatin1String(program.processor), QString::number(program.bytes.size()),
                         QLatin1String(program.sha256)});
        Console::printTable(rows);
        return 0;
    }

    const Result<Context> context = run.context();
    if (!context)
        return context.error();
    if (action != "status") {
        AgentPolicy::storeChoice(run.workspace(), context->id, action == "allow");
        if (const Result<Done> saved = run.workspace().settings().flush(); !saved)
            return saved.error();
    }
    const AgentPolicy policy = AgentPolicy::of(run.workspace(), context->id);
    const bool isUsed = policy.isAllowed();
    QString text =
        (isUsed ? Tr::tr("The agent is on in the context \"%1\".") : Tr::tr("The agent is off in the context \"%1\"."))
            .arg(printable(context->id.name));
    if (policy.prohibition)
        text += u' ' + policy.prohibition->message;
    else if (isUsed)
        text += u' ' + AgentPolicy::explanation();
    Console::print((text + u'\n').toUtf8());
    return 0;
}

Subcommand agentCommand()
{
    const CommandSyntax syntax{
        .name = "agent",
        .usages = {{"allow", Tr::tr("Use the agent in this context, for lasting shells and faster copies.")},
                   {"deny", Tr::tr("Take that back.")},
                   {"status", Tr::tr("Say whether the agent is on in this context.")},
                   {"builds", Tr::tr("List the builds of the agent that this program carries, with their checksums.")}},
        .description = AgentPolicy::benefits() + u' ' + AgentPolicy::explanation(),
    };
    return {runAgent, syntax};
}

const Subcommand::Entry agentEntry(agentCommand);

} // namespace

} // namespace Podhatch
