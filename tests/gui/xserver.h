#pragma once

#include <QAbstractNativeEventFilter>

struct xcb_connection_t;

namespace Podhatch {

// What the tests ask of the X server, over Qt's own connection.
class XServer : public QAbstractNativeEventFilter
{
public:
    static XServer &instance();

    // The server sends a mark back behind all the events that it has for this program. A mere round trip would not do,
    // because Qt reads events on another thread.
    void sendMark();
    bool hasMarkReturned() const { return m_marksReturned == m_marksSent; }

    void stopKeyRepeat() const;      // Or a key would repeat whenever xdotool stalls before it lets go.
    void putOnAKey(char32_t letter); // It stays there until the next call.
    quint32 windowWithFocus() const;
    bool isPointerOverAnotherProgram() const;
    int dropsOffered() const { return m_dropsOffered; } // How often another program has said that it would take one.

    bool nativeEventFilter(const QByteArray &type, void *message, qintptr *result) override;

private:
    XServer();

    xcb_connection_t *m_connection;
    quint32 m_root;
    quint32 m_markWindow;
    quint32 m_dragStatusAtom = 0;
    quint8 m_spareKey = 0;
    int m_marksSent = 0;
    int m_marksReturned = 0;
    int m_dropsOffered = 0;
};

} // namespace Podhatch
