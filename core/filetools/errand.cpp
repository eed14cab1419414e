#include "core/filetools/errand.h"

#include "core/base/tr.h"
#include "core/files/localfilesystem.h"

namespace Podhatch {

namespace {

CopyRequest requestBetween(const FileSystemPtr &from, const FileSystemPtr &to, FileSystem::Check check,
                           std::shared_ptr<SpeedLimit> speedLimit)
{
    CopyRequest request;
    request.from = from;
    request.to = to ? to : std::make_shared<const LocalFileSystem>();
    request.check = check;
    request.speedLimit = std::move(speedLimit);
    return request;
}

} // namespace

void Gaps::add(const QString &reason)
{
    if (++count <= mostReasons)
        reasons.append(reason);
}

QString Gaps::text(qsizetype most) const
{
    QStringList lines = reasons.mid(0, most);
    if (count > lines.size())
        lines.append(Tr::tr("And %L1 more.").arg(count - lines.size()));
    return lines.join(u'\n');
}

Errand::Errand(const FileSystemPtr &from, const FileSystemPtr &to, FileSystem::Check check, const Worker &worker,
               OnProgress onProgress, std::shared_ptr<SpeedLimit> speedLimit)
    : m_onProgress(std::move(onProgress))
    , m_request(requestBetween(from, to, check, std::move(speedLimit)))
    , m_crossing(m_request, m_memory, *this, worker)
{
}

FileSession &Errand::session(Crossing::Side side)
{
    return side == Crossing::Side::From ? m_crossing.from() : m_crossing.to();
}

// A pod that has gone is not found either, but then there is no connecting to it.
Result<Done> Errand::excuse(const Error &error)
{
    if (!error.concernsOnePath() && error.kind != Error::Kind::Changed && error.kind != Error::Kind::Damaged)
        return error;
    return m_crossing.attempt([] { return Result(Done()); });
}

Result<QHash<QByteArray, QByteArray>> Errand::readTogether(const QList<FileEntry> &files)
{
    QHash<QByteArray, QByteArray> contents;
    Result<Done> done = m_crossing.inBatches(
        files.size(), [&files](qsizetype index) { return Crossing::costOfPath + files.at(index).size; },
        [&](qsizetype first, qsizetype size) -> Result<Done> {
            const auto some = m_crossing.from().readMany(files.mid(first, size));
            if (!some)
                return some.error();
            contents.insert(*some);
            return Done();
        });
    if (!done)
        done = excuse(done.error());
    return done ? Result(contents) : done.error();
}

Result<QByteArray> Errand::digest(Crossing::Side side, const QByteArray &path, qint64 size)
{
    return m_crossing.attempt([&]() -> Result<QByteArray> {
        if (const Checksum::Kind shared = m_crossing.sharedChecksum(); shared != Checksum::Kind::None)
            return session(side).checksum(shared, path, 0, size);
        Checksum sum(Checksum::Kind::Sha256);
        const Result<qint64> read = session(side).read(path, 0, size, [&sum](QByteArrayView bytes) {
            sum.add(bytes);
            return Done();
        });
        return read ? Result(sum.result()) : read.error();
    });
}

bool Errand::isTimeForNews()
{
    if (!m_quiet.hasExpired())
        return false;
    m_quiet.setRemainingTime(std::chrono::milliseconds(100));
    return true;
}

void Errand::progressed(const CopyProgress &progress)
{
    const bool hadSetback = std::exchange(m_hasSetback, !progress.setback.isEmpty());
    if (m_onProgress && (hadSetback || m_hasSetback || isTimeForNews()))
        m_onProgress(progress);
}

Result<Done> mayChange(const Permit &permit, const FileSystem &system, Risk risk)
{
    const Result<Done> covered = permit.covers(system.cluster(), risk);
    return covered ? system.allowChange() : covered;
}

Result<QByteArray> readSlice(FileSession &session, const QByteArray &path, qint64 offset, qint64 size)
{
    QByteArray slice;
    const Result<qint64> read = session.read(path, offset, size, [&slice](QByteArrayView bytes) {
        slice.append(bytes);
        return Done();
    });
    return read ? Result(slice) : read.error();
}

} // namespace Podhatch
