// Tells ThreadSanitizer of the order that Qt's event queues and thread pools give, which it cannot see in a Qt
// that was built without it. The preset "races" links this into every program, wrapping the calls below.
//
// A queued call orders its sender before the receiving thread alone. A signal's receivers are not known,
// so it orders its sender before the next queued call on any thread, which can hide a race.
#include <QEvent>
#include <QThread>
#include <QThreadPool>

#include <sanitizer/tsan_interface.h>
#include <sched.h>

namespace {

char anySignal;

bool beforeEvent(void **call)
{
    const QEvent::Type type = static_cast<const QEvent *>(call[1])->type();
    if (type == QEvent::MetaCall || type == QEvent::DeferredDelete) {
        __tsan_acquire(QThread::currentThread());
        __tsan_acquire(&anySignal);
    }
    return false;
}

[[maybe_unused]] const bool isHooked = QInternal::registerCallback(QInternal::EventNotifyCallback, beforeEvent);

// A queued call is freed by whichever of its sender and its receiver lets go of it last.
class SharedCall : public QtPrivate::QSlotObjectBase
{
public:
    explicit SharedCall(QSlotObjectBase *call)
        : QSlotObjectBase(&carryOut)
        , m_call(call)
    {
    }

private:
    static void carryOut(int operation, QSlotObjectBase *base, QObject *receiver, void **arguments, bool *)
    {
        auto *self = static_cast<SharedCall *>(base);
        if (operation == Call) {
            self->m_call->call(receiver, arguments);
            __tsan_release(self);
        } else if (operation == Destroy) {
            __tsan_acquire(self);
            self->m_call->destroyIfLastRef();
            delete self;
        }
    }

    QSlotObjectBase *m_call;
};

// The pool's own address stands for the work that it was given, and this one for the work that it has done.
void *doneBy(QThreadPool *pool)
{
    return reinterpret_cast<char *>(pool) + 1;
}

} // namespace

// A pointer to a member with an odd address would be taken for a virtual function.
#define WRAP(Result, name, symbol, ...)                                                                                \
    Result real##name(__VA_ARGS__) __asm__("__real_" symbol);                                                          \
    [[gnu::aligned(2)]] Result wrapped##name(__VA_ARGS__) __asm__("__wrap_" symbol);                                   \
    Result wrapped##name(__VA_ARGS__)

WRAP(bool, Invoke, "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
     QObject *receiver, QtPrivate::QSlotObjectBase *call, int type, void *result)
{
    auto *shared = new SharedCall(call);
    __tsan_release(shared);
    if (QThread *thread = receiver->thread())
        __tsan_release(thread);
    return realInvoke(receiver, shared, type, result);
}

WRAP(void, DeleteLater, "_ZN7QObject11deleteLaterEv", QObject *object)
{
    if (QThread *thread = object->thread())
        __tsan_release(thread);
    realDeleteLater(object);
}

WRAP(void, Activate, "_ZN11QMetaObject8activateEP7QObjectPKS_iPPv", QObject *sender, const void *type, int index,
     void **values)
{
    __tsan_release(&anySignal);
    realActivate(sender, type, index, values);
}

WRAP(void, Start, "_ZN11QThreadPool5startESt8functionIFvvEEi", QThreadPool *pool, std::function<void()> work,
     int priority)
{
    std::function<void()> ordered = [pool, work = std::move(work)]() mutable {
        __tsan_acquire(pool);
        if (pool->maxThreadCount() == 1)
            __tsan_acquire(doneBy(pool));
        work();
        work = nullptr;
        __tsan_release(doneBy(pool));
    };
    __tsan_release(pool);
    realStart(pool, std::move(ordered), priority);
}

WRAP(bool, WaitForDone, "_ZN11QThreadPool11waitForDoneEi", QThreadPool *pool, int milliseconds)
{
    const bool isDone = realWaitForDone(pool, milliseconds);
    __tsan_acquire(doneBy(pool));
    return isDone;
}

WRAP(void, DestroyPool, "_ZN11QThreadPoolD1Ev", QThreadPool *pool)
{
    realDestroyPool(pool);
    __tsan_acquire(doneBy(pool));
}

int sanitizersClone(int (*)(void *), void *, int, void *, int *) __asm__("__interceptor_clone");
[[gnu::visibility("default")]] int cloneApart(int (*)(void *), void *, int, void *, int *) __asm__("clone");

// QProcess starts a child that shares this memory, after which ThreadSanitizer takes the parent for the child.
int cloneApart(int (*child)(void *), void *stack, int flags, void *argument, int *descriptor)
{
    return sanitizersClone(child, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, descriptor);
}
