#pragma once

#include <QByteArray>
#include <QList>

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
        QByteArrayView text; // Without its end.
        qint64 time = 0;
        int source = 0;
        bool isRemark = false;
        bool goesOn = false;
    };

    explicit LogBuffer(qint64 capacity = defaultCapacity)
        : m_capacity(capacity)
    {
    }

    void append(int source, qint64 time, QByteArrayView text, bool isRemark = false);
    qint64 first() const { return m_chunks.isEmpty() ? m_end : m_chunks.first().first; }
    qint64 end() const { return m_end; }
    Line at(qint64 number) const;

private:
    struct Entry
    {
        qint64 time;
        quint32 end;
        quint32 source : 30;
        quint32 isRemark : 1;
        quint32 goesOn : 1;
    };
    struct Chunk
    {
        qint64 weight() const { return text.size() + entries.size() * qint64(sizeof(Entry)); }

        qint64 first;
        QByteArray text = {};
        QList<Entry> entries = {};
    };

    QList<Chunk> m_chunks;
    qint64 m_end = 0;
    qint64 m_weight = 0; // Of the full chunks.
    qint64 m_capacity;
};

} // namespace Podhatch
