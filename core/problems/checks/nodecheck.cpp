#include "core/problems/inspection.h"

#include "core/base/tr.h"
#include "core/kinds/kinddescription.h"
#include "core/problems/plainwords.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString nodeConditionText(const Condition &condition)
{
    if (condition.type == "Ready"_L1)
        return condition.isFalse()
                 ? Tr::tr("Not ready: %1").arg(condition.message.isEmpty() ? condition.reason : condition.message)
                 : Tr::tr("Not ready: its kubelet has stopped reporting");
    const QHash<QString, QString> known{{u"MemoryPressure"_s, Tr::tr("Short of memory, so it evicts pods")},
                                        {u"DiskPressure"_s, Tr::tr("Short of disk space, so it evicts pods")},
                                        {u"PIDPressure"_s, Tr::tr("Short of process IDs, so it evicts pods")},
                                        {u"NetworkUnavailable"_s, Tr::tr("Its network is not set up")}};
    return known.value(condition.type, verdictFrom(condition).reason);
}

} // namespace

void checkNodes(Inspection &inspection)
{
    constexpr qint64 timeToJoin = 300;
    QHash<QString, qsizetype> pods;
    for (const Item *pod : inspection.all(Source::Pods)) {
        if (pod->pod().hasEnded)
            continue;
        ++pods[pod->pod().node];
        if (inspection.isOnLostNode(*pod))
            inspection.noteCauseFor(inspection.principalOf(*pod).object);
    }
    for (const Item *node : inspection.all(Source::Nodes)) {
        const qsizetype count = pods.value(node->name);
        if (count == 0 && (node->deleted || !inspection.inventory().namespaces.isEmpty()))
            continue;
        const Observed observed{{}, {}, {}, conditionsOf(node->json, KindDescription::of(u"", u"Node").meanings)};
        Condition worst = observed.condition(u"Ready");
        for (const Condition &each : observed.conditions) {
            if (isUnhealthy(each.health) && each.health > worst.health)
                worst = each;
        }
        const bool isReadiness = worst.type == "Ready"_L1;
        const bool mayBeJoining = worst.type == "NetworkUnavailable"_L1 || saysNodeIsJoining(worst.message);
        if (!isUnhealthy(worst.health) || (mayBeJoining && !inspection.hasCome(node->created + timeToJoin)))
            continue;

        const bool isCordoned = node->spec()[u"unschedulable"].toBool();
        QString text = nodeConditionText(worst);
        if (isReadiness && count > 0)
            text = (count == 1 ? Tr::tr("%1; %2 pod is on it") : Tr::tr("%1; %2 pods are on it"))
                       .arg(text, QString::number(count));
        const ObjectRef object = inspection.refTo(*node);
        inspection.report({
            .object = object,
            .severity =
                worst.health == Health::Bad && !isCordoned ? Problem::Severity::Fault : Problem::Severity::Warning,
            .reason = isReadiness ? u"NodeNotReady"_s : u"NodeUnwell"_s,
            .text = text,
            .pods = count,
            .since = secondsAt(conditionIn(node->status(), worst.type)[u"lastTransitionTime"]),
            .steps = {{Problem::Step::Action::Open, object}, {Problem::Step::Action::Pods, object}},
        });
    }
}

} // namespace Podhatch
