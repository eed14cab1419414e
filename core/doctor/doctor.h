#pragma once

#include "core/doctor/report.h"
#include "core/kinds/pod.h"
#include "core/threads/threads.h"

namespace Podhatch {

// Walks the way to a cluster hop by hop, through the same code that carries real traffic. It changes
// nothing in the cluster. Given a pod, it also runs `true` in it.
class Doctor : public QObject
{
    Q_OBJECT

public:
    Doctor(const ClusterPtr &cluster, const ContainerRef &where, QObject *parent = nullptr);
    ~Doctor() override;

    const Report &report() const { return m_report; }

signals:
    void changed();
    void finished();

private:
    Report m_report;
    std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>(this);
};

} // namespace Podhatch
