#include "core/kinds/kindlist.h"

namespace Podhatch {

namespace {

// https://github.com/kubernetes-sigs/cli-utils/blob/master/pkg/kstatus/README.md
// Unlike kstatus, it does not take an object that says nothing to be well.
Verdict judgeCustomResource(const Observed &object)
{
    if (const std::optional<Verdict> lag = object.lag())
        return *lag;
    if (const std::optional<Verdict> trouble = object.worstCondition())
        return *trouble;
    const Condition ready = object.condition(u"Ready");
    if (ready.isStale)
        return awaitingController();
    const bool isCurrent = ready.isTrue() || object.condition(u"Reconciling").health == Health::Good;
    return {isCurrent ? Health::Good : Health::Unknown};
}

} // namespace

KindDescription describeCustomResource()
{
    return {
        .judge = judgeCustomResource,
        .meanings = {{u"Ready", Health::Good, Health::Waiting, Health::Waiting},
                     ConditionMeaning::unwanted(u"Reconciling", Health::Waiting),
                     ConditionMeaning::unwanted(u"Stalled")},
    };
}

} // namespace Podhatch
