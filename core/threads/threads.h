#pragma once

#include "core/base/job.h"

#include <QMutex>

#include <atomic>
#include <chrono>
#include <memory>

class QAbstractEventDispatcher;
class QThread;

namespace Podhatch {

// Every socket lives on this one thread, which never blocks. It stops with the application.
QThread *ioThread();
void postToIoThread(std::function<void()> work);

// Owns an object that may be released on any thread, or from inside one of its own signals.
struct DeleteLater
{
    void operator()(QObject *object) const { object->deleteLater(); }
};
template<typename T>
using LaterPtr = std::unique_ptr<T, DeleteLater>;

// The pool thread that blocking code runs on: disk I/O, large parses, hashing.
class Worker
{
public:
    // From any thread.
    void cancel();
    void wake(); // Has waitUntil() look at its condition again.

    bool isCancelled() const { return m_cancelled; }
    static Error cancelledError();

    // Runs this thread's events until `condition` holds. Returns false if cancelled first.
    bool waitUntil(const std::function<bool()> &condition) const;
    // The same for cleaning up: it ends after `limit`, and not on cancel.
    static void waitAtMost(std::chrono::milliseconds limit, const std::function<bool()> &condition);

    template<typename T>
    Result<T> await(Job<T> *job) const
    {
        const QPointer<QObject> pending = job;
        std::optional<Result<T>> outcome;
        job->then([&outcome](const Result<T> &result) { outcome = result; });
        waitUntil([&outcome] { return outcome.has_value(); });
        delete pending;
        return outcome.value_or(cancelledError());
    }

    // The same for cleaning up. There is no result if the job takes longer than `limit`.
    template<typename T>
    static std::optional<Result<T>> awaitAtMost(std::chrono::milliseconds limit, Job<T> *job)
    {
        const QPointer<QObject> pending = job;
        std::optional<Result<T>> outcome;
        job->then([&outcome](const Result<T> &result) { outcome = result; });
        waitAtMost(limit, [&outcome] { return outcome.has_value(); });
        delete pending;
        return outcome;
    }

    static void start(const std::shared_ptr<Worker> &worker, std::function<void()> work);

private:
    void setDispatcher(QAbstractEventDispatcher *dispatcher);

    std::atomic<bool> m_cancelled = false;
    QMutex m_mutex;
    QAbstractEventDispatcher *m_dispatcher = nullptr;
};

// Lets other threads queue calls on an object that may be destroyed at any moment.
class Mailbox
{
public:
    explicit Mailbox(QObject *receiver)
        : m_receiver(receiver)
    {
    }
    void post(std::function<void()> call);
    void close(); // The receiver calls this from its destructor.

private:
    QMutex m_mutex;
    QObject *m_receiver;
};

// The local end of work that runs on another thread.
template<typename T>
class RemoteJob : public Job<T>
{
public:
    RemoteJob(QObject *owner, std::function<void()> stop)
        : Job<T>(owner)
        , m_stop(std::move(stop))
    {
    }

    ~RemoteJob() override
    {
        m_mailbox->close();
        m_stop();
    }

    // Returns a function that finishes this job from any thread.
    typename Job<T>::Callback finisher()
    {
        return [this, mailbox = m_mailbox](const Result<T> &result) {
            mailbox->post([this, result] { this->finish(result); });
        };
    }

private:
    std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>(this);
    std::function<void()> m_stop;
};

// Calls `start` on the I/O thread, and brings its job's result back to the caller's thread.
template<typename T>
Job<T> *runOnIoThread(QObject *owner, std::function<Job<T> *(QObject *scope)> start)
{
    auto *scope = new QObject;
    scope->moveToThread(ioThread());
    auto *job = new RemoteJob<T>(owner, [scope] { scope->deleteLater(); });
    QMetaObject::invokeMethod(
        scope, [scope, start = std::move(start), finish = job->finisher()] { start(scope)->then(finish); },
        Qt::QueuedConnection);
    return job;
}

// Runs blocking `work` on a pool thread. Deleting the job cancels the Worker.
template<typename T>
Job<T> *runOnWorker(QObject *owner, std::function<Result<T>(Worker &)> work)
{
    const auto worker = std::make_shared<Worker>();
    auto *job = new RemoteJob<T>(owner, [worker] { worker->cancel(); });
    Worker::start(worker, [worker, work = std::move(work), finish = job->finisher()] { finish(work(*worker)); });
    return job;
}

} // namespace Podhatch
