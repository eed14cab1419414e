#include "core/agent/replay.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype longestQuestion = 1024;

bool isQuestion(const QByteArray &sequence)
{
    // Attributes, status, the version, a mode, the keyboard, and the window's reports; then a colour, the clipboard, a
    // setting or a capability.
    static const QRegularExpression question(
        uR"(\A\x1b(Z|\[([>=?]?[0-9;]*[cnx]|>[0-9]*q|\??[0-9]*\$p|\?[0-9]*[um]|(1[1-9]|2[01])(;[0-9]*)?t)\z)"
        uR"(|\][0-9;a-z]*;\?|P[$+]q))"_s);
    return question.match(QString::fromLatin1(sequence)).hasMatch();
}

} // namespace

QByteArray modeChange(const Agent::TerminalModes &from, const Agent::TerminalModes &to)
{
    using Agent::TerminalModes;
    // Turning one kind of mouse report off ends them all, so what goes comes first.
    std::array<QByteArray, 2> changes;
    for (quint64 bit = 1; const TerminalModes::Mode &mode : TerminalModes::all) {
        const bool isSet = (to.bits() & bit) != 0;
        const bool isOn = isSet != mode.startsOn;
        QByteArray change = "\x1b[?" + QByteArray::number(mode.number) + (isOn ? 'h' : 'l');
        if (mode.number == TerminalModes::applicationKeypad)
            change = isOn ? "\x1b=" : "\x1b>";
        if (((from.bits() ^ to.bits()) & bit) != 0)
            changes.at(isSet ? 1 : 0) += change;
        bit <<= 1;
    }
    return changes[0] + changes[1];
}

QByteArray QuestionFilter::filter(QByteArrayView output)
{
    QByteArray kept;
    for (const char byte : output) {
        if (m_sequence.isEmpty() && byte != '\x1b') {
            kept += byte;
            continue;
        }
        m_sequence += byte;
        if (!isWhole())
            continue;
        // Colours are by far the commonest.
        if ((byte == 'm' && !m_sequence.contains('?')) || !isQuestion(m_sequence))
            kept += m_sequence;
        m_sequence.resize(0);
    }
    return kept;
}

bool QuestionFilter::isWhole() const
{
    if (m_sequence.size() < 2)
        return false;
    const char kind = m_sequence.at(1);
    const char last = m_sequence.back();
    if (m_sequence.size() >= longestQuestion)
        return true;
    if (kind == '[')
        return m_sequence.size() > 2 && (last < ' ' || last > '?');
    if (kind == ']' || kind == 'P')
        return last == '\a' || m_sequence.endsWith("\x1b\\");
    return true;
}

} // namespace Podhatch
