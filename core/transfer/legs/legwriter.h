#pragma once

#include "core/delta/recipe.h"
#include "core/transfer/crossing.h"

namespace Podhatch {

// Follows one leg of a recipe, inside a step: it adds the leg's bytes to the target, in order. So the target is always
// the true start of the new file, from which any later try can carry on.
class LegWriter
{
public:
    struct Paths
    {
        QByteArray source;
        QByteArray basis;
        QByteArray target;
    };

    // `opening` is for a leg that starts the file. Progress is reported as `bytesBefore` plus the offset reached.
    LegWriter(Crossing &crossing, const Paths &paths, FileSession::Opening opening, qint64 bytesBefore);

    // It stops early without an error if the source ends early.
    Result<Done> follow(const Recipe &leg, qint64 start);

    qint64 offset() const { return m_offset; }
    bool hasLostBasis() const { return m_hasLostBasis; } // If so, that is why it failed.

private:
    Result<Done> take(QByteArrayView bytes);
    Result<Done> addUpToSource();
    Result<Done> open();
    Result<Done> advance(qint64 size, const Result<Done> &written);
    Result<Done> noteOutcome(const Result<Done> &written);

    Crossing &m_crossing;
    const Paths &m_paths;
    const FileSession::Opening m_opening;
    const qint64 m_bytesBefore;
    Recipe m_left;
    std::unique_ptr<FileWriter> m_writer;
    qint64 m_offset = 0;
    bool m_hasUsedBasis = false;
    bool m_hasWriterFailed = false;
    bool m_hasLostBasis = false;
};

} // namespace Podhatch
