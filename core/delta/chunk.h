#pragma once

#include <QList>

namespace Podhatch {

struct ByteRange
{
    bool operator==(const ByteRange &) const = default;
    qint64 end() const { return offset + size; }

    qint64 offset = 0;
    qint64 size = 0;
};
using ByteRanges = QList<ByteRange>; // In order, and without overlaps.

// A part of a file, as Delta::Chunker has cut it.
struct Chunk
{
    bool operator==(const Chunk &) const = default;

    ByteRange range;
    quint64 digest = 0;
};
using Outline = QList<Chunk>;

} // namespace Podhatch
