#include "core/logs/logbuffer.h"

#include <algorithm>

namespace Podhatch {

void LogBuffer::append(int source, qint64 time, QByteArrayView text, bool isRemark)
{
    constexpr qint64 chunkWeight = qint64(256) << 10;
    for (const char lineEnd : {'\n', '\r'})
        text.chop(text.endsWith(lineEnd) ? 1 : 0);
    do {
        if (!m_chunks.isEmpty() && m_chunks.last().weight() >= chunkWeight) {
            m_chunks.last().text.squeeze();
            m_chunks.last().entries.squeeze();
            for (m_weight += m_chunks.last().weight(); m_weight > m_capacity;)
                m_weight -= m_chunks.takeFirst().weight();
        }
        if (m_chunks.isEmpty() || m_chunks.last().weight() >= chunkWeight)
            m_chunks.append(Chunk{m_end});

        qsizetype size = std::min(text.size(), longestLine);
        while (size < text.size() && size > longestLine - 4 && (text[size] & 0xc0) == 0x80) // Not inside a character.
            --size;
        Chunk &chunk = m_chunks.last();
        chunk.text.append(text.first(size));
        text = text.sliced(size);
        chunk.entries.append({time, quint32(chunk.text.size()), quint32(source), isRemark, !text.isEmpty()});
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
    return {QByteArrayView(chunk.text).sliced(start, entry.end - start), entry.time, int(entry.source),
            entry.isRemark != 0, entry.goesOn != 0};
}

} // namespace Podhatch
