#pragma once

#include "core/exec/execstream.h"
#include "core/shell/shellwire.h"

namespace Podhatch {

// A terminal on a container's main process. Destroying it leaves that running.
class MainProcess : public ShellWire
{
public:
    MainProcess(const ClusterPtr &cluster, const ContainerRef &where, const Pod::Container &container, QSize cells);

    void write(const QByteArray &bytes) override;
    void resize(QSize cells) override { m_stream.resize(cells); }
    void setPaused(bool paused) override { m_stream.setPaused(paused); }
    bool isInputFull() const override { return m_stream.isInputFull(); }
    bool hasTerminal() const override { return m_hasTerminal; }
    bool mayBeRunning() const override { return false; }
    QByteArray id() const override { return {}; }

private:
    const bool m_hasInput;
    const bool m_hasTerminal;
    ExecStream m_stream;
};

} // namespace Podhatch
