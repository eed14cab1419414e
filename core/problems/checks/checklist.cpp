#include "core/problems/checks/checklist.h"

namespace Podhatch {

#define ADD_CHECK(check)                                                                                               \
    void check(Inspection &inspection);                                                                                \
    checks.append(check)

// A check for a cause comes before the one for its effect: see Inspection::noteCauseFor().
static QList<Check> listProblemChecks()
{
    QList<Check> checks;
    ADD_CHECK(checkNodes);
    ADD_CHECK(checkPods);
    ADD_CHECK(checkPodCreation);
    ADD_CHECK(checkRollouts);
    ADD_CHECK(checkJobs);
    ADD_CHECK(checkSelectors);
    ADD_CHECK(checkRoutes);
    ADD_CHECK(checkClaims);
    ADD_CHECK(checkQuotas);
    ADD_CHECK(checkDeletions);
    ADD_CHECK(checkReleases);
    return checks;
}

#undef ADD_CHECK

const QList<Check> &problemChecks()
{
    static const QList<Check> checks = listProblemChecks();
    return checks;
}

} // namespace Podhatch
