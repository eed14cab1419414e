#include "core/kinds/kinddescription.h"

namespace Podhatch {

namespace {

Verdict judgeDefinition(const Observed &definition)
{
    return definition.worstCondition().value_or(Verdict{definition.condition(u"Established").health});
}

} // namespace

KindDescription describeCustomResourceDefinition()
{
    return {
        .group = u"apiextensions.k8s.io",
        .kind = u"CustomResourceDefinition",
        .judge = judgeDefinition,
        .meanings = {ConditionMeaning::wanted(u"Established"), ConditionMeaning::wanted(u"NamesAccepted", Health::Bad),
                     ConditionMeaning::unwanted(u"NonStructuralSchema", Health::Waiting),
                     ConditionMeaning::unwanted(u"Terminating", Health::Waiting)},
    };
}

} // namespace Podhatch
