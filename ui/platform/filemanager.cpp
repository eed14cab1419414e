#include "ui/platform/filemanager.h"

#ifdef PODHATCH_FREEDESKTOP

#include "core/base/text.h"

#include <QAbstractNativeEventFilter>
#include <QDBusConnection>
#include <QGuiApplication>
#include <QMimeData>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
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

QByteArray propertyOf(xcb_connection_t *x11, xcb_window_t window, xcb_atom_t name)
{
    const auto reply =
        owned(xcb_get_property_reply(x11, xcb_get_property(x11, 0, window, name, XCB_ATOM_ANY, 0, 8192), nullptr));
    if (!reply)
        return {};
    return {static_cast<const char *>(xcb_get_property_value(reply.get())), xcb_get_property_value_length(reply.get())};
}

xcb_window_t childUnderPointer(xcb_connection_t *x11, xcb_window_t window)
{
    const auto reply = owned(xcb_query_pointer_reply(x11, xcb_query_pointer(x11, window), nullptr));
    return reply ? reply->child : 0;
}

// A program reads a drag's types from a property of its source, each time that the pointer enters its window. So this
// sees each move before Qt's drag does, and writes the types that the program under the pointer should find.
class TypeList : public QObject
{
public:
    TypeList(xcb_connection_t *x11, QObject *parent)
        : QObject(parent)
        , m_x11(x11)
        , m_source(dragSource(x11))
        , m_property(atom(x11, "XdndTypeList"_L1))
    {
        const QByteArray listed = propertyOf(x11, m_source, m_property);
        m_all.resize(listed.size() / qsizetype(sizeof(xcb_atom_t)));
        std::copy_n(listed.constData(), m_all.size() * qsizetype(sizeof(xcb_atom_t)),
                    reinterpret_cast<char *>(m_all.data()));
        m_withoutUrls = m_all;
        for (const QLatin1String type : {urlListType, "text/x-moz-url"_L1, "text/plain"_L1})
            m_withoutUrls.removeAll(atom(x11, type));
        follow();
        qGuiApp->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() == QEvent::MouseMove)
            follow();
        return false;
    }

private:
    void follow()
    {
        const xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(m_x11)).data->root;
        bool namesFolders = false;
        for (xcb_window_t window = root; !namesFolders && (window = childUnderPointer(m_x11, window)) != 0;) {
            static const QByteArrayList programs{"caja",       "dolphin",   "nemo",   "nemo-desktop", "pcmanfm",
                                                 "pcmanfm-qt", "rox-filer", "thunar", "xfdesktop"};
            const QByteArrayList names = propertyOf(m_x11, window, XCB_ATOM_WM_CLASS).toLower().split('\0');
            namesFolders = programs.contains(names.value(1));
        }
        if (std::exchange(m_hidesUrls, namesFolders) == namesFolders)
            return;
        const QList<xcb_atom_t> &types = namesFolders ? m_withoutUrls : m_all;
        xcb_change_property(m_x11, XCB_PROP_MODE_REPLACE, m_source, m_property, XCB_ATOM_ATOM, 32,
                            quint32(types.size()), types.constData());
        xcb_flush(m_x11);
    }

    xcb_connection_t *m_x11;
    xcb_window_t m_source;
    xcb_atom_t m_property;
    QList<xcb_atom_t> m_all;
    QList<xcb_atom_t> m_withoutUrls;
    bool m_hidesUrls = false;
};

// GTK 4 asks without a time, and from a window other than the one under the pointer, so Qt cannot tell which drag is
// meant. The latest filter is asked first, and that is the latest drag's.
class UrlGiver : public QObject, public QAbstractNativeEventFilter
{
public:
    UrlGiver(xcb_connection_t *x11, QMimeData &data)
        : QObject(&data)
        , m_x11(x11)
        , m_data(data)
        , m_selection(atom(x11, "XdndSelection"_L1))
        , m_urls(atom(x11, urlListType))
    {
        qGuiApp->installNativeEventFilter(this);
    }

    bool nativeEventFilter(const QByteArray &, void *message, qintptr *) override
    {
        constexpr int typeBits = 0x7f;
        const auto *request = static_cast<const xcb_selection_request_event_t *>(message);
        if ((request->response_type & typeBits) != XCB_SELECTION_REQUEST || request->selection != m_selection
            || request->target != m_urls || request->time != XCB_CURRENT_TIME || !m_data.hasFormat(urlListType))
            return false;
        const QByteArray urls = m_data.data(urlListType);
        xcb_change_property(m_x11, XCB_PROP_MODE_REPLACE, request->requestor, request->property, m_urls, 8,
                            quint32(urls.size()), urls.constData());
        const xcb_selection_notify_event_t answer{.response_type = XCB_SELECTION_NOTIFY,
                                                  .requestor = request->requestor,
                                                  .selection = m_selection,
                                                  .target = m_urls,
                                                  .property = request->property};
        std::array<char, 32> event{}; // The size of every event, whatever its type.
        std::memcpy(event.data(), &answer, sizeof answer);
        xcb_send_event(m_x11, 0, request->requestor, XCB_EVENT_MASK_NO_EVENT, event.data());
        xcb_flush(m_x11);
        return true;
    }

private:
    xcb_connection_t *m_x11;
    const QMimeData &m_data;
    xcb_atom_t m_selection;
    xcb_atom_t m_urls;
};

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
    return x11 ? propertyOf(x11, dragSource(x11), atom(x11, directSaveType)) : QByteArray();
}

void keepUrlsFromDirectSavers(QObject *drag)
{
    if (xcb_connection_t *x11 = x11Connection())
        new TypeList(x11, drag);
}

void giveUrlsToGtk(QMimeData &data)
{
    if (xcb_connection_t *x11 = x11Connection())
        new UrlGiver(x11, data);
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

void keepUrlsFromDirectSavers(QObject *) {}

void giveUrlsToGtk(QMimeData &) {}

void offerToDolphin(QObject *, QMimeData &) {}

} // namespace Podhatch::FileManager

#endif
