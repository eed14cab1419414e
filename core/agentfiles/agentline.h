#pragma once

#include "core/agent/agentreader.h"
#include "core/agentfiles/agentfiles.h"
#include "core/agentfiles/answers.h"
#include "core/exec/execstream.h"
#include "core/exec/stallwatch.h"

namespace Podhatch {

// The conversation with one agent, in the frames of core/agent/noqt/fileframes.h. Every call blocks its Worker. An
// error from any of them ends the conversation; what went wrong with a file is in the answer.
class AgentLine
{
public:
    using OnFrame = std::function<Result<Done>(const Agent::Frame &)>;
    struct Answer : AgentFiles::Ended
    {
        QByteArray data; // What Data has come, unless the caller has taken the frames.
    };

    AgentLine(const AgentSite &site, const Worker &worker, const FileSystem::OnSilence &onSilence);
    ~AgentLine();
    Q_DISABLE_COPY_MOVE(AgentLine)

    Result<Answer> start(); // Places the agent, and returns its greeting.
    bool hasConnected() const { return m_hasConnected; }

    const QByteArray &id() const { return m_id; }
    bool hasEnded() const { return m_ended.has_value(); }
    bool isIdle() const { return !m_ended && m_unanswered == 0; }
    Result<Done> retire(const QByteArray &id) const { return m_watch.retire(id, m_worker); }

    // Requests gather until an answer is waited for, so many cost one round trip. The bytes must fit a frame.
    template<typename Request>
    void ask(const Request &request, QByteArrayView bytes)
    {
        ++m_unanswered;
        add(request, bytes);
    }
    // A further frame of the last request. It waits while the link is full.
    template<typename Fields>
    Result<Done> send(const Fields &fields, QByteArrayView bytes = {})
    {
        add(fields, bytes);
        return waitForRoom();
    }

    bool hasAnswer(); // The next one has begun to arrive.
    Result<Answer> answer(const OnFrame &onFrame = {}, qsizetype mostData = 1 << 20);
    Error abandon(const Error &reason); // The conversation is out of step.

private:
    template<typename Fields>
    void add(const Fields &fields, QByteArrayView bytes)
    {
        m_writer.add(fields, {bytes.data(), size_t(bytes.size())});
        if (m_writer.isFull()) {
            adjustEffort();
            transmit();
        }
    }

    void followStream();
    void takeOutput(const QByteArray &bytes);
    void end(const Error &reason);
    Result<Done> place();
    void transmit();
    void setEffort(int effort);
    void adjustEffort();
    Result<Done> waitForRoom();
    Result<Done> waitUntil(const std::function<bool()> &condition);

    const AgentSite m_site;
    const Worker &m_worker;
    const QByteArray m_id;
    StallWatch m_watch;
    ExecStream m_stream;
    std::optional<AgentReader> m_script = AgentReader(); // Until the agent runs.
    AnswerReader m_reader;
    AgentFiles::FrameWriter m_writer;
    std::optional<Agent::Frame> m_next;
    std::optional<Error> m_ended;
    qsizetype m_unanswered = 1;
    bool m_hasNews = false;
    bool m_hasConnected = false;
    bool m_isRunning = false; // As far as is known.
    bool m_isOutOfStep = false;

    // How hard to pack. Bytes on the wire that the agent has not yet confirmed show whether the link is the limit.
    int m_effort = 0;
    quint64 m_sent = 0;
    quint64 m_confirmed = 0;
    quint64 m_sentAtLastLook = 0;
    std::chrono::nanoseconds m_waitedForRoom{}; // Since that look.
    QDeadlineTimer m_nextLook;
};

} // namespace Podhatch
