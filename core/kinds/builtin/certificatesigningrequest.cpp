#include "core/kinds/kinddescription.h"

#include "core/base/tr.h"

namespace Podhatch {

namespace {

Verdict judgeSigningRequest(const Observed &request)
{
    if (const std::optional<Verdict> trouble = request.worstCondition())
        return *trouble;
    if (request.status[u"certificate"].isString())
        return {Health::Done, Tr::tr("Its certificate has been issued.")};
    return {Health::Waiting, request.condition(u"Approved").isTrue()
                                 ? Tr::tr("It is approved, and waits for its signer.")
                                 : Tr::tr("It waits for approval.")};
}

} // namespace

KindDescription describeCertificateSigningRequest()
{
    return {
        .group = u"certificates.k8s.io",
        .kind = u"CertificateSigningRequest",
        .judge = judgeSigningRequest,
        .meanings = {ConditionMeaning::wanted(u"Approved"), ConditionMeaning::unwanted(u"Denied"),
                     ConditionMeaning::unwanted(u"Failed")},
    };
}

} // namespace Podhatch
