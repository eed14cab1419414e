#pragma once

#include "core/agent/noqt/frames.h"

#include <QByteArray>
#include <QString>

#include <variant>

namespace Podhatch {

// Reads what an exec of agent.sh prints: the script's lines, and after those the agent's frames. It trusts neither.
class AgentReader
{
public:
    struct Wanted
    {
        QByteArray processor;
    };
    struct Placed
    {
        QByteArray folder;
    };
    struct Gone
    {
    };
    struct Unfit
    {
        QString reason; // A printable sentence.
    };
    using Message = std::variant<Wanted, Placed, Gone, Unfit, Agent::Frame>;

    void add(const QByteArray &output);
    std::optional<Message> next(); // A frame's bytes last until the next add().
    QByteArray takeRest();         // After Placed, for a caller that reads the frames itself.

private:
    enum class Stage { Script, Agent, Over };

    Message readLine(const QByteArray &line);

    QByteArray m_buffer;
    qsizetype m_parsed = 0;
    Stage m_stage = Stage::Script;
    int m_uploads = 0;
};

template<typename Fields>
QByteArray agentFrame(const Fields &fields, QByteArrayView bytes = {})
{
    QByteArray frame(qsizetype(Agent::Frame::sizeOf<Fields>(size_t(bytes.size()))), Qt::Uninitialized);
    Agent::Frame::write(frame.data(), fields, {bytes.data(), size_t(bytes.size())});
    return frame;
}

} // namespace Podhatch
