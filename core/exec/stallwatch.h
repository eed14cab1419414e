#pragma once

#include "core/exec/execwire.h"
#include "core/threads/threads.h"

#include <QTimer>

namespace Podhatch {

// Tells a file helper that hangs from one that is slow, be it a shell or the agent. While it is silent, a second
// connection looks at its processes now and then. It lives on the helper's Worker.
class StallWatch
{
public:
    using Report = std::function<void(const QString &)>;

    StallWatch(ClusterPtr cluster, ContainerRef container, QByteArray helperId, Report report);

    // Waits until the condition holds. It fails on a cancel, and when the helper has stalled. Time counts only once the
    // helper runs, since a login may take minutes.
    Result<Done> waitUntil(const Worker &worker, bool isRunning, const std::function<bool()> &condition);
    void noteSignOfLife(); // Of a helper that runs. The wait begins anew.

    bool suspectsATool() const { return !m_tools.isEmpty(); }
    Error error() const;

    // Ends the helper and all that it has started. It blocks briefly, also after a cancel.
    void endProcesses() const;
    // The same for another helper in that container, for a caller that must know that it has gone.
    Result<Done> retire(const QByteArray &helperId, const Worker &worker) const;

private:
    ExecRequest request(const char *function, const QByteArray &helperId) const;
    void stop();
    bool isOverdue() const;
    void look();
    void judge(const QByteArray &description);
    QString silence() const;

    const ClusterPtr m_cluster;
    const ContainerRef m_container;
    const QByteArray m_helperId;
    const Report m_report;
    QTimer m_timer;
    QPointer<QObject> m_looking;

    bool m_isWaiting = false;
    int m_silentTicks = 0;
    int m_ticksWithoutWork = 0;
    int m_ticksWithoutStirring = 0;
    std::optional<double> m_work; // At the last look.
    QStringList m_tools;
};

} // namespace Podhatch
