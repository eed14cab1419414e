#pragma once

#include "core/files/filesystem.h"
#include "core/lease/leasekeeper.h"

namespace Podhatch {

// The files of a claim or of a node, through whichever pod is leased for them. No path leads to that pod's own files.
// It is read-only, and starts no helper pod, until its keeper is told otherwise.
class LeasedFileSystem : public FileSystem
{
public:
    static bool serves(const ResourceKind &kind);

    explicit LeasedFileSystem(ObjectRef object); // Of a kind that it serves.

    const ObjectRef &object() const { return m_object; }
    bool isNode() const { return !m_object.kind.isNamespaced; }
    LeaseKeeper &keeper() const { return *m_keeper; }
    QString settingsKey() const; // For what is stored about the place. This form must never change.

    QString title() const override;
    QString longTitle() const override;
    bool isLocal() const override { return false; }
    bool isOneVolume() const override { return !isNode(); }
    ClusterPtr cluster() const override { return m_object.cluster; }
    QJsonObject address() const override;
    bool isAt(const QJsonObject &address) const override;
    Hold hold() const override { return m_keeper->hold(); }
    Result<Done> allowChange() const override;
    Job<QString> *instance(QObject *owner) const override;
    Job<QByteArrayList> *volumes(QObject *owner) const override;
    Result<std::unique_ptr<FileSession>> open(const Worker &worker, Check check,
                                              const OnSilence &onSilence) const override;

private:
    QJsonObject placeAddress() const;
    Result<LeasePtr> awaitLease(const Worker &worker, const OnSilence &onSilence) const;

    const ObjectRef m_object;
    const std::shared_ptr<LeaseKeeper> m_keeper;
};

// Null for a container, and for this computer.
inline const LeasedFileSystem *asLeased(const FileSystemPtr &system)
{
    return dynamic_cast<const LeasedFileSystem *>(system.get());
}

} // namespace Podhatch
