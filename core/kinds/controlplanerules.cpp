#include "core/kinds/rules.h"

#include "core/base/tr.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Verdict judgeNamespace(const Observed &space)
{
    return space.worstCondition().value_or(
        Verdict{space.status[u"phase"] == "Active"_L1 ? Health::Good : Health::Unknown});
}

Verdict judgeDefinition(const Observed &definition)
{
    return definition.worstCondition().value_or(Verdict{definition.condition(u"Established").health});
}

Verdict judgeApiService(const Observed &service)
{
    return service.worstCondition().value_or(Verdict{service.condition(u"Available").health});
}

Verdict judgeFlowSchema(const Observed &schema)
{
    return schema.worstCondition().value_or(Verdict{schema.condition(u"Dangling").health});
}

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

// This kind has its conditions at the top, and no status.
Verdict judgeComponent(const Observed &component)
{
    for (const QJsonValue condition : component.json[u"conditions"].toArray()) {
        if (condition[u"type"] == "Healthy"_L1 && condition[u"status"] == "True"_L1)
            return {Health::Good};
        if (condition[u"type"] == "Healthy"_L1 && condition[u"status"] == "False"_L1)
            return {Health::Bad, condition[u"error"].toString(condition[u"message"].toString())};
    }
    return {};
}

} // namespace

QList<KindRule> controlPlaneRules()
{
    using Meaning = ConditionMeaning;
    return {{u"",
             u"Namespace",
             judgeNamespace,
             {Meaning::unwanted(u"NamespaceDeletionDiscoveryFailure"),
              Meaning::unwanted(u"NamespaceDeletionContentFailure"),
              Meaning::unwanted(u"NamespaceDeletionGroupVersionParsingFailure"),
              Meaning::unwanted(u"NamespaceContentRemaining", Health::Waiting),
              Meaning::unwanted(u"NamespaceFinalizersRemaining", Health::Waiting)}},
            {u"apiextensions.k8s.io",
             u"CustomResourceDefinition",
             judgeDefinition,
             {Meaning::wanted(u"Established"), Meaning::wanted(u"NamesAccepted", Health::Bad),
              Meaning::unwanted(u"NonStructuralSchema", Health::Waiting),
              Meaning::unwanted(u"Terminating", Health::Waiting)}},
            {u"apiregistration.k8s.io", u"APIService", judgeApiService, {Meaning::wanted(u"Available", Health::Bad)}},
            {u"flowcontrol.apiserver.k8s.io",
             u"FlowSchema",
             judgeFlowSchema,
             {Meaning::unwanted(u"Dangling", Health::Waiting)}},
            {u"certificates.k8s.io",
             u"CertificateSigningRequest",
             judgeSigningRequest,
             {Meaning::wanted(u"Approved"), Meaning::unwanted(u"Denied"), Meaning::unwanted(u"Failed")}},
            {u"", u"ComponentStatus", judgeComponent}};
}

} // namespace Podhatch
