#include "core/transfer/legs/legwriter.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

namespace {

// Between two reports of progress.
constexpr qint64 takenFromBasisAtOnce = qint64(16) << 20;
constexpr qint64 writtenUnderLimitAtOnce = qint64(32) << 10;

} // namespace

LegWriter::LegWriter(Crossing &crossing, const Paths &paths, FileSession::Opening opening, qint64 bytesBefore)
    : m_crossing(crossing)
    , m_paths(paths)
    , m_opening(opening)
    , m_bytesBefore(bytesBefore)
{
}

Result<Done> LegWriter::follow(const Recipe &leg, qint64 start)
{
    m_left = leg;
    m_offset = start;
    const auto began = std::chrono::steady_clock::now();
    const ByteRanges wanted = Delta::rangesOf(leg, Ingredient::Origin::Source);
    const FileSession::Sink sink = [this](QByteArrayView bytes) { return take(bytes); };
    Result<qint64> size = qint64(0);
    if (wanted.size() == 1)
        size = m_crossing.from().read(m_paths.source, wanted.first().offset, wanted.first().size, sink);
    else if (!wanted.isEmpty())
        size = m_crossing.from().readRanges(m_paths.source, wanted, sink);

    Result<Done> step = size ? addUpToSource() : size.error();
    if (step)
        step = open();
    // Also if the source has failed: what has come is worth keeping, and the destination's session goes on.
    if (m_writer && !m_hasWriterFailed && (step || step.error().kind != Error::Kind::Cancelled)) {
        const Result<Done> finished = noteOutcome(m_writer->finish());
        if (step || (!finished && step.error().kind == Error::Kind::Changed))
            step = finished;
    }
    if (step && !m_hasUsedBasis)
        m_crossing.deltaJudge().noteSending(*size, std::chrono::steady_clock::now() - began);
    return step;
}

Result<Done> LegWriter::take(QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        Result<Done> step = addUpToSource();
        if (step && m_left.isEmpty())
            step = Error(Error::Kind::Damaged,
                         Tr::tr("More of %1 has come than was asked for.").arg(FilePath::display(m_paths.source)));
        if (step)
            step = open();
        if (!step)
            return step;
        qint64 size = std::min<qint64>(bytes.size(), m_left.first().range.end() - m_offset);
        if (m_crossing.isLimited())
            size = std::min(size, writtenUnderLimitAtOnce);
        m_crossing.progress().bytesMoved += size;
        step = m_crossing.pace(size);
        if (step)
            step = advance(size, m_writer->write(bytes.first(size)));
        if (!step)
            return step;
        bytes = bytes.sliced(size);
    }
    return Done();
}

// Adds what comes before the next bytes from the source.
Result<Done> LegWriter::addUpToSource()
{
    while (!m_left.isEmpty() && m_left.first().origin != Ingredient::Origin::Source) {
        Result<Done> step = m_crossing.pace(0);
        if (step)
            step = open();
        if (!step)
            return step;
        const Ingredient next = m_left.first();
        const qint64 left = next.range.end() - m_offset;
        if (next.origin == Ingredient::Origin::Hole) {
            step = advance(left, m_writer->skip(left));
        } else {
            const ByteRange range{m_offset + next.drift, std::min(left, takenFromBasisAtOnce)};
            m_hasUsedBasis = true;
            step = advance(range.size, m_writer->copyFrom(m_paths.basis, range));
        }
        if (!step)
            return step;
    }
    return Done();
}

// Not before the first byte, so that a source which cannot be read spoils nothing.
Result<Done> LegWriter::open()
{
    if (m_writer)
        return Done();
    Result<std::unique_ptr<FileWriter>> opened =
        m_crossing.to().write(m_paths.target, m_offset > 0 ? FileSession::Opening::Append : m_opening, m_offset);
    if (!opened)
        return opened.error();
    m_writer = std::move(*opened);
    return Done();
}

Result<Done> LegWriter::advance(qint64 size, const Result<Done> &written)
{
    if (!written)
        return noteOutcome(written);
    m_offset += size;
    if (m_offset == m_left.first().range.end())
        m_left.removeFirst();
    m_crossing.progress().bytesDone = m_bytesBefore + m_offset;
    m_crossing.report(CopyProgress::Phase::Copying);
    return Done();
}

Result<Done> LegWriter::noteOutcome(const Result<Done> &written)
{
    m_hasWriterFailed = !written;
    m_hasLostBasis |= m_hasUsedBasis && !written && written.error().kind == Error::Kind::Changed;
    return written;
}

} // namespace Podhatch
