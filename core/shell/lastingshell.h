#pragma once

#include "core/agent/shellledger.h"
#include "core/shell/redialer.h"
#include "core/shell/shellcustody.h"
#include "core/shell/shellwire.h"

namespace Podhatch {

// A shell that the agent keeps, with connections to it that come and go. Destroying it detaches the shell.
// It fails with Changed if the shell is no longer there, and with Busy if another terminal has taken it.
class LastingShell : public ShellWire
{
    Q_OBJECT

public:
    LastingShell(ClusterPtr cluster, const ShellLaunch &launch, const ContainerRef &host, const QByteArray &folder,
                 QSize cells);
    ~LastingShell() override;

    void write(const QByteArray &bytes) override;
    void resize(QSize cells) override;
    void setPaused(bool paused) override;
    bool isInputFull() const override;
    bool mayBeRunning() const override { return m_stage == Stage::Running; }
    QByteArray id() const override { return record().id; }

    const ShellRecord &record() const { return m_custody.record(); }
    const ShellLedger &ledger() const { return m_ledger; }
    const QByteArray &agentFolder() const { return m_agentFolder; }
    bool isNew() const { return m_isNew; } // Once it has started.
    bool isAway() const { return m_isAway; }
    const std::optional<Error> &obstacle() const { return m_obstacle; } // Why the last attempt to return has failed.

    void retryNow();
    void redraw(); // Has a full-screen program draw its screen again.
    void end();    // No signal follows.

signals:
    void unfit(const QString &reason); // In place of started(). The caller may start the shell without the agent.
    void awayChanged();                // Also when the obstacle has.
    void warned(const Podhatch::Error &error);

private:
    // Starting: the agent has not answered yet. Exiting: all is shown, and the agent is removing itself.
    enum class Stage { Starting, Running, Exiting, Over };

    bool hasAsked() const { return m_attempt > 0; } // From then on, the shell may be there.
    void dial();
    void adopt(AgentLink *link, const QByteArray &folder);
    void take(const Agent::Frame &frame);
    void noteRefusal(const Agent::Refused &refusal, QByteArrayView reason);
    void loseLink(const std::optional<Error> &error);
    void setAway(bool isAway);
    void attemptFailed(const Error &error);
    void explainLoss();
    void awaitAnswer();
    void deliver();
    void flush(bool confirmsAll = false);
    void finishExit(bool hasAgentLeft);
    void giveUp(const QString &reason);
    void fail(const Error &error);
    void dropLink();
    void stopDialing();

    const ClusterPtr m_cluster;
    const QList<AgentProgram> m_programs;
    const QByteArray m_wish; // The folder and the command.
    const Agent::Number m_holder;
    const bool m_isNamed;
    const bool m_isLeased;
    bool m_mayCreate;
    QSize m_cells;
    ShellCustody m_custody;
    ShellLedger m_ledger;

    Stage m_stage = Stage::Starting;
    QPointer<AgentLink> m_link; // While the shell is away, a silent one stays until another is ready.
    QPointer<Redialer> m_redialer;
    QPointer<QObject> m_inquiry; // Into the container's fate.
    Agent::Number m_attempt = 0;
    int m_strikes = 0; // Links in a row that have ended before the agent has answered.
    std::optional<Error> m_obstacle;
    std::optional<Error> m_failure; // It waits for the output before it.
    QByteArray m_agentFolder;
    QTimer m_ping;
    QTimer m_confirm;
    SilenceTimer m_silence;
    bool m_awaitsAnswer = false;
    bool m_isAway = false;
    bool m_isPaused = false;
    bool m_isNew = false;
};

} // namespace Podhatch
