#pragma once

#include <QString>

#include <chrono>
#include <functional>

namespace Podhatch {

// One step on the way to the cluster, and how it went.
struct Hop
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
        Upgrade
    };
    enum class Verdict { Pending, Passed, Warning, Failed, Skipped };

    Step step = Step::Route;
    Verdict verdict = Verdict::Pending;
    QString detail = {};
    QString advice = {};
    std::chrono::microseconds time{};
};

using HopObserver = std::function<void(const Hop &)>;

} // namespace Podhatch
