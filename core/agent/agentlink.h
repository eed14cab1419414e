#pragma once

#include "core/agent/agentprogram.h"
#include "core/agent/agentreader.h"
#include "core/base/silencetimer.h"
#include "core/exec/execstream.h"

namespace Podhatch {

// One connection to the agent in a container. It puts the agent there first, if that is needed.
class AgentLink : public QObject
{
    Q_OBJECT

public:
    // The audit log shows this in the command of every exec that runs the agent. docs/security.md promises it.
    static constexpr auto auditMark = "podhatch-agent";

    // The exec of agent.sh, and the build that it asks for.
    static ExecRequest request(const ContainerRef &container, const QList<AgentProgram> &programs,
                               const QByteArrayList &arguments);
    static Result<QByteArray> programFor(const QByteArray &processor, const QList<AgentProgram> &programs);

    AgentLink(const ClusterPtr &cluster, const ContainerRef &container, const QList<AgentProgram> &programs,
              const QByteArrayList &arguments, QObject *parent);

    bool isMakingProgress() const { return !m_progress.hasExpired(); } // It has lately heard from the container.
    void send(const QByteArray &frames) { m_stream.write(frames); }    // Once it is ready.

signals:
    void ready(const QByteArray &folder);
    void received(const Podhatch::Agent::Frame &frame);
    void drained(); // After the frames that came together.

    // At most one of these comes, and then nothing more.
    void unfit(const QString &reason);
    void foundNothing();
    void ended();
    void failed(const Podhatch::Error &error);

private:
    void read(const QByteArray &output);
    void upload(const QByteArray &processor);
    bool finish();

    const QList<AgentProgram> m_programs;
    ExecStream m_stream;
    AgentReader m_reader;
    SilenceTimer m_silence;
    QDeadlineTimer m_progress;
    bool m_isOver = false;
};

} // namespace Podhatch
