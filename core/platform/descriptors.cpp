#include "core/platform/descriptors.h"

#include "core/base/tr.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <algorithm>
#include <deque>
#include <fcntl.h>
#include <sys/resource.h>

using namespace std::chrono_literals;

namespace Podhatch::Descriptors {

namespace {

int softLimit()
{
    rlimit limit{};
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 ? int(std::min<rlim_t>(limit.rlim_cur, 1 << 20)) : 1024;
}

// A request opens its sockets a moment after it is let through, so the latest ones count as if they had.
bool takeRoom()
{
    constexpr int perRequest = 4;
    constexpr size_t mostCounted = 100;
    static std::deque<QDeadlineTimer> latest;
    while (!latest.empty() && (latest.front().hasExpired() || latest.size() > mostCounted))
        latest.pop_front();
    if (!areFree(forRequest + perRequest * int(latest.size())))
        return false;
    latest.emplace_back(200ms);
    return true;
}

void admit(Job<Done> *job, QDeadlineTimer patience)
{
    if (takeRoom()) {
        job->finish(Done());
    } else if (!patience.hasExpired()) {
        QTimer::singleShot(50ms, job, [job, patience] { admit(job, patience); });
    } else {
        job->finish(Error(
            Error::Kind::Unreachable,
            Tr::tr("Podhatch cannot open another connection: it is near its limit of %1 open files.").arg(softLimit()),
            Tr::tr("Close some shells or port-forwards, or raise the limit with \"ulimit -n\".")));
    }
}

} // namespace

int forForwardedClient()
{
    return std::clamp(softLimit() / 8, 2 * forRequest, 256);
}

// The lowest numbers are given out first, so a search from the top is short. It opens nothing itself.
bool areFree(int count)
{
    for (int number = softLimit() - 1; number >= 0 && count > 0; --number) {
        if (fcntl(number, F_GETFD) < 0)
            --count;
    }
    return count <= 0;
}

Job<Done> *awaitRoom(QObject *owner)
{
    auto *job = new Job<Done>(owner);
    admit(job, QDeadlineTimer(30s));
    return job;
}

} // namespace Podhatch::Descriptors
