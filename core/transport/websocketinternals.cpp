#include "core/transport/websocketinternals.h"

#include "core/base/tr.h"

#include <QRegularExpression>
#include <QSslSocket>
#include <QTimer>

#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
#include <QChronoTimer>
#endif

using namespace Qt::StringLiterals;

namespace Podhatch::WebSocketInternals {

namespace {

template<typename Timer>
qsizetype lengthenTimers(const QObject &webSocket)
{
    const QList<Timer *> timers = webSocket.findChildren<Timer *>();
    for (Timer *timer : timers)
        timer->setInterval(std::chrono::hours(24 * 20));
    return timers.size();
}

Error unknownQt(const QString &missing)
{
    return {Error::Kind::Invalid,
            Tr::tr("Podhatch cannot use WebSockets safely with Qt %1: it does not find %2.")
                .arg(QLatin1String(qVersion()), missing),
            Tr::tr("Use a package of Podhatch that was built for this Qt, or report this message.")};
}

} // namespace

Result<QTcpSocket *> takeControl(const QObject &webSocket, bool isEncrypted)
{
    auto *socket = webSocket.findChild<QTcpSocket *>(QString(), Qt::FindDirectChildrenOnly);
    if (!socket || (isEncrypted && !qobject_cast<QSslSocket *>(socket)))
        return unknownQt(Tr::tr("the socket inside QWebSocket"));
    qsizetype timers = lengthenTimers<QTimer>(webSocket);
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    timers += lengthenTimers<QChronoTimer>(webSocket);
#endif
    if (timers == 0)
        return unknownQt(Tr::tr("QWebSocket's timer for frames"));
    return socket;
}

int refusalStatus(const QString &errorString)
{
    static const QRegularExpression spoiltUpgrade(
        u"chosen protocol|Accept-Key|Invalid (statusline|parameter)|closed"_s);
    static const QRegularExpression status(uR"(status code:? (\d{3}))"_s);
    const int named = status.match(errorString).captured(1).toInt();
    return named == 0 && errorString.contains(spoiltUpgrade) ? 101 : named;
}

} // namespace Podhatch::WebSocketInternals
