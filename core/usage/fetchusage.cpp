#include "core/usage/fetchusage.h"

#include "core/threads/threads.h"
#include "core/usage/boundedrequest.h"
#include "core/usage/sourcememory.h"
#include "core/usage/usagesources.h"

namespace Podhatch {

namespace {

Error failureOfBoth(const Error &metrics, const Error &kubelets)
{
    Error error = metrics.kind == Error::Kind::NotFound ? kubelets : metrics;
    error.message = metrics.message + u' ' + kubelets.message;
    error.advice.clear();
    return error;
}

void turnToKubelets(const ClusterPtr &cluster, const UsageQuery &query, const std::optional<Error> &metricsFailure,
                    Job<UsageFiguresPtr> *job)
{
    askKubelets(cluster, query, job)->then([cluster, metricsFailure, job](const Result<UsageFigures> &answer) {
        if (answer) {
            const auto figures = std::make_shared<UsageFigures>(*answer);
            figures->metricsFailure = metricsFailure;
            job->finish(UsageFiguresPtr(figures));
        } else if (concernsWholeCluster(answer.error())) {
            SourceMemory::of(*cluster).forget(); // So the silence of the metrics service was not its own fault.
            job->finish(answer.error());
        } else {
            job->finish(metricsFailure ? failureOfBoth(*metricsFailure, answer.error()) : answer.error());
        }
    });
}

} // namespace

Job<UsageFiguresPtr> *fetchUsage(const ClusterPtr &cluster, const UsageQuery &query, QObject *owner)
{
    return runOnIoThread<UsageFiguresPtr>(owner, [cluster, query](QObject *scope) {
        auto *job = new Job<UsageFiguresPtr>(scope);
        if (query.of == UsageQuery::Of::Claims) {
            turnToKubelets(cluster, query, {}, job);
            return job;
        }
        askMetricsApi(cluster, query, job)->then([cluster, query, job](const Result<UsageFigures> &answer) {
            if (answer)
                job->finish(std::make_shared<const UsageFigures>(*answer));
            else if (concernsWholeCluster(answer.error()) || answer.error().status.code == 400)
                job->finish(answer.error());
            else
                turnToKubelets(cluster, query, answer.error(), job);
        });
        return job;
    });
}

} // namespace Podhatch
