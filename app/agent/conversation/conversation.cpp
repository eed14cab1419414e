#include "app/agent/conversation/conversation.h"

#include <utility>

namespace Podhatch::Agent {

std::optional<Refused> Conversation::refusalOf(const Open &open) const
{
    if (!open.mayCreate && (!m_hasShell || open.id != m_id))
        return Refused{Refused::gone};
    if (m_hasShell && open.holder == m_holder && open.attempt <= m_attempt)
        return Refused{Refused::late};
    if (m_hasShell && open.holder != m_holder && !open.isFirst)
        return Refused{Refused::taken};
    return {};
}

void Conversation::attach(const Open &open)
{
    if (!std::exchange(m_hasShell, true))
        m_creator = open.holder;
    m_holder = open.holder;
    m_attempt = open.attempt;

    const Number end = m_backlog.end();
    const Number needed = open.isFirst ? m_seenByAny : std::min(open.received, end);
    const Number recent = std::max(end - std::min(end, recentOutput), m_backlog.start());
    if (needed < m_backlog.start())
        m_sent = m_backlog.boundaryFrom(m_backlog.start());
    else if (open.isFirst)
        m_sent = std::min(needed, recent == 0 ? 0 : m_backlog.boundaryFrom(recent));
    else
        m_sent = needed;
    const Number lost = m_sent - std::min(m_sent, needed);
    m_seen = open.isFirst || lost > 0 ? m_sent : std::min(open.seen, m_sent);

    // The terminal sends again whatever the shell has not taken.
    m_inputSize = 0;
    m_inputTold = m_inputTaken;
    m_hasToldStatus = false;
    m_greeting = Attached{.version = protocolVersion,
                          .id = m_id,
                          .isOwn = m_holder == m_creator,
                          .inputTaken = m_inputTaken,
                          .from = m_sent,
                          .lost = lost,
                          .end = end,
                          .modes = m_backlog.modesAt(m_sent).bits()};
}

void Conversation::take(const Frame &frame)
{
    if (const std::optional<Input> typed = frame.as<Input>()) {
        addInput(typed->offset, frame.bytes);
    } else if (const std::optional<Seen> seen = frame.as<Seen>()) {
        m_seen = std::max(m_seen, std::min(seen->offset, m_sent));
        m_seenByAny = std::max(m_seenByAny, m_seen);
    } else if (frame.as<Ping>()) {
        m_owesProgress = true;
    }
}

// Input counts only if it continues what has come, so no byte can run twice.
void Conversation::addInput(Number offset, std::string_view bytes)
{
    if (offset != m_inputTaken + m_inputSize || bytes.size() > m_input.size() - m_inputSize)
        return;
    std::copy(bytes.begin(), bytes.end(), m_input.data() + m_inputSize);
    m_inputSize += bytes.size();
}

void Conversation::noteInputTaken(std::size_t size)
{
    std::memmove(m_input.data(), m_input.data() + size, m_inputSize - size);
    m_inputSize -= size;
    m_inputTaken += size;
}

std::size_t Conversation::writeFrame(char *out, std::string_view folder)
{
    if (m_greeting)
        return Frame::write(out, *std::exchange(m_greeting, std::nullopt));
    // A single key is confirmed by its echo, or at the next ping.
    if (std::exchange(m_owesProgress, false) || m_inputTaken - m_inputTold >= inputWindow / 4) {
        m_inputTold = m_inputTaken;
        return Frame::write(out, Progress{m_inputTaken, m_hidesTyping}, folder);
    }
    if (const Number until = std::min({m_backlog.end(), m_seen + outputWindow, m_sent + largestPiece});
        m_sent < until) {
        const std::string_view piece = m_backlog.piece(m_sent, until);
        m_inputTold = m_inputTaken;
        return Frame::write(out, Output{std::exchange(m_sent, m_sent + piece.size()), m_inputTaken, m_hidesTyping},
                            piece);
    }
    if (m_status && unsent() == 0 && !std::exchange(m_hasToldStatus, true))
        return Frame::write(out, Exited{Number(*m_status)});
    return 0;
}

Number Conversation::roomForOutput(Holding holding) const
{
    if (holding == Holding::Never)
        return largestPiece;
    const Number most = std::min(holding == Holding::WhenFull ? ~Number(0) : outputWindow, m_backlog.capacity());
    return std::min(most - std::min(most, m_backlog.end() - m_seen), largestPiece);
}

} // namespace Podhatch::Agent
