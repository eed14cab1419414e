#include "core/exec/debugcontainer.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/cluster/changerequest.h"
#include "core/cluster/serverversion.h"
#include "core/exec/containerscript.h"
#include "core/exec/execstream.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int filesAreClosed = 3; // The status of debugcheck.sh.

// Another process's files are open to the same user and group, and to root if it may trace processes. The first
// also passes any pod security policy that the target itself has passed.
QJsonObject asUser(QJsonObject context, qint64 user, qint64 group)
{
    context.insert(u"runAsUser", user);
    context.insert(u"runAsGroup", group);
    return context;
}

QJsonObject asTracer(QJsonObject context)
{
    QJsonObject capabilities = context.value(u"capabilities").toObject();
    if (const QJsonArray added = capabilities.value(u"add").toArray(); !added.contains(u"SYS_PTRACE"_s))
        capabilities.insert(u"add", added + u"SYS_PTRACE"_s);
    context.insert(u"capabilities", capabilities);
    return asUser(context, 0, 0);
}

QJsonObject likeTarget(const Pod::Container &target)
{
    QJsonObject context = target.securityContext;
    // The image names the user, and nothing says which. This one is that of distroless images.
    if (target.mustNotBeRoot && !target.runsAs.contains(u"runAsUser"))
        context = asUser(context, 65532, 65532);
    for (auto field = target.runsAs.begin(); field != target.runsAs.end(); ++field)
        context.insert(field.key(), field.value());
    return context;
}

// The user and group that would open the files, from the report of debugcheck.sh.
std::optional<std::pair<qint64, qint64>> identityThatHelps(const QByteArray &report)
{
    const QByteArrayList lines = report.split('\n');
    const auto soleId = [&lines](qsizetype line) -> std::optional<qint64> {
        const QByteArrayList ids = lines.value(line).split(' ');
        bool isNumber = false;
        const qint64 id = ids.first().toUInt(&isNumber);
        return isNumber && ids.count(ids.first()) == ids.size() ? std::optional(id) : std::nullopt;
    };
    const std::optional<qint64> user = soleId(0);
    const std::optional<qint64> group = soleId(1);
    if (!user || !group || (user == soleId(2) && group == soleId(3)) || soleId(4).value_or(*user) != *user)
        return {};
    return std::pair(*user, *group);
}

// add(), poll() and check() follow each other, once for each container that it takes.
class DebugContainerJob : public Job<Done>
{
public:
    DebugContainerJob(const Permit &permit, ContainerRef target, QString image, DebugPurpose purpose, QObject *owner)
        : Job(owner)
        , m_permit(permit)
        , m_cluster(permit.cluster())
        , m_where(std::move(target))
        , m_image(std::move(image))
        , m_purpose(purpose)
    {
        fetchPod()->thenOrFail(this, [this](const Pod &pod) { begin(pod); });
    }

private:
    Job<Pod> *fetchPod() { return Pod::fetch(m_cluster, m_where.namespaceName, m_where.pod, this); }

    void noteOrder(const Pod &pod)
    {
        m_order = {};
        for (const Pod::Container &container : pod.everyContainer) {
            if (container.role == Pod::Container::Role::Ephemeral)
                m_order.append(QJsonObject{{u"name"_s, container.name}});
        }
    }

    void begin(const Pod &pod)
    {
        noteOrder(pod);
        const Result<ContainerRef> chosen = pod.choose(m_where.container);
        if (!chosen) {
            finish(chosen.error());
            return;
        }
        m_where = *chosen;
        m_target = *pod.find(m_where.container);
        // The kubelet mounts each container's termination log from this folder.
        m_mount = (pod.uid + "/containers/"_L1 + m_where.container + u'/').toUtf8();

        const auto earlier =
            std::ranges::find(pod.debuggers, pod.debuggerFor(m_where.container), &Pod::Container::name);
        if (earlier != pod.debuggers.end() && earlier->spec[u"image"] == m_image)
            check(*earlier);
        else
            add(likeTarget(m_target), [this](const Error &refusal) { finish(refusal); });
    }

    void add(const QJsonObject &securityContext, const std::function<void(const Error &)> &ifRefused)
    {
        const QString name = Pod::debuggerPrefix + QLatin1String(randomToken(3));
        const QJsonObject container{{u"name"_s, name},
                                    {u"image"_s, m_image},
                                    {u"imagePullPolicy"_s, u"IfNotPresent"_s},
                                    {u"command"_s, QJsonArray{u"sh"_s}},
                                    {u"stdin"_s, true}, // The shell waits on it for good.
                                    {u"targetContainerName"_s, m_where.container},
                                    {u"securityContext"_s, securityContext}};
        // The last one is the one that is used, and a patch would put it first.
        const QJsonObject spec{{u"ephemeralContainers"_s, QJsonArray{container}},
                               {u"$setElementOrder/ephemeralContainers"_s, m_order + QJsonObject{{u"name"_s, name}}}};
        const QJsonObject patch{{u"spec"_s, spec}};
        const HttpRequest request{
            "PATCH",
            ObjectRef::pod(m_cluster, m_where.namespaceName, m_where.pod).target(u"ephemeralcontainers"_s),
            {{"Content-Type", "application/strategic-merge-patch+json"}},
            QJsonDocument(patch).toJson()};
        sendChange(m_permit, request, this)->then([this, name, ifRefused](const Result<ChangeAnswer> &answer) {
            m_deadline.setRemainingTime(std::chrono::minutes(3));
            if (answer)
                poll(name);
            else if (answer.error().kind == Error::Kind::NotFound)
                blameVersionOr(answer.error());
            else if (answer.error().isTransient())
                finish(answer.error());
            else
                ifRefused(answer.error());
        });
    }

    void poll(const QString &name)
    {
        fetchPod()->thenOrFail(this, [this, name](const Pod &pod) {
            noteOrder(pod);
            const auto found = std::ranges::find(pod.debuggers, name, &Pod::Container::name);
            if (found == pod.debuggers.end()) { // Before 1.22, the server takes the patch and ignores it.
                blameVersionOr({Error::Kind::Rejected,
                                Tr::tr("The server accepted the debug container, but the pod does not have it.")});
            } else if (found->isRunning()) {
                check(*found);
            } else if (found->hasFailed || m_deadline.hasExpired()) {
                finish(Error(Error::Kind::Rejected,
                             Tr::tr("The debug container from the image %1 did not start (%2).")
                                 .arg(printable(m_image), found->state),
                             Tr::tr("Choose an image that has sh and that the cluster can pull.")));
            } else {
                QTimer::singleShot(300, this, [this, name] { poll(name); });
            }
        });
    }

    void blameVersionOr(const Error &otherwise)
    {
        ServerVersion::fetch(m_cluster, this)->then([this, otherwise](const Result<ServerVersion> &version) {
            if (version && version->isTooOld())
                finish(Error(Error::Kind::Rejected, Tr::tr("This cluster cannot add a debug container."),
                             version->complaint()));
            else
                finish(otherwise);
        });
    }

    void check(const Pod::Container &debugger)
    {
        const ExecRequest request{
            .container = {m_where.namespaceName, m_where.pod, debugger.name},
            .command = {"sh", "-c", containerScript(u"firstprocess.sh"_s) + containerScript(u"debugcheck.sh"_s), "sh",
                        m_mount},
            .isHarmless = true};
        m_hasTriedTracing |= debugger.securityContext == asTracer(debugger.securityContext);
        runToEnd(m_cluster, request, this)->thenOrFail(this, [this](const ExecOutcome &outcome) {
            if (outcome.status != filesAreClosed) {
                finish(Done());
                return;
            }
            const auto identity = identityThatHelps(outcome.output);
            if (identity && !m_hasTriedTracing && !std::exchange(m_hasTriedUser, true))
                add(asUser(m_target.securityContext, identity->first, identity->second),
                    [this](const Error &) { tryTracing(); });
            else
                tryTracing();
        });
    }

    void tryTracing()
    {
        if (m_target.mustNotBeRoot) {
            giveUp(Tr::tr("That takes root with the capability SYS_PTRACE, and the pod has runAsNonRoot."));
        } else if (std::exchange(m_hasTriedTracing, true)) {
            giveUp(Tr::tr("It has the capability SYS_PTRACE, so SELinux, AppArmor or a sandbox may be in the way."));
        } else {
            add(asTracer(m_target.securityContext), [this](const Error &refusal) {
                giveUp(
                    Tr::tr("That takes the capability SYS_PTRACE, which the cluster refuses. %1").arg(refusal.message));
            });
        }
    }

    void giveUp(const QString &reason)
    {
        if (m_purpose == DebugPurpose::Shell)
            finish(Done());
        else
            finish(Error(Error::Kind::Rejected,
                         Tr::tr("The debug container runs, but may not read the files of %1.").arg(m_where.text()),
                         reason));
    }

    const Permit m_permit;
    const ClusterPtr m_cluster;
    ContainerRef m_where;
    const QString m_image;
    const DebugPurpose m_purpose;
    Pod::Container m_target;
    QByteArray m_mount;
    QJsonArray m_order;        // The names of the pod's ephemeral containers.
    QDeadlineTimer m_deadline; // For the latest container to start.
    bool m_hasTriedUser = false;
    bool m_hasTriedTracing = false;
};

} // namespace

Job<Done> *addDebugContainer(const Permit &permit, const ContainerRef &target, const QString &image, QObject *owner,
                             DebugPurpose purpose)
{
    return new DebugContainerJob(permit, target, image, purpose, owner);
}

} // namespace Podhatch
