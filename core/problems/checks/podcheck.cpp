#include "core/problems/inspection.h"

#include "core/base/tr.h"
#include "core/kinds/kinddescription.h"
#include "core/problems/plainwords.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Finds each pod's worst ailment, and makes one problem of those that a workload's pods share.
class PodCheck
{
public:
    explicit PodCheck(Inspection &inspection)
        : m_inspection(inspection)
    {
    }

    void run()
    {
        for (const Item *pod : m_inspection.all(Source::Pods)) {
            if (pod->pod().ailments.isEmpty() || m_inspection.isLeaving(*pod) || m_inspection.isOnLostNode(*pod))
                continue;
            std::optional<Ailment> worst;
            for (Ailment ailment : pod->pod().ailments) {
                refine(ailment, *pod);
                if (counts(ailment, *pod) && (!worst || ailment.severity < worst->severity))
                    worst = ailment;
            }
            if (worst)
                add(*pod, *worst);
        }
        for (const Group &group : std::as_const(m_groups))
            report(group);
    }

private:
    using Action = Problem::Step::Action;

    struct Group
    {
        Principal principal;
        Inspection::Items pods;
        const Item *example = nullptr;
        Ailment ailment; // The example's.
        qint64 since = 0;
    };

    bool counts(const Ailment &ailment, const Item &pod)
    {
        constexpr int usualAttempts = 6;
        constexpr qint64 day = 86'400;
        // A controller replaces a pod that has failed, or else reports its own failure.
        if (ailment.isFinal)
            return pod.owner.name.isEmpty()
                && !m_inspection.hasCome((ailment.since ? ailment.since : pod.created) + day);
        const bool isAttempt = ailment.reason == "CrashLoop"_L1 || ailment.reason == "OOMKilled"_L1;
        if (isAttempt && pod.owner.kind == "Job.batch"_L1 && ailment.restarts <= usualAttempts)
            return false;
        return m_inspection.hasCome(ailment.from) && !m_inspection.hasCome(ailment.until);
    }

    // The events, and the lists of other kinds, know what the pod's status leaves out.
    void refine(Ailment &ailment, const Item &pod)
    {
        if (ailment.reason == "StuckStarting"_L1 && ailment.container.isEmpty())
            refineSetUp(ailment, pod);
        else if (ailment.reason == "ImagePull"_L1)
            refinePull(ailment, pod);
        else if (ailment.mayBeProbe || ailment.reason == "ProbeFailing"_L1)
            refineProbe(ailment, pod);
    }

    std::optional<MissingSetting> missingSetting(const Ailment &ailment, const Item &pod)
    {
        for (const bool isSecret : {false, true}) {
            const Source source = isSecret ? Source::Secrets : Source::ConfigMaps;
            for (const QString &name : isSecret ? ailment.secrets : ailment.configMaps) {
                if (m_inspection.knows(source, pod.namespaceName)
                    && !m_inspection.find(source, pod.namespaceName, name))
                    return MissingSetting{isSecret, name};
            }
        }
        const WarningFacts *event = m_inspection.warningOn(
            pod, u"FailedMount", [](const QString &message) { return missingSettingIn(message).has_value(); });
        std::optional<MissingSetting> told = event ? missingSettingIn(event->message) : std::nullopt;
        if (told
            && m_inspection.find(told->isSecret ? Source::Secrets : Source::ConfigMaps, pod.namespaceName, told->name))
            return {};
        return told;
    }

    void refineSetUp(Ailment &ailment, const Item &pod)
    {
        constexpr qint64 timeToCreateSetting = 10;
        constexpr qint64 timeToMoveVolume = 120;
        if (const std::optional<MissingSetting> missing = missingSetting(ailment, pod)) {
            ailment.reason = missing->reason();
            ailment.text = Tr::tr("cannot start: %1").arg(missing->text());
            ailment.severity = Problem::Severity::Fault;
            ailment.from = ailment.since + timeToCreateSetting;
            return;
        }
        const auto isOfUse = [](const QString &message) { return !missingSettingIn(message); };
        for (const char16_t *reason : {u"FailedAttachVolume", u"FailedMount", u"FailedCreatePodSandBox"}) {
            if (const WarningFacts *event = m_inspection.warningOn(pod, reason, isOfUse)) {
                ailment.text = Tr::tr("cannot start: %1").arg(lastClauses(event->message));
                // One complaint is often followed by success, and then by a long pull of the image.
                if (event->count > 1)
                    ailment.from = ailment.since + timeToMoveVolume;
                return;
            }
        }
    }

    void refinePull(Ailment &ailment, const Item &pod)
    {
        const auto saysWhy = [](const QString &message) { return !whyNoImage({}, message).isEmpty(); };
        const WarningFacts *event = ailment.isExplained ? nullptr : m_inspection.warningOn(pod, u"Failed", saysWhy);
        if (event)
            ailment.text += ": "_L1 + whyNoImage({}, event->message);
    }

    void refineProbe(Ailment &ailment, const Item &pod)
    {
        const auto isOfReadiness = [](const QString &message) {
            const std::optional<ProbeFailure> failure = probeFailureIn(message);
            return failure && failure->probe == ProbeFailure::Probe::Readiness;
        };
        const auto isFatal = [](const QString &message) {
            const std::optional<ProbeFailure> failure = probeFailureIn(message);
            return failure && failure->probe != ProbeFailure::Probe::Readiness;
        };
        const WarningFacts *event =
            m_inspection.warningOn(pod, u"Unhealthy", ailment.mayBeProbe ? +isFatal : +isOfReadiness);
        const std::optional<ProbeFailure> failure = event ? probeFailureIn(event->message) : std::nullopt;
        if (!failure)
            return;
        if (ailment.mayBeProbe) {
            ailment.reason = u"ProbeFailing"_s;
            ailment.text = failure->probe == ProbeFailure::Probe::Liveness
                             ? Tr::tr("restarted for failing the liveness probe")
                             : Tr::tr("restarted for failing the startup probe");
        }
        if (!failure->answer.isEmpty())
            ailment.text += ": "_L1 + failure->answer;
    }

    void add(const Item &pod, const Ailment &ailment)
    {
        const Principal principal = m_inspection.principalOf(pod);
        const ObjectRef &object = principal.object;
        Group &group =
            m_groups[QStringList{object.kind.groupKind(), object.namespaceName, object.name, ailment.reason}];
        group.principal = principal;
        group.pods.append(&pod);
        group.since = group.since ? std::min(group.since, ailment.since) : ailment.since;
        if (!group.example
            || std::tie(ailment.severity, group.ailment.restarts, pod.name)
                   < std::tie(group.ailment.severity, ailment.restarts, group.example->name)) {
            group.example = &pod;
            group.ailment = ailment;
        }
    }

    static bool hasNoReadyPod(const Item &workload)
    {
        const bool isCounted = workload.source == Source::Deployments || workload.source == Source::StatefulSets
                            || workload.source == Source::DaemonSets;
        return isCounted && workload.status()[u"readyReplicas"].toInt(workload.status()[u"numberReady"].toInt()) == 0;
    }

    QList<Problem::Step> stepsFor(const Group &group) const
    {
        const ObjectRef pod = m_inspection.refTo(*group.example);
        QList<Problem::Step> steps;
        if (group.ailment.action == Action::PreviousLog && group.ailment.hasJustEnded)
            steps.append({Action::Log, pod, group.ailment.container, true});
        else if (group.ailment.action != Action::Open)
            steps.append({group.ailment.action, pod, group.ailment.container});
        steps.append({Action::Open, pod});
        if (hasPods(group.principal.object.kind))
            steps.append({Action::Pods, group.principal.object});
        return steps;
    }

    // A new pod may wait for a new node, or be slow to get ready. Only a Deployment has a deadline of its own.
    bool mayYetPass(const Group &group, const RolloutFacts &rollout)
    {
        constexpr qint64 usualDeadline = 600;
        if (group.ailment.severity == Problem::Severity::Fault || rollout.isOverdue)
            return false;
        return group.principal.item->source == Source::Deployments
            || !m_inspection.hasCome(group.since + usualDeadline);
    }

    void report(const Group &group)
    {
        constexpr qint64 suspectFor = 3600; // A rollout that has finished is still the likely cause for so long.
        const Item *workload = group.principal.item;
        const qsizetype count = group.pods.size();
        const QString counted =
            (count == 1 ? Tr::tr("%1 pod %2") : Tr::tr("%1 pods %2")).arg(QString::number(count), group.ailment.text);
        Problem problem{
            .object = group.principal.object,
            .severity = workload && hasNoReadyPod(*workload) ? Problem::Severity::Fault : group.ailment.severity,
            .reason = group.ailment.reason,
            .text = count == 1 ? capitalised(group.ailment.text) : counted,
            .pods = count,
            .pod = group.example->name,
            .container = group.ailment.container,
            .since = group.since,
            .steps = stepsFor(group),
        };
        const RolloutFacts rollout = workload ? m_inspection.rolloutOf(*workload) : RolloutFacts();
        const bool areAllNew =
            std::ranges::all_of(group.pods, [&rollout](const Item *pod) { return rollout.made(*pod); });
        const bool isPast =
            group.ailment.until != Ailment().until && group.ailment.severity == Problem::Severity::Warning;
        if (areAllNew && rollout.canUndo) {
            const bool isHeldUp = rollout.isUnderWay && !isPast;
            const bool isStuck = isHeldUp && !mayYetPass(group, rollout);
            const bool isSuspect = isHeldUp ? isStuck : !m_inspection.hasCome(rollout.time + suspectFor);
            problem.steps.insert(isSuspect ? 0 : problem.steps.size(), {Action::RollBack, problem.object});
            if (isStuck)
                problem.text =
                    Tr::tr("Rollout of revision %1 is stuck: %2").arg(QString::number(rollout.revision), counted);
        }
        if (rollout.isOverdue && !isPast)
            problem.severity = Problem::Severity::Fault;
        if (!isPast)
            m_inspection.noteCauseFor(problem.object);
        m_inspection.report(problem);
    }

    Inspection &m_inspection;
    QHash<QStringList, Group> m_groups;
};

} // namespace

void checkPods(Inspection &inspection)
{
    PodCheck(inspection).run();
}

} // namespace Podhatch
