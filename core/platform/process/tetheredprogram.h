#pragma once

#include "core/base/result.h"

#include <QProcess>

namespace Podhatch {

// One of the programs that are installed with Podhatch, and that only it runs.
Result<QString> ownProgram(const QString &name);
Result<QString> tetherProgram();

// Has a process delete itself once it has ended, so that nobody has to wait for that.
void letGo(QProcess *process);

// Another's program without a terminal. Its whole process group ends with this object, and with Podhatch even if that
// is killed. Start it only on a thread that lasts as long as Podhatch does.
class TetheredProgram : public QObject
{
    Q_OBJECT

public:
    static constexpr int notFound = 127;
    static constexpr int cannotRun = 126;

    struct Streams
    {
        qintptr input; // Both stay the caller's to close.
        qintptr output;
    };

    // The name is looked up in the PATH of `environment`.
    TetheredProgram(const QStringList &command, const QProcessEnvironment &environment, std::optional<Streams> streams,
                    QObject *parent);
    ~TetheredProgram() override;

    QByteArray output();      // All of it, if it has no streams.
    QByteArray complaints();  // The end of what it has written to its error output so far.
    QString lastComplaints(); // The last lines of that, printable.
    void forgetComplaints() { m_complaints.clear(); }

signals:
    void complained();
    void ended(int status); // As a shell would give it. It always comes from the event loop.

private:
    QProcess *m_process;
    QByteArray m_complaints;
};

} // namespace Podhatch
