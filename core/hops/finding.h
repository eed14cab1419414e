#pragma once

#include "core/base/error.h"

#include <QStringList>

#include <chrono>
#include <functional>

namespace Podhatch {

// How one step on the way to the cluster went.
struct Finding
{
    enum class Step {
        Route,
        Dns,
        Tcp,
        ProxyTls,
        ProxyLogin,
        Tunnel,
        ServerTls,
        Credentials,
        Identity,
        List,
        Exec,
        Upgrade,
        SshLogin,
        Command,
    };
    enum class Verdict { Pending, Passed, Warning, Failed, Skipped };
    // A next step that the window can take for the user.
    enum class Remedy {
        ProxyPassword,
        TrustProxy,
        ProxySettings,
        ReviewContext,
        LogInAgain,
        ContextSettings,
        KubeConfigs,
        PassOnReport, // Only someone else can mend it.
    };

    // A tunnel command's failure shows only when a later step gets no answer.
    static Finding ofLateFailure(const Error &error)
    {
        return {Step::Command, Verdict::Failed, error.message, error.advice, {}, error.failedStop};
    }

    Step step = Step::Route;
    Verdict verdict = Verdict::Pending;
    QString detail = {};
    QString advice = {};
    std::chrono::microseconds time{};
    qsizetype hop = -1;             // Its place in the route, for a step that a hop takes.
    QStringList offeredLogins = {}; // The schemes that the hop named when it asked for a login.
    QList<Remedy> remedies = {};    // The likeliest first. Only the doctor names any.
    QString quotation = {};         // As in an Error. It is shown, but is in no report.
};

using FindingObserver = std::function<void(const Finding &)>;

} // namespace Podhatch
