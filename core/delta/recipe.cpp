#include "core/delta/recipe.h"

#include <QHash>

#include <algorithm>

namespace Podhatch::Delta {

namespace {

using Origin = Ingredient::Origin;

ByteRange overlapOf(ByteRange one, ByteRange other)
{
    const qint64 offset = std::max(one.offset, other.offset);
    return {offset, std::max<qint64>(std::min(one.end(), other.end()) - offset, 0)};
}

void addTo(Recipe &recipe, const Ingredient &next)
{
    if (next.range.size <= 0)
        return;
    Ingredient *last = recipe.isEmpty() ? nullptr : &recipe.last();
    if (last && last->origin == next.origin && last->drift == next.drift && last->range.end() == next.range.offset)
        last->range.size += next.range.size;
    else
        recipe.append(next);
}

Recipe matchesOf(const Outline &source, const Outline &basis)
{
    QHash<quint64, const Chunk *> byDigest;
    byDigest.reserve(basis.size());
    for (const Chunk &chunk : basis)
        byDigest.insert(chunk.digest, &chunk);

    Recipe matches;
    qint64 drift = 0;
    for (const Chunk &chunk : source) {
        // Among equal chunks, the one that carries on from the last match keeps the recipe short.
        const auto next = std::ranges::lower_bound(basis, chunk.range.offset + drift, {},
                                                   [](const Chunk &each) { return each.range.offset; });
        const Chunk *found =
            next != basis.end() && next->digest == chunk.digest ? &*next : byDigest.value(chunk.digest);
        if (!found || found->range.size != chunk.range.size)
            continue;
        drift = found->range.offset - chunk.range.offset;
        addTo(matches, {Origin::Basis, chunk.range, drift});
    }
    return matches;
}

} // namespace

qint64 sizeOf(const ByteRanges &ranges)
{
    qint64 size = 0;
    for (const ByteRange &range : ranges)
        size += range.size;
    return size;
}

ByteRanges rangesOf(const Recipe &recipe, Origin origin)
{
    ByteRanges ranges;
    for (const Ingredient &each : recipe) {
        if (each.origin == origin)
            ranges.append(each.range);
    }
    return ranges;
}

ByteRanges united(QList<ByteRange> ranges, ByteRange window)
{
    std::sort(ranges.begin(), ranges.end(), [](ByteRange one, ByteRange other) { return one.offset < other.offset; });
    ByteRanges all;
    for (const ByteRange &each : std::as_const(ranges)) {
        const ByteRange range = overlapOf(each, window);
        if (range.size == 0)
            continue;
        if (all.isEmpty() || all.last().end() < range.offset)
            all.append(range);
        else
            all.last().size = std::max(all.last().size, range.end() - all.last().offset);
    }
    return all;
}

Recipe plainRecipe(ByteRange whole, const ByteRanges &data)
{
    Recipe recipe;
    qint64 at = whole.offset;
    for (const ByteRange &range : united(data, whole)) {
        addTo(recipe, {Origin::Hole, {at, range.offset - at}});
        addTo(recipe, {Origin::Source, range});
        at = range.end();
    }
    addTo(recipe, {Origin::Hole, {at, whole.end() - at}});
    return recipe;
}

Recipe withMatches(const Recipe &recipe, const Outline &source, const Outline &basis)
{
    const Recipe matches = matchesOf(source, basis);
    auto match = matches.begin();
    Recipe better;
    for (const Ingredient &each : recipe) {
        if (each.origin != Origin::Source) {
            addTo(better, each);
            continue;
        }
        qint64 at = each.range.offset;
        for (; match != matches.end() && match->range.offset < each.range.end(); ++match) {
            const ByteRange found = overlapOf(match->range, {at, each.range.end() - at});
            addTo(better, {Origin::Source, {at, found.offset - at}});
            addTo(better, {Origin::Basis, found, match->drift});
            at = found.end();
        }
        addTo(better, {Origin::Source, {at, each.range.end() - at}});
    }
    return better;
}

QList<ByteRange> likelyPlaces(const Recipe &recipe, qint64 driftBefore, qint64 driftAfter)
{
    QList<ByteRange> places;
    const auto follow = [&places](auto first, auto last, qint64 drift) {
        for (; first != last; ++first) {
            if (first->origin == Origin::Basis)
                drift = first->drift;
            else if (first->origin == Origin::Source)
                places.append({first->range.offset + drift, first->range.size});
        }
    };
    follow(recipe.begin(), recipe.end(), driftBefore);
    follow(recipe.rbegin(), recipe.rend(), driftAfter);
    return places;
}

Recipe partOf(const Recipe &recipe, qint64 offset, Bounds bounds)
{
    Recipe part;
    auto next = std::ranges::upper_bound(recipe, offset, {}, [](const Ingredient &each) { return each.range.end(); });
    for (; next != recipe.end(); ++next) {
        Ingredient each = *next;
        each.range = overlapOf(each.range, {offset, next->range.end() - offset});
        if (each.origin != Origin::Hole) {
            qint64 &room = each.origin == Origin::Source ? bounds.fromSource : bounds.fromBasis;
            each.range.size = std::min(each.range.size, room);
            room -= each.range.size;
        }
        if (each.origin == Origin::Source && --bounds.sourceRanges < 0)
            break;
        addTo(part, each);
        if (each.range.end() < next->range.end())
            break;
    }
    return part;
}

} // namespace Podhatch::Delta
