#include "core/kinds/kinddescription.h"

#include "core/kinds/builtin/loadbalancer.h"

namespace Podhatch {

namespace {

// Some controllers serve an ingress and never record an address.
Verdict judgeIngress(const Observed &ingress)
{
    return {hasOutsideAddress(ingress) ? Health::Good : Health::Unknown};
}

} // namespace

KindDescription describeIngress()
{
    return {
        .group = u"networking.k8s.io",
        .kind = u"Ingress",
        .judge = judgeIngress,
    };
}

} // namespace Podhatch
