#include "core/kinds/rules.h"

#include "core/base/tr.h"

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
        return {Health::Waiting, Tr::tr("Its controller has not acted on the latest change yet.")};
    const bool isCurrent = ready.isTrue() || object.condition(u"Reconciling").health == Health::Good;
    return {isCurrent ? Health::Good : Health::Unknown};
}

} // namespace

KindRule customResourceRule()
{
    return {{},
            {},
            judgeCustomResource,
            {{u"Ready", Health::Good, Health::Waiting, Health::Waiting},
             ConditionMeaning::unwanted(u"Reconciling", Health::Waiting),
             ConditionMeaning::unwanted(u"Stalled")}};
}

} // namespace Podhatch
