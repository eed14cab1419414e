#include "core/platform/deferredexit.h"

#include <QMutex>

#include <array>
#include <atomic>
#include <csignal>
#include <unistd.h>

namespace Podhatch {

namespace {

constexpr std::array exitSignals{SIGINT, SIGTERM, SIGHUP};

QBasicMutex deferralMutex;
int deferrals = 0;
std::array<struct sigaction, exitSignals.size()> usualActions;
std::atomic<int> deferredSignal = 0;

} // namespace

DeferredExit::DeferredExit()
{
    const QMutexLocker lock(&deferralMutex);
    if (deferrals++ > 0)
        return;
    struct sigaction remember = {};
    remember.sa_handler = [](int number) { deferredSignal = number; };
    remember.sa_flags = SA_RESTART;
    for (size_t i = 0; i < exitSignals.size(); ++i)
        sigaction(exitSignals[i], &remember, &usualActions[i]);
}

DeferredExit::~DeferredExit()
{
    const QMutexLocker lock(&deferralMutex);
    if (--deferrals > 0)
        return;
    for (size_t i = 0; i < exitSignals.size(); ++i)
        sigaction(exitSignals[i], &usualActions[i], nullptr);
    if (const int number = deferredSignal.exchange(0))
        kill(getpid(), number);
}

} // namespace Podhatch
