#pragma once

#include "core/files/filesystem.h"
#include "core/kinds/pod.h"

namespace Podhatch {

// A container's files. If it lacks the tools and its pod has a debug container for it, they are reached
// through that.
class ContainerFileSystem : public FileSystem
{
public:
    ContainerFileSystem(ClusterPtr cluster, ContainerRef container)
        : m_cluster(std::move(cluster))
        , m_container(std::move(container))
    {
    }

    const ContainerRef &container() const { return m_container; }

    QString title() const override { return m_container.text(); }
    QString longTitle() const override;
    bool isLocal() const override { return false; }
    ClusterPtr cluster() const override { return m_cluster; }
    QJsonObject address() const override;
    Job<QString> *instance(QObject *owner) const override;
    Job<QByteArrayList> *volumes(QObject *owner) const override;
    Result<std::unique_ptr<FileSession>> open(const Worker &worker, Check check,
                                              const OnSilence &onSilence) const override;

    // Fails with MissingTool if only a new debug container would give every operation.
    Job<Done> *checkTools(QObject *owner) const;

private:
    ClusterPtr m_cluster;
    ContainerRef m_container;
};

// Null for this computer.
inline const ContainerFileSystem *asContainer(const FileSystemPtr &system)
{
    return dynamic_cast<const ContainerFileSystem *>(system.get());
}

} // namespace Podhatch
