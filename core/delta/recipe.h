#pragma once

#include "core/delta/chunk.h"

#include <limits>

namespace Podhatch {

// Where a part of a new file comes from. The basis is the old file that it will replace.
struct Ingredient
{
    enum class Origin { Source, Basis, Hole };

    bool operator==(const Ingredient &) const = default;

    Origin origin = Origin::Source;
    ByteRange range;  // In the new file, and so in the source.
    qint64 drift = 0; // How much further on the basis has these bytes.
};
using Recipe = QList<Ingredient>; // In order.

namespace Delta {

qint64 sizeOf(const ByteRanges &ranges);
ByteRanges rangesOf(const Recipe &recipe, Ingredient::Origin origin);
// Takes ranges in any order, and gives what they cover of `window`.
ByteRanges united(QList<ByteRange> ranges, ByteRange window);

// All of `whole`: the data from the source, and holes between.
Recipe plainRecipe(ByteRange whole, const ByteRanges &data);
// The same file, with each of the source's chunks that the basis has taken from there.
Recipe withMatches(const Recipe &recipe, const Outline &source, const Outline &basis);

// Where the basis probably has bytes like those that still come from the source: beside what was found on either side
// of them. The two drifts are those of what lies beyond the recipe's ends.
QList<ByteRange> likelyPlaces(const Recipe &recipe, qint64 driftBefore, qint64 driftAfter);

struct Bounds
{
    static constexpr qint64 none = std::numeric_limits<qint64>::max();

    qint64 fromSource = none;
    qint64 fromBasis = none;
    qint64 sourceRanges = none;
};
// From `offset` on, until one of the bounds is reached.
Recipe partOf(const Recipe &recipe, qint64 offset, Bounds bounds);

} // namespace Delta

} // namespace Podhatch
