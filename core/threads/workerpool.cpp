#include "core/threads/workerpool.h"

#include "core/platform/descriptors.h"
#include "core/threads/threads.h"

#include <QCoreApplication>
#include <QThreadPool>
#include <QTimer>

#include <deque>
#include <limits>

namespace Podhatch::WorkerPool {

namespace {

thread_local bool isBusyWorker = false;

class Pool
{
public:
    Pool() { m_threads.setMaxThreadCount(std::numeric_limits<int>::max()); }

    void add(std::function<void()> work, bool isNested)
    {
        const QMutexLocker lock(&m_mutex);
        (isNested ? m_nested : m_fresh).push_back(std::move(work));
        admit();
    }

    void changeBusy(int difference)
    {
        const QMutexLocker lock(&m_mutex);
        m_busy += difference;
        admit();
    }

    void waitForDone(std::chrono::milliseconds limit) { m_threads.waitForDone(int(limit.count())); }

private:
    void admit()
    {
        while (m_busy < mostBusy && (!m_nested.empty() || !m_fresh.empty())) {
            // Each thread takes a descriptor. A crowd of waiting workers must leave some for what they wait for.
            const bool addsToCrowd = m_nested.empty() && m_started >= mostBusy;
            const int needed = addsToCrowd ? Descriptors::forForwardedClient() : Descriptors::forThread;
            if (!Descriptors::areFree(needed + m_starting)) {
                admitLater();
                return;
            }
            auto &line = m_nested.empty() ? m_fresh : m_nested;
            ++m_busy;
            ++m_started;
            ++m_starting;
            m_threads.start([this, work = std::move(line.front())] { run(work); });
            line.pop_front();
        }
    }

    void admitLater()
    {
        if (std::exchange(m_isRetryDue, true))
            return;
        postToIoThread([this] {
            QTimer::singleShot(100, [this] {
                const QMutexLocker lock(&m_mutex);
                m_isRetryDue = false;
                admit();
            });
        });
    }

    void run(const std::function<void()> &work)
    {
        {
            const QMutexLocker lock(&m_mutex);
            --m_starting;
        }
        isBusyWorker = true;
        work();
        isBusyWorker = false;
        const QMutexLocker lock(&m_mutex);
        --m_busy;
        --m_started;
        admit();
    }

    QThreadPool m_threads;
    QMutex m_mutex;
    std::deque<std::function<void()>> m_nested; // It goes first, as work that has begun may be waiting for it.
    std::deque<std::function<void()>> m_fresh;  // From the main thread.
    int m_started = 0;                          // Busy or waiting.
    int m_busy = 0;
    int m_starting = 0; // Their threads may not have taken a descriptor yet.
    bool m_isRetryDue = false;
};

Pool &pool()
{
    static auto *const only = new Pool;
    return *only;
}

} // namespace

void start(std::function<void()> work)
{
    static const QThread *const mainThread = qApp ? qApp->thread() : nullptr;
    pool().add(std::move(work), QThread::currentThread() != mainThread);
}

void waitForDone(std::chrono::milliseconds limit)
{
    pool().waitForDone(limit);
}

Waiting::Waiting()
    : m_wasBusy(std::exchange(isBusyWorker, false))
{
    if (m_wasBusy)
        pool().changeBusy(-1);
}

Waiting::~Waiting()
{
    isBusyWorker = m_wasBusy;
    if (m_wasBusy)
        pool().changeBusy(1);
}

} // namespace Podhatch::WorkerPool
