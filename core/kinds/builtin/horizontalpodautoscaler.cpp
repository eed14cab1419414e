#include "core/kinds/kinddescription.h"

namespace Podhatch {

namespace {

Verdict judgeAutoscaler(const Observed &autoscaler)
{
    if (const std::optional<Verdict> lag = autoscaler.lag())
        return *lag;
    if (const std::optional<Verdict> trouble = autoscaler.worstCondition())
        return *trouble;
    const Condition active = autoscaler.condition(u"ScalingActive");
    return active.health == Health::Done ? verdictFrom(active) : Verdict{active.health};
}

} // namespace

KindDescription describeHorizontalPodAutoscaler()
{
    // An autoscaler rests when its workload is scaled to zero, and at its minimum when there is little to do.
    return {
        .group = u"autoscaling",
        .kind = u"HorizontalPodAutoscaler",
        .judge = judgeAutoscaler,
        .meanings =
            {ConditionMeaning::wanted(u"AbleToScale", Health::Bad),
             {u"ScalingActive", Health::Good, Health::Bad, Health::Unknown, {{u"ScalingDisabled", Health::Done}}},
             {u"ScalingLimited",
              Health::Waiting,
              Health::Good,
              Health::Unknown,
              {{u"TooFewReplicas", Health::Done}, {u"ScaleDownLimit", Health::Done}}}},
    };
}

} // namespace Podhatch
