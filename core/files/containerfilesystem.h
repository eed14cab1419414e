#pragma once

#include "core/api/pod.h"
#include "core/files/filesystem.h"

namespace Podhatch {

// A container's files, through a shell that stays for the length of a session.
class ContainerFileSystem : public FileSystem
{
public:
    ContainerFileSystem(ClusterPtr cluster, ContainerRef container)
        : m_cluster(std::move(cluster))
        , m_container(std::move(container))
    {
    }

    QString title() const override { return m_container.text(); }
    bool isLocal() const override { return false; }
    Result<std::unique_ptr<FileSession>> open(const Worker &worker, Check check) const override;

private:
    ClusterPtr m_cluster;
    ContainerRef m_container;
};

} // namespace Podhatch
