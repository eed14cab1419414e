#include "ui/platform/filemanager.h"

#ifdef PODHATCH_FREEDESKTOP

#include "core/base/text.h"

#include <QDBusConnection>
#include <QGuiApplication>
#include <QMimeData>

#include <cstdlib>
#include <memory>
#include <xcb/xcb.h>

using namespace Qt::StringLiterals;

namespace Podhatch::FileManager {

namespace {

template<typename Reply>
auto owned(Reply *reply)
{
    return std::unique_ptr<Reply, decltype(&std::free)>(reply, std::free);
}

xcb_connection_t *x11Connection()
{
    const auto *x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    return x11 ? x11->connection() : nullptr;
}

xcb_atom_t atom(xcb_connection_t *x11, QLatin1String name)
{
    const auto reply =
        owned(xcb_intern_atom_reply(x11, xcb_intern_atom(x11, 0, quint16(name.size()), name.data()), nullptr));
    return reply ? reply->atom : 0;
}

// Qt drags from a hidden window, which it makes the owner of this selection.
xcb_window_t dragSource(xcb_connection_t *x11)
{
    const auto reply =
        owned(xcb_get_selection_owner_reply(x11, xcb_get_selection_owner(x11, atom(x11, "XdndSelection"_L1)), nullptr));
    return reply ? reply->owner : 0;
}

} // namespace

bool hasDirectSave()
{
    return x11Connection() != nullptr;
}

void writeDirectSave(QByteArrayView value)
{
    xcb_connection_t *x11 = x11Connection();
    if (!x11)
        return;
    xcb_change_property(x11, XCB_PROP_MODE_REPLACE, dragSource(x11), atom(x11, directSaveType),
                        atom(x11, "text/plain"_L1), 8, quint32(value.size()), value.data());
    xcb_flush(x11);
}

QByteArray readDirectSave()
{
    xcb_connection_t *x11 = x11Connection();
    if (!x11)
        return {};
    const auto reply = owned(xcb_get_property_reply(
        x11, xcb_get_property(x11, 0, dragSource(x11), atom(x11, directSaveType), XCB_ATOM_ANY, 0, 8192), nullptr));
    if (!reply)
        return {};
    return {static_cast<const char *>(xcb_get_property_value(reply.get())), xcb_get_property_value_length(reply.get())};
}

void offerToDolphin(QObject *receiver, QMimeData &data)
{
    QDBusConnection bus = QDBusConnection::sessionBus();
    const QByteArray path = "/drag/" + randomToken();
    if (!bus.registerObject(QLatin1String(path), receiver, QDBusConnection::ExportScriptableSlots))
        return;
    data.setData(u"application/x-kde-ark-dndextract-service"_s, bus.baseService().toUtf8());
    data.setData(u"application/x-kde-ark-dndextract-path"_s, path);
}

} // namespace Podhatch::FileManager

#else

// Other window systems have neither, so the user is told that the drop was not understood.
namespace Podhatch::FileManager {

bool hasDirectSave()
{
    return false;
}

void writeDirectSave(QByteArrayView) {}

QByteArray readDirectSave()
{
    return {};
}

void offerToDolphin(QObject *, QMimeData &) {}

} // namespace Podhatch::FileManager

#endif
