#include "core/kinds/observed.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/rules.h"

#include <QJsonArray>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The suffix does not tell: the Gateway API and volume snapshots are custom resources under k8s.io.
bool isBuiltIn(QStringView group)
{
    static const QList<QStringView> groups{u"admissionregistration.k8s.io",
                                           u"apiextensions.k8s.io",
                                           u"apiregistration.k8s.io",
                                           u"authentication.k8s.io",
                                           u"authorization.k8s.io",
                                           u"certificates.k8s.io",
                                           u"coordination.k8s.io",
                                           u"discovery.k8s.io",
                                           u"events.k8s.io",
                                           u"flowcontrol.apiserver.k8s.io",
                                           u"internal.apiserver.k8s.io",
                                           u"metrics.k8s.io",
                                           u"networking.k8s.io",
                                           u"node.k8s.io",
                                           u"rbac.authorization.k8s.io",
                                           u"resource.k8s.io",
                                           u"scheduling.k8s.io",
                                           u"storage.k8s.io",
                                           u"storagemigration.k8s.io"};
    return !group.contains(u'.') || groups.contains(group); // A custom resource's group must have a dot.
}

// Some controllers put a hash there, which says nothing.
bool isBehind(const QJsonValue &observedGeneration, const QJsonValue &object)
{
    const QJsonValue generation = object[u"metadata"][u"generation"];
    return generation.isDouble() && observedGeneration.isDouble() && observedGeneration != generation;
}

Health meaningOf(const Condition &condition, const QList<ConditionMeaning> &meanings)
{
    const auto meaning = std::ranges::find(meanings, QStringView(condition.type), &ConditionMeaning::type);
    if (meaning == meanings.end())
        return Health::Unknown;
    for (const auto &[reason, health] : meaning->byReason) {
        if (reason == condition.reason)
            return health;
    }
    if (condition.isTrue())
        return meaning->whenTrue;
    return condition.isFalse() ? meaning->whenFalse : meaning->whenUnknown;
}

} // namespace

ConditionMeaning ConditionMeaning::wanted(QStringView type, Health otherwise)
{
    return {type, Health::Good, otherwise};
}

ConditionMeaning ConditionMeaning::unwanted(QStringView type, Health otherwise)
{
    return {type, otherwise, Health::Good};
}

Condition Observed::condition(QStringView type) const
{
    const auto found = std::ranges::find_if(conditions, [type](const Condition &each) { return each.type == type; });
    return found == conditions.end() ? Condition() : *found;
}

std::optional<Verdict> Observed::worstCondition() const
{
    for (const Health health : {Health::Bad, Health::Waiting}) {
        if (const auto found = std::ranges::find(conditions, health, &Condition::health); found != conditions.end())
            return verdictFrom(*found);
    }
    return {};
}

std::optional<Verdict> Observed::lag() const
{
    if (!isBehind(status[u"observedGeneration"], json))
        return {};
    return Verdict{Health::Waiting, Tr::tr("Its controller has not acted on the latest change yet.")};
}

Verdict verdictFrom(const Condition &condition)
{
    const QString state = Tr::tr("%1 is %2").arg(condition.type, condition.status);
    const QString reason = condition.reason.isEmpty() ? QString() : u" (%1)"_s.arg(condition.reason);
    return {condition.health, QString(state + reason + ". "_L1 + sentence(condition.message)).trimmed()};
}

const KindRule *KindRule::of(QStringView group, QStringView kind)
{
    static const QList<KindRule> builtIn = podRules() + nodeRules() + workloadRules() + jobRules() + scalingRules()
                                         + storageRules() + networkRules() + controlPlaneRules();
    static const KindRule custom = customResourceRule();
    const auto found =
        std::ranges::find_if(builtIn, [&](const KindRule &rule) { return rule.kind == kind && rule.group == group; });
    if (found != builtIn.end())
        return &*found;
    return isBuiltIn(group) ? nullptr : &custom;
}

const KindRule *KindRule::forVersion(const QString &apiVersion, QStringView kind)
{
    return of(QStringView(apiVersion).first(std::max<qsizetype>(apiVersion.indexOf(u'/'), 0)), kind);
}

QList<Condition> KindRule::conditionsOf(const QJsonObject &object) const
{
    QList<Condition> conditions;
    for (const QJsonValue entry : object[u"status"][u"conditions"].toArray()) {
        Condition condition{entry[u"type"].toString(), entry[u"status"].toString(), entry[u"reason"].toString(),
                            entry[u"message"].toString()};
        condition.isStale = isBehind(entry[u"observedGeneration"], object);
        condition.health = condition.isStale ? Health::Unknown : meaningOf(condition, meanings);
        conditions.append(condition);
    }
    return conditions;
}

Verdict KindRule::verdictOn(const QJsonObject &object) const
{
    Verdict verdict = judge({object, object[u"spec"], object[u"status"], conditionsOf(object)});
    // A kind that is judged by its cells has its own word for this.
    if (judgeRow || verdict.health == Health::Bad || !object[u"metadata"][u"deletionTimestamp"].isString())
        return verdict;
    const QStringList finalizers = object[u"metadata"][u"finalizers"].toVariant().toStringList();
    return {Health::Waiting, finalizers.isEmpty()
                                 ? Tr::tr("It is being deleted.")
                                 : Tr::tr("It is being deleted, and waits for: %1.").arg(finalizers.join(", "_L1))};
}

} // namespace Podhatch
