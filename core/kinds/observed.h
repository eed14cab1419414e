#pragma once

#include "core/kinds/health.h"

#include <QJsonObject>
#include <QList>

#include <optional>

namespace Podhatch {

// One entry of an object's status.conditions.
struct Condition
{
    bool isTrue() const { return status == u"True"; }
    bool isFalse() const { return status == u"False"; }

    QString type;
    QString status;
    QString reason;
    QString message;
    Health health = Health::Unknown; // What it means for its kind.
    bool isStale = false;            // It describes an earlier generation.
};

// What a type of condition means for one kind. A type that a kind does not list is neutral.
struct ConditionMeaning
{
    // For a type that says that all is well, and for one that reports a problem.
    static ConditionMeaning wanted(QStringView type, Health otherwise = Health::Waiting);
    static ConditionMeaning unwanted(QStringView type, Health otherwise = Health::Bad);

    QStringView type;
    Health whenTrue;
    Health whenFalse;
    Health whenUnknown = Health::Unknown;
    QList<std::pair<QStringView, Health>> byReason = {}; // It comes before the status.
};

// An object as its kind judges it.
struct Observed
{
    Condition condition(QStringView type) const; // An empty one if there is none.
    // That of the first condition in the worst state, if any is unhealthy.
    std::optional<Verdict> worstCondition() const;
    std::optional<Verdict> lag() const; // If its controller has not seen the latest change.

    QJsonValue json;
    QJsonValue spec;
    QJsonValue status;
    QList<Condition> conditions;
};

QList<Condition> conditionsOf(const QJsonObject &object, const QList<ConditionMeaning> &meanings);
Verdict verdictFrom(const Condition &condition);
Verdict awaitingController(); // For an object whose status describes an earlier generation.

} // namespace Podhatch
