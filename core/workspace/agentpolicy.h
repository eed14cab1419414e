#pragma once

#include "core/shell/shelllaunch.h"

namespace Podhatch {

class Workspace;
struct CopyResult;

// Whether the agent may run in one context's containers.
struct AgentPolicy
{
    static constexpr std::chrono::seconds usualKeep = std::chrono::hours(12);
    static constexpr std::chrono::seconds longestKeep = std::chrono::hours(30 * 24);

    static AgentPolicy of(Workspace &workspace, const ContextId &context);
    static void storeChoice(Workspace &workspace, const ContextId &context, bool allows);
    static void storeKeep(Workspace &workspace, const ContextId &context, std::chrono::seconds keep);
    static QString explanation(); // What the user agrees to.
    static QString benefits();
    static bool wouldHelp(const CopyResult &copy); // Enough to be worth a word to the user.

    bool isAllowed() const { return !prohibition && forRun.value_or(choice.value_or(false)); }
    bool isUndecided() const { return !choice && !forRun && !prohibition; }
    // For a new shell, if the agent may run.
    std::optional<Lasting> forNewShell() const;
    // The user has asked for this very shell, so only a prohibition is in the way.
    Result<Lasting> forEarlierShell(const ShellRecord &shell) const;

    std::optional<bool> choice;       // The user's, for this context.
    std::optional<bool> forRun;       // By --agent.
    std::optional<Error> prohibition; // By the read-only mark, PODHATCH_AGENT=off or --agent off.
    std::chrono::seconds keep;
    QString recordFolder;
};

} // namespace Podhatch
