#include "core/agent/shellledger.h"

#include "core/agent/agentreader.h"
#include "core/base/tr.h"

#include <QLocale>

namespace Podhatch {

using Agent::Number;
using Agent::TerminalModes;

namespace {

constexpr Number confirmEvery = Agent::outputWindow / 8;
constexpr qsizetype longestFolder = 4096;
constexpr Number farthestOffset = Number(1) << 62;
// An agent that keeps to the window stays far below this.
constexpr qsizetype mostUnshown = qsizetype(32) << 20;

} // namespace

Agent::Open ShellLedger::opening() const
{
    return {.version = Agent::protocolVersion, .isFirst = !m_hasAttached, .received = m_received, .seen = m_seen};
}

bool ShellLedger::take(const Agent::Frame &frame)
{
    if (m_output.size() > mostUnshown)
        return false;
    if (const std::optional<Agent::Attached> attached = frame.as<Agent::Attached>())
        return attach(*attached);
    if (!m_isAttached)
        return true;
    const QByteArrayView bytes(frame.bytes.data(), qsizetype(frame.bytes.size()));
    if (const std::optional<Agent::Output> output = frame.as<Agent::Output>()) {
        if (output->offset != m_received || !isPossible(output->inputTaken) || m_status)
            return false;
        confirmInput(output->inputTaken);
        m_hidesTyping = output->hidesTyping != 0;
        addOutput(bytes);
    } else if (const std::optional<Agent::Progress> progress = frame.as<Agent::Progress>()) {
        if (!isPossible(progress->inputTaken))
            return false;
        confirmInput(progress->inputTaken);
        m_hidesTyping = progress->hidesTyping != 0;
        if (bytes.startsWith('/') && !bytes.contains('\0') && bytes.size() <= longestFolder)
            m_folder = bytes.toByteArray();
    } else if (const std::optional<Agent::Exited> exited = frame.as<Agent::Exited>()) {
        m_status = int(std::min<Number>(exited->status, 255));
    }
    return true;
}

bool ShellLedger::attach(const Agent::Attached &attached)
{
    const bool continues =
        attached.from == m_received + attached.lost && attached.from >= m_received && isPossible(attached.inputTaken);
    if (m_isAttached || attached.version == 0 || std::max(attached.end, attached.inputTaken) > farthestOffset
        || attached.from > attached.end || attached.lost > attached.from || (m_hasAttached && !continues))
        return false;
    const bool isFirst = !std::exchange(m_hasAttached, true);
    m_isAttached = true;
    if (isFirst)
        m_inputTaken = attached.inputTaken;
    confirmInput(attached.inputTaken);
    m_inputSent = m_inputTaken;
    m_seenTold = 0; // The last confirmation may not have arrived.
    if (attached.lost > 0 || (isFirst && !attached.isOwn))
        skip(attached);
    return true;
}

// The terminal goes on from another place in the output than where it is.
void ShellLedger::skip(const Agent::Attached &attached)
{
    TerminalModes before = m_modes;
    before.follow({m_output.constData(), size_t(m_output.size())});
    if (attached.lost > 0) {
        const QString mark = Tr::tr("[%1 of output were not kept while this shell was away]")
                                 .arg(QLocale().formattedDataSize(qint64(attached.lost), 1, QLocale::DataSizeSIFormat));
        // CAN ends a sequence that was cut in two. The mark goes on the ordinary screen, where it stays.
        m_output += '\x18' + modeChange(before, TerminalModes()) + "\x1b[0m\r\n\x1b[7m" + mark.toUtf8() + "\x1b[0m\r\n";
        before = TerminalModes();
    }
    m_output += modeChange(before, TerminalModes(attached.modes));
    m_questions = {};
    m_received = attached.from;
    m_replayEnd = attached.end;
    m_redrawAt = attached.end;
}

bool ShellLedger::isPossible(Number inputTaken) const
{
    return inputTaken >= m_inputTaken && inputTaken - m_inputTaken <= Number(m_input.size());
}

void ShellLedger::confirmInput(Number inputTaken)
{
    m_input.remove(0, qsizetype(inputTaken - m_inputTaken));
    m_inputTaken = inputTaken;
    m_inputSent = std::max(m_inputSent, inputTaken);
}

void ShellLedger::addOutput(QByteArrayView output)
{
    const auto old = qsizetype(std::min(m_replayEnd - std::min(m_replayEnd, m_received), Number(output.size())));
    m_received += Number(output.size());
    m_output += m_questions.filter(output.first(old));
    if (m_received >= m_replayEnd)
        m_output += m_questions.rest();
    m_output += output.sliced(old);
}

QByteArray ShellLedger::takeOutput()
{
    // A part at a time, so that the agent sends on while the rest is being shown.
    const QByteArray piece = m_output.left(confirmEvery);
    m_output.remove(0, piece.size());
    m_modes.follow({piece.constData(), size_t(piece.size())});
    return piece;
}

void ShellLedger::noteShown()
{
    m_seen = std::max(m_seen, m_received - std::min(m_received, Number(m_output.size())));
}

QByteArray ShellLedger::takeFrames(bool confirmsAll)
{
    QByteArray frames;
    if (!m_isAttached)
        return frames;
    const auto sent = qsizetype(m_inputSent - m_inputTaken);
    if (const qsizetype size = std::min(m_input.size(), qsizetype(Agent::inputWindow)) - sent; size > 0) {
        frames += agentFrame(Agent::Input{m_inputSent}, QByteArrayView(m_input).sliced(sent, size));
        m_inputSent += Number(size);
    }
    if (owesConfirmation() && (confirmsAll || m_seen - m_seenTold >= confirmEvery))
        frames += agentFrame(Agent::Seen{m_seenTold = m_seen});
    if (m_redrawAt && m_seen >= *m_redrawAt && !hasOutput()) {
        m_redrawAt.reset();
        if (m_modes.isFullScreen())
            frames += agentFrame(Agent::Redraw());
    }
    return frames;
}

} // namespace Podhatch
