#include "core/api/debugcontainer.h"

#include "core/api/objectref.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Another process's files are open to the same user and group, and to whoever may trace it. The first
// also passes a restricted pod security policy, which the target itself has passed.
QJsonObject securityContextFor(const Pod::Container &target)
{
    QJsonObject context = target.securityContext;
    if (target.runsAs.contains(u"runAsUser")) {
        for (auto field = target.runsAs.begin(); field != target.runsAs.end(); ++field)
            context.insert(field.key(), field.value());
        return context;
    }
    QJsonObject capabilities = context.value(u"capabilities").toObject();
    if (!target.mustNotBeRoot) {
        capabilities.insert(u"add", capabilities.value(u"add").toArray() << u"SYS_PTRACE"_s);
        context.insert(u"capabilities", capabilities);
    } else {
        // The image names the user, and nothing says which. This one is that of distroless images.
        context.insert(u"runAsUser", 65532);
        context.insert(u"runAsGroup", 65532);
    }
    return context;
}

class DebugContainerJob : public Job<Done>
{
public:
    DebugContainerJob(ClusterPtr cluster, ContainerRef target, QString image, QObject *owner)
        : Job(owner)
        , m_cluster(std::move(cluster))
        , m_target(std::move(target))
        , m_image(std::move(image))
    {
        fetchPod()->thenOrFail(this, [this](const Pod &pod) { add(pod); });
    }

private:
    Job<Pod> *fetchPod() { return Pod::fetch(m_cluster, m_target.namespaceName, m_target.pod, this); }

    void add(const Pod &pod)
    {
        const Result<ContainerRef> chosen = pod.choose(m_target.container);
        if (!chosen) {
            finish(chosen.error());
            return;
        }
        const QJsonObject container{{u"name"_s, m_name},
                                    {u"image"_s, m_image},
                                    {u"imagePullPolicy"_s, u"IfNotPresent"_s},
                                    {u"command"_s, QJsonArray{u"sh"_s}},
                                    {u"stdin"_s, true}, // The shell waits on it for good.
                                    {u"targetContainerName"_s, chosen->container},
                                    {u"securityContext"_s, securityContextFor(*pod.find(chosen->container))}};
        const QJsonObject patch{{u"spec"_s, QJsonObject{{u"ephemeralContainers"_s, QJsonArray{container}}}}};
        const QByteArray target =
            ObjectRef{ResourceKind::pods(), m_target.namespaceName, m_target.pod}.target(u"ephemeralcontainers"_s);
        m_cluster
            ->request({"PATCH",
                       target,
                       {{"Content-Type", "application/strategic-merge-patch+json"}},
                       QJsonDocument(patch).toJson()},
                      this)
            ->thenOrFail(this, [this](const QByteArray &) { poll(); });
    }

    void poll()
    {
        fetchPod()->thenOrFail(this, [this](const Pod &pod) {
            const auto found = std::ranges::find(pod.debuggers, m_name, &Pod::Container::name);
            const QString state = found == pod.debuggers.end() ? QString() : found->state;
            if (state == u"running") {
                finish(Done());
            } else if ((found != pod.debuggers.end() && found->hasFailed) || m_deadline.hasExpired()) {
                finish(Error(
                    Error::Kind::Rejected,
                    Tr::tr("The debug container from the image %1 did not start (%2).").arg(printable(m_image), state),
                    Tr::tr("Choose an image that has sh and that the cluster can pull.")));
            } else {
                QTimer::singleShot(300, this, [this] { poll(); });
            }
        });
    }

    const ClusterPtr m_cluster;
    const ContainerRef m_target;
    const QString m_image;
    const QString m_name = Pod::debuggerPrefix + QLatin1String(randomToken(3));
    const QDeadlineTimer m_deadline{std::chrono::minutes(3)};
};

} // namespace

Job<Done> *addDebugContainer(const ClusterPtr &cluster, const ContainerRef &target, const QString &image,
                             QObject *owner)
{
    return new DebugContainerJob(cluster, target, image, owner);
}

} // namespace Podhatch
