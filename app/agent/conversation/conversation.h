#pragma once

#include "app/agent/conversation/backlog.h"

namespace Podhatch::Agent {

// The agent's side of the protocol: who holds the shell, and which bytes each side has. It calls nothing of the system,
// so that tests and the fuzzer can drive it.
class Conversation
{
public:
    static constexpr Number largestPiece = Number(32) << 10;
    static constexpr Number recentOutput = Number(256) << 10; // What a new terminal gets although it has been seen.

    // When the shell has to wait for its output to be seen.
    enum class Holding { BeyondTheWindow, WhenFull, Never };

    Conversation(Number id, std::span<char> ring)
        : m_id(id)
        , m_backlog(ring)
    {
    }

    bool hasShell() const { return m_hasShell; }
    std::optional<Refused> refusalOf(const Open &open) const;
    void attach(const Open &open);
    void take(const Frame &frame); // From the attached terminal.
    // The next frame for it, or 0. `out` has room for any.
    std::size_t writeFrame(char *out, std::string_view folder);

    Number roomForOutput(Holding holding) const;
    void addOutput(std::string_view output) { m_backlog.append(output); }
    Number unsent() const { return m_backlog.end() - m_sent; }
    bool hasUnseen() const { return m_seenByAny < m_backlog.end(); }
    void setHidesTyping(bool hides) { m_hidesTyping = hides; }
    void finish(int status) { m_status = status; }

    std::string_view input() const { return {m_input.data(), m_inputSize}; }
    void noteInputTaken(std::size_t size);

private:
    void addInput(Number offset, std::string_view bytes);

    const Number m_id;
    Backlog m_backlog;
    bool m_hasShell = false;
    Number m_creator = 0;
    Number m_holder = 0;
    Number m_attempt = 0;
    std::optional<Attached> m_greeting;
    std::optional<int> m_status;
    bool m_hasToldStatus = false;
    bool m_owesProgress = false;
    bool m_hidesTyping = false;

    Number m_sent = 0;
    Number m_seen = 0; // By the holder.
    Number m_seenByAny = 0;

    std::array<char, inputWindow> m_input{};
    std::size_t m_inputSize = 0;
    Number m_inputTaken = 0; // By the shell's terminal.
    Number m_inputTold = 0;
};

} // namespace Podhatch::Agent
