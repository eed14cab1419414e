#pragma once

#include "core/kinds/health.h"

#include <QJsonObject>
#include <QList>

#include <functional>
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

// An object as a rule reads it.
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

// How the health of one kind is read. The table's dot, its filter and the details all ask here.
struct KindRule
{
    using Cells = std::function<QStringView(QStringView column)>;

    // A custom resource gets the conventions of kstatus. A built-in kind that has no health gets nothing.
    static const KindRule *of(QStringView group, QStringView kind);
    static const KindRule *forVersion(const QString &apiVersion, QStringView kind);

    Verdict verdictOn(const QJsonObject &object) const;
    QList<Condition> conditionsOf(const QJsonObject &object) const;

    QStringView group;
    QStringView kind;
    Verdict (*judge)(const Observed &object);
    QList<ConditionMeaning> meanings = {};
    // For kinds with very many objects, whose cells say enough: their tables do without the objects.
    Health (*judgeRow)(const Cells &cell) = nullptr;
};

Verdict verdictFrom(const Condition &condition);

} // namespace Podhatch
