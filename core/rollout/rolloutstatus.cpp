#include "core/rollout/rolloutstatus.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/kinds/builtin/workload.h"
#include "core/resources/objectwatch.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

bool hasPassedDeadline(const QJsonValue &status)
{
    const QJsonArray conditions = status[u"conditions"].toArray();
    return std::any_of(conditions.begin(), conditions.end(), [](const QJsonValue &each) {
        return each[u"type"] == "Progressing"_L1 && each[u"reason"] == "ProgressDeadlineExceeded"_L1;
    });
}

// Reads the counts, and gives the first of kubectl's reasons to wait that holds.
class StatusReader
{
public:
    explicit StatusReader(const QJsonObject &workload)
        : m_spec(workload[u"spec"])
        , m_status(workload[u"status"])
        , m_name(printable(workload[u"metadata"][u"name"].toString()))
        , m_isObserved(m_status[u"observedGeneration"].toInteger()
                       >= std::max<qint64>(workload[u"metadata"][u"generation"].toInteger(), 1))
    {
    }

    RolloutStatus deployment()
    {
        takeCounts(m_spec[u"replicas"].toInt(1), u"replicas", u"updatedReplicas", u"availableReplicas");
        const QString waiting = u"Waiting for deployment \"%1\" rollout to finish: "_s.arg(m_name);
        if (!m_isObserved)
            return unobserved(u"deployment"_s);
        if (hasPassedDeadline(m_status)) {
            m_result.phase = RolloutStatus::Phase::Stuck;
            return saying(u"deployment \"%1\" exceeded its progress deadline"_s.arg(m_name),
                          Tr::tr("It has made no progress within its deadline."));
        }
        if (m_result.updated < m_result.wanted)
            return updating(waiting + u"%1 out of %2 new replicas have been updated..."_s, m_result.wanted);
        if (m_result.old > 0)
            return saying(waiting + u"%1 old replicas are pending termination..."_s.arg(m_result.old),
                          Tr::tr("Old pods still to be removed: %L1.").arg(m_result.old));
        if (m_result.available < m_result.updated)
            return starting(waiting + u"%1 of %2 updated replicas are available..."_s, m_result.updated);
        return complete(u"deployment \"%1\" successfully rolled out"_s.arg(m_name));
    }

    RolloutStatus daemonSet()
    {
        takeCounts(count(u"desiredNumberScheduled"), u"currentNumberScheduled", u"updatedNumberScheduled",
                   u"numberAvailable");
        const QString waiting = u"Waiting for daemon set \"%1\" rollout to finish: "_s.arg(m_name);
        if (!m_isObserved)
            return unobserved(u"daemon set"_s);
        if (m_result.updated < m_result.wanted)
            return updating(waiting + u"%1 out of %2 new pods have been updated..."_s, m_result.wanted);
        if (m_result.available < m_result.wanted)
            return starting(waiting + u"%1 of %2 updated pods are available..."_s, m_result.wanted);
        return complete(u"daemon set \"%1\" successfully rolled out"_s.arg(m_name));
    }

    RolloutStatus statefulSet()
    {
        takeCounts(m_spec[u"replicas"].toInt(1), u"replicas", u"updatedReplicas", u"readyReplicas");
        if (!m_isObserved)
            return unobserved(u"statefulset"_s);
        if (const int missing = m_result.wanted - m_result.available; missing > 0)
            return saying(u"Waiting for %1 pods to be ready..."_s.arg(missing),
                          Tr::tr("Pods that are not ready yet: %L1.").arg(missing));
        const QJsonValue strategy = m_spec[u"updateStrategy"];
        if (strategy[u"rollingUpdate"].isObject()) {
            const int partition = strategy[u"rollingUpdate"][u"partition"].toInt();
            if (m_result.updated < m_result.wanted - partition)
                return updating(u"Waiting for partitioned roll out to finish: %1 out of %2 new pods have been "
                                "updated..."_s,
                                m_result.wanted - partition);
            complete(u"partitioned roll out complete: %1 new pods have been updated..."_s.arg(m_result.updated));
            if (partition > 0 && m_result.old > 0)
                m_result.detail =
                    Tr::tr("Pods that its partition keeps at an earlier revision: %L1.").arg(m_result.old);
            return m_result;
        }
        const QString revision = printable(m_status[u"updateRevision"].toString());
        // Under OnDelete, the controller may never move currentRevision on.
        const bool isBehind = strategy[u"type"] == "OnDelete"_L1
                                ? m_result.updated < m_result.wanted
                                : m_status[u"updateRevision"] != m_status[u"currentRevision"];
        if (isBehind)
            return saying(
                u"waiting for statefulset rolling update to complete %1 pods at revision %2..."_s.arg(m_result.updated)
                    .arg(revision),
                updatedOf(m_result.wanted));
        return complete(
            u"statefulset rolling update complete %1 pods at revision %2..."_s.arg(m_result.updated).arg(revision));
    }

private:
    int count(QStringView name) const { return m_status[name].toInt(); }

    void takeCounts(int wanted, QStringView present, QStringView updated, QStringView available)
    {
        m_result.wanted = wanted;
        m_result.updated = count(updated);
        m_result.available = count(available);
        m_result.old = std::max(count(present) - count(updated), 0);
    }

    RolloutStatus saying(const QString &line, const QString &detail)
    {
        m_result.line = line;
        m_result.detail = detail;
        return m_result;
    }

    RolloutStatus unobserved(const QString &kind)
    {
        return saying(u"Waiting for %1 spec update to be observed..."_s.arg(kind), awaitingController().reason);
    }

    QString updatedOf(int total) const
    {
        return Tr::tr("Pods with the newest template: %L1 of %L2.").arg(m_result.updated).arg(total);
    }

    RolloutStatus updating(const QString &form, int total)
    {
        return saying(form.arg(m_result.updated).arg(total), updatedOf(total));
    }

    RolloutStatus starting(const QString &form, int total)
    {
        return saying(form.arg(m_result.available).arg(total),
                      Tr::tr("New pods that are available: %L1 of %L2.").arg(m_result.available).arg(total));
    }

    RolloutStatus complete(const QString &line)
    {
        m_result.phase = RolloutStatus::Phase::Complete;
        m_result.isDone = true;
        return saying(line, m_result.wanted == 0 ? Tr::tr("It is meant to have no pods.")
                                                 : Tr::tr("Every pod has the newest template and is available."));
    }

    QJsonValue m_spec;
    QJsonValue m_status;
    QString m_name;
    bool m_isObserved;
    RolloutStatus m_result;
};

class RolloutWait : public Job<Done>
{
public:
    RolloutWait(ObjectRef workload, qint64 revision, Following following,
                std::function<void(const RolloutStatus &)> report, QObject *owner)
        : Job(owner)
        , m_workload(std::move(workload))
        , m_revision(revision)
        , m_following(following)
        , m_report(std::move(report))
    {
        ask();
    }

private:
    // A watch is silent about a login that has lapsed or a role that was taken away, so this also asks now and then.
    void ask()
    {
        fetchObject(m_workload, this)->then([this](const Result<QJsonObject> &json) {
            const bool isFirst = m_uid.isEmpty();
            if (!json && (isFirst || !json.error().isTransient()))
                finish(!isFirst && json.error().kind == Error::Kind::NotFound ? deleted() : json.error());
            else if (isFirst)
                begin(*json);
            if (!isFinished())
                QTimer::singleShot(std::chrono::seconds(20), this, [this] { ask(); });
        });
    }

    void begin(const QJsonObject &json)
    {
        m_uid = json[u"metadata"][u"uid"].toString();
        judge(json);
        if (m_following == Following::No)
            finish(Done());
        if (!isFinished())
            connect(new ObjectWatch(m_workload, this), &ObjectWatch::seen, this, &RolloutWait::judge);
    }

    Error deleted() const { return {Error::Kind::NotFound, Tr::tr("%1 has been deleted.").arg(placeOf(m_workload))}; }

    std::optional<Error> obstacleIn(const QJsonObject &json, const RolloutStatus &status) const
    {
        if (json[u"metadata"][u"uid"].toString() != m_uid)
            return deleted();
        const qint64 running =
            json[u"metadata"][u"annotations"][u"deployment.kubernetes.io/revision"].toString().toLongLong();
        if (m_revision > 0 && m_workload.kind.is(u"deployments.apps") && running != m_revision)
            return Error(
                Error::Kind::Changed,
                u"desired revision (%1) is different from the running revision (%2)"_s.arg(m_revision).arg(running));
        if (status.phase == RolloutStatus::Phase::Stuck || status.phase == RolloutStatus::Phase::OnDelete)
            return Error(Error::Kind::Rejected, status.line);
        return {};
    }

    void judge(const QJsonObject &json)
    {
        if (isFinished())
            return;
        const RolloutStatus status = RolloutStatus::of(json);
        if (const std::optional<Error> obstacle = obstacleIn(json, status)) {
            finish(*obstacle);
            return;
        }
        if (status.line != m_last.line || status.isPaused != m_last.isPaused)
            m_report(status);
        m_last = status;
        if (status.isDone)
            finish(Done());
    }

    ObjectRef m_workload;
    qint64 m_revision;
    Following m_following;
    std::function<void(const RolloutStatus &)> m_report;
    QString m_uid;
    RolloutStatus m_last;
};

RolloutStatus statusByKind(const QJsonObject &workload)
{
    StatusReader reader(workload);
    if (workload[u"kind"] == "StatefulSet"_L1)
        return reader.statefulSet();
    return workload[u"kind"] == "DaemonSet"_L1 ? reader.daemonSet() : reader.deployment();
}

} // namespace

RolloutStatus RolloutStatus::of(const QJsonObject &workload)
{
    RolloutStatus status = statusByKind(workload);
    if (Podhatch::isPaused(workload)) {
        status.isPaused = true;
        if (status.phase != Phase::Stuck) // A Deployment keeps that condition through a pause.
            status.phase = Phase::Paused;
    } else if (workload[u"spec"][u"updateStrategy"][u"type"] == "OnDelete"_L1) {
        status.phase = Phase::OnDelete;
        status.line = u"rollout status is only available for RollingUpdate strategy type"_s;
    }
    return status;
}

Job<Done> *awaitRollout(const ObjectRef &workload, qint64 revision, Following following,
                        const std::function<void(const RolloutStatus &)> &report, QObject *owner)
{
    return new RolloutWait(workload, revision, following, report, owner);
}

} // namespace Podhatch
