#include "core/containerfiles/containerfilesystem.h"

#include "core/agentfiles/agentfiles.h"
#include "core/base/log.h"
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

Result<std::unique_ptr<ContainerShell>> startShell(const ServedFiles &files, const Worker &worker,
                                                   const FileSystem::OnSilence &onSilence)
{
    const ClusterPtr &cluster = files.cluster;
    const ContainerRef &container = files.container;
    auto shell = std::make_unique<ContainerShell>(cluster, container, files.root, files.title, worker, onSilence);
    Result<Done> greeted = shell->greet();
    const bool lacksTools = greeted ? !hasEveryTool(*shell) : greeted.error().kind == Error::Kind::MissingTool;
    if (lacksTools && files.root.isEmpty()) {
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

Result<std::unique_ptr<FileSession>> openInContainer(const ServedFiles &files, const Worker &worker,
                                                     FileSystem::Check check, const FileSystem::OnSilence &onSilence)
{
    const QString place = files.container.namespaceName + u'/' + files.container.text() + QString::fromUtf8(files.root);
    std::optional<Error> whyNoAgent;
    if (files.cluster->allowsAgent() && files.cluster->isAgentWorthTrying(place)) {
        Result<std::unique_ptr<FileSession>> session =
            openAgentSession({files.cluster, files.container, files.title, files.root}, worker, check, onSilence);
        if (session || worker.isCancelled())
            return session;
        whyNoAgent = session.error();
        qCInfo(Log::exec).noquote() << "The agent does not serve" << files.title << "-" << Log::brief(*whyNoAgent);
        // The shell would be refused in the same way, and a second try at a login counts against the account.
        using Kind = Error::Kind;
        if (QList{Kind::Unreachable, Kind::ProxyUnreachable, Kind::ProxyLogin, Kind::ProxyRefused, Kind::Certificate,
                  Kind::Login, Kind::Unauthorized}
                .contains(whyNoAgent->kind))
            return session;
    }

    Result<std::unique_ptr<ContainerShell>> shell = startShell(files, worker, onSilence);
    if (!shell)
        return shell.error();
    // Only now is it certain that the container was not simply down.
    if (whyNoAgent && !whyNoAgent->isTransient() && whyNoAgent->kind != Error::Kind::Stalled)
        files.cluster->noteAgentUnfit(
            place, Tr::tr("The files of %1 are served without the agent. %2").arg(files.title, whyNoAgent->message));
    return std::unique_ptr<FileSession>(new ContainerSession(std::move(*shell), check));
}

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
    const Hold held = hold();
    Result<std::unique_ptr<FileSession>> session =
        openInContainer({m_cluster, m_container, title()}, worker, check, onSilence);
    if (session)
        (*session)->keep(held);
    return session;
}

Job<Done> *ContainerFileSystem::checkTools(QObject *owner) const
{
    return runOnWorker<Done>(owner, [files = ServedFiles{m_cluster, m_container, title()}](Worker &worker) {
        const Result<std::unique_ptr<ContainerShell>> shell = startShell(files, worker, {});
        return shell ? hasEveryTool(**shell) : shell.error();
    });
}

} // namespace Podhatch
