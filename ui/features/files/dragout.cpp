#include "ui/features/files/dragout.h"

#include "core/base/text.h"
#include "core/files/filepath.h"

#include <QGuiApplication>
#include <QSysInfo>
#include <QTimer>

#ifdef PODHATCH_FREEDESKTOP
#include <QDBusConnection>
#include <QFile>

#include <xcb/xcb.h>
#endif

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QLatin1String directSave("XdndDirectSave0");
constexpr QByteArrayView proposedName = "podhatch-drop";

#ifdef PODHATCH_FREEDESKTOP

template<typename Reply>
auto owned(Reply *reply)
{
    return std::unique_ptr<Reply, decltype(&std::free)>(reply, std::free);
}

// The property of the drag's source window in which we propose a name, and the target puts its whole URL.
class DirectSaveProperty
{
public:
    DirectSaveProperty()
    {
        const auto *x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
        m_connection = x11 ? x11->connection() : nullptr;
    }

    bool isAvailable() const { return m_connection != nullptr; }

    void write(QByteArrayView value) const
    {
        xcb_change_property(m_connection, XCB_PROP_MODE_REPLACE, window(), atom(directSave), atom("text/plain"_L1), 8,
                            quint32(value.size()), value.data());
        xcb_flush(m_connection);
    }

    QByteArray read() const
    {
        const auto reply = owned(xcb_get_property_reply(
            m_connection, xcb_get_property(m_connection, 0, window(), atom(directSave), XCB_ATOM_ANY, 0, 8192),
            nullptr));
        return reply ? QByteArray(static_cast<const char *>(xcb_get_property_value(reply.get())),
                                  xcb_get_property_value_length(reply.get()))
                     : QByteArray();
    }

private:
    xcb_atom_t atom(QLatin1String name) const
    {
        const auto reply = owned(xcb_intern_atom_reply(
            m_connection, xcb_intern_atom(m_connection, 0, quint16(name.size()), name.data()), nullptr));
        return reply ? reply->atom : 0;
    }

    // Qt drags from a hidden window, which it makes the owner of this selection.
    xcb_window_t window() const
    {
        const auto reply = owned(xcb_get_selection_owner_reply(
            m_connection, xcb_get_selection_owner(m_connection, atom("XdndSelection"_L1)), nullptr));
        return reply ? reply->owner : 0;
    }

    xcb_connection_t *m_connection;
};

void offerToDolphin(QObject *receiver, QMimeData &data)
{
    QDBusConnection bus = QDBusConnection::sessionBus();
    const QByteArray path = "/drag/" + randomToken();
    if (!bus.registerObject(QLatin1String(path), receiver, QDBusConnection::ExportScriptableSlots))
        return;
    data.setData(u"application/x-kde-ark-dndextract-service"_s, bus.baseService().toUtf8());
    data.setData(u"application/x-kde-ark-dndextract-path"_s, path);
}

#else

struct DirectSaveProperty
{
    bool isAvailable() const { return false; }
    void write(QByteArrayView) const {}
    QByteArray read() const { return {}; }
};

void offerToDolphin(QObject *, QMimeData &) {}

#endif

QByteArray localFolderOf(const QUrl &url)
{
    const bool isHere =
        url.host().isEmpty() || url.host() == "localhost"_L1 || url.host() == QSysInfo::machineHostName().toLower();
    return url.isLocalFile() && isHere ? QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1())
                                       : QByteArray();
}

} // namespace

class DragOut::MimeData : public FileMimeData
{
public:
    MimeData(const FileSelection &files, DragOut *drag)
        : FileMimeData(files)
        , m_drag(drag)
    {
    }

protected:
    // Being asked is no sign of a drop. A URL in place of our proposal is.
    QVariant retrieveData(const QString &type, QMetaType preferred) const override
    {
        if (type != directSave)
            return FileMimeData::retrieveData(type, preferred);
        const QByteArray path = localFolderOf(QUrl::fromEncoded(DirectSaveProperty().read()));
        return QByteArray(
            m_drag && FilePath::name(path) == proposedName && m_drag->deliver(FilePath::parent(path)) ? "S" : "E");
    }

private:
    QPointer<DragOut> m_drag;
};

DragOut::DragOut(QObject *parent)
    : QObject(parent)
{
}

QMimeData *DragOut::mimeDataFor(const FileSelection &files)
{
    auto *data = new MimeData(files, this);
    offerToDolphin(this, *data);
    if (DirectSaveProperty().isAvailable()) {
        data->setData(directSave, {});
        // By then the drag has its window.
        QTimer::singleShot(0, this, [] { DirectSaveProperty().write(proposedName); });
    }
    return data;
}

void DragOut::dragEnded(bool isOutside)
{
    QTimer::singleShot(std::chrono::seconds(2), this, [this, isOutside] {
        if (isOutside && !m_isDelivered)
            emit notUnderstood();
    });
    QTimer::singleShot(std::chrono::minutes(1), this, &QObject::deleteLater);
}

void DragOut::extractSelectedFilesTo(const QString &folder)
{
    deliver(folder.startsWith(u'/') ? QFile::encodeName(folder) : localFolderOf(QUrl(folder)));
}

bool DragOut::deliver(const QByteArray &folder)
{
    if (!folder.isEmpty() && !std::exchange(m_isDelivered, true))
        emit droppedIn(folder);
    return m_isDelivered;
}

} // namespace Podhatch
