#pragma once

#include "core/shell/heldkeys.h"
#include "core/shell/shelllaunch.h"
#include "core/shell/shellprobe.h"
#include "core/shell/shellwire.h"
#include "core/threads/threads.h"

namespace Podhatch {

class LastingShell;

// A shell, a command or the main process of a container, as bytes in and out. It finds the place to run, and uses the
// agent there if it may and can. Destroying it hangs up a shell without the agent, and detaches one with it.
class Shell : public QObject
{
    Q_OBJECT

public:
    Shell(ClusterPtr cluster, ShellLaunch launch, QSize cells, QObject *parent = nullptr);
    ~Shell() override;

    const ContainerRef &container() const { return m_launch.container; }
    const LeasePtr &lease() const { return m_lease; }
    LastingShell *lasting() const { return m_lasting; }        // Null without the agent.
    const QString &whyNoAgent() const { return m_whyNoAgent; } // If it was wanted.
    void end(); // Call this before destroying it, to end a lasting shell too.

    void type(const QByteArray &keys);    // These are held while the shell is away, and until the user has decided.
    void write(const QByteArray &bytes);  // These are sent whenever they can be.
    void answer(const QByteArray &bytes); // From the terminal itself.
    bool isInputFull() const;             // A writer with more waits for inputSent().
    void resize(QSize cells);
    void setPaused(bool paused);

    const HeldKeys &heldKeys() const { return m_held; }
    void sendHeldKeys();
    void dropHeldKeys();

    // For questions about it. There is none if it is certain that the shell is not running.
    std::optional<ShellProbe> probe() const;
    bool runsInOwnContainer() const; // And not in a debug container.

signals:
    void started(const QString &remark); // What the user should know about it, if anything.
    void output(const QByteArray &bytes);
    void inputSent();
    void awayChanged(); // Also when the held keys have.
    void warned(const Podhatch::Error &error);
    void exited(int status);
    void failed(const Podhatch::Error &error);

private:
    void findPlace();
    void attach(const Pod &pod);
    void runIn(const ContainerRef &host, const QByteArray &folder);
    void use(ShellWire *wire);
    void wireFailed(const Error &error);
    void fetchPod(const std::function<void(const Pod &)> &next, const std::optional<Error> &instead = {});

    const ClusterPtr m_cluster;
    ShellLaunch m_launch;
    QSize m_cells;
    LeasePtr m_lease;
    ContainerRef m_host;
    LaterPtr<ShellWire> m_wire;
    LastingShell *m_lasting = nullptr;
    QString m_remark;
    QString m_whyNoAgent;
    QByteArray m_typedAhead;
    HeldKeys m_held;
    bool m_hasStarted = false;
};

} // namespace Podhatch
