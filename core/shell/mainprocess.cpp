#include "core/shell/mainprocess.h"

#include "core/base/tr.h"

namespace Podhatch {

static QString remarkOnAttaching(const Pod::Container &container)
{
    if (!container.hasInput)
        return Tr::tr("Attached to the container's main process, which takes no input. New output appears here.");
    QString remark =
        Tr::tr("Attached to the container's main process. What you type goes to it, so Ctrl+C can stop the container.");
    if (container.hasTerminal)
        remark += Tr::tr(" If you see no prompt, press Enter.");
    if (container.spec[u"stdinOnce"].toBool())
        remark += Tr::tr(" Closing this terminal ends its input for good.");
    return remark;
}

MainProcess::MainProcess(const ClusterPtr &cluster, const ContainerRef &where, const Pod::Container &container,
                         QSize cells)
    : m_hasInput(container.hasInput)
    , m_hasTerminal(container.hasTerminal)
    , m_stream(cluster, {.container = where,
                         .withInput = m_hasInput,
                         .withTerminal = m_hasTerminal,
                         .endsInput = false,
                         .attaches = true})
{
    m_stream.resize(cells);
    connect(&m_stream, &ExecStream::started, this, [this, remark = remarkOnAttaching(container)] {
        emit started(remark);
        if (!m_hasTerminal)
            emit output("\x1b[20h"); // Nothing adds carriage returns to its line feeds.
    });
    connect(&m_stream, &ExecStream::output, this, &ShellWire::output);
    connect(&m_stream, &ExecStream::errorOutput, this, &ShellWire::output);
    connect(&m_stream, &ExecStream::inputSent, this, &ShellWire::inputSent);
    connect(&m_stream, &ExecStream::exited, this, &ShellWire::exited);
    connect(&m_stream, &ExecStream::failed, this, [this](Error error) {
        if (error.kind == Error::Kind::ConnectionLost)
            error.advice.clear();
        emit failed(error);
    });
}

void MainProcess::write(const QByteArray &bytes)
{
    if (m_hasInput && m_hasTerminal) {
        m_stream.write(bytes);
    } else if (m_hasInput) { // With no terminal in between, nothing echoes keys or turns Return into a line feed.
        const QByteArray lines = QByteArray(bytes).replace('\r', '\n');
        m_stream.write(lines);
        emit output(lines);
    }
}

} // namespace Podhatch
