#include "core/threads/threads.h"

#include "core/base/tr.h"
#include "core/platform/heap.h"
#include "core/threads/workerpool.h"

#include <QAbstractEventDispatcher>
#include <QCoreApplication>
#include <QThread>
#include <QTimer>

#include <openssl/crypto.h>

namespace Podhatch {

namespace {

struct Threads
{
    Threads()
    {
        io.setObjectName("podhatch-io");
        auto *tidying = new QTimer(&ioContext);
        tidying->setTimerType(Qt::VeryCoarseTimer);
        tidying->callOnTimeout(&ioContext, Heap::returnFreePages);
        QMetaObject::invokeMethod(
            tidying, [tidying] { tidying->start(std::chrono::seconds(10)); }, Qt::QueuedConnection);
        ioContext.moveToThread(&io);
        io.start();
    }

    QThread io;
    QObject ioContext;
};

Threads &threads()
{
    static Threads *const instance = [] {
        qAddPostRoutine([] {
            // Workers go first: their cleanup may still need the network.
            WorkerPool::waitForDone(std::chrono::seconds(10));
            threads().io.quit();
            threads().io.wait();
        });
        return new Threads;
    }();
    return *instance;
}

// QThread::wait() returns before the thread has freed its OpenSSL state, which would race with OpenSSL's own clean-up.
void keepOpenSslAtExit()
{
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
}
Q_CONSTRUCTOR_FUNCTION(keepOpenSslAtExit)

void configureHeap()
{
    Heap::configure();
}
Q_CONSTRUCTOR_FUNCTION(configureHeap)

void runEventsOnce()
{
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    const WorkerPool::Waiting waiting;
    QAbstractEventDispatcher::instance()->processEvents(QEventLoop::WaitForMoreEvents);
}

} // namespace

QThread *ioThread()
{
    return &threads().io;
}

void postToIoThread(std::function<void()> work)
{
    QMetaObject::invokeMethod(&threads().ioContext, std::move(work), Qt::QueuedConnection);
}

void Worker::start(const std::shared_ptr<Worker> &worker, std::function<void()> work)
{
    threads(); // From here on, the application waits for workers when it ends.
    WorkerPool::start([worker, work = std::move(work)] {
        worker->setDispatcher(QAbstractEventDispatcher::instance());
        work();
        worker->setDispatcher(nullptr);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    });
}

void Worker::setDispatcher(QAbstractEventDispatcher *dispatcher)
{
    const QMutexLocker lock(&m_mutex);
    m_dispatcher = dispatcher;
}

void Worker::cancel()
{
    m_cancelled = true;
    wake();
}

void Worker::wake()
{
    const QMutexLocker lock(&m_mutex);
    if (m_dispatcher) // An event, unlike a bare wake-up, makes processEvents() return.
        QMetaObject::invokeMethod(
            m_dispatcher, [] {}, Qt::QueuedConnection);
}

Error Worker::cancelledError()
{
    return {Error::Kind::Cancelled, Tr::tr("Cancelled.")};
}

bool Worker::waitUntil(const std::function<bool()> &condition) const
{
    while (!isCancelled()) {
        if (condition())
            return true;
        runEventsOnce();
    }
    return false;
}

void Worker::waitAtMost(std::chrono::milliseconds limit, const std::function<bool()> &condition)
{
    QTimer timer;
    timer.setSingleShot(true);
    timer.start(limit);
    while (timer.isActive() && !condition())
        runEventsOnce();
}

void Mailbox::post(std::function<void()> call)
{
    const QMutexLocker lock(&m_mutex);
    if (m_receiver)
        QMetaObject::invokeMethod(m_receiver, std::move(call), Qt::QueuedConnection);
}

void Mailbox::close()
{
    const QMutexLocker lock(&m_mutex);
    m_receiver = nullptr;
}

} // namespace Podhatch
