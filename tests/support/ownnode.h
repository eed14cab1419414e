#pragma once

#include "tests/support/ownnamespace.h"

#include <QStringList>

namespace Podhatch::Lab {

// A Node without a kubelet, deleted with its pods when this goes. It is safe to drain.
class OwnNode
{
public:
    explicit OwnNode(const OwnNamespace &space);
    ~OwnNode();
    Q_DISABLE_COPY_MOVE(OwnNode)

    // A ready pod with the label app=NAME, which goes at once when it is deleted. The fields are YAML.
    void addPod(const QString &podName, bool isManaged = true, const QString &specFields = {},
                const QString &metadataFields = {}) const;
    void addDaemonPod() const;                    // Its name starts with "agent-".
    void addBudget(const QString &podName) const; // "keep-NAME", which allows no disruption.
    QStringList pods() const;
    bool isCordoned() const;

    const QString name;

private:
    const OwnNamespace &m_space;
    QString m_ownerUid;
};

} // namespace Podhatch::Lab
