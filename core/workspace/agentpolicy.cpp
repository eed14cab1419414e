#include "core/workspace/agentpolicy.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/shell/shellstore.h"
#include "core/transfer/copyrequest.h"
#include "core/workspace/workspace.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QStringView agentKey = u"agent";

void storeAgentField(Workspace &workspace, const ContextId &context, const QString &field, const QJsonValue &value)
{
    workspace.settings().updateEntry(agentKey.toString(), context.key(), [field, value](const QJsonValue &stored) {
        QJsonObject json = stored.toObject();
        json.insert(field, value);
        return json;
    });
}

std::optional<Error> prohibitionOf(Workspace &workspace, const ContextId &context)
{
    const QString variable = u"PODHATCH_AGENT"_s;
    if (workspace.marksOf(context).isReadOnly)
        return Error(Error::Kind::ReadOnly,
                     Tr::tr("The context \"%1\" is marked read-only, so the agent is not used there.")
                         .arg(printable(context.name)));
    if (workspace.environment().value(variable) == "off"_L1 || qEnvironmentVariable("PODHATCH_AGENT") == "off"_L1)
        return Error(Error::Kind::Rejected, Tr::tr("PODHATCH_AGENT=off forbids the agent on this computer."));
    if (workspace.options().usesAgent == false)
        return Error(Error::Kind::Rejected, Tr::tr("Podhatch was started with --agent off."));
    return {};
}

} // namespace

AgentPolicy AgentPolicy::of(Workspace &workspace, const ContextId &context)
{
    const QJsonValue stored = workspace.settings().value(agentKey)[context.key()];
    const std::chrono::seconds keep(stored[u"keepSeconds"].toInt());
    return {.choice = stored[u"allowed"].isBool() ? std::optional(stored[u"allowed"].toBool()) : std::nullopt,
            .forRun = workspace.options().usesAgent,
            .prohibition = prohibitionOf(workspace, context),
            .keep = keep.count() > 0 ? std::min(keep, longestKeep) : usualKeep,
            .recordFolder = ShellStore::folderIn(workspace.settingsFolder())};
}

void AgentPolicy::storeChoice(Workspace &workspace, const ContextId &context, bool allows)
{
    storeAgentField(workspace, context, u"allowed"_s, allows);
}

void AgentPolicy::storeKeep(Workspace &workspace, const ContextId &context, std::chrono::seconds keep)
{
    storeAgentField(workspace, context, u"keepSeconds"_s, qint64(keep.count()));
}

QString AgentPolicy::explanation()
{
    return Tr::tr(
        "Podhatch writes one small program, the agent, to a private folder .podhatch-UID in the container: in "
        "/tmp, or else on the first writable volume. It runs as the container's user, opens no network port, "
        "and removes itself when its last shell or copy ends. Security tools may report a new program in a container.");
}

QString AgentPolicy::benefits()
{
    return Tr::tr("Shells outlive a dropped link and a restart of Podhatch. Copies are faster, and send only what has "
                  "changed in a file.");
}

bool AgentPolicy::wouldHelp(const CopyResult &copy)
{
    constexpr qint64 manyBytes = qint64(100) << 20;
    constexpr qint64 manyFiles = 2000;
    constexpr qint64 worthADelta = qint64(16) << 20;
    const auto isLargeUpdate = [](const PathResult &path) {
        return path.outcome == PathResult::Outcome::Replaced && path.size >= worthADelta;
    };
    return !copy.error
        && (copy.bytes >= manyBytes || copy.files >= manyFiles || std::ranges::any_of(copy.paths, isLargeUpdate));
}

std::optional<Lasting> AgentPolicy::forNewShell() const
{
    if (!isAllowed())
        return {};
    return Lasting{recordFolder, keep};
}

Result<Lasting> AgentPolicy::forEarlierShell(const ShellRecord &shell) const
{
    if (prohibition)
        return *prohibition;
    return Lasting{.recordFolder = recordFolder, .keep = shell.keep, .earlier = shell};
}

} // namespace Podhatch
