#pragma once

#include "core/exec/execstream.h"
#include "core/shell/shellprobe.h"
#include "core/shell/shellwire.h"

namespace Podhatch {

// A shell or a command on the terminal of an exec, without the agent. Destroying it hangs up what it started, also
// after the connection was lost. It fails with MissingTool if the container has no such program.
class PlainShell : public ShellWire
{
public:
    PlainShell(ClusterPtr cluster, const ContainerRef &host, QByteArray folder, QString command, QSize cells);
    ~PlainShell() override;

    void write(const QByteArray &bytes) override;
    void resize(QSize cells) override;
    void setPaused(bool paused) override { m_stream->setPaused(paused); }
    bool isInputFull() const override { return m_stream->isInputFull(); }
    bool mayBeRunning() const override { return m_mayBeRunning; }
    QByteArray id() const override { return m_probe.id; }

private:
    QByteArrayList scriptFor(const QByteArray &shell) const;
    QByteArray bashWanted() const;
    void runNext();
    void show(const QByteArray &bytes);
    void streamFailed(Error error);

    const ShellProbe m_probe;
    const QByteArray m_folder;
    const QString m_command;
    QSize m_cells;
    QList<QByteArrayList> m_candidates; // Tried in turn while the container lacks their program.
    LaterPtr<ExecStream> m_stream;
    QByteArray m_typedAhead;
    QByteArray m_opening; // The start of this stream's output.
    bool m_hasTurnedToBash = false;
    bool m_hasStarted = false;
    bool m_mayBeRunning = false;
};

} // namespace Podhatch
