#include "core/kinds/kinddescription.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Verdict judgeNamespace(const Observed &space)
{
    return space.worstCondition().value_or(
        Verdict{space.status[u"phase"] == "Active"_L1 ? Health::Good : Health::Unknown});
}

} // namespace

KindDescription describeNamespace()
{
    return {
        .group = u"",
        .kind = u"Namespace",
        .judge = judgeNamespace,
        .meanings = {ConditionMeaning::unwanted(u"NamespaceDeletionDiscoveryFailure"),
                     ConditionMeaning::unwanted(u"NamespaceDeletionContentFailure"),
                     ConditionMeaning::unwanted(u"NamespaceDeletionGroupVersionParsingFailure"),
                     ConditionMeaning::unwanted(u"NamespaceContentRemaining", Health::Waiting),
                     ConditionMeaning::unwanted(u"NamespaceFinalizersRemaining", Health::Waiting)},
    };
}

} // namespace Podhatch
