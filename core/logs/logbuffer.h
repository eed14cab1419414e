#pragma once

#include "core/logs/logmark.h"

#include <QByteArray>
#include <QList>

#include <optional>

namespace Podhatch {

// The latest lines of a log, as bytes with 16 more for each. Lines keep their numbers when older ones
// are dropped. A copy is cheap, and is how another thread reads it.
class LogBuffer
{
public:
    static constexpr qint64 defaultCapacity = qint64(256) << 20;
    static constexpr qsizetype longestLine = qsizetype(16) << 10; // A longer one goes on in the next.

    struct Line
    {
        bool standsAlone() const { return !isRest && !mark.isTrace; }

        QByteArrayView text; // Without its end.
        qint64 time = 0;
        int source = 0;
        bool isRemark = false;
        bool goesOn = false;
        bool isRest = false; // The line before goes on in this one.
        LogMark mark = {};
    };

    explicit LogBuffer(qint64 capacity = defaultCapacity, qint64 first = 0)
        : m_end(first)
        , m_capacity(capacity)
    {
    }

    void append(int source, qint64 time, QByteArrayView text, bool isRemark = false, LogMark mark = {});
    // Takes all pieces of a long line with its first, and nothing for the others.
    void appendFrom(const LogBuffer &other, qint64 number);
    qint64 capacity() const { return m_capacity; }
    qint64 first() const { return m_chunks.isEmpty() ? m_end : m_chunks.first().first; }
    qint64 end() const { return m_end; }
    Line at(qint64 number) const;
    Line wholeAt(qint64 number) const; // With the text of the pieces that it goes on in.

private:
    struct Entry
    {
        qint64 time;
        quint32 end;
        quint32 source : 23;
        quint32 isRemark : 1;
        quint32 goesOn : 1;
        quint32 isRest : 1;
        quint32 level : 3;
        quint32 shape : 2;
        quint32 isTrace : 1;
    };
    struct Chunk
    {
        qint64 weight() const { return text.size() + entries.size() * qint64(sizeof(Entry)); }

        qint64 first;
        QByteArray text = {};
        QList<Entry> entries = {};
    };

    void store(const Line &line);

    QList<Chunk> m_chunks; // The pieces of a line share one.
    qint64 m_end;
    qint64 m_weight = 0; // Of the full chunks.
    qint64 m_capacity;
};

// The lines that a view shows. A row is a position among them. A copy is cheap, as a buffer's is.
struct LogRows
{
    qint64 count() const { return passed ? passed->size() : buffer.end() - buffer.first(); }
    qint64 numberAt(qint64 row) const { return passed ? passed->value(row, buffer.end()) : buffer.first() + row; }

    LogBuffer buffer;
    std::optional<QList<qint64>> passed; // Without it, all.
};

} // namespace Podhatch
