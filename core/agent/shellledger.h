#pragma once

#include "core/agent/noqt/frames.h"
#include "core/agent/replay.h"

namespace Podhatch {

// Podhatch's side of the agent's protocol: which bytes of one shell each side has. It outlasts the connections, and
// knows nothing of them.
class ShellLedger
{
public:
    bool hasAttached() const { return m_hasAttached; }
    Agent::Open opening() const; // The fields that say what this side has.
    void disconnect() { m_isAttached = false; }
    // Returns false if the frame breaks the protocol, and then changes nothing.
    bool take(const Agent::Frame &frame);

    void addInput(const QByteArray &bytes) { m_input += bytes; }
    qsizetype waitingInput() const { return m_input.size(); }
    // Input that has room, and what else is due. `confirmsAll` also confirms a little output.
    QByteArray takeFrames(bool confirmsAll);

    bool hasOutput() const { return !m_output.isEmpty(); }
    QByteArray takeOutput();
    void noteShown(); // All that has been taken.
    bool owesConfirmation() const { return m_seen > m_seenTold; }

    const Agent::TerminalModes &modes() const { return m_modes; } // After the output that has been taken.
    void redraw() { m_redrawAt = 0; }                             // If a full-screen program runs.
    const std::optional<int> &status() const { return m_status; }
    bool hidesTyping() const { return m_hidesTyping; }
    const QByteArray &folder() const { return m_folder; }

private:
    bool attach(const Agent::Attached &attached);
    bool isPossible(Agent::Number inputTaken) const;
    void confirmInput(Agent::Number inputTaken);
    void addOutput(QByteArrayView output);
    void skip(const Agent::Attached &attached);

    bool m_hasAttached = false;
    bool m_isAttached = false;

    QByteArray m_input; // From m_inputTaken on.
    Agent::Number m_inputTaken = 0;
    Agent::Number m_inputSent = 0;

    QByteArray m_output;
    Agent::Number m_received = 0;
    Agent::Number m_seen = 0;
    Agent::Number m_seenTold = 0;
    Agent::Number m_replayEnd = 0; // What is before it was meant for another terminal.
    std::optional<Agent::Number> m_redrawAt;
    QuestionFilter m_questions;
    Agent::TerminalModes m_modes;

    std::optional<int> m_status;
    bool m_hidesTyping = false;
    QByteArray m_folder;
};

} // namespace Podhatch
