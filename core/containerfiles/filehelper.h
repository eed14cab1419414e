#pragma once

#include "core/containerfiles/toolcomplaint.h"
#include "core/exec/execstream.h"
#include "core/exec/stallwatch.h"
#include "core/files/filesystem.h"

namespace Podhatch {

// The conversation with resources/container/files.sh, which also describes the protocol. Every call
// blocks its Worker.
class FileHelper
{
public:
    struct Request
    {
        QByteArray operation;
        QByteArrayList arguments;
    };

    struct Answer
    {
        QStringList reasons() const; // "Permission denied", each once.
        Error error(const QString &what) const;

        QByteArray output; // Unless it went to a sink.
        bool failed = false;
        QList<ToolComplaint> complaints;
        QByteArray checksum;
        QByteArray note; // What the shell itself found.
    };

    static constexpr qsizetype maximumOutput = qsizetype(512) << 20;

    // `mount` is for a debug container or a volume, as the script explains.
    FileHelper(const ClusterPtr &cluster, const ContainerRef &container, const QByteArray &mount, const Worker &worker,
               const FileSystem::OnSilence &onSilence);
    ~FileHelper();
    Q_DISABLE_COPY_MOVE(FileHelper)

    const QByteArray &id() const { return m_id; }
    bool isUsable() const { return !m_ended && m_unanswered == 0; }

    Result<Answer> call(const Request &request, const FileSession::Sink &sink = {});
    Result<QList<Answer>> callAll(const QList<Request> &requests); // In one round trip.

    // The same in steps, for a request that data follows. The first answer is the script's greeting.
    void request(const Request &request);
    Result<Done> send(QByteArrayView bytes);
    bool hasAnswer() const { return m_buffer.contains(m_closing); }
    Result<Answer> answer(const FileSession::Sink &sink = {});

    Error abandon(const Error &reason); // The conversation is out of step.

private:
    // Also returns when the conversation ends. It fails on a cancel, and when the helper has stalled.
    Result<Done> waitUntil(const std::function<bool()> &condition);
    Result<Answer> finishAnswer(Answer answer);

    const Worker &m_worker;
    const ClusterPtr m_cluster;
    const QByteArray m_id;
    const QByteArray m_opening;
    const QByteArray m_closing;
    StallWatch m_watch;
    ExecStream m_stream;
    QByteArray m_buffer;
    QByteArray m_shellErrors;
    std::optional<Error> m_ended;
    qsizetype m_unanswered = 1;
    bool m_isRunning = false; // As far as is known.
};

} // namespace Podhatch
