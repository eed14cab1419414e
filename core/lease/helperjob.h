#pragma once

#include "core/cluster/guard.h"
#include "core/lease/lease.h"
#include "core/threads/threads.h"

namespace Podhatch {

// The Job behind a helper pod. Its deadline is never more than one term away, and this object keeps moving it. So if
// Podhatch dies, the cluster itself ends the pod and removes the Job, whatever state the pod is in.
//
// Destroying this deletes the Job. That works on any thread, and also while the program quits.
class HelperJob : public Lease
{
public:
    static constexpr std::chrono::seconds term{180};
    static constexpr std::chrono::seconds usualRenewal{30};
    static constexpr std::chrono::seconds lifetime{86'400}; // The kubelet keeps to this, however often it is renewed.

    HelperJob(const Permit &permit, const QString &namespaceName, const QString &name);
    ~HelperJob() override;
    Q_DISABLE_COPY_MOVE(HelperJob)

    const ObjectRef &object() const { return m_job; }
    Result<Done> create(const QJsonObject &podMetadata, QJsonObject podSpec, std::chrono::milliseconds renewal,
                        const Worker &worker);

private:
    const Permit m_permit;
    ObjectRef m_job;
    bool m_mayExist = false;
    LaterPtr<QObject> m_renewer;
};

} // namespace Podhatch
