#include "core/kinds/kinddescription.h"

namespace Podhatch {

namespace {

Verdict judgeApiService(const Observed &service)
{
    return service.worstCondition().value_or(Verdict{service.condition(u"Available").health});
}

} // namespace

KindDescription describeAPIService()
{
    return {
        .group = u"apiregistration.k8s.io",
        .kind = u"APIService",
        .judge = judgeApiService,
        .meanings = {ConditionMeaning::wanted(u"Available", Health::Bad)},
    };
}

} // namespace Podhatch
