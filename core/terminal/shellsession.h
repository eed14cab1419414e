#pragma once

#include "core/exec/execstream.h"
#include "core/lease/lease.h"

namespace Podhatch {

class Screen;

struct ShellLaunch
{
    ContainerRef container; // Without a container's name, the pod's default one.
    QByteArray folder;
    QString command;                      // A line for sh, in place of the best shell.
    bool attaches = false;                // To the container's main process, in place of running anything.
    std::optional<LeaseOffer> place = {}; // Where it runs, if that is no container of the user's.
};

// Connects a Screen to a shell, a command or the main process of a container. Destroying it hangs up
// whatever it started, also after the connection was lost.
class ShellSession : public QObject
{
    Q_OBJECT

public:
    ShellSession(ClusterPtr cluster, ShellLaunch launch, Screen &screen, QObject *parent = nullptr);
    ~ShellSession() override;

    const ContainerRef &container() const { return m_launch.container; }
    void resize(QSize cells);
    Job<QByteArray> *currentFolder(QObject *owner) const; // Of the program in the foreground.
    // False if it is certain, without asking the container, that hanging up would end no work.
    bool mayRunProgram() const;
    // The name of a program that hanging up would end, printable. Empty for a shell that idles at its prompt.
    Job<QString> *runningProgram(QObject *owner) const;

signals:
    void started(const QString &remark); // What the user should know about it, if anything.
    void exited(int status);
    void failed(const Podhatch::Error &error);

private:
    void fetchPod(const std::function<void(const Pod &)> &next, const std::optional<Error> &instead = {});
    void attach(const Pod &pod);
    QByteArrayList scriptFor(const QByteArray &shell) const;
    QByteArray bashWanted() const;
    void runIn(const ContainerRef &container, const QByteArray &folder);
    void runNext();
    void open(const ExecRequest &request);
    void streamFailed(Error error);
    ExecRequest finder(const QByteArray &wish) const;
    void feedScreen();

    const ClusterPtr m_cluster;
    ShellLaunch m_launch;
    Screen &m_screen;
    const QByteArray m_id;
    ContainerRef m_host;                // Where it runs, which may be a debug container.
    QByteArray m_folder;                // As the host sees it.
    QList<QByteArrayList> m_candidates; // Tried in turn while the container lacks their program.
    std::unique_ptr<ExecStream> m_stream;
    QString m_remark;
    QByteArray m_typedAhead;
    QByteArray m_opening; // The start of this stream's output.
    QByteArray m_unshown;
    bool m_hasTurnedToBash = false;
    bool m_hasStarted = false;
    bool m_wasTypedInto = false;
    bool m_mayBeRunning = false;
    bool m_takesInput = true;
    bool m_feeding = false;
};

} // namespace Podhatch
