#include "core/logs/logbuffer.h"

#include <algorithm>

namespace Podhatch {

void LogBuffer::append(int source, qint64 time, QByteArrayView text, bool isRemark, LogMark mark)
{
    for (const char lineEnd : {'\n', '\r'})
        text.chop(text.endsWith(lineEnd) ? 1 : 0);
    store({.text = text, .time = time, .source = source, .isRemark = isRemark, .mark = mark});
}

void LogBuffer::appendFrom(const LogBuffer &other, qint64 number)
{
    if (!other.at(number).isRest)
        store(other.wholeAt(number));
}

void LogBuffer::store(const Line &line)
{
    constexpr qint64 chunkWeight = qint64(256) << 10;
    if (!m_chunks.isEmpty() && m_chunks.last().weight() >= chunkWeight) {
        m_chunks.last().text.squeeze();
        m_chunks.last().entries.squeeze();
        for (m_weight += m_chunks.last().weight(); m_weight > m_capacity;)
            m_weight -= m_chunks.takeFirst().weight();
    }
    if (m_chunks.isEmpty() || m_chunks.last().weight() >= chunkWeight)
        m_chunks.append(Chunk{m_end});

    Chunk &chunk = m_chunks.last();
    QByteArrayView text = line.text;
    do {
        const bool isRest = text.size() < line.text.size();
        qsizetype size = std::min(text.size(), longestLine);
        while (size < text.size() && size > longestLine - 4 && (text[size] & 0xc0) == 0x80) // Not inside a character.
            --size;
        chunk.text.append(text.first(size));
        text = text.sliced(size);
        chunk.entries.append({line.time, quint32(chunk.text.size()), quint32(line.source), line.isRemark,
                              !text.isEmpty(), isRest, quint32(line.mark.level), quint32(line.mark.shape),
                              line.mark.isTrace});
        ++m_end;
    } while (!text.isEmpty());
}

LogBuffer::Line LogBuffer::at(qint64 number) const
{
    if (number < first() || number >= m_end)
        return {};
    const Chunk &chunk = *std::prev(std::ranges::upper_bound(m_chunks, number, {}, &Chunk::first));
    const qsizetype index = number - chunk.first;
    const Entry &entry = chunk.entries[index];
    const quint32 start = index == 0 ? 0 : chunk.entries[index - 1].end;
    return {QByteArrayView(chunk.text).sliced(start, entry.end - start),
            entry.time,
            int(entry.source),
            entry.isRemark != 0,
            entry.goesOn != 0,
            entry.isRest != 0,
            {LogLevel(entry.level), LogShape(entry.shape), entry.isTrace != 0}};
}

LogBuffer::Line LogBuffer::wholeAt(qint64 number) const
{
    Line line = at(number);
    while (line.goesOn) {
        const Line next = at(++number);
        line.text = QByteArrayView(line.text.begin(), next.text.end());
        line.goesOn = next.goesOn;
    }
    return line;
}

} // namespace Podhatch
