#include "core/logs/logmarker.h"

#include "core/base/timestamp.h"
#include "core/logs/logmeaning.h"

#include <algorithm>

namespace Podhatch {

namespace {

bool startsWithAny(QByteArrayView text, std::initializer_list<QByteArrayView> starts)
{
    return std::ranges::any_of(starts, [text](QByteArrayView start) { return text.startsWith(start); });
}

// The "java.io.IOException" of "java.io.IOException: closed". Empty if the line starts in another way.
QByteArrayView leadingTypeName(QByteArrayView line)
{
    const auto isInName = [](char byte) {
        return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || (byte >= '0' && byte <= '9') || byte == '.'
            || byte == '_' || byte == '$';
    };
    const qsizetype size = std::ranges::find_if_not(line, isInName) - line.begin();
    const QByteArrayView rest = line.sliced(size);
    return rest.isEmpty() || startsWithAny(rest, {":", " [ERR_", " (0x"}) ? line.first(size) : QByteArrayView();
}

bool namesException(QByteArrayView line)
{
    const QByteArrayView name = leadingTypeName(line);
    return name.endsWith("Exception") || name.endsWith("Error") || name.endsWith("Throwable")
        || startsWithAny(line, {"Exception in thread ", "Unhandled exception. "});
}

bool startsTraceback(QByteArrayView line)
{
    return line.startsWith("Traceback (most recent call last)");
}

// "main.(*Server).run(0xc000010000, {0x1, 0x2})", or as zap writes it, "main.(*Server).run".
bool namesGoFunction(QByteArrayView line)
{
    const qsizetype space = line.indexOf(' ');
    const QByteArrayView name = space < 0 ? line : line.first(space);
    if (line.startsWith("panic("))
        return true;
    if (!name.contains('.') || name.endsWith('.') || name.contains('=') || name.contains(':') || name.front() < 'a'
        || name.front() > 'z')
        return false;
    return space < 0 || (name.contains('(') && line.endsWith(')'));
}

// Some loggers pad their level, as in " INFO up". A frame, quoted code or an error's property may name a level too.
bool isPaddedLogLine(QByteArrayView line, bool isPrompt, bool mayBeCode)
{
    const QByteArrayView text = line.trimmed();
    if (startsWithAny(text, {"at ", "File \"", "---> "}) || levelOfPlainLine(text) == LogLevel::None)
        return false;
    if (!isPrompt || !startsWithAny(line, {"  ", "\t"}))
        return true;
    return !mayBeCode && levelNamed(QByteArrayView(text.begin(), std::ranges::find(text, ' '))) != LogLevel::None;
}

} // namespace

LogMark LogMarker::mark(QByteArrayView line, qint64 time)
{
    while (line.endsWith('\n') || line.endsWith('\r'))
        line.chop(1);
    const QByteArrayView front = line.first(std::min<qsizetype>(line.size(), 1000));
    const bool isPrompt = time - std::exchange(m_time, time) < nanosecondsPerSecond;

    thread_local LogFields fields;
    const LogShape shape = fields.read(line);
    const bool isIndentedInTrace = m_state > State::Line && startsWithAny(line, {" ", "\t"});
    if ((shape == LogShape::Plain || isIndentedInTrace) && m_state != State::Start && continuesTrace(front, isPrompt))
        return {m_level, LogShape::Plain, true};

    m_state = State::Line;
    if (shape == LogShape::Fields) {
        m_level = levelOf(fields);
    } else if (startsWithAny(front, {"panic: ", "fatal error: "})) {
        m_level = LogLevel::Fatal;
        m_state = State::Goroutines;
    } else if (startsTraceback(front) || namesException(front)) {
        m_level = LogLevel::Error;
        m_state = startsTraceback(front) ? State::Python : State::Frames;
    } else {
        m_level = levelOfPlainLine(front);
    }
    return {m_level, shape, false};
}

bool LogMarker::continuesTrace(QByteArrayView line, bool isPrompt)
{
    const auto goOnIn = [this](State state) {
        m_state = state;
        return true;
    };
    const QByteArrayView text = line.trimmed();
    const bool isInTrace = m_state != State::Line;
    // A logger writes its own line, and then the exception that it was given.
    const bool followsComplaint = !isInTrace && isPrompt && m_level >= LogLevel::Warning;
    if (text.isEmpty())
        return isInTrace || followsComplaint;

    if (line.front() == ' ' || line.front() == '\t') {
        if (line.front() == '\t' && text.contains(".go:"))
            return goOnIn(State::Goroutines);
        if (isInTrace)
            return !isPaddedLogLine(line, isPrompt, m_state == State::Python);
        if (text.startsWith("File \""))
            return goOnIn(State::Python);
        if (startsWithAny(text, {"at ", "---> "}))
            return goOnIn(State::Frames);
        return isPrompt && m_level != LogLevel::None && levelOfPlainLine(text) == LogLevel::None;
    }

    if (line.startsWith("goroutine ") && line.endsWith("]:"))
        return goOnIn(State::Goroutines);
    if (startsTraceback(line))
        return (followsComplaint || m_state == State::Chained) && goOnIn(State::Python);
    if (startsWithAny(line, {"Caused by: ", "--- End of "}))
        return goOnIn(State::Frames);
    if (followsComplaint)
        return namesException(line) ? goOnIn(State::Frames) : namesGoFunction(line);
    if (!isInTrace)
        return false;
    if (startsWithAny(line, {"During handling of the above exception", "The above exception was the direct cause"}))
        return goOnIn(State::Chained);
    if (m_state == State::Python)
        return !leadingTypeName(line).isEmpty() && (namesException(line) || levelOfPlainLine(line) == LogLevel::None)
            && goOnIn(State::Frames);
    if (m_state == State::Goroutines)
        return namesGoFunction(line)
            || startsWithAny(line, {"created by ", "[signal ", "runtime stack:", "exit status ", "..."});
    return text == QByteArrayView("}"); // Node ends an error's properties so.
}

} // namespace Podhatch
