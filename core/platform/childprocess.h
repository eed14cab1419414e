#pragma once

#include <QProcess>
#include <QSize>

class QSocketNotifier;

namespace Podhatch {

// A process that ends with this object, or with the thread that started it. Also the POSIX details of giving it a
// terminal.
class ChildProcess : public QProcess
{
    Q_OBJECT

public:
    explicit ChildProcess(QObject *parent);
    ~ChildProcess() override;

    static bool inputIsTerminal(); // Ours, which a child can inherit.
    static QString userName();

    // Before start(): gives it a session of its own, so that stop() also ends what it started.
    void detachFromTerminal();
    // The same, with a new pseudo-terminal as its stdin and stderr. Its stdout stays a pipe.
    bool attachToNewTerminal();

    void writeToTerminal(const QByteArray &bytes) const;
    void resizeTerminal(QSize cells) const;
    void readTerminal();
    void stop();

signals:
    void terminalOutput(const QByteArray &bytes);

private:
    bool m_ownSession = false;
    int m_master = -1;
    int m_slave = -1;
    QSocketNotifier *m_notifier = nullptr;
};

} // namespace Podhatch
