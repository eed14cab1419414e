#pragma once

#include "tests/support/ownnamespace.h"

namespace Podhatch::Lab {

// Local volumes under the node's /run, with their claims in one namespace. They are deleted when this goes.
class Volumes
{
public:
    explicit Volumes(const OwnNamespace &space);
    ~Volumes();
    Q_DISABLE_COPY_MOVE(Volumes)

    // Waits until it is bound. `setup` runs as root in its folder.
    void add(const QString &claim, const QString &setup = {},
             const QString &accessMode = QStringLiteral("ReadWriteOnce")) const;
    QByteArray run(const QString &claim, const QString &script) const; // The same, and gives the output.
    // A running pod with the claim at /data. The fields are YAML, for that mount.
    void addPod(const QString &name, const QString &claim, const QString &image = QStringLiteral("busybox"),
                const QString &mountFields = {}) const;

private:
    const OwnNamespace &m_space;
};

} // namespace Podhatch::Lab
