#include "core/lease/helperpod.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/changerequest.h"
#include "core/kinds/helpermarks.h"
#include "core/lease/helpertrouble.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QRegularExpression>
#include <QTimer>

using namespace std::chrono_literals;
using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// With the ending that the Job gives its pod, it still fits in a host name.
QString freshHelperName(const QString &about)
{
    static const QRegularExpression unfit(u"[^a-z0-9]+"_s);
    const QStringList words = about.left(32).split(unfit, Qt::SkipEmptyParts) << QString::fromLatin1(randomToken(3));
    return helperPrefix.toString() + words.join(u'-');
}

QJsonObject metadataOfHelper(const HelperPod &helper)
{
    // A mesh's proxy would keep the pod from ending, and a copy of a pod has one already.
    const QJsonObject annotations{{u"kubectl.kubernetes.io/default-container"_s, helper.container},
                                  {u"sidecar.istio.io/inject"_s, u"false"_s},
                                  {u"linkerd.io/inject"_s, u"disabled"_s}};
    return {{u"labels"_s, QJsonObject{{helperLabel.toString(), helper.purpose}}}, {u"annotations"_s, annotations}};
}

QJsonObject specOfHelper(const HelperPod &helper)
{
    // While the shell waits for sleep, it reaps orphans. Without sleep, it waits on an input that never ends.
    const QString wait = u"trap 'exit 0' TERM; sleep %1 2>/dev/null & wait $! || while read -r _; do :; done"_s.arg(
        HelperJob::lifetime.count());
    QJsonArray containers;
    for (const QJsonValue entry : helper.spec[u"containers"].toArray()) {
        QJsonObject container = entry.toObject();
        if (entry[u"name"] == helper.container) {
            container.insert(u"command", QJsonArray{u"sh"_s, u"-c"_s, wait});
            container.insert(u"stdin", true);
            for (const char16_t *field : {u"args", u"stdinOnce", u"tty"})
                container.remove(QStringView(field));
        }
        containers.append(container);
    }
    QJsonObject spec = helper.spec;
    spec.insert(u"containers", containers);
    spec.insert(u"restartPolicy", u"Never"_s);
    spec.insert(u"terminationGracePeriodSeconds", 2);
    return spec;
}

// Of what a helper takes, what the role lacks, as "patch jobs". Where the server does not say, it judges later.
QStringList missingRights(const ClusterPtr &cluster, const QString &namespaceName, const Worker &worker)
{
    const ObjectRef jobs{cluster, ResourceKind::jobs(), namespaceName, {}};
    const ObjectRef pods = ObjectRef::pod(cluster, namespaceName, {});
    QStringList missing;
    int pending = 0;
    QObject scope;
    const auto ask = [&](const QString &verb, const ObjectRef &object, const QString &subresource) {
        const QString what = subresource.isEmpty() ? object.kind.resource : object.kind.resource + u'/' + subresource;
        ++pending;
        mayDo(verb, object, subresource, &scope)
            ->then([&missing, &pending, right = u"%1 %2"_s.arg(verb, what)](const Result<bool> &may) {
                if (may && !*may)
                    missing.append(right);
                --pending;
            });
    };
    for (const QString &verb : {u"create"_s, u"patch"_s, u"delete"_s})
        ask(verb, jobs, {});
    for (const QString &verb : {u"create"_s, u"list"_s})
        ask(verb, pods, {});
    for (const QString &verb : {u"create"_s, u"get"_s})
        ask(verb, pods, u"exec"_s);
    worker.waitUntil([&pending] { return pending == 0; });
    // One verb is for SPDY and the other for WebSockets, and either will do.
    if (!missing.removeOne(u"get pods/exec"_s))
        missing.removeOne(u"create pods/exec"_s);
    missing.sort();
    return missing;
}

void giveHelperResources(HelperPod &helper)
{
    QJsonArray containers;
    for (const QJsonValue entry : helper.spec.value(u"containers").toArray()) {
        QJsonObject container = entry.toObject();
        if (entry[u"name"] == helper.container)
            container.insert(u"resources", helper.resourcesForQuota);
        containers.append(container);
    }
    helper.spec.insert(u"containers", containers);
}

Result<ChangeAnswer> tryHelper(const Permit &permit, const HelperPod &helper, const QString &name, const Worker &worker)
{
    QJsonObject metadata = metadataOfHelper(helper);
    metadata.insert(u"name", name);
    const QJsonObject pod{{u"apiVersion"_s, u"v1"_s},
                          {u"kind"_s, u"Pod"_s},
                          {u"metadata"_s, metadata},
                          {u"spec"_s, specOfHelper(helper)}};
    const QByteArray target = apiTarget(ResourceKind::pods().pathIn(helper.namespaceName), {{"dryRun", "All"}});
    return worker.await(sendChange(permit, jsonRequest("POST", target, pod), nullptr));
}

// A Job is accepted even if its pod will not be, so the pod is first tried in a dry run.
Result<Done> checkAdmission(const Permit &permit, HelperPod &helper, const QString &name, const Worker &worker)
{
    QStringList missing = missingRights(permit.cluster(), helper.namespaceName, worker);
    if (worker.isCancelled())
        return Worker::cancelledError();
    const bool mayTry = !missing.removeOne(u"create pods"_s);
    if (!missing.isEmpty())
        return Error(Error::Kind::Forbidden,
                     Tr::tr("Your role may not run a helper pod in the namespace %1. It lacks: %2.")
                         .arg(printable(helper.namespaceName), missing.join(", "_L1)),
                     Tr::tr("Ask the cluster's administrator for those rights."));
    if (!mayTry)
        return Done();

    Result<ChangeAnswer> tried = tryHelper(permit, helper, name, worker);
    if (!tried && !helper.resourcesForQuota.isEmpty() && quotaWantsResources(tried.error())) {
        giveHelperResources(helper);
        tried = tryHelper(permit, helper, name, worker);
    }
    if (!tried)
        return explainHelperRefusal(tried.error(), helper);
    if (helper.refusesFsGroup && tried->object.value(u"spec")[u"securityContext"][u"fsGroup"].isDouble())
        return Error(Error::Kind::Rejected,
                     Tr::tr("A policy in the namespace %1 would give the helper pod an fsGroup, and the kubelet would "
                            "then change the group of every file on the volume.")
                         .arg(printable(helper.namespaceName)),
                     Tr::tr("Start a pod of your own that mounts the claim. Podhatch then uses that."));
    return Done();
}

// Follows a Job's pod until the helper's container runs.
class HelperStart
{
public:
    HelperStart(const HelperPod &helper, const ObjectRef &job, const Worker &worker)
        : m_helper(helper)
        , m_job(job)
        , m_worker(worker)
    {
        m_clock.start();
    }

    Result<QString> awaitPod()
    {
        QDeadlineTimer answerIsDue(1min);
        while (true) {
            const Result<QJsonObject> found =
                lastOf(ResourceKind::pods(), {{"labelSelector", "job-name=" + m_job.name.toUtf8()}});
            if (!found && (!found.error().isTransient() || answerIsDue.hasExpired()))
                return found.error();
            if (found) {
                answerIsDue.setRemainingTime(1min);
                const Pod pod = Pod::fromJson(*found);
                if (const Pod::Container *container = pod.find(m_helper.container);
                    container && container->isRunning() && !pod.isLeaving)
                    return pod.name;
                if (const std::optional<Error> trouble = found->isEmpty() ? whyNoPod() : whyNotRunning(*found))
                    return *trouble;
            }
            pause();
        }
    }

private:
    bool hasWaited(std::chrono::milliseconds time) const { return m_clock.hasExpired(time.count()); }

    void pause() const
    {
        QTimer timer;
        timer.setSingleShot(true);
        timer.start(int(std::clamp<qint64>(m_clock.elapsed() / 10, 150, 2000)));
        m_worker.waitUntil([&timer] { return !timer.isActive(); });
    }

    // Empty if the list is.
    Result<QJsonObject> lastOf(const ResourceKind &kind, const QueryItems &query) const
    {
        const HttpRequest request{"GET", apiTarget(kind.pathIn(m_job.namespaceName), query), {}, {}};
        const Result<QJsonObject> list = m_worker.await(requestObject(m_job.cluster, request, nullptr));
        if (!list)
            return list.error();
        const QJsonArray items = list->value(u"items").toArray();
        return items.isEmpty() ? QJsonObject() : items.last().toObject();
    }

    // Empty if there is none, or the role may not read events.
    QString lastWarningAbout(const QString &uid) const
    {
        const Result<QJsonObject> event =
            lastOf(ResourceKind::events(), {{"fieldSelector", "type=Warning,involvedObject.uid=" + uid.toUtf8()}});
        return event ? event->value(u"message").toString() : QString();
    }

    std::optional<Error> whyNoPod() const
    {
        if (m_hadPod)
            return helperWasDeleted();
        if (const QString warning = lastWarningAbout(m_job.uid); !warning.isEmpty())
            return explainHelperRefusal({Error::Kind::Rejected, sentence(printable(warning.left(2000)))}, m_helper);
        if (!hasWaited(1min))
            return {};
        return Error(Error::Kind::Rejected, Tr::tr("The cluster has made no pod for %1.").arg(placeOf(m_job)),
                     Tr::tr("A policy or a quota may refuse it, or a queue may hold the Job back."));
    }

    std::optional<Error> whyNotRunning(const QJsonObject &pod)
    {
        m_hadPod = true;
        if (std::optional<Error> failure = failureOfHelper(pod, m_helper.container))
            return failure;
        // Pulling an image and running init containers may rightly take minutes.
        const bool isOverdue = hasWaited(pod[u"status"][u"containerStatuses"].isArray() ? 5min : 1min);
        const QString warning = hasWaited(5s) ? lastWarningAbout(pod[u"metadata"][u"uid"].toString()) : QString();
        return isOverdue ? helperIsOverdue(pod, warning) : lastingObstacleIn(warning);
    }

    const HelperPod &m_helper;
    const ObjectRef &m_job;
    const Worker &m_worker;
    QElapsedTimer m_clock;
    bool m_hadPod = false;
};

} // namespace

Result<LeasePtr> startHelper(const Permit &permit, HelperPod helper, const Worker &worker)
{
    if (const Result<Done> covered = permit.covers(permit.cluster(), Risk::Loss); !covered)
        return covered.error();
    if (helper.namespaceName.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("A helper pod needs a namespace."));
    const QString name = freshHelperName(helper.about);
    if (const Result<Done> admitted = checkAdmission(permit, helper, name, worker); !admitted)
        return admitted.error();

    const auto job = std::make_shared<HelperJob>(permit, helper.namespaceName, name);
    if (const Result<Done> made = job->create(metadataOfHelper(helper), specOfHelper(helper), helper.renewal, worker);
        !made)
        return explainHelperRefusal(made.error(), helper);
    const Result<QString> pod = HelperStart(helper, job->object(), worker).awaitPod();
    if (!pod)
        return pod.error();
    job->container = {helper.namespaceName, *pod, helper.container};
    return LeasePtr(job);
}

} // namespace Podhatch
