#include "core/usage/allowance.h"

#include "core/kinds/podresources.h"

namespace Podhatch {

namespace {

Amounts amountsIn(const QJsonValue &list)
{
    return {amountIn(list, u"cpu"), amountIn(list, u"memory")};
}

} // namespace

Allowance allowanceOfContainer(const QJsonObject &container)
{
    return {amountsIn(container[u"resources"][u"requests"]), amountsIn(container[u"resources"][u"limits"])};
}

Allowance allowanceOfPod(const QJsonObject &spec)
{
    return {{requestOfPod(spec, u"cpu"), requestOfPod(spec, u"memory")},
            {limitOfPod(spec, u"cpu"), limitOfPod(spec, u"memory")}};
}

Amounts allocatableOf(const QJsonObject &node)
{
    return amountsIn(node[u"status"][u"allocatable"]);
}

} // namespace Podhatch
