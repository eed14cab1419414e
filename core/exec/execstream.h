#pragma once

#include "core/cluster/cluster.h"
#include "core/exec/execwire.h"
#include "core/threads/threads.h"

#include <QQueue>

namespace Podhatch {

// A command running in a container, usable from any thread with an event loop. It knows nothing of
// the wire protocol. Destroying it closes the connection.
class ExecStream : public QObject
{
    Q_OBJECT

public:
    ExecStream(const ClusterPtr &cluster, const ExecRequest &request, QObject *parent = nullptr);

    void write(const QByteArray &bytes);
    void closeInput();
    void resize(QSize cells);
    // A writer with more to send waits for inputSent() while this is true.
    bool isInputFull() const;

    // While paused, nothing is delivered, and after a small buffer the command itself is held back.
    void setPaused(bool paused);

signals:
    void started(bool canCloseInput);
    void output(const QByteArray &bytes);
    void errorOutput(const QByteArray &bytes);
    void inputSent();

    // Exactly one of these comes, after all output.
    void exited(int status);
    void failed(const Podhatch::Error &error);

private:
    template<typename Call>
    void onWire(Call call);
    bool isAllowed();
    void deliver();

    ClusterPtr m_guarded;
    LaterPtr<ExecWire> m_wire;
    std::shared_ptr<std::atomic<qint64>> m_undelivered = std::make_shared<std::atomic<qint64>>(0);
    QQueue<std::pair<QByteArray, bool>> m_queue;
    std::optional<Result<int>> m_outcome;
    qint64 m_unsentInput = 0;
    bool m_paused = false;
    bool m_hasEnded = false;
};

struct ExecOutcome
{
    int status = 0;
    QByteArray output; // Its first 64 KiB.
};

// For a short command that takes no input.
Job<ExecOutcome> *runToEnd(const ClusterPtr &cluster, const ExecRequest &request, QObject *owner);

} // namespace Podhatch
