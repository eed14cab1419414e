#include "tests/gui/xserver.h"

#include <QGuiApplication>

#include <xcb/xcb.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace Podhatch {

namespace {

template<typename Reply>
std::unique_ptr<Reply, void (*)(void *)> ownedReply(Reply *reply)
{
    if (!reply)
        qFatal("The X server did not answer");
    return {reply, std::free};
}

} // namespace

XServer &XServer::instance()
{
    static XServer server;
    return server;
}

XServer::XServer()
    : m_connection(qGuiApp->nativeInterface<QNativeInterface::QX11Application>()->connection())
    , m_root(xcb_setup_roots_iterator(xcb_get_setup(m_connection)).data->root)
    , m_markWindow(xcb_generate_id(m_connection))
{
    xcb_create_window(m_connection, 0, m_markWindow, m_root, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY,
                      XCB_COPY_FROM_PARENT, 0, nullptr);
    const QByteArray name = "XdndStatus";
    const auto request = xcb_intern_atom(m_connection, 0, quint16(name.size()), name.constData());
    m_dragStatusAtom = ownedReply(xcb_intern_atom_reply(m_connection, request, nullptr))->atom;
    qGuiApp->installNativeEventFilter(this);
}

void XServer::sendMark()
{
    xcb_client_message_event_t mark{};
    mark.response_type = XCB_CLIENT_MESSAGE;
    mark.format = 32;
    mark.window = m_markWindow;
    xcb_send_event(m_connection, 0, m_markWindow, XCB_EVENT_MASK_NO_EVENT, reinterpret_cast<const char *>(&mark));
    xcb_flush(m_connection);
    ++m_marksSent;
}

void XServer::stopKeyRepeat() const
{
    const quint32 mode = XCB_AUTO_REPEAT_MODE_OFF;
    xcb_change_keyboard_control(m_connection, XCB_KB_AUTO_REPEAT_MODE, &mode);
    xcb_flush(m_connection);
}

void XServer::putOnAKey(char32_t letter)
{
    const xcb_setup_t *setup = xcb_get_setup(m_connection);
    for (xcb_keycode_t key = setup->max_keycode; m_spareKey == 0 && key > setup->min_keycode; --key) {
        const auto request = xcb_get_keyboard_mapping(m_connection, key, 1);
        const auto symbols = ownedReply(xcb_get_keyboard_mapping_reply(m_connection, request, nullptr));
        if (*xcb_get_keyboard_mapping_keysyms(symbols.get()) == XCB_NO_SYMBOL)
            m_spareKey = key;
    }
    if (m_spareKey == 0)
        qFatal("The keyboard has no spare key");
    const xcb_keysym_t symbol = letter < 0x100 ? xcb_keysym_t(letter) : 0x1000000U + letter;
    const std::array levels{symbol, symbol};
    xcb_change_keyboard_mapping(m_connection, 1, m_spareKey, levels.size(), levels.data());
}

quint32 XServer::windowWithFocus() const
{
    return ownedReply(xcb_get_input_focus_reply(m_connection, xcb_get_input_focus(m_connection), nullptr))->focus;
}

bool XServer::isPointerOverAnotherProgram() const
{
    const auto pointer =
        ownedReply(xcb_query_pointer_reply(m_connection, xcb_query_pointer(m_connection, m_root), nullptr));
    const xcb_setup_t *setup = xcb_get_setup(m_connection);
    return pointer->child != XCB_NONE && (pointer->child & ~setup->resource_id_mask) != setup->resource_id_base;
}

bool XServer::nativeEventFilter(const QByteArray &, void *message, qintptr *)
{
    constexpr int sentByAClient = 0x80;
    const auto *event = static_cast<const xcb_client_message_event_t *>(message);
    if ((event->response_type & ~sentByAClient) != XCB_CLIENT_MESSAGE)
        return false;
    if (event->type == m_dragStatusAtom && (event->data.data32[1] & 1) != 0)
        ++m_dropsOffered;
    if (event->window != m_markWindow)
        return false;
    ++m_marksReturned;
    return true;
}

} // namespace Podhatch
