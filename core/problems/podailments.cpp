#include "core/problems/podailments.h"

#include "core/base/tr.h"
#include "core/kinds/pod.h"
#include "core/kinds/podtrouble.h"
#include "core/problems/plainwords.h"
#include "core/usage/allowance.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// How long each state may last, in seconds, before it is a problem.
constexpr qint64 timeToFindRoom = 20;
constexpr qint64 timeToPassProbe = 30; // After the probe's own allowance.
constexpr qint64 timeToSetUp = 300;
constexpr qint64 timeToGetReady = 600;
constexpr qint64 steadyRun = 600; // The kubelet, too, forgets the crashes of a container that has run for so long.

class PodExamination
{
public:
    using Action = Problem::Step::Action;
    using Severity = Problem::Severity;

    PodExamination(const QJsonObject &json, qint64 created)
        : m_pod(Pod::fromJson(json))
        , m_spec(json[u"spec"])
        , m_status(json[u"status"])
        , m_started(std::max(secondsAt(m_status[u"startTime"]),
                             secondsAt(conditionIn(m_status, u"PodScheduled")[u"lastTransitionTime"])))
        , m_unready(std::max(m_started, secondsAt(conditionIn(m_status, u"Ready")[u"lastTransitionTime"])))
    {
        m_started = m_started ? m_started : created;
        m_unready = m_unready ? m_unready : created;
    }

    QList<Ailment> run()
    {
        if (m_pod.phase == "Failed"_L1)
            return {failure()};
        if (conditionIn(m_status, u"PodScheduled")[u"status"] == "False"_L1) {
            examinePlacement();
            return m_found;
        }
        for (const Pod::Container &container : std::as_const(m_pod.everyContainer)) {
            if (container.role != Pod::Container::Role::Ephemeral)
                examine(container);
        }
        if (conditionIn(m_status, u"Ready")[u"status"] != "True"_L1 && !m_isAccountedFor)
            examineReadiness();
        return m_found;
    }

private:
    void add(const Pod::Container &container, Ailment ailment)
    {
        m_isAccountedFor |= !container.isRunning();
        ailment.hasJustEnded = container.status[u"state"][u"terminated"].isObject();
        ailment.container = container.name;
        ailment.restarts = container.restarts();
        if (!ailment.since)
            ailment.since = m_unready;
        if (m_pod.everyContainer.size() > 1 && ailment.reason != "ImagePull"_L1)
            ailment.text = Tr::tr("%1 (container %2)").arg(ailment.text, container.name);
        m_found.append(ailment);
    }

    static QString endingOf(const Pod::Container &container, const QJsonValue &ended)
    {
        const QString limit = container.spec[u"resources"][u"limits"][u"memory"].toString();
        if (ended[u"reason"] == "OOMKilled"_L1)
            return limit.isEmpty() ? Tr::tr("for lack of memory on the node")
                                   : Tr::tr("for passing its memory limit of %1").arg(limit);
        if (ended[u"reason"] == "StartError"_L1 || ended[u"reason"] == "ContainerCannotRun"_L1)
            return Tr::tr("because its command cannot run: %1").arg(lastClauses(ended[u"message"].toString()));
        if (ended[u"exitCode"] == 0)
            return Tr::tr("because its command ended, though it should keep running");
        return ended.isObject() ? Tr::tr("with exit status %1").arg(ended[u"exitCode"].toInt())
                                : Tr::tr("for a reason that is not recorded");
    }

    static Ailment stopped(const Pod::Container &container, const QJsonValue &ended)
    {
        return {.reason = ended[u"reason"] == "OOMKilled"_L1 ? u"OOMKilled"_s : u"PodFailed"_s,
                .text = Tr::tr("failed %1").arg(endingOf(container, ended)),
                .severity = Severity::Warning,
                .action = Action::Log,
                .container = container.name,
                .since = secondsAt(ended[u"finishedAt"]),
                .isFinal = true};
    }

    Ailment failure() const
    {
        for (const Pod::Container &container : m_pod.everyContainer) {
            const QJsonValue ended = container.status[u"state"][u"terminated"];
            // A sidecar is stopped once the others have ended, so its status says nothing of the cause.
            const bool decides =
                container.role == Pod::Container::Role::Ordinary || container.role == Pod::Container::Role::Init;
            if (decides && ended[u"exitCode"].toInt() != 0 && !m_status[u"reason"].isString())
                return stopped(container, ended);
        }
        const QString why = m_status[u"message"].toString(m_status[u"reason"].toString());
        return {.reason = u"PodFailed"_s,
                .text = why.isEmpty() ? Tr::tr("failed") : Tr::tr("failed: %1").arg(why),
                .severity = Severity::Warning,
                .since = m_unready,
                .isFinal = true};
    }

    // A gate holds a pod back on purpose, and a pod of negative priority is there to fill spare room.
    void examinePlacement()
    {
        const QJsonValue scheduling = conditionIn(m_status, u"PodScheduled");
        if (scheduling[u"reason"] == "SchedulingGated"_L1 || m_spec[u"priority"].toInt() < 0)
            return;
        const Amounts request = allowanceOfPod(m_spec.toObject()).request;
        const QString why = whyUnschedulable(scheduling[u"message"].toString(), request.cpu, request.memory);
        const bool isMakingRoom = m_status[u"nominatedNodeName"].isString();
        m_found.append({.reason = u"Unschedulable"_s,
                        .text = Tr::tr("cannot be placed: %1").arg(why),
                        .severity = Severity::Warning,
                        .since = m_started,
                        .from = m_started + (isMakingRoom ? timeToSetUp : timeToFindRoom)});
    }

    void examine(const Pod::Container &container)
    {
        const QJsonValue waiting = container.status[u"state"][u"waiting"];
        const QJsonValue ended = container.status[u"state"][u"terminated"];
        const QJsonValue last = container.status[u"lastState"][u"terminated"];
        const QString reason = waiting[u"reason"].toString();
        const QString policy =
            container.spec[u"restartPolicy"].toString(m_spec[u"restartPolicy"].toString(u"Always"_s));
        if (ended.isObject()) {
            const bool mayEnd = container.role == Pod::Container::Role::Init || policy != "Always"_L1;
            m_isAccountedFor |= mayEnd && container.role != Pod::Container::Role::Init;
            if (mayEnd && ended[u"exitCode"] == 0)
                return;
            if (policy == "Never"_L1)
                add(container, stopped(container, ended));
            else if (container.restarts() > 0 || ended[u"reason"] == "OOMKilled"_L1)
                examineLastRun(container, ended);
        } else if (reason == "CrashLoopBackOff"_L1) {
            add(container, restarting(container, last));
        } else if (container.isRunning()) {
            if (last.isObject())
                examineLastRun(container, last);
            examineProbes(container);
        } else if (!reason.isEmpty() && reason != "ContainerCreating"_L1 && reason != "PodInitializing"_L1) {
            examineRefusal(container, reason, waiting[u"message"].toString());
        }
    }

    static Ailment restarting(const Pod::Container &container, const QJsonValue &ended)
    {
        const int status = ended[u"exitCode"].toInt();
        const bool isOutOfMemory = ended[u"reason"] == "OOMKilled"_L1;
        const QString ending = endingOf(container, ended);
        QString text = Tr::tr("restarted %1 times, last %2").arg(QString::number(container.restarts()), ending);
        if (container.restarts() < 2)
            text = (container.restarts() == 1 ? Tr::tr("restarted once, %1") : Tr::tr("stopped %1")).arg(ending);
        return {.reason = isOutOfMemory ? u"OOMKilled"_s : u"CrashLoop"_s,
                .text = text,
                .action = container.restarts() > 0 ? Action::PreviousLog : Action::Log,
                .mayBeProbe = !isOutOfMemory
                           && (container.spec.contains(u"livenessProbe") || container.spec.contains(u"startupProbe"))
                           && (status == 0 || status == 2 || status == 137 || status == 143)};
    }

    // Between two crashes a container runs, and may be ready. It has recovered once it clearly outlasts its last run.
    void examineLastRun(const Pod::Container &container, const QJsonValue &ended)
    {
        const qint64 end = secondsAt(ended[u"finishedAt"]);
        const qint64 begin = secondsAt(ended[u"startedAt"]);
        const qint64 lasted = begin > 0 ? end - begin : 0;
        const bool wasLostWithNode =
            ended[u"reason"] == "Unknown"_L1 || ended[u"reason"] == "ContainerStatusUnknown"_L1;
        Ailment ailment = restarting(container, ended);
        if (!container.isRunning()) {
            if (ailment.reason == "OOMKilled"_L1 || (lasted < steadyRun && !wasLostWithNode))
                add(container, ailment);
            return;
        }
        if (container.restarts() > 1 && lasted < steadyRun && !wasLostWithNode) {
            const qint64 restart = std::max(end, secondsAt(container.status[u"state"][u"running"][u"startedAt"]));
            ailment.until = restart + std::clamp<qint64>(2 * lasted, 60, steadyRun);
            add(container, ailment);
        }
        if (ailment.reason == "OOMKilled"_L1) {
            ailment.severity = Severity::Warning;
            ailment.since = end;
            ailment.until = end + restartsMatterFor;
            add(container, ailment);
        } else if (container.restarts() >= 3 && lasted >= steadyRun && lasted < restartsMatterFor && !wasLostWithNode
                   && (ended[u"exitCode"] != 0 || ailment.mayBeProbe)) { // A slow loop, which the kubelet never names.
            ailment.severity = Severity::Warning;
            ailment.since = end;
            ailment.until = end + std::min(2 * lasted, restartsMatterFor);
            add(container, ailment);
        }
    }

    // A startup probe has its own limit, after which the kubelet restarts the container.
    void examineProbes(const Pod::Container &container)
    {
        const qint64 start = secondsAt(container.status[u"state"][u"running"][u"startedAt"]);
        const QJsonValue probe = container.spec[u"readinessProbe"];
        if (container.role == Pod::Container::Role::Init) {
            m_isAccountedFor = true;
            m_found.append({.reason = u"StuckStarting"_s,
                            .text = Tr::tr("cannot start: the init container %1 has not finished").arg(container.name),
                            .severity = Severity::Warning,
                            .action = Action::Log,
                            .container = container.name,
                            .since = start,
                            .from = start + timeToGetReady});
        } else if (container.spec.contains(u"startupProbe") && !container.status[u"started"].toBool()) {
            m_isAccountedFor = true;
        } else if (probe.isObject() && !container.status[u"ready"].toBool()) {
            m_isAccountedFor = true;
            const qint64 allowance =
                probe[u"initialDelaySeconds"].toInt()
                + qint64(probe[u"periodSeconds"].toInt(10))
                      * std::max(probe[u"failureThreshold"].toInt(3), probe[u"successThreshold"].toInt());
            add(container, {.reason = u"ProbeFailing"_s,
                            .text = Tr::tr("cannot pass the readiness probe (%1)").arg(probeText(probe)),
                            .severity = Severity::Warning,
                            .action = Action::Log,
                            .from = std::max(start + allowance, m_unready) + timeToPassProbe});
        }
    }

    void examineRefusal(const Pod::Container &container, const QString &reason, const QString &message)
    {
        if (reason.contains("Image"_L1) || reason == "RegistryUnavailable"_L1
            || reason == "SignatureValidationFailed"_L1) {
            const QString image = Tr::tr("cannot pull the image %1").arg(container.spec[u"image"].toString());
            const QString why = whyNoImage(reason, message);
            add(container, {.reason = u"ImagePull"_s,
                            .text = why.isEmpty() ? image : u"%1: %2"_s.arg(image, why),
                            .isExplained = !why.isEmpty()});
        } else if (const std::optional<MissingSetting> missing = missingSettingIn(message)) {
            add(container, {.reason = missing->reason(), .text = Tr::tr("cannot start: %1").arg(missing->text())});
        } else if (container.status[u"lastState"][u"terminated"][u"reason"] == "StartError"_L1) {
            add(container, restarting(container, container.status[u"lastState"][u"terminated"]));
        } else {
            add(container, {.reason = u"CannotStart"_s,
                            .text = Tr::tr("cannot start: %1").arg(message.isEmpty() ? reason : lastClauses(message))});
        }
    }

    void addNeedsOfVolumes(Ailment &ailment) const
    {
        const auto note = [&ailment](const QJsonValue &holder) {
            const QJsonValue map = holder[u"configMap"];
            const QJsonValue secret = holder[u"secret"];
            if (map.isObject() && !map[u"optional"].toBool())
                ailment.configMaps.append(map[u"name"].toString());
            if (secret.isObject() && !secret[u"optional"].toBool())
                ailment.secrets.append(secret[u"secretName"].toString(secret[u"name"].toString()));
        };
        for (const QJsonValue volume : m_spec[u"volumes"].toArray()) {
            note(volume);
            for (const QJsonValue source : volume[u"projected"][u"sources"].toArray())
                note(source);
        }
    }

    void examineReadiness()
    {
        const bool hasBegun = std::ranges::any_of(m_pod.everyContainer, [](const Pod::Container &container) {
            return container.isRunning() || container.restarts() > 0
                || container.status[u"state"][u"terminated"].isObject();
        });
        if (m_pod.phase == "Pending"_L1) {
            Ailment ailment{.reason = u"StuckStarting"_s,
                            .text = Tr::tr("cannot start: the node has not finished setting up"),
                            .severity = Severity::Warning,
                            .since = m_started,
                            .from = m_started + (hasBegun ? timeToGetReady : timeToSetUp)};
            if (!hasBegun)
                addNeedsOfVolumes(ailment);
            m_found.append(ailment);
            return;
        }
        QString text = Tr::tr("cannot get ready: the node %1 has not reported in").arg(m_spec[u"nodeName"].toString());
        for (const QJsonValue gate : m_spec[u"readinessGates"].toArray()) {
            if (const QString type = gate[u"conditionType"].toString();
                conditionIn(m_status, type)[u"status"] != "True"_L1)
                text = Tr::tr("cannot get ready: the readiness gate %1 is closed").arg(type);
        }
        m_found.append({.reason = u"NotReady"_s,
                        .text = text,
                        .severity = Severity::Warning,
                        .since = m_unready,
                        .from = m_unready + timeToSetUp});
    }

    Pod m_pod;
    QJsonValue m_spec;
    QJsonValue m_status;
    qint64 m_started;
    qint64 m_unready;
    bool m_isAccountedFor = false; // A container's state says why the pod is not ready.
    QList<Ailment> m_found;
};

} // namespace

QList<Ailment> ailmentsOf(const QJsonObject &json, qint64 created)
{
    return PodExamination(json, created).run();
}

Ailment unseenByScheduler(qint64 created)
{
    static const QString text = Tr::tr("cannot be placed: the scheduler has not answered");
    return {.reason = u"Unschedulable"_s,
            .text = text,
            .severity = Problem::Severity::Warning,
            .since = created,
            .from = created + timeToSetUp};
}

} // namespace Podhatch
