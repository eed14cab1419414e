#include "core/containerfiles/containerfilesystem.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/containerfiles/containersession.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<Done> hasEveryTool(const ContainerShell &shell)
{
    return shell.need({"stat", "mkdir", "mv", "rm"});
}

// Each runtime refuses a container that is down in its own words, and the pod says it plainly.
Error explainedByPod(const Error &error, const ClusterPtr &cluster, const ContainerRef &where, const Worker &worker)
{
    using Kind = Error::Kind;
    if (!QList{Kind::Rejected, Kind::Server, Kind::Upgrade, Kind::NotFound, Kind::MissingTool}.contains(error.kind))
        return error;
    const Result<Pod> pod = worker.await(Pod::fetch(cluster, where.namespaceName, where.pod, nullptr));
    if (!pod)
        return pod.error().kind == Kind::NotFound ? pod.error() : error;
    const auto container =
        std::ranges::find(pod->everyContainer, where.container.isEmpty() ? pod->defaultContainer : where.container,
                          &Pod::Container::name);
    if (container == pod->everyContainer.end() || container->isRunning())
        return error;
    if (pod->willNotRunAgain(*container) || pod->isLeaving)
        return {Kind::NotFound,
                Tr::tr("The container %1 has ended (%2), and will not run again.").arg(where.text(), container->state)};
    return {Kind::NotRunning, Tr::tr("The container %1 is not running (%2).").arg(where.text(), container->state)};
}

Result<std::unique_ptr<ContainerShell>> startShell(const ClusterPtr &cluster, const ContainerRef &container,
                                                   const Worker &worker, const FileSystem::OnSilence &onSilence)
{
    auto shell =
        std::make_unique<ContainerShell>(cluster, container, QByteArray(), container.text(), worker, onSilence);
    Result<Done> greeted = shell->greet();
    if (greeted ? !hasEveryTool(*shell) : greeted.error().kind == Error::Kind::MissingTool) {
        const Result<Pod> pod = worker.await(Pod::fetch(cluster, container.namespaceName, container.pod, nullptr));
        if (!pod && pod.error().isTransient())
            return pod.error();
        const QString target = pod && container.container.isEmpty() ? pod->defaultContainer : container.container;
        if (const QString debugger = pod ? pod->debuggerFor(target) : QString(); !debugger.isEmpty()) {
            // The kubelet mounts each container's termination log from this folder.
            const QByteArray mount = (pod->uid + "/containers/"_L1 + target + u'/').toUtf8();
            shell = std::make_unique<ContainerShell>(cluster,
                                                     ContainerRef{container.namespaceName, container.pod, debugger},
                                                     mount, container.text(), worker, onSilence);
            greeted = shell->greet();
        }
    }
    if (!greeted)
        return explainedByPod(greeted.error(), cluster, container, worker);
    return shell;
}

} // namespace

QString ContainerFileSystem::longTitle() const
{
    return u"%1 · %2 · %3"_s.arg(title(), printable(m_container.namespaceName), printable(m_cluster->id().name));
}

QJsonObject ContainerFileSystem::address() const
{
    const ContextId &context = m_cluster->id();
    return {{u"kubeconfig"_s, context.file}, {u"context"_s, context.name},
            {u"server"_s, context.server},   {u"namespace"_s, m_container.namespaceName},
            {u"pod"_s, m_container.pod},     {u"container"_s, m_container.container}};
}

Job<QString> *ContainerFileSystem::instance(QObject *owner) const
{
    auto *job = new Job<QString>(owner);
    Pod::fetch(m_cluster, m_container.namespaceName, m_container.pod, job)->then([job](const Result<Pod> &pod) {
        if (pod)
            job->finish(pod->uid);
        else if (pod.error().kind == Error::Kind::Forbidden)
            job->finish(QString()); // A role may allow exec without allowing to read pods.
        else
            job->finish(pod.error());
    });
    return job;
}

Job<QByteArrayList> *ContainerFileSystem::volumes(QObject *owner) const
{
    auto *job = new Job<QByteArrayList>(owner);
    Pod::fetch(m_cluster, m_container.namespaceName, m_container.pod, job)
        ->thenOrFail(job, [job, name = m_container.container](const Pod &pod) {
            const Pod::Container *container = pod.find(name);
            job->finish(container ? container->mounts : QByteArrayList());
        });
    return job;
}

Result<std::unique_ptr<FileSession>> ContainerFileSystem::open(const Worker &worker, Check check,
                                                               const OnSilence &onSilence) const
{
    Result<std::unique_ptr<ContainerShell>> shell = startShell(m_cluster, m_container, worker, onSilence);
    if (!shell)
        return shell.error();
    return std::unique_ptr<FileSession>(new ContainerSession(std::move(*shell), check));
}

Job<Done> *ContainerFileSystem::checkTools(QObject *owner) const
{
    return runOnWorker<Done>(owner, [cluster = m_cluster, container = m_container](Worker &worker) {
        const Result<std::unique_ptr<ContainerShell>> shell = startShell(cluster, container, worker, {});
        return shell ? hasEveryTool(**shell) : shell.error();
    });
}

} // namespace Podhatch
