#pragma once

#include "core/agent/noqt/terminalmodes.h"

#include <QByteArray>

namespace Podhatch {

// What takes a terminal from one set of modes to another.
QByteArray modeChange(const Agent::TerminalModes &from, const Agent::TerminalModes &to);

// Takes out of old output whatever asks the terminal something. The program has had its answers, and would take new
// ones for typing.
class QuestionFilter
{
public:
    QByteArray filter(QByteArrayView output);
    QByteArray rest() { return std::exchange(m_sequence, {}); } // The start of a sequence that is not yet whole.

private:
    bool isWhole() const;

    QByteArray m_sequence;
};

} // namespace Podhatch
