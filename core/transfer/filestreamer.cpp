#include "core/transfer/filestreamer.h"

#include "core/base/log.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/transfer/legs/legwriter.h"
#include "core/transfer/legs/recipemaker.h"

#include <QDateTime>

namespace Podhatch {

namespace {

using Opening = FileSession::Opening;

constexpr int freshStarts = 3;

class FileStreamer
{
public:
    FileStreamer(Crossing &crossing, PlanItem &item, QByteArray target, Opening opening, QByteArray basis)
        : m_crossing(crossing)
        , m_item(item)
        , m_source(item.source)
        , m_entry(item.entry)
        , m_target(std::move(target))
        , m_basis(std::move(basis))
        , m_opening(opening)
        , m_before(crossing.progress().bytesDone)
        , m_offset(item.stagedSize)
        , m_furthest(item.stagedSize)
    {
    }

    Result<Done> run(QStringList &warnings)
    {
        for (int start = 0; start < freshStarts;) {
            m_recipes.emplace(m_crossing, m_entry.named(m_source), basisEntry());
            const Result<bool> arrived = m_crossing.attempt([this] { return send(); });
            if (std::exchange(m_hasLostBasis, false)) { // That says nothing about the source, so it is no failed start.
                m_basis.clear();
                startOver();
                continue;
            }
            const Result<bool> isWhole = arrived && *arrived ? verify() : arrived;
            if (!isWhole)
                return isWhole.error();
            if (*isWhole) {
                if (m_now.size > m_entry.size) {
                    warnings.append(Tr::tr("%1 changed while it was being copied; the copy has its first %2 bytes.")
                                        .arg(FilePath::display(m_source), QString::number(m_entry.size)));
                }
                return Done();
            }
            if (!isUntouched() || m_now.changed != m_entry.changed)
                m_doubt.clear();
            else if (m_hasUsedBasis)
                m_basis.clear();
            m_crossing.progress().bytesTotal += m_now.size - m_entry.size;
            m_entry = m_now.named(m_entry.name);
            m_entry.mode &= 01777U;
            startOver();
            ++start;
        }
        if (!m_doubt.isEmpty())
            return Error(Error::Kind::File, m_doubt);
        return Error(Error::Kind::File, Tr::tr("%1 kept changing while it was being copied, so no copy of it would be "
                                               "whole. Stop what writes to it, or copy a snapshot.")
                                            .arg(FilePath::display(m_source)));
    }

private:
    std::optional<FileEntry> basisEntry() const
    {
        if (m_basis.isEmpty())
            return {};
        FileEntry basis{m_basis, FileEntry::Type::File, m_item.basisSize};
        basis.hasHoles = m_item.basisHasHoles;
        return basis;
    }

    void startOver()
    {
        m_isSpliced = m_hasUsedBasis = false;
        m_mustStartOver = true;
        m_furthest = m_counted = m_item.bytesReused = 0;
    }

    Result<Done> lookAtSource()
    {
        const Result<FileEntry> now = m_crossing.from().stat(m_source, FileSession::Links::Follow);
        if (!now)
            return now.error();
        m_now = *now;
        return Done();
    }

    bool isUntouched() const
    {
        return m_now.inode == m_entry.inode && m_now.size == m_entry.size && m_now.modified == m_entry.modified;
    }
    bool hasGrown() const { return m_now.inode == m_entry.inode && m_now.size > m_entry.size; }

    // Returns false if the source is no longer the file that was begun.
    Result<bool> findOffset()
    {
        if (std::exchange(m_mustStartOver, false) || m_opening == Opening::Overwrite) {
            m_offset = 0;
        } else {
            const Result<FileEntry> partial = m_crossing.to().stat(m_target, FileSession::Links::Keep);
            const Result<Done> looked =
                partial || partial.error().kind == Error::Kind::NotFound ? lookAtSource() : partial.error();
            if (!looked)
                return looked.error();
            if (!isUntouched() && !hasGrown())
                return false;
            m_offset = partial && partial->size <= m_entry.size ? partial->size : 0;
            if (m_offset > std::exchange(m_furthest, std::max(m_furthest, m_offset)))
                m_crossing.madeProgress();
        }
        qCInfo(Log::transfer) << "A file goes on from byte" << m_offset << "of" << m_entry.size;
        m_isSpliced = m_offset > 0;
        if (m_offset > 0 || m_opening == Opening::Overwrite)
            return true;
        const Result<Done> removed = allOf(m_crossing.to().remove({m_target}));
        m_mustStartOver = !removed;
        return removed ? Result(true) : removed.error();
    }

    Result<bool> send()
    {
        if (Result<bool> found = std::exchange(m_hasBegun, true) ? findOffset() : true; !found || !*found)
            return found;

        Result<Done> step = sendLegs();
        if (m_hasLostBasis)
            return false;
        const bool isInDoubt = !step && step.error().kind == Error::Kind::Changed;
        m_doubt = isInDoubt ? step.error().message : QString();
        if (step || isInDoubt)
            step = lookAtSource();
        if (!step) {
            m_mustStartOver = step.error().kind == Error::Kind::Damaged;
            return step.error();
        }
        return !isInDoubt && m_offset == m_entry.size;
    }

    Result<Done> sendLegs()
    {
        const LegWriter::Paths paths{m_source, m_basis, m_target};
        while (true) {
            const Result<Recipe> leg = m_recipes->legFrom(m_offset);
            if (!leg)
                return leg.error();
            takeNoteOf(*leg);
            LegWriter writer(m_crossing, paths, m_opening, m_before);
            Result<Done> written = writer.follow(*leg, m_offset);
            m_offset = writer.offset();
            m_hasLostBasis = writer.hasLostBasis();
            if (!written || m_offset == m_entry.size || m_offset < leg->last().range.end())
                return written;
        }
    }

    // No checksum on the way covers a hole, or what the basis gives.
    void takeNoteOf(const Recipe &leg)
    {
        for (const Ingredient &each : leg) {
            m_isSpliced |= each.origin != Ingredient::Origin::Source;
            if (each.origin != Ingredient::Origin::Basis)
                continue;
            m_hasUsedBasis = true;
            m_item.bytesReused += std::clamp<qint64>(each.range.end() - m_counted, 0, each.range.size);
            m_counted = std::max(m_counted, each.range.end());
        }
    }

    Result<bool> verify()
    {
        const Result<FileEntry> copy =
            m_crossing.attempt([this] { return m_crossing.to().stat(m_target, FileSession::Links::Follow); });
        if (!copy)
            return copy.error();
        if (copy->size != m_entry.size)
            m_doubt = Tr::tr("The copy of %1 holds %2 of its %3 bytes: the container's tools lose what they write.")
                          .arg(FilePath::display(m_source), QString::number(copy->size), QString::number(m_entry.size));
        if (copy->size != m_entry.size || (!isUntouched() && !hasGrown()))
            return false;
        // Times count whole seconds, so they cannot vouch for a file that was being written just now.
        const bool isAtRest = isUntouched() && m_now.changed == m_entry.changed && m_now.changed + 2 < m_startTime;
        if (m_crossing.sharedChecksum() == Checksum::Kind::None)
            return !m_hasUsedBasis;
        if (!m_isSpliced && isAtRest)
            return true;
        return m_crossing.haveSameStart(m_source, m_target, m_entry.size);
    }

    Crossing &m_crossing;
    PlanItem &m_item;
    const QByteArray m_source;
    FileEntry &m_entry;
    FileEntry m_now; // The source at the last look.
    const QByteArray m_target;
    QByteArray m_basis; // Empty if there is none, or it has changed.
    const Opening m_opening;
    const qint64 m_before;
    const qint64 m_startTime = QDateTime::currentSecsSinceEpoch();
    qint64 m_offset;
    qint64 m_furthest;
    QString m_doubt; // Why the last start failed, if a change to the source does not explain it.
    std::optional<RecipeMaker> m_recipes;
    qint64 m_counted = 0; // How far the bytes from the basis have been counted.
    bool m_hasUsedBasis = false;
    bool m_hasLostBasis = false;
    bool m_hasBegun = false;
    bool m_isSpliced = false;
    bool m_mustStartOver = false;
};

} // namespace

Result<Done> streamFile(Crossing &crossing, PlanItem &item, const QByteArray &target, Opening opening,
                        QStringList &warnings, const QByteArray &basis)
{
    return FileStreamer(crossing, item, target, opening, basis).run(warnings);
}

} // namespace Podhatch
