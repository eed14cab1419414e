#include "core/transfer/legs/recipemaker.h"

#include "core/delta/chunker.h"

#include <bit>

namespace Podhatch {

namespace {

// Below the one, round trips cost more than a delta saves. Above the other, the outlines would outgrow their memory.
constexpr qint64 smallestForDelta = qint64(1) << 20;
constexpr qint64 largestForDelta = qint64(4) << 40;

constexpr auto finestChunk = qint64(Delta::Chunker::finest);
constexpr qint64 firstSurveyed = qint64(64) << 20; // It shows how fast the disks are.
constexpr qint64 surveyedAtOnce = qint64(256) << 20;
constexpr qint64 leastRefined = qint64(16) << 20;
constexpr qint64 mostRefined = qint64(64) << 20;
constexpr qint64 mostFromBasisInALeg = qint64(256) << 20;
constexpr int mostLooksForHoles = 32;
constexpr int triesAtOutlines = 3;

// A few thousand chunks for a file of up to 1 GiB, and about 65,000 at most.
qint64 coarseSizeFor(qint64 size)
{
    const qint64 wanted = std::max({std::min(size >> 11, qint64(256) << 10), size >> 15, finestChunk});
    return qint64(std::bit_floor(quint64(wanted)));
}

ByteRanges dataIn(const Recipe &recipe, qint64 offset, Delta::Bounds bounds = {})
{
    return Delta::rangesOf(Delta::partOf(recipe, offset, bounds), Ingredient::Origin::Source);
}

Result<Recipe> plainRecipeOf(FileSession &session, const FileEntry &file, bool looksForHoles)
{
    ByteRanges data{{0, file.size}};
    for (int look = 0; looksForHoles && look < mostLooksForHoles; ++look) {
        const ByteRange rest = data.takeLast();
        const Result<ByteRanges> found = session.dataRanges(file.name, rest);
        if (!found)
            return found.error();
        data += *found;
        looksForHoles = found->size() >= FileSession::mostRanges;
    }
    return Delta::plainRecipe({0, file.size}, data);
}

} // namespace

RecipeMaker::RecipeMaker(Crossing &crossing, FileEntry source, std::optional<FileEntry> basis)
    : m_crossing(crossing)
    , m_source(std::move(source))
    , m_basis(std::move(basis))
    , m_refinedAtOnce(leastRefined)
{
    if (m_basis
        && (std::min(m_source.size, m_basis->size) < smallestForDelta
            || std::max(m_source.size, m_basis->size) > largestForDelta))
        m_basis.reset();
}

Result<Recipe> RecipeMaker::legFrom(qint64 offset)
{
    if (offset >= m_source.size)
        return Recipe();
    if (const Result<Done> found = m_plain.isEmpty() ? findHoles() : Done(); !found)
        return found.error();

    // A delta must be checked whole. And a link that keeps breaking may pass a file byte by byte, but never an outline.
    if (!m_crossing.from().makesDeltas() || !m_crossing.to().makesDeltas()
        || m_crossing.sharedChecksum() == Checksum::Kind::None || ++m_triesInARow > triesAtOutlines)
        m_basis.reset();
    if (const Result<Done> planned = m_basis ? planStretch(offset) : Done(); !planned) {
        if (!planned.error().concernsOnePath())
            return planned.error();
        m_basis.reset();
    }
    m_triesInARow = 0;
    return Delta::partOf(m_basis ? m_stretch : m_plain, offset,
                         {m_crossing.allowedAtOnce(), mostFromBasisInALeg, FileSession::mostRanges});
}

Result<Done> RecipeMaker::findHoles()
{
    // Any other destination would be sent the zeros all the same.
    Result<Recipe> plain =
        plainRecipeOf(m_crossing.from(), m_source, m_source.hasHoles && m_crossing.to().makesDeltas());
    if (!plain)
        return plain.error();
    m_plain = std::move(*plain);
    return Done();
}

Result<Done> RecipeMaker::planStretch(qint64 offset)
{
    if (!m_stretch.isEmpty() && m_stretch.first().range.offset <= offset && offset < m_stretch.last().range.end())
        return Done();
    if (Result<Done> begun = m_plainBasis.isEmpty() ? beginSurvey() : Done(); !begun)
        return begun;

    const DeltaJudge &judge = m_crossing.deltaJudge();
    const qint64 toWrite = Delta::sizeOf(dataIn(m_plain, offset));
    while (m_coarse.isEmpty()) {
        const qint64 toScan = std::max(Delta::sizeOf(dataIn(m_plain, std::max(offset, m_sourceSurveyed))),
                                       Delta::sizeOf(dataIn(m_plainBasis, m_basisSurveyed)));
        if (toScan == 0) {
            m_coarse =
                Delta::withMatches(m_plain, std::exchange(m_sourceOutline, {}), std::exchange(m_basisOutline, {}));
            break;
        }
        switch (judge.judge(toScan, toWrite)) {
        case DeltaJudge::Verdict::Whole:
            m_basis.reset();
            return Done();
        case DeltaJudge::Verdict::TryTheLink:
            m_stretch = Delta::partOf(m_plain, offset, {judge.sizeOfTry(toScan, toWrite)});
            return Done();
        case DeltaJudge::Verdict::Delta:
            break;
        }
        if (Result<Done> surveyed = survey(offset); !surveyed)
            return surveyed;
    }
    return refine(offset);
}

Result<Done> RecipeMaker::beginSurvey()
{
    Result<Recipe> plain = plainRecipeOf(m_crossing.to(), *m_basis, m_basis->hasHoles);
    if (!plain)
        return plain.error();
    m_plainBasis = std::move(*plain);
    m_coarseSize = coarseSizeFor(std::max(Delta::sizeOf(dataIn(m_plain, 0)), Delta::sizeOf(dataIn(m_plainBasis, 0))));
    return Done();
}

// Outlines the next part of each file.
Result<Done> RecipeMaker::survey(qint64 offset)
{
    const bool isFirst = m_sourceSurveyed == 0 && m_basisSurveyed == 0;
    const Delta::Bounds bounds{.fromSource = isFirst ? firstSurveyed : std::max(surveyedAtOnce, m_coarseSize * 32),
                               .sourceRanges = FileSession::mostRanges};
    const ByteRanges ofSource = dataIn(m_plain, std::max(offset, m_sourceSurveyed), bounds);
    const ByteRanges ofBasis = dataIn(m_plainBasis, m_basisSurveyed, bounds);

    const auto start = std::chrono::steady_clock::now();
    const auto outlines = outline(ofSource, ofBasis, m_coarseSize);
    if (!outlines)
        return outlines.error();
    m_crossing.deltaJudge().noteScan(std::max(Delta::sizeOf(ofSource), Delta::sizeOf(ofBasis)),
                                     std::chrono::steady_clock::now() - start);
    m_sourceOutline += outlines->first;
    m_basisOutline += outlines->second;
    m_sourceSurveyed = ofSource.isEmpty() ? m_source.size : ofSource.last().end();
    m_basisSurveyed = ofBasis.isEmpty() ? m_basis->size : ofBasis.last().end();
    m_triesInARow = 0;
    m_crossing.madeProgress();
    return Done();
}

Result<Done> RecipeMaker::refine(qint64 offset)
{
    const auto isFromBasis = [](const Ingredient &each) { return each.origin == Ingredient::Origin::Basis; };
    if (m_coarseSize == finestChunk || std::exchange(m_isRespiteDue, false)) {
        m_stretch = Delta::partOf(m_coarse, offset, {m_coarseSize == finestChunk ? Delta::Bounds::none : m_respite});
        return Done();
    }

    // Each range of the source has two likely places.
    const Recipe stretch =
        Delta::partOf(m_coarse, offset, {.fromSource = m_refinedAtOnce, .sourceRanges = FileSession::mostRanges / 2});
    const auto nextMatch = std::ranges::find_if(std::as_const(m_coarse), [&](const Ingredient &each) {
        return isFromBasis(each) && each.range.end() > stretch.last().range.end();
    });
    const qint64 driftAfter = nextMatch == m_coarse.cend() ? m_basis->size - m_source.size : nextMatch->drift;
    const ByteRanges unmatched = dataIn(stretch, offset);
    const auto outlines = outline(
        unmatched, Delta::united(Delta::likelyPlaces(stretch, m_drift, driftAfter), {0, m_basis->size}), finestChunk);
    if (!outlines)
        return outlines.error();
    m_stretch = Delta::withMatches(stretch, outlines->first, outlines->second);
    if (const auto last = std::find_if(m_stretch.crbegin(), m_stretch.crend(), isFromBasis); last != m_stretch.crend())
        m_drift = last->drift;

    // In a file that has changed throughout, ever longer stretches go without a second look.
    const qint64 looked = Delta::sizeOf(unmatched);
    m_isRespiteDue = looked - Delta::sizeOf(dataIn(m_stretch, offset)) < looked / 32;
    m_respite = m_isRespiteDue ? std::max(m_respite * 2, leastRefined) : 0;
    m_refinedAtOnce = m_isRespiteDue ? leastRefined : mostRefined;
    return Done();
}

Result<std::pair<Outline, Outline>> RecipeMaker::outline(const ByteRanges &ofSource, const ByteRanges &ofBasis,
                                                         qint64 usualSize)
{
    m_crossing.report(CopyProgress::Phase::Comparing);
    return m_crossing.atBothEnds<Outline>(
        [&](FileSession &from) {
            return ofSource.isEmpty() ? Outline() : from.outline(m_source.name, ofSource, usualSize);
        },
        [&](FileSession &to) { return ofBasis.isEmpty() ? Outline() : to.outline(m_basis->name, ofBasis, usualSize); });
}

} // namespace Podhatch
