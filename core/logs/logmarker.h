#pragma once

#include "core/logs/logmark.h"

#include <QByteArrayView>

namespace Podhatch {

// Marks the lines of one container, in their order. It knows the stack traces of Java, Python, Go, Node and .NET.
class LogMarker
{
public:
    LogMark mark(QByteArrayView line, qint64 time);

private:
    enum class State {
        Start,
        Line,      // After a line of its own.
        Frames,    // In a trace, where whatever is indented belongs.
        Python,    // The same, and the exception is still to come.
        Chained,   // Python has announced another traceback.
        Goroutines // Go does not indent the names of functions.
    };

    bool continuesTrace(QByteArrayView line, bool isPrompt);

    State m_state = State::Start;
    LogLevel m_level = LogLevel::None;
    qint64 m_time = 0;
};

} // namespace Podhatch
