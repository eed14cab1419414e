// Tells ThreadSanitizer of the order that Qt's event queues give, which it cannot see in a Qt that was
// built without it. The preset "races" links this into every program, wrapping the three calls below.
//
// A queued call orders its sender before the receiving thread alone. A signal's receivers are not known,
// so it orders its sender before the next queued call on any thread, which can hide a race.
#include <QEvent>
#include <QThread>

#include <sanitizer/tsan_interface.h>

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

} // namespace

#define WRAP(Result, name, symbol, parameters, arguments, order)                                                       \
    Result real##name parameters __asm__("__real_" symbol);                                                            \
    Result wrapped##name parameters __asm__("__wrap_" symbol);                                                         \
    Result wrapped##name parameters                                                                                    \
    {                                                                                                                  \
        if (void *address = (order))                                                                                   \
            __tsan_release(address);                                                                                   \
        return real##name arguments;                                                                                   \
    }

WRAP(bool, Invoke, "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
     (QObject * receiver, void *call, int type, void *result), (receiver, call, type, result), receiver->thread())
WRAP(void, DeleteLater, "_ZN7QObject11deleteLaterEv", (QObject * object), (object), object->thread())
WRAP(void, Activate, "_ZN11QMetaObject8activateEP7QObjectPKS_iPPv",
     (QObject * sender, const void *type, int index, void **values), (sender, type, index, values), &anySignal)
