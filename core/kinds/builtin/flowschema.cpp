#include "core/kinds/kinddescription.h"

namespace Podhatch {

namespace {

Verdict judgeFlowSchema(const Observed &schema)
{
    return schema.worstCondition().value_or(Verdict{schema.condition(u"Dangling").health});
}

} // namespace

KindDescription describeFlowSchema()
{
    return {
        .group = u"flowcontrol.apiserver.k8s.io",
        .kind = u"FlowSchema",
        .judge = judgeFlowSchema,
        .meanings = {ConditionMeaning::unwanted(u"Dangling", Health::Waiting)},
    };
}

} // namespace Podhatch
