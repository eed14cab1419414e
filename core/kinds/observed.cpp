#include "core/kinds/observed.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonArray>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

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
    return awaitingController();
}

Verdict verdictFrom(const Condition &condition)
{
    const QString state = Tr::tr("%1 is %2").arg(condition.type, condition.status);
    const QString reason = condition.reason.isEmpty() ? QString() : u" (%1)"_s.arg(condition.reason);
    return {condition.health, QString(state + reason + ". "_L1 + sentence(condition.message)).trimmed()};
}

QList<Condition> conditionsOf(const QJsonObject &object, const QList<ConditionMeaning> &meanings)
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

Verdict awaitingController()
{
    return {Health::Waiting, Tr::tr("Its controller has not acted on the latest change yet.")};
}

} // namespace Podhatch
