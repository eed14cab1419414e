#pragma once

#include "core/files/filesystem.h"
#include "core/kinds/pod.h"

namespace Podhatch {

// A container's files. If it lacks the tools and its pod has a debug container for it, they are reached
// through that.
class ContainerFileSystem : public FileSystem
{
public:
    // If the pod is a helper, a hold keeps its lease, provided that this has not ended.
    ContainerFileSystem(ClusterPtr cluster, ContainerRef container, std::weak_ptr<void> lease = {})
        : m_cluster(std::move(cluster))
        , m_container(std::move(container))
        , m_lease(std::move(lease))
    {
    }

    const ContainerRef &container() const { return m_container; }

    QString title() const override { return m_container.text(); }
    QString longTitle() const override;
    bool isLocal() const override { return false; }
    ClusterPtr cluster() const override { return m_cluster; }
    QJsonObject address() const override;
    Hold hold() const override { return m_lease.lock(); }
    Job<QString> *instance(QObject *owner) const override;
    Job<QByteArrayList> *volumes(QObject *owner) const override;
    Result<std::unique_ptr<FileSession>> open(const Worker &worker, Check check,
                                              const OnSilence &onSilence) const override;

    // Fails with MissingTool if only a new debug container would give every operation.
    Job<Done> *checkTools(QObject *owner) const;

private:
    ClusterPtr m_cluster;
    ContainerRef m_container;
    std::weak_ptr<void> m_lease;
};

// Files that a container serves.
struct ServedFiles
{
    ClusterPtr cluster;
    ContainerRef container;
    QString title;        // What errors call the place.
    QByteArray root = {}; // The container's folder that stands for /. Empty for its own files.
};

// Through the agent if that may and can run, and otherwise through the container's shell.
Result<std::unique_ptr<FileSession>> openInContainer(const ServedFiles &files, const Worker &worker,
                                                     FileSystem::Check check, const FileSystem::OnSilence &onSilence);

// Null for a claim, a node and this computer.
inline const ContainerFileSystem *asContainer(const FileSystemPtr &system)
{
    return dynamic_cast<const ContainerFileSystem *>(system.get());
}

} // namespace Podhatch
