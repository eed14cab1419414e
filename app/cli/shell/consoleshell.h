#pragma once

#include "app/cli/shell/footline.h"
#include "core/agent/noqt/terminalmodes.h"
#include "core/shell/shell.h"

#include <QTimer>

namespace Podhatch {

// A Shell on this program's standard streams. It gives the shell's exit status, or 0 if the user has detached.
class ConsoleShell : public Job<int>
{
public:
    ConsoleShell(const ClusterPtr &cluster, const ShellLaunch &launch, QObject *owner);

    std::shared_ptr<const bool> hasStarted() const { return m_hasStarted; } // It can be read after the job has gone.

private:
    void begin(const QString &remark);
    void followSignals();
    void takeTyped(const QByteArray &keys);
    void takePiped(const QByteArray &block);
    void print(const QByteArray &output);
    bool awaitsLogin() const;
    void showLink();
    void noteLink();
    void hangUp(const Result<int> &outcome);
    void detach(int status);
    void end(const Result<int> &outcome, const QString &lastWords = {});

    const ClusterPtr m_cluster;
    const bool m_isTyped;
    const bool m_isNamed;
    const bool m_isLeased;
    const std::shared_ptr<bool> m_hasStarted = std::make_shared<bool>(false);
    Shell m_shell;
    FootLine m_line;
    Agent::TerminalModes m_modes;
    QTimer m_endOfInput;
    QString m_lastNote;
    bool m_isPrinting = false;
    bool m_isAtLineStart = true;
    bool m_hasTilde = false; // At the start of a line, and not yet passed on.
};

} // namespace Podhatch
