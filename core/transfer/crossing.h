#pragma once

#include "core/transfer/copyrequest.h"

namespace Podhatch {

// The two sessions of a copy, and the patience to replace them. All that a copy does with them is a step
// passed to attempt(), which must therefore bear being run again after it was cut off.
class Crossing
{
public:
    static constexpr qint64 costOfPath = 512; // Of asking about one.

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

    // Attempts `step` on runs of the items, which get shorter while the link keeps breaking. An item's
    // cost is the bytes that it puts on the link.
    Result<Done> inBatches(qsizetype count, const std::function<qint64(qsizetype)> &costOf,
                           const std::function<Result<Done>(qsizetype first, qsizetype size)> &step);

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

    Checksum::Kind sharedChecksum() const; // None if the ends have none in common.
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
    CopyProgress m_progress;
};

} // namespace Podhatch
