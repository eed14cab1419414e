#pragma once

#include "core/files/filesystem.h"
#include "core/stream/execstream.h"

namespace Podhatch {

// The conversation with resources/container/files.sh, which also describes the protocol. Every call
// blocks its Worker.
class FileHelper
{
public:
    struct Answer
    {
        QByteArray output; // Unless it went to a sink.
        bool failed = false;
        QStringList complaints; // The tools' own words, printable, a line each.
        QByteArray checksum;
    };

    FileHelper(const ClusterPtr &cluster, const ContainerRef &container, const Worker &worker);
    ~FileHelper();
    Q_DISABLE_COPY_MOVE(FileHelper)

    Result<Answer> call(const QByteArray &operation, const QByteArrayList &arguments,
                        const FileSession::Sink &sink = {});

    // The same in steps, for a request that data follows. The first answer is the script's greeting.
    void request(const QByteArray &operation, const QByteArrayList &arguments);
    // Returns false if the helper has answered early, which it does only on failure.
    Result<bool> send(QByteArrayView bytes);
    Result<Answer> answer(const FileSession::Sink &sink = {});

    void expectCleanup(bool expected) { m_mustAwaitCleanup = expected; }
    void abandon(const Error &reason) { m_ended = reason; } // The conversation is out of step.

private:
    Result<Answer> finishAnswer(Answer answer);

    const Worker &m_worker;
    QByteArray m_id;
    ExecStream m_stream;
    QByteArray m_buffer;
    QByteArray m_shellErrors;
    std::optional<Error> m_ended;
    bool m_gone = false;
    bool m_started = false;
    bool m_canCloseInput = false;
    bool m_busy = true;
    bool m_mustAwaitCleanup = false;
};

} // namespace Podhatch
