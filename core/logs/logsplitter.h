#pragma once

#include "core/logs/logmark.h"

#include <QByteArray>
#include <QHash>
#include <QList>

namespace Podhatch {

// Lines of one container's log, without their timestamps.
struct LogLines
{
    struct Entry
    {
        qint64 time; // Nanoseconds since the epoch.
        qint32 end;
        LogMark mark = {};
    };

    // With its line end, unless it is the last or was too long.
    QByteArrayView line(qsizetype index) const
    {
        const qsizetype start = index == 0 ? 0 : entries[index - 1].end;
        return QByteArrayView(text).sliced(start, entries[index].end - start);
    }
    qint64 weight() const { return text.size() + entries.size() * qint64(sizeof(Entry)); }

    QByteArray text;
    QList<Entry> entries;
};

// Splits a log with timestamps into lines, and joins its connections without gaps or repeats.
//
// The server can only start at a whole second. So a new connection starts early, and what comes is
// dropped up to the last line already given out.
class LogSplitter
{
public:
    static constexpr qsizetype maximumLine = qsizetype(8) << 20; // A longer one comes in pieces.

    void feed(QByteArrayView bytes, LogLines &lines);
    void finish(LogLines &lines); // The log is over, so an unfinished line is its last.

    // A kubelet before 1.26 may stamp every part in which the runtime has stored a long line. Unless told that the
    // node is newer, the splitter takes such stamps out.
    void setNodeIsRecent(bool isRecent) { m_nodeIsRecent = isRecent; }

    bool hasPosition() const { return m_last.time > 0; }
    // For a new connection. Returns its sinceTime, or nothing if there has been no line.
    QByteArray resume();
    // Whether the last line given out was no longer there, as after the node has rotated the file.
    bool takeGap() { return std::exchange(m_hasGap, false); }

private:
    struct Mark
    {
        qint64 time = 0;
        size_t hash = 0;
        bool operator==(const Mark &) const = default;
    };

    void take(QByteArrayView line, LogLines &lines);
    QByteArray withoutInnerStamps(QByteArrayView text);

    QByteArray m_partial;
    bool m_nodeIsRecent = false;
    qsizetype m_stampSize = 0; // Of this line's own stamp, with its space.
    qsizetype m_column = 0;    // How much of this line has been given out.
    bool m_isMidLine = false;
    qint64 m_time = 0;
    Mark m_last;
    QHash<size_t, int> m_atLastTime; // Some runtimes stamp several lines alike, and they may be equal too.
    qint64 m_latest = 0;             // Output and error output can be slightly out of order.
    int m_toSkip = 0;                // How often m_last has still to come.
    bool m_hasGap = false;
};

} // namespace Podhatch
