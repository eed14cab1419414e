#pragma once

#include "core/transfer/crossing.h"

#include <QDeadlineTimer>

namespace Podhatch {

// What some work on many paths could not do. It counts all, and keeps the first reasons.
struct Gaps
{
    static constexpr qsizetype mostReasons = 1000;

    void add(const QString &reason); // A whole sentence that names the path.
    QString text(qsizetype most) const;

    qint64 count = 0;
    QStringList reasons = {};
};

// Work on files that is not a copy, with a copy's patience for a dropped link or a restarting container. It ends if a
// pod is replaced, because what it has seen so far was about the old one.
class Errand : private CopyObserver
{
public:
    using OnProgress = std::function<void(const CopyProgress &)>;

    // Without `to`, the second end is this computer.
    Errand(const FileSystemPtr &from, const FileSystemPtr &to, FileSystem::Check check, const Worker &worker,
           OnProgress onProgress = {}, std::shared_ptr<SpeedLimit> speedLimit = {});

    Crossing &crossing() { return m_crossing; }
    FileSession &session(Crossing::Side side); // Only inside a step of the crossing.

    // Succeeds if the error is about one path, so that the work can go on with the others.
    Result<Done> excuse(const Error &error);
    // Small files of the first end, by path. The caller reads those that are left out one by one.
    Result<QHash<QByteArray, QByteArray>> readTogether(const QList<FileEntry> &files);
    // Of a file's first bytes. Those of the two ends can be compared, even if a container has no checksum program.
    Result<QByteArray> digest(Crossing::Side side, const QByteArray &path, qint64 size);
    bool isTimeForNews(); // A few times a second.

private:
    void progressed(const CopyProgress &progress) override;
    void remember(const CopyMemory &) override {}
    Result<CopyAnswer> ask(const CopyQuestion &) override { return CopyAnswer(); }

    const OnProgress m_onProgress;
    const CopyRequest m_request;
    CopyMemory m_memory;
    Crossing m_crossing;
    QDeadlineTimer m_quiet;
    bool m_hasSetback = false;
};

// The guard's permit, and the place's own leave.
Result<Done> mayChange(const Permit &permit, const FileSystem &system, Risk risk);

// A part of a file. It is shorter than `size` only if the file ends there.
Result<QByteArray> readSlice(FileSession &session, const QByteArray &path, qint64 offset, qint64 size);

template<typename News>
using Teller = std::function<void(const News &)>;

// As runOnWorker(), for work that has something to tell on the way. `listener` runs on the caller's thread, before the
// job finishes and never after it is deleted.
template<typename T, typename News>
Job<T> *runTelling(QObject *owner, Teller<News> listener, std::function<Result<T>(Worker &, const Teller<News> &)> work)
{
    const auto worker = std::make_shared<Worker>();
    auto *receiver = new QObject;
    const auto mailbox = std::make_shared<Mailbox>(receiver);
    auto *job = new RemoteJob<T>(owner, [worker, mailbox] {
        mailbox->close();
        worker->cancel();
    });
    receiver->setParent(job);
    const Teller<News> tell = [mailbox, listener = std::move(listener)](const News &news) {
        if (listener)
            mailbox->post([listener, news] { listener(news); });
    };
    Worker::start(worker,
                  [worker, tell, work = std::move(work), finish = job->finisher()] { finish(work(*worker, tell)); });
    return job;
}

} // namespace Podhatch
