#pragma once

#include "core/delta/recipe.h"
#include "core/transfer/crossing.h"

namespace Podhatch {

// Works out how to build one file at the destination, a leg at a time: what must be sent, what the file that it
// replaces already has, and what is a hole.
//
// Each end outlines its own file, so only digests cross the link. Both files are first outlined whole, in large chunks.
// What matched nothing is then outlined again in small ones, a stretch at a time, so memory does not follow the size.
class RecipeMaker
{
public:
    // Both are named by their paths.
    RecipeMaker(Crossing &crossing, FileEntry source, std::optional<FileEntry> basis);

    // Only inside a step, with no file being written. It keeps what it has learnt if it is cut off. The leg is empty
    // only at the end of the file.
    Result<Recipe> legFrom(qint64 offset);

private:
    Result<Done> findHoles();
    Result<Done> planStretch(qint64 offset);
    Result<Done> beginSurvey();
    Result<Done> survey(qint64 offset);
    Result<Done> refine(qint64 offset);
    Result<std::pair<Outline, Outline>> outline(const ByteRanges &ofSource, const ByteRanges &ofBasis,
                                                qint64 usualSize);

    Crossing &m_crossing;
    const FileEntry m_source;
    std::optional<FileEntry> m_basis; // Unset once it is of no use.
    int m_triesInARow = 0;

    Recipe m_plain; // Of the whole source, without the basis.
    Recipe m_plainBasis;
    qint64 m_coarseSize = 0;
    qint64 m_sourceSurveyed = 0;
    qint64 m_basisSurveyed = 0;
    Outline m_sourceOutline;
    Outline m_basisOutline;
    Recipe m_coarse; // Of the whole source, once the survey has ended.

    Recipe m_stretch; // What the next legs are taken from.
    qint64 m_drift = 0;
    qint64 m_refinedAtOnce;
    qint64 m_respite = 0; // How much is sent as it is, after small chunks have found nothing.
    bool m_isRespiteDue = false;
};

} // namespace Podhatch
