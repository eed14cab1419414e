#pragma once

#include "core/base/result.h"

#include <QProcess>
#include <QSize>

class QSocketNotifier;

namespace Podhatch {

// A program of this computer on a pseudo-terminal. When this object or Podhatch goes, the terminal hangs up, as that of
// any terminal emulator does.
class TerminalProcess : public QObject
{
    Q_OBJECT

public:
    explicit TerminalProcess(QObject *parent = nullptr);
    ~TerminalProcess() override;

    static QString shellOf(const QProcessEnvironment &environment); // The user's own.

    // Once. The name is looked up in the PATH of `environment`, and the error is of kind NotFound if it is not there.
    Result<Done> start(const QStringList &command, const QProcessEnvironment &environment, QSize cells);
    void write(const QByteArray &bytes);
    bool isInputFull() const;
    void resize(QSize cells) const;

    bool isRunning() const { return m_process->state() != QProcess::NotRunning; }
    QString programInForeground() const; // Empty if that is the one which was started.

signals:
    void output(const QByteArray &bytes);
    void ended(int status); // After all of its output.

private:
    bool readSome();
    void writeSome();

    QProcess *m_process;
    int m_master = -1;
    QSocketNotifier *m_readable = nullptr;
    QSocketNotifier *m_writable = nullptr;
    QByteArray m_unwritten;
};

} // namespace Podhatch
