#pragma once

#include "core/delta/deltajudge.h"
#include "core/transfer/copyrequest.h"

#include <future>

namespace Podhatch {

// The two sessions of a copy, and the patience to replace them. All that a copy does with them is a step
// passed to attempt(), which must therefore bear being run again after it was cut off.
class Crossing
{
public:
    static constexpr qint64 costOfPath = 512; // Of asking about one.
    static constexpr qint64 costOfFolder = 2048;

    Crossing(const CopyRequest &request, CopyMemory &memory, CopyObserver &observer, const Worker &worker);

    // Only inside a step.
    FileSession &from() { return *m_from.session; }
    FileSession &to() { return *m_to.session; }

    template<typename Step>
    auto attempt(Step step) -> decltype(step())
    {
        while (true) {
            const Result<Done> connected = connect();
            decltype(step()) result = connected ? step() : connected.error();
            if (result) {
                madeProgress();
                return result;
            }
            if (const Result<Done> again = waitToRetry(result.error()); !again)
                return again.error();
        }
    }

    // Inside a step: does one thing at each end. If one end is this computer, both work at once.
    template<typename T>
    Result<std::pair<T, T>> atBothEnds(const std::function<Result<T>(FileSession &)> &atFrom,
                                       const std::function<Result<T>(FileSession &)> &atTo)
    {
        const auto launchFor = [](bool isLocal) { return isLocal ? std::launch::async : std::launch::deferred; };
        auto second = std::async(launchFor(writesLocally()), atTo, std::ref(to()));
        const bool isUpload = m_from.system->isLocal() && !writesLocally();
        auto first = std::async(launchFor(isUpload), atFrom, std::ref(from()));
        if (isUpload)
            second.wait();
        Result<T> ofFrom = first.get();
        Result<T> ofTo = ofFrom ? second.get() : ofFrom.error();
        if (!ofTo)
            return ofTo.error();
        return std::pair(std::move(*ofFrom), std::move(*ofTo));
    }

    // Attempts `step` on runs of the items, which get shorter while the link keeps breaking. An item's
    // cost is the bytes that it puts on the link. A run that `keepsToLimit` is also no more than allowedAtOnce().
    Result<Done> inBatches(qsizetype count, const std::function<qint64(qsizetype)> &costOf,
                           const std::function<Result<Done>(qsizetype first, qsizetype size)> &step,
                           bool keepsToLimit = false);

    // The same for a step that answers with a list; the lists are joined.
    template<typename Item, typename Step>
    auto collect(const QList<Item> &items, qint64 costOfEach, Step step) -> decltype(step(items))
    {
        std::remove_cvref_t<decltype(*step(items))> all;
        const Result<Done> done = inBatches(
            items.size(), [costOfEach](qsizetype) { return costOfEach; },
            [&](qsizetype first, qsizetype size) -> Result<Done> {
                auto some = step(items.mid(first, size));
                if (!some)
                    return some.error();
                all.append(std::move(*some));
                return Done();
            });
        if (!done)
            return done.error();
        return all;
    }

    enum class Side { From, To };
    Result<QList<Result<FileEntry>>> lookAt(Side side, const QByteArrayList &paths); // Links are not followed.

    bool writesLocally() const { return m_to.system->isLocal(); }
    void madeProgress() { m_failures = m_damages = m_stalls = m_looksAtStopped = 0; }
    int interruptions() const { return m_interruptions; } // Attempts that failed.
    int outages() const { return m_outages; }             // Each lasts until both ends are connected again.

    // If one of these folders is gone after a reconnection, steps fail with an error of kind Changed.
    void guard(const QByteArray &staging) { m_guarded.append(staging); }
    void guardNothing() { m_guarded.clear(); }

    // None if the ends have none in common. It may change with a reconnection, which can bring another kind of session.
    Checksum::Kind sharedChecksum() const;
    QStringList checkNames() const;
    // Whether the files start with the same `size` bytes. Without a shared checksum they never do.
    Result<bool> haveSameStart(const QByteArray &source, const QByteArray &copy, qint64 size);
    // The same for many whole files, given by their paths at both ends.
    struct Twins
    {
        QByteArray source;
        QByteArray copy;
        qint64 size = 0;
    };
    Result<QList<bool>> areSame(const QList<Twins> &files);

    // The speed limit counts the bytes of files, before any compression.
    bool isLimited() const { return m_request.speedLimit && m_request.speedLimit->bytesPerSecond() > 0; }
    qint64 allowedAtOnce() const;    // What may be asked of the source, which sends it as fast as it can.
    Result<Done> pace(qint64 bytes); // Sleeps until they may pass. It fails only once the copy is cancelled.
    DeltaJudge &deltaJudge() { return m_deltaJudge; }

    CopyProgress &progress() { return m_progress; }
    void report(CopyProgress::Phase phase);

    // Removes folders at the destination, also after a cancel.
    Result<Done> cleanUp(const QByteArrayList &folders);

private:
    struct End
    {
        FileSystemPtr system;
        QString &instance;
        std::unique_ptr<FileSession> session;
        QByteArray lostSession;
        QList<Checksum::Kind> checksums;
    };

    Result<Done> connect();
    Result<Done> open(End &end);
    Result<Done> checkInstance(End &end, const QString &instance);
    Result<Done> checkGuarded();
    Result<Done> waitToRetry(const Error &error);
    void noteInterruption();
    Result<Done> waitToReconnect(const Error &error);
    Result<Done> waitForContainer(const Error &error);
    Result<Done> pause(std::chrono::milliseconds time, CopyProgress::Phase phase, const QString &setback);
    void reportSetback(CopyProgress::Phase phase, const QString &setback);

    // Without these, each reconnection would start a new helper pod.
    const FileSystem::Hold m_fromHold;
    const FileSystem::Hold m_toHold;
    const CopyRequest &m_request;
    CopyMemory &m_memory;
    CopyObserver &m_observer;
    const Worker &m_worker;
    End m_from;
    End m_to;
    QByteArrayList m_guarded;
    bool m_mustCheckGuarded = false;
    bool m_hasConnected = false;
    int m_failures = 0;
    int m_damages = 0;
    int m_stalls = 0;
    int m_looksAtStopped = 0;
    int m_interruptions = 0;
    int m_outages = 0;
    bool m_isInOutage = false;
    bool m_hasHurried = false; // In this outage.
    qint64 m_batchCost;
    DeltaJudge m_deltaJudge;
    CopyProgress m_progress;
};

} // namespace Podhatch
