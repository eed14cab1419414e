#include "core/kinds/kinddescription.h"

namespace Podhatch {

namespace {

Verdict judgeServiceRange(const Observed &range)
{
    return range.worstCondition().value_or(Verdict{range.condition(u"Ready").health});
}

} // namespace

KindDescription describeServiceCIDR()
{
    return {
        .group = u"networking.k8s.io",
        .kind = u"ServiceCIDR",
        .judge = judgeServiceRange,
        .meanings = {ConditionMeaning::wanted(u"Ready")},
    };
}

} // namespace Podhatch
